//! Writing to people's files, so that neither what these hold nor finished work is lost.
//!
//! A [`Target`] is a file that can be written. A [`Revision`] changes some of its games, and a
//! [`Replacement`] all of its contents. Work that can't be put there goes to another file.

mod census;
mod error;
mod replacement;
mod rescue;
mod revision;
mod target;
#[cfg(test)]
mod tests;

pub use error::SaveError;
pub use replacement::Replacement;
pub use rescue::rescue;
pub use revision::Revision;
pub use target::Target;
