//! What can go wrong around a search.

use thiserror::Error;

/// Why a search can't have the resources that it is to use.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The system refused the memory for a table of so many mebibytes.
    #[error("can't get {0} MiB for the hash table: {1}")]
    Memory(usize, std::io::Error),
    /// The system refused so many threads, or the memory of their history.
    #[error("can't start {0} threads: {1}")]
    Threads(usize, String),
}
