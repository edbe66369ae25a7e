//! Counts move sequences, for `banyan perft` and `go perft`, and checks a suite's known counts.

use std::error::Error;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::value_parser;
use indicatif::ProgressBar;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::chess::{Board, Move, perft};
use crate::engine::{Control, Hold};
use crate::frontend::console::Console;
use crate::notation::{CastlingStyle, Epd, Operation, TextFile, excerpt};

/// Far beyond what can be counted in a lifetime, and well within a thread's stack.
const DEEPEST: u32 = 64;

#[derive(clap::Args)]
pub struct Arguments {
    /// The length of the sequences, in half-moves
    #[arg(required_unless_present = "suite", value_parser = value_parser!(u32).range(..=DEEPEST as i64))]
    depth: Option<u32>,
    /// The position to count from [default: the start position]
    #[arg(long)]
    fen: Option<Board>,
    /// Check the counts (D1 20; D2 400; ...) of every position in an EPD file
    #[arg(long, value_name = "FILE.epd", conflicts_with_all = ["depth", "fen"])]
    suite: Option<PathBuf>,
    /// Leave out deeper counts; a line that has no others is checked at its shallowest
    #[arg(long, value_name = "N", requires = "suite", conflicts_with = "depth")]
    max_depth: Option<u32>,
    /// The number of threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=512))]
    threads: u16,
}

pub fn run(arguments: Arguments) -> Result<(), Box<dyn Error>> {
    let control = Control::new(Hold::default());
    let counter = Counter::new(arguments.threads.into(), &control)?;
    if let Some(path) = arguments.suite {
        return check_suite(&counter, &path, arguments.max_depth.unwrap_or(DEEPEST));
    }
    let (board, depth) = (arguments.fen.unwrap_or_default(), arguments.depth.unwrap_or(0));
    let (console, start) = (Console::default(), Instant::now());
    let total =
        counter.divide(&board, depth, CastlingStyle::Standard, |line| console.send(line))?;
    let seconds = start.elapsed().as_secs_f64();
    let speed = total as f64 / seconds.max(1e-6) / 1e6;
    console.send(&format!("Time: {seconds:.3} s, {speed:.0} million nodes a second"));
    console.send(&summary(total));
    Ok(())
}

/// The last line, as tools written for Stockfish read it.
pub fn summary(total: u64) -> String {
    format!("Nodes searched: {total}")
}

/// `perft` with the large subtrees shared among threads, and a way to stop it.
pub struct Counter<'a> {
    pool: ThreadPool,
    control: &'a Control,
}

impl<'a> Counter<'a> {
    pub fn new(threads: usize, control: &'a Control) -> Result<Self, Box<dyn Error>> {
        Ok(Self { pool: ThreadPoolBuilder::new().num_threads(threads).build()?, control })
    }

    /// Prints the count under each move, by which a wrong total is tracked down. Returns the total.
    pub fn divide(
        &self,
        board: &Board,
        depth: u32,
        castling: CastlingStyle,
        print: impl Fn(&str),
    ) -> Result<u64, Box<dyn Error>> {
        let Some(depth) = depth.checked_sub(1) else { return Ok(1) };
        let mut moves = board.moves();
        moves.sort_by_key(|mv| mv.to_coordinates(castling));
        let under = |mv| {
            let leaves = self.count(&board.after(mv), depth)?;
            print(&format!("{}: {leaves}", mv.to_coordinates(castling)));
            Ok(leaves)
        };
        moves.into_iter().map(under).sum()
    }

    /// Shallow trees take milliseconds and are always finished, so a script may `quit` at once.
    fn count(&self, board: &Board, depth: u32) -> Result<u64, &'static str> {
        const SHALLOW: u32 = 4;
        if depth <= SHALLOW {
            return Ok(perft(board, depth));
        }
        if self.control.is_stopped() {
            return Err("perft was stopped before the end");
        }
        let under = |&mv: &Move| self.count(&board.after(mv), depth - 1);
        self.pool.install(|| board.moves().par_iter().map(under).sum())
    }
}

fn check_suite(counter: &Counter, path: &Path, max_depth: u32) -> Result<(), Box<dyn Error>> {
    let file = TextFile::read(path)?;
    let lines = Epd::lines(file.text()).count();
    if lines == 0 {
        return Err(format!("{} holds no positions", path.display()).into());
    }
    let bar = ProgressBar::new(lines as u64);
    let (mut counts, mut failures) = (0, 0);
    for (number, epd) in bar.wrap_iter(Epd::lines(file.text())) {
        match epd.map_err(Into::into).and_then(|epd| check_line(counter, &epd, max_depth)) {
            Ok(checked) => counts += checked,
            Err(error) => {
                failures += 1;
                bar.suspend(|| writeln!(io::stdout(), "line {number}: {error}"))?;
            }
        }
    }
    bar.finish_and_clear();
    writeln!(io::stdout(), "{} of {lines} positions match ({counts} counts)", lines - failures)?;
    if failures > 0 {
        return Err(format!("{failures} of the lines in {} failed", path.display()).into());
    }
    Ok(())
}

/// Returns how many of the line's counts were checked.
fn check_line(counter: &Counter, epd: &Epd, max_depth: u32) -> Result<usize, Box<dyn Error>> {
    let mut known = epd.operations.iter().filter_map(known_count).collect::<Result<Vec<_>, _>>()?;
    known.sort_unstable();
    let &(shallowest, _) = known.first().ok_or("there is no count such as 'D1 20'")?;
    known.retain(|&(depth, _)| depth <= max_depth.max(shallowest));
    for &(depth, expected) in &known {
        let found = counter.count(&epd.board, depth)?;
        if found != expected {
            let board = epd.board;
            return Err(format!("depth {depth} has {found} nodes, not {expected}: {board}").into());
        }
    }
    Ok(known.len())
}

/// The depth and the count, if the operation is of the form `D3 8902`.
fn known_count(operation: &Operation) -> Option<Result<(u32, u64), Box<dyn Error>>> {
    let digits = operation.opcode.strip_prefix(['D', 'd'])?;
    if digits.starts_with(char::is_alphabetic) {
        return None;
    }
    Some(match digits.parse() {
        Ok(depth @ ..=DEEPEST) => {
            operation.number().map(|count| (depth, count)).map_err(Into::into)
        }
        _ => Err(format!("'{}' is not a depth up to D{DEEPEST}", excerpt(operation.opcode)).into()),
    })
}
