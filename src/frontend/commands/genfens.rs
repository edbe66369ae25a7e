//! `banyan genfens`: random openings for OpenBench's generation of data, or for a match.

use std::error::Error;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::chess::{Board, Game};
use crate::engine::Engine;
use crate::frontend::console::Console;
use crate::notation::pgn::Entries;
use crate::notation::{Epd, FileError, Source, TextStream};
use crate::search::{Assessment, Limits};

/// Enough to see a piece hanging.
const NODES: u64 = 1000;
/// So many openings in a row may be unfit before the search for one is given up.
const ATTEMPTS: usize = 1000;
/// How many positions of a large book are kept: one for each opening, within these bounds.
const SMALLEST_SAMPLE: u64 = 1 << 16;
const LARGEST_SAMPLE: u64 = 1 << 22;

#[derive(clap::Args)]
pub struct Arguments {
    /// How many openings to print
    count: u64,
    /// The same seed gives the same openings
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// An .epd or .pgn file of positions to go on from, or None for the start position
    #[arg(long, value_name = "FILE", default_value = "None")]
    book: PathBuf,
    /// Play this many random half-moves or, so that either side may be to move, one more
    #[arg(long, value_name = "N", default_value_t = 6)]
    plies: u8,
    /// Leave out openings in which a side leads by more centipawns
    #[arg(long, value_name = "N", default_value_t = 300)]
    margin: u16,
    /// Print only the positions, as a book for a match
    #[arg(long)]
    epd: bool,
}

/// OpenBench runs `banyan "genfens N seed S book FILE EXTRA" quit`. Respells that for clap.
pub fn respell(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let command = arguments.get(1).and_then(|argument| argument.to_str()).map(String::from);
    if let Some(command) = command.filter(|command| command.starts_with("genfens ")) {
        arguments.truncate(1);
        // After the name and the count, keys and values take turns.
        arguments.extend(command.split_whitespace().enumerate().map(|(index, word)| {
            if index > 0 && index % 2 == 0 { format!("--{word}").into() } else { word.into() }
        }));
    }
    arguments
}

pub fn run(arguments: Arguments) -> Result<(), Box<dyn Error>> {
    let Arguments { count, seed, book, plies, margin, epd } = arguments;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let starts =
        read_starts(&book, count.clamp(SMALLEST_SAMPLE, LARGEST_SAMPLE) as usize, &mut random)?;
    let (mut engine, console) = (Engine::new()?, Console::default());
    let fair = Assessment::Centipawns(-i32::from(margin))..=Assessment::Centipawns(margin.into());
    let mut opening = || -> Result<Board, Box<dyn Error>> {
        for _ in 0..ATTEMPTS {
            let start = starts.choose(&mut random).expect("a book is not empty");
            let game = wander(*start, plies, &mut random);
            if game.outcome().is_none()
                && fair.contains(&engine.analyse(&game, &Limits::nodes(NODES), |_| {})?[0].score)
            {
                return Ok(*game.board());
            }
        }
        Err(format!("none of {ATTEMPTS} openings is within a margin of {margin}").into())
    };
    let prefix = if epd { "" } else { "info string genfens " };
    for _ in 0..count {
        console.send(&format!("{prefix}{}", opening()?));
    }
    Ok(())
}

/// The book's positions, or so many of them drawn at random. Only those are parsed and kept, since
/// a book may have millions, and OpenBench starts a process for each core.
fn read_starts(
    book: &Path,
    most: usize,
    random: &mut impl Rng,
) -> Result<Vec<Board>, Box<dyn Error>> {
    if book.as_os_str().eq_ignore_ascii_case("None") {
        return Ok(vec![Board::default()]);
    }
    let (name, mut text) = (Source::name(book).display(), TextStream::open(book)?);
    while text.ahead().trim_start().is_empty() && text.read_more()? {}
    // No name tells what a pipe or an archive holds, but a line of EPD never starts with a tag.
    let is_pgn =
        book.file_name().is_some_and(|name| name.to_string_lossy().to_lowercase().contains(".pgn"))
            || text.ahead().trim_start().starts_with('[');
    let starts: Result<Vec<Board>, String> = if is_pgn {
        let games = sample(Entries::of(text), most, random)?.into_iter().map(|entry| entry.read());
        games.map(|pgn| Ok(*pgn.map_err(|error| error.to_string())?.game().board())).collect()
    } else {
        let lines = std::iter::from_fn(|| text.next_line().transpose());
        let records =
            lines.filter(|line| line.as_ref().map_or(true, |(_, line)| Epd::is_record(line)));
        let board = |(number, line): (usize, String)| {
            Ok(Epd::parse(&line).map_err(|error| format!("line {number}: {error}"))?.board)
        };
        sample(records, most, random)?.into_iter().map(board).collect()
    };
    match starts {
        Ok(starts) if starts.is_empty() => Err(format!("{name} holds no positions").into()),
        starts => Ok(starts.map_err(|cause| format!("{name}: {cause}"))?),
    }
}

fn sample<T>(
    items: impl Iterator<Item = Result<T, FileError>>,
    most: usize,
    random: &mut impl Rng,
) -> Result<Vec<T>, FileError> {
    let mut fault = None;
    let chosen =
        items.map_while(|item| item.map_err(|error| fault = Some(error)).ok()).sample(random, most);
    fault.map_or(Ok(chosen), Err)
}

fn wander(mut board: Board, plies: u8, random: &mut impl Rng) -> Game {
    for _ in 0..u32::from(plies) + random.random_range(0..=1) {
        if let Some(&mv) = board.moves().choose(random) {
            board = board.after(mv);
        }
    }
    Game::new(board)
}
