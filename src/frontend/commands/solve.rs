//! `banyan solve`: runs a suite of positions whose right and wrong moves are known.

use std::error::Error;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};

use crate::chess::{Board, Game, Move};
use crate::engine::{Engine, EngineError};
use crate::notation::{Epd, TextFile, excerpt};
use crate::search::{Assessment, Limits, Line};

#[derive(clap::Args)]
pub struct Arguments {
    /// Positions with best moves (bm), moves to avoid (am) or the length of a mate (dm, or bm #N)
    #[arg(value_name = "FILE.epd")]
    file: PathBuf,
    /// Search each position for this many milliseconds
    #[arg(long, group = "limit", value_name = "MS", default_value_t = 1000, value_parser = value_parser!(u32).range(1..))]
    movetime: u32,
    /// Search each position to this depth instead
    #[arg(long, group = "limit", value_name = "N", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Search this many nodes in each position instead
    #[arg(long, group = "limit", value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The number of threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=512))]
    threads: u16,
    /// Neural, Classical or Simple [default: the strongest]
    #[arg(long, value_name = "NAME")]
    evaluation: Option<String>,
}

impl Arguments {
    fn limits(&self) -> Limits {
        let limits = self.depth.map(Limits::depth).or(self.nodes.map(Limits::nodes));
        limits.unwrap_or(Limits::move_time(Duration::from_millis(self.movetime.into())))
    }

    fn engine(&self) -> Result<Engine, EngineError> {
        let mut engine = Engine::new()?;
        engine.set_threads(self.threads.into())?;
        let options = engine.options_mut();
        (options.overhead_ms, options.variety) = (0, 0);
        if let Some(name) = &self.evaluation {
            engine.set_option("Evaluation", name)?;
        }
        Ok(engine)
    }
}

pub fn run(arguments: Arguments) -> Result<(), Box<dyn Error>> {
    let mut engine = arguments.engine()?;
    let file = TextFile::read(&arguments.file)?;
    let lines = Epd::lines(file.text()).count();
    if lines == 0 {
        return Err(format!("{} holds no positions", arguments.file.display()).into());
    }
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left{msg}")?;
    let bar = ProgressBar::new(lines as u64).with_style(style);
    let (mut solved, mut tried) = (0, 0);
    for (number, epd) in bar.wrap_iter(Epd::lines(file.text())) {
        match epd.map_err(Into::into).and_then(|epd| Problem::read(&epd)) {
            Ok(problem) => {
                let line = problem.search(&mut engine, arguments.limits())?;
                tried += 1;
                match problem.miss(&line) {
                    Some(miss) => bar.suspend(|| writeln!(io::stdout(), "line {number}{miss}"))?,
                    None => solved += 1,
                }
                bar.set_message(format!(", {solved} solved"));
            }
            Err(error) => {
                bar.suspend(|| writeln!(io::stderr(), "error: line {number}: {error}"))?
            }
        }
    }
    bar.finish_and_clear();
    if tried < lines {
        writeln!(io::stderr(), "error: {} of {lines} lines could not be used", lines - tried)?;
    }
    writeln!(io::stdout(), "solved {solved} of {tried}")?;
    if tried < lines {
        // A returned error would be printed after the score, which has to come last.
        std::process::exit(1);
    }
    Ok(())
}

/// A position and what its solution has to meet.
struct Problem {
    board: Board,
    name: Option<String>,
    best: Vec<Move>,
    avoid: Vec<Move>,
    /// The most moves that the mate may take; negative if the side to move is mated.
    mate: Option<i32>,
}

impl Problem {
    fn read(epd: &Epd) -> Result<Self, Box<dyn Error>> {
        let problem = Self {
            board: epd.board,
            name: epd.operation("id").map(|id| excerpt(&id.operands.join(" "))),
            best: epd.moves("bm")?,
            avoid: epd.moves("am")?,
            mate: epd.mate()?,
        };
        if problem.best.is_empty() && problem.avoid.is_empty() && problem.mate.is_none() {
            Err("there is nothing to solve: no bm, am or dm".into())
        } else if problem.mate == Some(0) || !problem.board.has_legal_move() {
            Err("there is nothing to solve: the game is over".into())
        } else {
            Ok(problem)
        }
    }

    /// Each search starts afresh, so that its result doesn't depend on the order of the lines.
    fn search(&self, engine: &mut Engine, limits: Limits) -> Result<Line, EngineError> {
        engine.new_game();
        // A mate search looks only for the mates that the side to move gives.
        let mate = self.mate.and_then(|moves| moves.try_into().ok());
        engine.search(&Game::new(self.board), &Limits { mate, ..limits }, |_| {})
    }

    /// What to say after the line's number if the search has missed the solution.
    fn miss(&self, line: &Line) -> Option<String> {
        let mv = *line.moves.first().expect("a problem has a legal move");
        let names = |moves: &[Move]| self.board.sorted_sans(moves.iter().copied()).join(" or ");
        let mates_within = |most: i32| match line.score {
            Assessment::Mate(moves) => {
                moves.signum() == most.signum() && moves.unsigned_abs() <= most.unsigned_abs()
            }
            Assessment::Centipawns(_) => false,
        };
        let wanted = if !self.best.is_empty() && !self.best.contains(&mv) {
            names(&self.best)
        } else if self.avoid.contains(&mv) {
            format!("anything but {}", names(&self.avoid))
        } else {
            mate_in(self.mate.filter(|&most| !mates_within(most))?)
        };
        let name = self.name.as_ref().map_or(String::new(), |name| format!(" ({name})"));
        let score = match line.score {
            Assessment::Centipawns(score) => format!("{:+.2}", f64::from(score) / 100.0),
            Assessment::Mate(moves) => mate_in(moves),
        };
        let (san, depth) = (self.board.san(mv), line.depth);
        Some(format!("{name}: played {san} ({score}, depth {depth}), wanted {wanted}"))
    }
}

fn mate_in(moves: i32) -> String {
    format!("{} in {}", if moves > 0 { "mate" } else { "mated" }, moves.unsigned_abs())
}
