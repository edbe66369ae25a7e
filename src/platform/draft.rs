//! Replacing a file in one step: whenever the program is stopped, the old or the new one is whole.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

/// A temporary file beside the one that it will replace. Dropping it leaves no trace.
pub struct Draft<'a> {
    target: &'a Path,
    file: NamedTempFile,
}

impl<'a> Draft<'a> {
    /// Fails if the target's folder can't be written to, so it is worth calling before long work.
    pub fn beside(target: &'a Path) -> io::Result<Self> {
        // Created as an ordinary file, since a temporary one is readable only by its owner.
        let create = |name: &Path| File::create_new(name);
        let file = tempfile::Builder::new().prefix(".banyan").make_in(folder(target), create)?;
        Ok(Self { target, file })
    }

    /// The target gets these contents, and keeps its permissions.
    pub fn commit(mut self, bytes: &[u8]) -> io::Result<()> {
        if let Ok(old) = self.target.metadata() {
            fs::set_permissions(self.file.path(), old.permissions())?;
        }
        self.file.write_all(bytes)?;
        self.file.as_file().sync_all()?;
        self.file.persist(self.target)?;
        Ok(())
    }
}

/// The folder that a file is in, also if its path names none.
pub fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
