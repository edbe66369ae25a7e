//! Endings of which theory knows more than a fitted evaluation has learnt.

mod bare_king;
mod fortress;
mod kpk;
#[cfg(test)]
mod tests;

pub use bare_king::known_ending;

use super::Score;
use crate::chess::{Board, Color};

/// A lead that a fortress holds is divided by this. What is left keeps its owner trying.
const FORTRESS_DIVISOR: i32 = 16;

/// The score for the side to move: the `estimate` in centipawns, unless theory knows better.
#[inline(always)]
pub fn evaluate(board: &Board, estimate: impl FnOnce() -> i32) -> Score {
    known_ending(board).unwrap_or_else(|| {
        let lead = estimate();
        let leader = if lead > 0 { board.side_to_move() } else { !board.side_to_move() };
        Score::eval(if fortress::holds(board, leader) { lead / FORTRESS_DIVISOR } else { lead })
    })
}

/// Whether the position is certainly drawn, so that no search of it can find anything.
#[inline(always)]
pub fn is_dead_draw(board: &Board) -> bool {
    strong_side(board).is_some_and(|strong| bare_king::is_dead_draw(board, strong))
}

/// The side that faces a bare king.
#[inline(always)]
fn strong_side(board: &Board) -> Option<Color> {
    Color::ALL.into_iter().find(|&color| !board.by_color(!color).has_many())
}
