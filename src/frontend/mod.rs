//! Text in, text out: the protocols, the terminal game and the subcommands.

mod cli;
#[cfg(feature = "train")]
mod fit;
mod perft;
mod solve;
mod terminal;
#[cfg(feature = "train")]
mod training;

pub use cli::main;
