//! What can go wrong around a search.

use thiserror::Error;

/// Why a search, or a change to its resources, failed.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The system refused the memory for a table of so many mebibytes.
    #[error("can't get {0} MiB for the hash tt: {1}")]
    Memory(usize, std::io::Error),
    /// The system refused so many threads, or their memory.
    #[error("can't start {0} threads: {1}")]
    Threads(usize, String),
    /// A worker panicked, which is a bug in Banyan.
    #[error("the search failed, which is a bug: {0}")]
    Panic(String),
}
