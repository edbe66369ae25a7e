//! What the processor, the memory and the file system offer. Nothing here knows chess.

pub mod cpu;
mod draft;
mod interrupts;
mod lock;
mod memory;
mod original;
mod pages;
mod pipe;

#[cfg(feature = "train")]
pub use draft::replace;
pub use draft::{Draft, folder, resolve};
pub use interrupts::{Hold, end_on_interrupt, is_interrupted};
pub use lock::lock_beside;
pub use memory::{Allocator, on_memory_shortage};
pub use original::{Original, checksum};
pub use pages::Pages;
pub use pipe::{open_to_append, open_to_read};
