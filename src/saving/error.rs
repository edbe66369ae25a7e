//! A failed save.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use thiserror::Error;

/// Why a file was not written, and where the work is instead.
#[derive(Debug, Error)]
pub struct SaveError {
    path: PathBuf,
    source: io::Error,
    work: Option<PathBuf>,
}

impl SaveError {
    pub fn new(path: &Path, source: io::Error) -> Self {
        Self { path: path.into(), source, work: None }
    }

    pub fn with_work_in(self, work: Option<PathBuf>) -> Self {
        Self { work, ..self }
    }
}

impl fmt::Display for SaveError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "can't save to {}: {}", self.path.display(), self.source)?;
        let Some(work) = &self.work else { return Ok(()) };
        write!(formatter, "; the work is kept in {}", work.display())
    }
}
