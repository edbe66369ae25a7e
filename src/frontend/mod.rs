//! Text in, text out: the protocols, the terminal game, the app and the subcommands.

mod bench;
mod cli;
mod console;
#[cfg(feature = "train")]
mod fit;
mod genfens;
#[cfg(feature = "gui")]
mod gui;
#[cfg(feature = "train")]
mod levels;
mod perft;
mod protocol;
mod review;
mod session;
mod solve;
#[cfg(feature = "tune")]
mod spsa;
mod terminal;
#[cfg(feature = "train")]
mod training;
mod uci;
mod web;
mod xboard;

pub use cli::main;

/// Reads bytes as lines of both protocols and acts on none of them. For fuzzing.
pub fn parse_commands(mut bytes: &[u8]) {
    while let Ok(Some(input)) = crate::notation::Input::read(&mut bytes) {
        drop(std::hint::black_box((uci::parse(&input), xboard::Command::parse(&input))));
    }
}
