//! The subcommands that do one job and end: tools for testers and for training.

pub mod bench;
#[cfg(feature = "train")]
pub mod fit;
pub mod genfens;
#[cfg(feature = "train")]
pub mod levels;
pub mod perft;
pub mod solve;
#[cfg(feature = "tune")]
pub mod spsa;
#[cfg(feature = "train")]
pub mod training;
