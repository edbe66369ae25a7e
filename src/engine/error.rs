//! What the engine refuses or can't do.

use std::error::Error;
use std::sync::Arc;

use thiserror::Error;

/// Why the engine could not do what it was asked. It can be used again after any of these.
#[derive(Clone, Debug, Error)]
#[non_exhaustive]
pub enum EngineError {
    /// No option has this name.
    #[error("there is no option '{0}'")]
    UnknownOption(String),
    /// The option can't take this value, and keeps the one it had.
    #[error("{option} takes {expected}, not '{text}'")]
    #[non_exhaustive]
    BadValue {
        /// The option's name.
        option: &'static str,
        /// What was given.
        text: String,
        /// What the option takes.
        expected: String,
    },
    /// A book, a tablebase or a network is missing or damaged.
    #[error(transparent)]
    File(Arc<dyn Error + Send + Sync>),
    /// Memory or threads could not be had, or a search broke down.
    #[error(transparent)]
    Search(Arc<dyn Error + Send + Sync>),
}

impl EngineError {
    pub(super) fn file(cause: impl Error + Send + Sync + 'static) -> Self {
        Self::File(Arc::new(cause))
    }

    pub(super) fn search(cause: impl Into<Box<dyn Error + Send + Sync>>) -> Self {
        Self::Search(cause.into().into())
    }
}
