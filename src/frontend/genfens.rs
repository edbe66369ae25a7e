//! `banyan genfens`: random openings for OpenBench's generation of data, or for a match.

use std::error::Error;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::console::Console;
use crate::chess::{Board, Game};
use crate::engine::Engine;
use crate::notation::{Epd, PgnReader, TextFile};
use crate::search::{Assessment, Limits};

/// Enough to see a piece hanging.
const NODES: u64 = 1000;
/// So many openings in a row may be unfit before the search for one is given up.
const ATTEMPTS: usize = 1000;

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
    let Arguments { count, seed, book, plies, margin } = arguments;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let starts = read_starts(&book)?;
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
    for _ in 0..count {
        console.send(&format!("info string genfens {}", opening()?));
    }
    Ok(())
}

fn read_starts(book: &Path) -> Result<Vec<Board>, Box<dyn Error>> {
    if book.as_os_str().eq_ignore_ascii_case("None") {
        return Ok(vec![Board::default()]);
    }
    let file = TextFile::read(book)?;
    let is_pgn = book.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pgn"));
    let starts: Result<Vec<Board>, String> = if is_pgn {
        let games = PgnReader::new(file.text().as_bytes());
        games.map(|pgn| Ok(*pgn.map_err(|error| error.to_string())?.game().board())).collect()
    } else {
        let lines = Epd::lines(file.text());
        lines
            .map(|(line, epd)| Ok(epd.map_err(|error| format!("line {line}: {error}"))?.board))
            .collect()
    };
    match starts {
        Ok(starts) if starts.is_empty() => {
            Err(format!("{} holds no positions", book.display()).into())
        }
        starts => Ok(starts.map_err(|cause| format!("{}: {cause}", book.display()))?),
    }
}

fn wander(mut board: Board, plies: u8, random: &mut impl Rng) -> Game {
    for _ in 0..u32::from(plies) + random.random_range(0..=1) {
        if let Some(&mv) = board.moves().choose(random) {
            board = board.after(mv);
        }
    }
    Game::new(board)
}
