//! Text in, text out: the protocols, the terminal game and the subcommands.

mod bench;
mod cli;
mod console;
#[cfg(feature = "train")]
mod fit;
mod perft;
mod session;
mod solve;
#[cfg(feature = "tune")]
mod spsa;
mod terminal;
#[cfg(feature = "train")]
mod training;
mod uci;
mod xboard;

pub use cli::main;
