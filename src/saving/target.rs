//! A file that is to be written.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::error::SaveError;
use crate::notation::Source;
use crate::platform::{Draft, resolve};

/// An ordinary file that may be replaced, or a name for a new one.
#[derive(Clone)]
pub struct Target {
    /// As the user wrote it.
    name: PathBuf,
    path: PathBuf,
}

impl Target {
    /// Finds out whether a save could succeed, and changes nothing.
    pub fn of(name: &Path) -> Result<Self, SaveError> {
        // By its own name: a link to a pipe, such as /dev/stdout, leads to none.
        let path = check(name).and_then(|()| resolve(name));
        let path = path.and_then(|path| Draft::beside(&path).map(|_| path));
        Ok(Self { name: name.into(), path: path.map_err(|error| SaveError::new(name, error))? })
    }

    /// The file's one name, with links followed.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether this is another name for the file, of whatever kind.
    pub fn is(&self, other: &Path) -> bool {
        // Opening anything but an ordinary file may block.
        other == self.path
            || (other.is_file() && same_file::is_same_file(other, &self.path).unwrap_or(false))
    }

    /// The file, if it exists, provided that it may still be replaced.
    pub fn open(&self) -> io::Result<Option<File>> {
        check(&self.path)?;
        self.path.exists().then(|| File::open(&self.path)).transpose()
    }

    pub fn error(&self, source: io::Error) -> SaveError {
        SaveError::new(&self.name, source)
    }

    pub fn refusal(&self, why: impl Into<String>) -> SaveError {
        self.error(io::Error::other(why.into()))
    }
}

fn check(path: &Path) -> io::Result<()> {
    match path.metadata() {
        _ if Source::is_standard_input(path) => {
            Err(io::Error::other("it stands for standard input. Name a file"))
        }
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        Err(error) => Err(error),
        Ok(metadata) if !metadata.is_file() => Err(io::Error::other("it is not an ordinary file")),
        Ok(metadata) if metadata.permissions().readonly() => {
            Err(io::Error::other("it is read-only"))
        }
        Ok(_) => Ok(()),
    }
}
