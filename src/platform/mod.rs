//! What the processor and the file system offer. Nothing here knows chess.

pub mod cpu;
mod draft;
mod interrupts;
mod lock;

pub use draft::{Draft, folder, replace, resolve};
pub use lock::lock_beside;
