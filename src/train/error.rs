//! Why data generation or training stopped.

use std::{io, path::Path, path::PathBuf};

use thiserror::Error;

use crate::eval::nnue::file::NetworkError;
use crate::notation::FileError;

#[derive(Debug, Error)]
pub enum TrainError {
    #[error(transparent)]
    Search(#[from] crate::search::SearchError),
    #[error("{}: {source}", path.display())]
    Io { path: PathBuf, source: io::Error },
    #[error("{}: {problem}", path.display())]
    BadFile { path: PathBuf, problem: String },
    #[error("the teacher {} {problem}", program.display())]
    Teacher { program: PathBuf, problem: String },
    #[error(transparent)]
    Network(#[from] NetworkError),
    #[error(transparent)]
    Games(#[from] FileError),
    #[error("can't train that many neurons: {0}")]
    Neurons(String),
    #[error("the networks to start from differ in version or width, so they have no mean")]
    UnlikeNetworks,
    #[error("the data holds no positions to train on")]
    NoPositions,
}

impl TrainError {
    /// For `map_err`: names the file that an operation failed on.
    pub(super) fn io(path: &Path) -> impl Fn(io::Error) -> Self + Copy {
        move |source| Self::Io { path: path.to_owned(), source }
    }

    pub(super) fn bad_file(path: &Path, problem: impl Into<String>) -> Self {
        Self::BadFile { path: path.to_owned(), problem: problem.into() }
    }
}
