//! Replacing a file in one step: whenever the program is stopped, the old or the new one is whole.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::interrupts::Hold;

/// The next contents of a file, under a hidden name beside it. Dropping them leaves no trace, and
/// Ctrl-C waits for that.
pub struct Draft {
    target: PathBuf,
    file: NamedTempFile,
    _hold: Hold,
}

impl Draft {
    /// Fails if the target's folder can't be written to, so it is worth trying before long work.
    pub fn beside(target: &Path) -> io::Result<Self> {
        let _hold = Hold::begin();
        // Created as an ordinary file, since a temporary one is readable only by its owner.
        let create = |name: &Path| File::create_new(name);
        let file = tempfile::Builder::new().prefix(".banyan").make_in(folder(target), create)?;
        if let Ok(old) = target.metadata() {
            inherit(file.as_file(), &old)?;
        }
        Ok(Self { target: target.into(), file, _hold })
    }

    /// What has been written, from its start.
    pub fn contents(&self) -> io::Result<&File> {
        let mut file = self.file.as_file();
        file.rewind().map(|()| file)
    }

    /// The target gets what was written. After a failure that is still in [`Self::contents`].
    pub fn finish(&mut self) -> io::Result<()> {
        sync(self.file.as_file())?;
        self.rename()
    }

    pub(super) fn file(&self) -> &File {
        self.file.as_file()
    }

    pub(super) fn rename(&mut self) -> io::Result<()> {
        fs::rename(&self.file, &self.target)?;
        self.file.disable_cleanup(true);
        Ok(())
    }

    /// Leaves the draft where it is, and gives its name.
    pub(super) fn keep(&mut self) -> &Path {
        self.file.disable_cleanup(true);
        self.file.path()
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.as_file().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Like [`fs::write`], but in one step.
#[cfg(feature = "train")]
pub fn replace(target: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut draft = Draft::beside(target)?;
    draft.write_all(bytes)?;
    draft.finish()
}

/// Waits until the contents are on the disk, where the file system can tell.
pub fn sync(file: &File) -> io::Result<()> {
    where_supported(file.sync_all())
}

/// Network shares lack some calls, and say so in several ways.
fn where_supported(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| match (error.kind(), error.raw_os_error()) {
        (ErrorKind::Unsupported | ErrorKind::InvalidInput, _) => Ok(()),
        #[cfg(unix)]
        (_, Some(libc::ENOTSUP | libc::ENOTTY)) => Ok(()),
        _ => Err(error),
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
    where_supported(new.set_permissions(old.permissions()))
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

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_sync_that_the_system_lacks_is_no_failure_and_a_full_disk_is_one() {
        let (_, pipe) = io::pipe().unwrap();
        let pipe = File::from(std::os::fd::OwnedFd::from(pipe));
        assert!(pipe.sync_all().is_err() && sync(&pipe).is_ok());
        for (code, is_ok) in [(libc::ENOTSUP, true), (libc::ENOSPC, false), (libc::EIO, false)] {
            assert_eq!(where_supported(Err(io::Error::from_raw_os_error(code))).is_ok(), is_ok);
        }
    }
}
