//! The command line.

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// A chess engine.
#[derive(Parser)]
#[command(name = "banyan", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    #[cfg(feature = "train")]
    #[command(flatten)]
    Training(super::training::Command),
}

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    let result: Result<(), Box<dyn std::error::Error>> = match Arguments::parse().command {
        #[cfg(feature = "train")]
        Some(Command::Training(command)) => command.run(),
        _ => Ok(()),
    };
    if let Err(error) = result {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
