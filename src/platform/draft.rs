//! Replacing a file in one step: whenever the program is stopped, the old or the new one is whole.

use std::fs::{File, Metadata};
use std::io::{self, BufWriter, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};

use super::interrupts;

/// The next contents of a file. They have no name until they are complete, so neither dropping
/// them nor stopping the program leaves a trace.
pub struct Draft<'a> {
    target: &'a Path,
    contents: BufWriter<File>,
}

impl<'a> Draft<'a> {
    /// Fails if the target's folder can't be written to, so it is worth calling before long work.
    pub fn beside(target: &'a Path) -> io::Result<Self> {
        Ok(Self { target, contents: BufWriter::new(tempfile::tempfile_in(folder(target))?) })
    }

    /// Adds these bytes, and finishes.
    #[cfg_attr(not(feature = "train"), allow(dead_code))]
    pub fn commit(mut self, bytes: &[u8]) -> io::Result<()> {
        self.write_all(bytes)?;
        self.finish()
    }

    /// The target gets what was written.
    pub fn finish(self) -> io::Result<()> {
        let mut contents = self.contents.into_inner()?;
        contents.rewind()?;
        replace(self.target, |file| io::copy(&mut contents, file).map(drop))
    }
}

impl Write for Draft<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.contents.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.contents.flush()
    }
}

/// Gives the target the contents that `write` makes, which should be quick: Ctrl-C waits for it.
pub fn replace(target: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    interrupts::deferring(|| {
        // Created as an ordinary file, since a temporary one is readable only by its owner.
        let create = |name: &Path| File::create_new(name);
        let mut new = tempfile::Builder::new().prefix(".banyan").make_in(folder(target), create)?;
        if let Ok(old) = target.metadata() {
            inherit(new.as_file(), &old)?;
        }
        write(new.as_file_mut())?;
        new.as_file().sync_all()?;
        new.persist(target)?;
        Ok(())
    })
}

/// Keeps the permissions, and the group and the owner as far as the system allows.
fn inherit(new: &File, old: &Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // One at a time: a member of the group may set that, but only root the owner.
        _ = fchown(new, None, Some(old.gid()));
        _ = fchown(new, Some(old.uid()), None);
    }
    new.set_permissions(old.permissions())
}

/// The folder that a file is in, also if its path names none.
pub fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The one name of a file that need not exist yet. A link is followed, or saving would replace it.
pub fn resolve(path: &Path) -> io::Result<PathBuf> {
    match (path.canonicalize(), path.file_name()) {
        (Err(error), Some(name)) if error.kind() == ErrorKind::NotFound => match path.read_link() {
            Ok(link) => resolve(&folder(path).join(link)),
            Err(_) => Ok(folder(path).canonicalize()?.join(name)),
        },
        (resolved, _) => resolved,
    }
}
