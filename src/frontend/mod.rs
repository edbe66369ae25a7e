//! Text in, text out: the protocols, the terminal game, the app and the subcommands.

mod cli;
mod commands;
mod console;
#[cfg(feature = "gui")]
mod gui;
mod protocol;
mod review;
mod session;
mod terminal;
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
