//! What the processor and the file system offer. Nothing here knows chess.

pub mod cpu;
mod draft;

pub use draft::{Draft, folder};
