//! `banyan review`: games reviewed in the terminal, as PGN, as a web page and as JSON.

pub mod annotate;
mod arguments;
pub mod comments;
mod inputs;
mod json;
mod outputs;
mod page;
mod pipeline;
mod players;
mod report;
pub mod text;
mod variations;

use std::error::Error;
use std::fmt::Display;
use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressStyle};

use crate::notation::Pgn;
use crate::notation::pgn::Place;
use crate::review::Review;
use crate::review::model::{GameRecord, Tries};
use crate::review::player::{Name, Reporter};
pub use arguments::Arguments;
use inputs::Inputs;
use outputs::Outputs;
use pipeline::{Pipeline, TICKS_PER_GAME};

/// A game with all that is known about it.
pub struct Reviewed {
    /// Counted from 1.
    number: usize,
    place: Place,
    pgn: Pgn,
    review: Review,
    /// For the page, at each mistake and blunder.
    tries: Tries,
}

impl Reviewed {
    fn record(&self) -> GameRecord {
        GameRecord::new(self.number, &self.pgn, &self.review, &self.tries, comments::users_words)
    }
}

pub fn run(arguments: Arguments) -> Result<(), Box<dyn Error>> {
    let mut inputs = Inputs::open(&arguments)?;
    let count = inputs.count();
    let reviewers = arguments.reviewers(count)?;
    let mut outputs = Outputs::open(&arguments, &mut inputs)?;
    let bar = progress_bar(count)?;
    let wants_tries = arguments.html.is_some();
    let mut pipeline = Pipeline::start(inputs.into_games(), reviewers, wants_tries, &bar)?;
    let has_player = !arguments.player.is_empty();
    let names = arguments.player.iter().map(|name| Name::new(name)).collect();
    let mut reporter = (has_player || outputs.has_a_report()).then(|| Reporter::new(names));

    let (mut done, mut faults, mut is_whole) = (0, 0, true);
    while is_whole && let Some(verdict) = pipeline.next() {
        match verdict {
            Ok(game) => {
                let printed = bar.suspend(|| print(&game, done == 0));
                // With files to write, the work is still wanted when nobody reads along.
                printed.or_else(|error| if outputs.is_empty() { Err(error) } else { Ok(()) })?;
                let record = game.record();
                reporter.iter_mut().for_each(|reporter| reporter.add(&record));
                is_whole =
                    outputs.add(game, &record).map_err(|error| complain(&bar, error)).is_ok();
                done += 1;
            }
            Err(fault) => {
                complain(&bar, fault);
                faults += 1;
            }
        }
    }
    bar.finish_and_clear();
    is_whole &= !pipeline.was_interrupted();
    let report = reporter.and_then(Reporter::finish);
    let is_only_output = outputs.is_empty();
    let mut failures =
        if done > 0 { outputs.finish(report.as_ref(), is_whole) } else { Vec::new() };
    if let Some(report) = report.filter(|_| has_player) {
        let printed = writeln!(anstream::stdout(), "\n{}", report::text(&report));
        printed.or_else(|error| if is_only_output { Err(error) } else { Ok(()) })?;
    }
    match (done, faults) {
        _ if !is_whole => failures.push(format!("stopped; games reviewed: {done}")),
        (0, 0) => failures.push(inputs::none_found(&arguments)),
        (_, 0) => {}
        _ => failures.push(format!("{faults} of {} games could not be reviewed", done + faults)),
    }
    let last = failures.pop();
    failures.iter().for_each(|failure| complain(&bar, failure));
    last.map_or(Ok(()), |failure| Err(failure.into()))
}

fn complain(bar: &ProgressBar, error: impl Display) {
    _ = bar.suspend(|| writeln!(io::stderr(), "error: {error}"));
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
