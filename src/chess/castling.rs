//! Where castling puts the king and the rook, which is the same in chess and Chess960.

use super::Square;

/// The side of the king on which a castling rook stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wing {
    King,
    Queen,
}

impl Wing {
    pub const ALL: [Self; 2] = [Self::King, Self::Queen];

    pub fn of(king: Square, rook: Square) -> Self {
        if rook.file() > king.file() { Self::King } else { Self::Queen }
    }

    /// The squares of the king and of the rook after castling on this rank.
    pub fn destinations(self, rank: u8) -> (Square, Square) {
        match self {
            Self::King => (Square::at(6, rank), Square::at(5, rank)),
            Self::Queen => (Square::at(2, rank), Square::at(3, rank)),
        }
    }
}
