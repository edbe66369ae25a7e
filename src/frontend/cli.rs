//! The command line.

use std::io::Write;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use super::commands;

/// The commands that only some builds have, by the feature that brings them.
const OPTIONAL: [(&str, &[&str]); 3] =
    [("gui", &["gui"]), ("train", &["generate", "train", "fit", "levels"]), ("tune", &["spsa"])];

/// A chess engine. Without a command it speaks UCI, or XBoard if the GUI asks for that.
#[derive(Parser)]
#[command(name = "banyan", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play, analyse, review and train in the browser
    #[cfg(feature = "gui")]
    Gui(super::gui::Arguments),
    /// Play a game in the terminal
    Play(super::terminal::Arguments),
    /// Tell where games were won and lost, and why
    Review(super::review::Arguments),
    /// Run a test suite of positions
    Solve(commands::solve::Arguments),
    /// Search a fixed set of positions, and print the node count and the speed
    Bench(commands::bench::Arguments),
    /// Print the search's parameters in OpenBench's SPSA format
    #[cfg(feature = "tune")]
    Spsa,
    /// Count the move sequences of a given length
    Perft(commands::perft::Arguments),
    /// Print random openings, for OpenBench or a match
    Genfens(commands::genfens::Arguments),
    /// Fit the weights of the classical evaluation to stored positions
    #[cfg(feature = "train")]
    Fit(commands::fit::Arguments),
    /// Fit the levels to games between people, or play them against each other
    #[cfg(feature = "train")]
    #[command(subcommand)]
    Levels(commands::levels::Command),
    #[cfg(feature = "train")]
    #[command(flatten)]
    Training(commands::training::Command),
}

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    crate::platform::on_memory_shortage(end_for_lack_of_memory);
    let result: Result<(), Box<dyn std::error::Error>> = match parse_arguments().command {
        #[cfg(feature = "train")]
        Some(Command::Training(command)) => command.run(),
        #[cfg(feature = "gui")]
        Some(Command::Gui(arguments)) => super::gui::run(arguments),
        Some(Command::Play(arguments)) => super::terminal::run(arguments),
        Some(Command::Review(arguments)) => super::review::run(arguments),
        Some(Command::Solve(arguments)) => commands::solve::run(arguments),
        Some(Command::Perft(arguments)) => commands::perft::run(arguments),
        Some(Command::Genfens(arguments)) => commands::genfens::run(arguments),
        #[cfg(feature = "train")]
        Some(Command::Fit(arguments)) => commands::fit::run(arguments),
        #[cfg(feature = "train")]
        Some(Command::Levels(command)) => commands::levels::run(command),
        Some(Command::Bench(arguments)) => commands::bench::run(arguments),
        #[cfg(feature = "tune")]
        Some(Command::Spsa) => commands::spsa::run(),
        None => super::session::run(),
    };
    if let Err(error) = result {
        let _ = writeln!(std::io::stderr(), "error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn end_for_lack_of_memory(bytes: usize) -> ! {
    let kibibytes = bytes.div_ceil(1024);
    _ = writeln!(std::io::stderr(), "error: out of memory: can't get {kibibytes} KiB more");
    std::process::exit(1)
}

/// Exits with an explanation if the arguments are wrong, or ask for what this build lacks.
fn parse_arguments() -> Arguments {
    let words = commands::genfens::respell(std::env::args_os().collect());
    let name = words.get(1).and_then(|word| word.to_str()).unwrap_or_default();
    let feature = OPTIONAL.iter().find(|(_, commands)| commands.contains(&name));
    if let Some((feature, _)) = feature.filter(|_| !Command::has_subcommand(name)) {
        let message = format!(
            "this build has no '{name}'. To get it, run this in Banyan's source folder:\n  \
             cargo build --release --features {feature}"
        );
        Arguments::command().error(ErrorKind::InvalidSubcommand, message).exit();
    }
    Arguments::parse_from(words)
}
