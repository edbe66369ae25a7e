//! What the binary, the tests and the benchmarks need. None of it is part of the stable interface.

pub use crate::chess::perft;
pub use crate::frontend::main;
