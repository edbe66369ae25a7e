//! What the rules refuse.

use thiserror::Error;

use super::{Color, Move, Square};

/// Why an arrangement of pieces is not a position that can be played on.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum PositionError {
    /// A side has no king.
    #[error("{0} has no king")]
    MissingKing(Color),
    /// A side has two kings or more.
    #[error("{0} has more than one king")]
    SecondKing(Color),
    /// A side has more than 16 pieces.
    #[error("{0} has more than 16 pieces")]
    TooManyPieces(Color),
    /// A pawn stands on the first or last rank.
    #[error("the pawn on {0} stands on the first or last rank")]
    PawnOnBackRank(Square),
    /// The king of the side that is not to move could be captured.
    #[error("{0} is in check but is not to move")]
    CapturableKing(Color),
}

/// A move that the rules don't allow in the position it was played in.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("{0:?} is not a legal move in this position")]
pub struct IllegalMove(pub(super) Move);
