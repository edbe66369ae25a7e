//! Why the store can't do as it is asked.

use thiserror::Error;

use crate::notation::PgnError;

#[derive(Debug, Error)]
pub enum StoreError {
    #[error("the database fails: {0}")]
    Database(#[from] rusqlite::Error),
    #[error(transparent)]
    File(#[from] std::io::Error),
    #[error("a stored review is damaged: {0}")]
    Review(#[from] serde_json::Error),
    #[error("a stored game is damaged: {0}")]
    Game(#[from] PgnError),
    #[error("it was written by a later Banyan (schema version {0})")]
    Later(usize),
    #[error("its database is another program's")]
    Foreign,
    #[error("there is no such {0}")]
    Missing(&'static str),
    #[error("the {0} has changed in another window")]
    Stale(&'static str),
}
