//! Answers that are looked up rather than searched for: the opening book and the tablebases.

mod book;
mod error;
#[cfg_attr(not(feature = "syzygy"), path = "no_syzygy.rs")]
mod syzygy;
mod verdict;

pub use book::Book;
pub use error::LookupError;
pub use syzygy::Tablebases;
pub use verdict::{RankedMove, Wdl};
