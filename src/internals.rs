//! What the binary, the tests, the benchmarks and the fuzzers need. None of it is stable.

pub use crate::chess::perft;
pub use crate::frontend::{main, parse_commands};
pub use crate::platform::Allocator;

use std::hint::black_box;
use std::path::Path;

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::chess::{Board, Game, Move};
use crate::eval::nnue::Weights;
use crate::eval::{Classical, Evaluation, Evaluator, Network, Nnue, Score, Simple};
use crate::lookup::Book;
use crate::notation::{Epd, PgnReader, TextFile};
use crate::search::{self, Bound, Entry};

/// The hash by which repetitions and table entries are found.
pub fn key(board: &Board) -> u64 {
    board.key()
}

/// The move with this encoding, whether or not it means anything.
pub fn move_from_bits(bits: u16) -> Option<Move> {
    Move::from_bits(bits)
}

/// The legal captures and promotions.
pub fn noisy_moves(board: &Board) -> Vec<Move> {
    let mut moves = Vec::new();
    board.for_each_noisy_move(|mv| moves.push(mv));
    moves
}

/// The legal moves that neither capture nor promote.
pub fn quiet_moves(board: &Board) -> Vec<Move> {
    let mut moves = Vec::new();
    board.quiet_moves(search::Threats::against_mover(board).all, &mut |mv| moves.push(mv));
    moves
}

/// The `Simple` evaluation in centipawns, for the side to move.
pub fn simple_evaluation(board: &Board) -> i32 {
    Simple.evaluate(board).0
}

/// Generates the legal moves as the search does, with no allocation, and counts them.
pub fn generate_moves(board: &Board) -> usize {
    black_box(&board.moves()).len()
}

/// The position after a move that is known to be legal.
#[inline]
pub fn play_unchecked(board: &Board, mv: Move) -> Board {
    board.after(mv)
}

/// Hands over each evaluation with its name. It sums up the positions after a board's legal moves,
/// which it follows by increments as in a search.
pub fn for_each_evaluation(mut visit: impl FnMut(String, &mut dyn FnMut(&Board) -> i32)) {
    fn successors(mut evaluator: impl Evaluator) -> impl FnMut(&Board) -> i32 {
        move |board| {
            evaluator.start(board);
            let scores = board.moves().into_iter().map(|mv| {
                evaluator.push(board, mv);
                let score = evaluator.evaluate(&board.after(mv));
                evaluator.pop();
                score.0
            });
            scores.sum()
        }
    }
    visit(Evaluation::Neural.to_string(), &mut successors(Nnue::new(&Network::built_in())));
    visit(Evaluation::Classical.to_string(), &mut successors(Classical::default()));
    visit(Evaluation::Simple.to_string(), &mut successors(Simple));
}

/// The transposition table.
pub struct TranspositionTable(search::TranspositionTable);

impl TranspositionTable {
    /// An empty table, if the memory can be had.
    pub fn new(mebibytes: usize) -> Option<Self> {
        search::TranspositionTable::new(mebibytes).ok().map(Self)
    }

    /// Stores some entry under a key.
    pub fn store(&self, key: u64) {
        let (score, eval, bound) = (Score::DRAW, Score::DRAW, Bound::Lower);
        self.0.store(key, Entry { best_move: None, score, bound, eval, depth: 5, was_pv: false });
    }

    /// Whether a key has an entry.
    pub fn contains(&self, key: u64) -> bool {
        self.0.probe(key).is_some()
    }
}

/// Each position of an EPD file with its best moves, as far as they can be read.
pub fn read_epd(bytes: &[u8]) -> Vec<(Board, Vec<Move>)> {
    let file = TextFile::decode(bytes.to_vec());
    let records = Epd::lines(file.text()).filter_map(|(_, record)| record.ok());
    records.map(|record| (record.board, record.moves("bm").unwrap_or_default())).collect()
}

/// Each game of a PGN file that can be read, with the text that would be written for it.
pub fn read_pgn(bytes: &[u8]) -> Vec<(Game, String)> {
    PgnReader::new(bytes).flatten().map(|pgn| (pgn.game().clone(), pgn.to_string())).collect()
}

/// A move of a book file, if it is one and has any.
pub fn read_book(path: &Path, board: &Board) -> Option<Move> {
    Book::open(path).ok()?.choose(board, &mut Xoshiro256PlusPlus::seed_from_u64(0))
}

/// What the network in a file makes of a position, if the file is sound.
pub fn read_network(bytes: &[u8], board: &Board) -> Option<i32> {
    Some(Evaluation::Neural.evaluate(&Network::new(&Weights::from_bytes(bytes).ok()?), board).0)
}

/// Some positions of a file of training data, if it is one.
#[cfg(feature = "train")]
pub fn read_data(path: &Path) -> Option<Vec<Board>> {
    let mut data = crate::train::DataSet::open(&[path.to_owned()]).ok()?;
    let records = data.sample(1000, &mut Xoshiro256PlusPlus::seed_from_u64(0)).ok()?;
    Some(records.iter().filter_map(|record| record.board()).collect())
}
