//! Keeping work that can't go where it was meant to.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::platform::{Hold, folder};

/// Copies the work to a new file named like `games.banyan-Xy12ab.pgn`, beside the one that it was
/// meant for or else in the temporary folder.
pub fn rescue<R: Read>(meant: &Path, mut work: impl FnMut() -> io::Result<R>) -> Option<PathBuf> {
    let _hold = Hold::begin();
    // Short enough for the whole to be a file's name.
    let stem = meant.file_stem().unwrap_or_default().to_string_lossy();
    let prefix = format!("{stem:.40}.banyan-");
    let suffix = meant.extension().map_or(String::new(), |end| format!(".{}", end.display()));
    let mut copy_into = |folder: &Path| -> io::Result<PathBuf> {
        let mut file =
            tempfile::Builder::new().prefix(&prefix).suffix(&suffix).tempfile_in(folder)?;
        io::copy(&mut work()?, &mut file)?;
        Ok(file.keep()?.1)
    };
    copy_into(folder(meant)).or_else(|_| copy_into(&std::env::temp_dir())).ok()
}
