//! Answers that are looked up rather than searched for: the opening book and the tablebases.

mod book;
mod error;
#[cfg(feature = "syzygy")]
mod syzygy;
mod tablebases;

pub use book::Book;
pub use error::LookupError;
#[cfg(test)]
pub use tablebases::fake;
pub use tablebases::{Rank, RankedMove, Tablebases, Wdl};
