//! `banyan perft`: counts move sequences, from one position or against a suite's known counts.

use std::error::Error;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::value_parser;
use indicatif::ProgressBar;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::chess::{Board, perft};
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
    let pool = ThreadPoolBuilder::new().num_threads(arguments.threads.into()).build()?;
    match arguments.suite {
        Some(path) => check_suite(&pool, &path, arguments.max_depth.unwrap_or(DEEPEST)),
        None => {
            Ok(divide(&pool, &arguments.fen.unwrap_or_default(), arguments.depth.unwrap_or(0))?)
        }
    }
}

/// Prints the count under each move, which is how a wrong total is tracked down, and the total.
fn divide(pool: &ThreadPool, board: &Board, depth: u32) -> io::Result<()> {
    let start = Instant::now();
    let mut output = io::stdout().lock();
    let mut total = u64::from(depth == 0);
    if let Some(depth) = depth.checked_sub(1) {
        let mut moves = board.moves();
        moves.sort_by_key(|mv| mv.to_coordinates(CastlingStyle::Standard));
        for mv in moves {
            let leaves = pool.install(|| count(&board.after(mv), depth));
            writeln!(output, "{}: {leaves}", mv.to_coordinates(CastlingStyle::Standard))?;
            total += leaves;
        }
    }
    let seconds = start.elapsed().as_secs_f64();
    let speed = total as f64 / seconds.max(1e-6) / 1e6;
    writeln!(output, "Time: {seconds:.3} s, {speed:.0} million nodes a second")?;
    writeln!(output, "Nodes searched: {total}")
}

/// `perft` with the large subtrees shared among the threads of the current pool.
fn count(board: &Board, depth: u32) -> u64 {
    if depth <= 3 || rayon::current_num_threads() == 1 {
        return perft(board, depth);
    }
    board.moves().par_iter().map(|&mv| count(&board.after(mv), depth - 1)).sum()
}

fn check_suite(pool: &ThreadPool, path: &Path, max_depth: u32) -> Result<(), Box<dyn Error>> {
    let file = TextFile::read(path)?;
    let lines = Epd::lines(file.text()).count();
    if lines == 0 {
        return Err(format!("{} holds no positions", path.display()).into());
    }
    let bar = ProgressBar::new(lines as u64);
    let (mut counts, mut failures) = (0, 0);
    for (number, epd) in bar.wrap_iter(Epd::lines(file.text())) {
        match epd.map_err(Into::into).and_then(|epd| check_line(pool, &epd, max_depth)) {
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
fn check_line(pool: &ThreadPool, epd: &Epd, max_depth: u32) -> Result<usize, Box<dyn Error>> {
    let mut known = epd.operations.iter().filter_map(known_count).collect::<Result<Vec<_>, _>>()?;
    known.sort_unstable();
    let &(shallowest, _) = known.first().ok_or("there is no count such as 'D1 20'")?;
    known.retain(|&(depth, _)| depth <= max_depth.max(shallowest));
    for &(depth, expected) in &known {
        let found = pool.install(|| count(&epd.board, depth));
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
