//! The network's inputs: which piece stands where, as one side sees it.

use crate::chess::{Color, Piece, Square};

/// The inputs for one zone of the king: every piece on every square.
pub const PIECE_SQUARES: usize = Piece::COUNT * 64;
pub const KING_ZONES: usize = 4;
pub const FEATURES: usize = KING_ZONES * PIECE_SQUARES;

/// How one side sees the board: from its own first rank, mirrored so that its king is on the left
/// half, and with the weights of its king's zone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct View {
    is_black: bool,
    is_mirrored: bool,
    zone: u8,
}

impl View {
    pub const COUNT: usize = 2 * 2 * KING_ZONES;

    #[inline(always)]
    pub fn new(side: Color, king: Square) -> Self {
        let (king, is_mirrored) = (king.relative_to(side), king.file() >= 4);
        let is_central = (2..6).contains(&king.file());
        let zone = match king.rank() {
            0 => u8::from(is_central),
            1 => 2,
            _ => 3,
        };
        Self { is_black: side == Color::Black, is_mirrored, zone }
    }

    pub fn zone(self) -> usize {
        self.zone.into()
    }

    /// Below [`Self::COUNT`].
    pub fn index(self) -> usize {
        self.zone() * 4 + usize::from(self.is_mirrored) * 2 + usize::from(self.is_black)
    }

    /// The input, below [`FEATURES`], that a piece on a square turns on.
    #[inline(always)]
    pub fn feature(self, piece: Piece, square: Square) -> usize {
        let piece = piece.index() ^ usize::from(self.is_black);
        let square = square.index()
            ^ (56 * usize::from(self.is_black))
            ^ (7 * usize::from(self.is_mirrored));
        self.zone() * PIECE_SQUARES + piece * 64 + square
    }
}
