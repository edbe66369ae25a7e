//! Endings of which theory knows more than a fitted evaluation has learnt.

mod bare_king;
mod kpk;

pub use bare_king::known_ending;

use super::Score;
use crate::chess::Board;

/// The score for the side to move: what theory says, or else the `estimate` in centipawns.
#[inline(always)]
pub fn evaluate(board: &Board, estimate: impl FnOnce() -> i32) -> Score {
    known_ending(board).unwrap_or_else(|| Score::eval(estimate()))
}
