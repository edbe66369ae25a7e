//! What the binary, the tests and the benchmarks need. None of it is part of the stable interface.

pub use crate::chess::perft;
pub use crate::frontend::main;

use crate::chess::{Board, Move};
use crate::eval::{Evaluator, Simple};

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
    board.for_each_quiet_move(|mv| moves.push(mv));
    moves
}

/// The `Simple` evaluation in centipawns, for the side to move.
pub fn simple_evaluation(board: &Board) -> i32 {
    Simple.evaluate(board).0
}
