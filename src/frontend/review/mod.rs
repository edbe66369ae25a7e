//! `banyan review`: a file's games, reviewed in the terminal, as PGN and as a web page.

mod annotate;
mod comments;
mod outputs;
mod page;
mod pipeline;
pub mod text;

use std::collections::HashMap;
use std::error::Error;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::thread::available_parallelism;
use std::time::Duration;

use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};

use crate::chess::Move;
use crate::engine::Notice;
use crate::notation::pgn::{Entries, Entry, Place};
use crate::notation::{FileError, Pgn};
use crate::review::{Review, Reviewer};
use crate::search::Limits;
use outputs::Targets;
use pipeline::{Pipeline, TICKS_PER_GAME};

/// The most half-moves of a line that are written out. Its end is the least reliable part.
const LONGEST_LINE: usize = 10;

#[derive(clap::Args)]
pub struct Arguments {
    /// The games
    #[arg(value_name = "GAMES.pgn")]
    file: PathBuf,
    /// Review only this game, counted from 1
    #[arg(long, value_name = "N")]
    game: Option<NonZeroUsize>,
    /// Write the games with evaluations, marks, reasons and better lines; it may be GAMES.pgn
    #[arg(long, value_name = "OUT")]
    pgn: Option<PathBuf>,
    /// Write a web page that needs no other file
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    /// Search this many nodes where a move may deserve a mark, and an eighth elsewhere
    #[arg(long, group = "limit", value_name = "N", default_value_t = Reviewer::DEFAULT_NODES, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// Search to this depth instead
    #[arg(long, group = "limit", value_name = "N", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Search for this many milliseconds instead; the review then doesn't repeat exactly
    #[arg(long, group = "limit", value_name = "MS", value_parser = value_parser!(u32).range(1..))]
    movetime: Option<u32>,
    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=512))]
    threads: Option<u16>,
    /// Use the Syzygy tablebases in these folders
    #[arg(long, value_name = "FOLDERS")]
    syzygy: Option<String>,
}

/// A game with all that is known about it.
pub struct Reviewed {
    /// Counted from 1.
    number: usize,
    place: Place,
    pgn: Pgn,
    review: Review,
    /// For the page, by the ply of each mistake and blunder: the good moves besides the best.
    alternatives: HashMap<usize, Vec<Move>>,
}

pub fn run(arguments: Arguments) -> Result<(), Box<dyn Error>> {
    let entries = arguments.entries()?;
    let count = arguments.count()?;
    let targets =
        Targets::new(&arguments.file, arguments.pgn.as_deref(), arguments.html.as_deref())?;
    let mut outputs = targets.open()?;
    let reviewers = arguments.reviewers(count)?;
    let bar = progress_bar(count)?;
    let mut pipeline = Pipeline::start(entries, reviewers, arguments.html.is_some(), &bar)?;

    let (mut done, mut faults) = (0, 0);
    for result in &mut pipeline {
        match result {
            Ok(game) => {
                let printed = bar.suspend(|| print(&game, done == 0));
                // With files to write, the work is still wanted when nobody reads along.
                printed.or_else(|error| if outputs.is_empty() { Err(error) } else { Ok(()) })?;
                outputs.add(game)?;
                done += 1;
            }
            Err(fault) => {
                _ = bar.suspend(|| writeln!(io::stderr(), "error: {fault}"));
                faults += 1;
            }
        }
    }
    bar.finish_and_clear();
    if done > 0 {
        outputs.finish()?;
    }
    match (done, faults) {
        _ if pipeline.was_interrupted() => Err(format!("stopped; games reviewed: {done}").into()),
        (0, 0) => Err(arguments.no_such_game().into()),
        (_, 0) => Ok(()),
        _ => Err(format!("{faults} of {} games could not be reviewed", done + faults).into()),
    }
}

impl Arguments {
    /// The games that are asked for.
    fn entries(&self) -> Result<impl Iterator<Item = Result<Entry, FileError>> + use<>, FileError> {
        let (first, most) = self.game.map_or((1, usize::MAX), |number| (number.get(), 1));
        let is_earlier =
            move |entry: &Result<Entry, _>| entry.as_ref().is_ok_and(|one| one.number() < first);
        Ok(Entries::open(&self.file)?.skip_while(is_earlier).take(most))
    }

    /// How many games are asked for. A pipe can't be read twice, so it doesn't tell.
    fn count(&self) -> Result<Option<usize>, FileError> {
        match self.game {
            Some(_) => Ok(Some(1)),
            None => self.file.is_file().then(|| Ok(self.entries()?.count())).transpose(),
        }
    }

    fn no_such_game(&self) -> String {
        let file = self.file.display();
        match self.game {
            Some(number) => format!("{file} has no game {number}"),
            None => format!("{file} holds no games"),
        }
    }

    fn limits(&self) -> Limits {
        let time = self.movetime.map(|time| Limits::move_time(Duration::from_millis(time.into())));
        self.depth.map(Limits::depth).or(time).unwrap_or(Limits::nodes(self.nodes))
    }

    /// One reviewer for each thread, or where the games are fewer, for each game.
    fn reviewers(&self, games: Option<usize>) -> Result<Vec<Reviewer>, Box<dyn Error>> {
        let cores = || available_parallelism().map_or(1, NonZeroUsize::get);
        let threads = self.threads.map_or_else(cores, usize::from);
        let count = games.unwrap_or(threads).clamp(1, threads);
        let mut reviewers = Vec::new();
        for index in 0..count {
            let mut reviewer = Reviewer::with_threads(((threads + index) / count).try_into()?)?;
            reviewer.set_limits(&self.limits());
            if let Some(folders) = &self.syzygy {
                let notices = reviewer.set_tablebases(folders)?;
                for notice in notices.iter().filter(|_| index == 0) {
                    writeln!(io::stderr(), "{notice}")?;
                }
                if notices.iter().any(|notice| matches!(notice, Notice::Tablebases(0))) {
                    return Err(format!("there are no tablebases in {folders}").into());
                }
            }
            reviewers.push(reviewer);
        }
        Ok(reviewers)
    }
}

fn progress_bar(games: Option<usize>) -> Result<ProgressBar, Box<dyn Error>> {
    let Some(games) = games else { return Ok(ProgressBar::new_spinner()) };
    let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left")?;
    Ok(ProgressBar::new(games as u64 * TICKS_PER_GAME).with_style(style))
}

fn print(Reviewed { number, pgn, review, .. }: &Reviewed, is_first: bool) -> io::Result<()> {
    let (gap, title) = (if is_first { "" } else { "\n" }, text::title(pgn));
    writeln!(anstream::stdout(), "{gap}Game {number}: {title}\n\n{}", text::summary(pgn, review))
}
