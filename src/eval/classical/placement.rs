//! Piece-square tables that follow the kings.

use super::geometry::rank_for;
use super::tally::Tally;
use super::weights::WEIGHTS;
use crate::chess::{Board, Color, PieceKind, Square};

/// Where the kings stand, as one side sees it.
#[derive(Clone, Copy)]
pub struct Kings {
    pub color: Color,
    pub ours: Square,
    pub theirs: Square,
}

impl Kings {
    #[inline(always)]
    pub fn new(board: &Board, color: Color) -> Self {
        Self { color, ours: board.king(color), theirs: board.king(!color) }
    }

    /// The square with our side at the bottom and our king on the kingside.
    #[inline(always)]
    pub fn orient(self, square: Square) -> Square {
        let mirror = if self.ours.file() < 4 { 7 } else { 0 };
        Square::from_index(square.relative_to(self.color).index() ^ mirror)
    }
}

#[inline(always)]
pub fn piece_square(kings: Kings, kind: PieceKind, square: Square, worth: &mut impl Tally) {
    let opposite_wings = kings.orient(kings.theirs).file() < 4;
    let table = WEIGHTS.squares[usize::from(opposite_wings)][kind.index()].as_flattened();
    worth.add(&table[kings.orient(square).index()]);
}

#[inline(always)]
pub fn offset_from_kings(kings: Kings, kind: PieceKind, square: Square, worth: &mut impl Tally) {
    let rank = 7 + rank_for(kings.color, square);
    for (table, king) in
        [(&WEIGHTS.from_own_king, kings.ours), (&WEIGHTS.from_enemy_king, kings.theirs)]
    {
        let files = usize::from(square.file().abs_diff(king.file()));
        worth.add(&table[kind.index()][rank - rank_for(kings.color, king)][files]);
    }
}
