//! What a set of tables can be asked.

use std::ops::Neg;

use crate::chess::Board;
use crate::lookup::LookupError;

/// Reads tables. They know nothing of the halfmove clock, and take it to be 0.
pub trait Probe: Send + Sync {
    /// The number of table files, of both kinds.
    fn count(&self) -> usize;

    /// The number of pieces, kings included, in the largest table.
    fn max_pieces(&self) -> u32;

    fn wdl(&self, board: &Board) -> Option<Wdl>;

    fn dtz(&self, board: &Board) -> Option<Dtz>;

    /// The damaged and missing tables met since the last call. None is reported twice.
    fn take_errors(&self) -> Vec<LookupError>;
}

/// The result of perfect play, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wdl {
    Loss,
    /// A loss that the fifty-move rule turns into a draw.
    BlessedLoss,
    Draw,
    /// A win that the fifty-move rule turns into a draw.
    CursedWin,
    Win,
}

impl Neg for Wdl {
    type Output = Self;

    fn neg(self) -> Self {
        [Self::Win, Self::CursedWin, Self::Draw, Self::BlessedLoss, Self::Loss][self as usize]
    }
}

/// The distance to zeroing: to the capture, pawn move or mate that sets the halfmove clock back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dtz {
    /// Positive if the side to move wins, and 0 in a draw. Over 100 if the rule undoes the result.
    pub plies: i32,
    /// Some tables store moves rather than plies, so that the true distance may be one more.
    pub is_rounded: bool,
}
