//! What the processor, the memory and the file system offer. Nothing here knows chess.

pub mod cpu;
mod draft;
mod interrupts;
mod lock;
mod pages;
mod pipe;

pub use draft::{Draft, folder, replace, resolve};
pub use interrupts::end_on_interrupt;
pub use lock::lock_beside;
pub use pages::Pages;
pub use pipe::{open_to_append, open_to_read};
