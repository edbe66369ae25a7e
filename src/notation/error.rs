//! Why a text could not be read.

use thiserror::Error;

use crate::chess::PositionError;

/// Why a text is not the FEN of a playable position.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum FenError {
    /// There are too few fields or too many.
    #[error("a FEN has 4 to 6 fields, not {0}")]
    FieldCount(usize),
    /// The board does not have eight ranks.
    #[error("the board has {0} ranks, not 8")]
    RankCount(usize),
    /// This rank, from 1, does not have eight squares.
    #[error("rank {0} does not have 8 squares")]
    RankLength(u8),
    /// A field holds something that it can't.
    #[error("'{text}' is not {expected}")]
    #[non_exhaustive]
    Field {
        /// What was found.
        text: String,
        /// What belongs there.
        expected: &'static str,
    },
    /// The pieces don't make a position.
    #[error(transparent)]
    Position(#[from] PositionError),
}

/// Why a text is not a legal move.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveError {
    /// The text does not have the form of a move.
    #[error("'{0}' is not a move")]
    Unreadable(String),
    /// The text is a move, but not one that can be played here.
    #[error("'{0}' is not a legal move")]
    Illegal(String),
}

/// A user's text made fit to quote in a message: short, and without control characters.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 60;
    let printable = |letter: char| if letter.is_control() { '?' } else { letter };
    let mut letters = text.chars().map(printable);
    let start: String = letters.by_ref().take(LONGEST).collect();
    if letters.next().is_some() { start + "..." } else { start }
}
