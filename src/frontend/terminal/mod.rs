//! `banyan play`: a game against the engine in the terminal.

mod archive;
mod command;
mod commentary;
mod diagram;
mod keyboard;
mod session;

use std::error::Error;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use clap::value_parser;

use crate::chess::{Board, Color};
use crate::level::RATINGS;
use crate::notation::Pgn;
use crate::play::{Plan, Start, Strength, SystemClock, Table};
use archive::Archive;
use diagram::Look;
use keyboard::{Keyboard, LineEditor, Pipe};
use session::{Console, Session};

#[derive(clap::Args)]
pub struct Arguments {
    /// Play Black
    #[arg(long)]
    black: bool,
    /// Start from this position
    #[arg(long)]
    fen: Option<Board>,
    /// Play Chess960, from a random start position or from number N (0 to 959)
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(..960))]
    chess960: Option<Option<u16>>,
    /// The classic opponent, looking N half-moves ahead [default: 3]
    #[arg(long, group = "level", value_name = "N", value_parser = level_in(Strength::DEPTHS))]
    depth: Option<u32>,
    /// An opponent that plays like a person of this Lichess rating
    #[arg(long, group = "level", value_name = "N", value_parser = level_in(RATINGS))]
    elo: Option<u32>,
    /// An opponent at full strength, on all cores
    #[arg(long, group = "level")]
    full: bool,
    /// The least time between your move and the reply
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    delay: Duration,
    /// Repeat the opponent's random choices of an earlier game
    #[arg(long, value_name = "N", value_parser = value_parser!(i32).range(0..))]
    seed: Option<i32>,
    /// Save the game to this file after every move; other games in it are kept
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Go on with the last game in this PGN file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "chess960"])]
    resume: Option<PathBuf>,
    /// Resume the file's game number N instead, counted from 1
    #[arg(long, value_name = "N", requires = "resume", value_parser = value_parser!(u32).range(1..))]
    game: Option<u32>,
}

fn level_in(range: std::ops::RangeInclusive<u32>) -> clap::builder::RangedI64ValueParser<u32> {
    value_parser!(u32).range(i64::from(*range.start())..=i64::from(*range.end()))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds from 0 to 3600")
}

impl Arguments {
    /// A game that Banyan saved goes on with the same sides and level, unless the options differ.
    fn plan(&self, resumed: Option<&Pgn>) -> Result<Plan, &'static str> {
        let level_of = |side| Strength::of(resumed?, side);
        let human =
            if self.black { Color::Black } else { resumed.map_or(Color::White, Plan::human_in) };
        let chosen = self.depth.map(Strength::Classic).or(self.elo.map(Strength::Elo));
        let level = if self.full { Some(Strength::Full) } else { chosen.or(level_of(!human)) };
        let start = match (self.fen, self.chess960) {
            (Some(_), Some(Some(_))) => return Err("give --fen or a Chess960 number, not both"),
            (None, Some(number)) => Start::Chess960(number),
            (board, _) => Start::Position(board.unwrap_or_default()),
        };
        Ok(Plan {
            human,
            level: level.unwrap_or_default(),
            start,
            delay: self.delay,
            seed: self.seed.filter(|&seed| seed != 0),
        })
    }
}

pub fn run(arguments: Arguments) -> Result<(), Box<dyn Error>> {
    let is_interactive = io::stdin().is_terminal() && io::stdout().is_terminal();
    let keyboard: &mut dyn Keyboard =
        if is_interactive { &mut LineEditor::new()? } else { &mut Pipe(io::stdin().lock()) };
    let mut archive = Archive::default();
    let load = |path| archive.load(path, arguments.game.map(|number| number as usize));
    let resumed = arguments.resume.as_deref().map(load).transpose()?;
    if let Some(path) = &arguments.pgn {
        archive::check_writable(path)?;
    }
    let has_colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    let console = Console {
        keyboard,
        output: &mut anstream::stdout(),
        clock: &SystemClock,
        look: if has_colour { Look::Colour } else { Look::Plain },
    };
    let is_resumed = resumed.is_some();
    let table = Table::new(arguments.plan(resumed.as_ref())?, resumed)?;
    Session::new(console, table, archive, arguments.pgn).run(is_resumed)
}
