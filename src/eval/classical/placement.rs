//! Piece-square tables that follow the kings.

use super::tally::Tally;
use super::weights::WEIGHTS;
use crate::chess::{Board, Color, PieceKind, Square};

/// The side of a grid that holds every offset between two squares.
const OFFSETS: usize = 15;

/// The board turned so that one side sits at the bottom with its king on the kingside.
#[derive(Clone, Copy)]
pub struct Frame {
    /// Turns a square's index when XORed with it.
    turn: usize,
    own_king: Square,
    enemy_king: Square,
}

impl Frame {
    #[inline(always)]
    pub fn new(board: &Board, color: Color) -> Self {
        let (own_king, enemy_king) = (board.king(color), board.king(!color));
        let turn = Square::at(if own_king.file() < 4 { 7 } else { 0 }, color.back_rank()).index();
        Self { turn, own_king, enemy_king }
    }

    #[inline(always)]
    pub fn piece_square(self, kind: PieceKind, square: Square, worth: &mut impl Tally) {
        let opposite_wings = self.turned(self.enemy_king).file() < 4;
        let table = WEIGHTS.squares[usize::from(opposite_wings)][kind.index()].as_flattened();
        worth.add(&table[self.turned(square).index()]);
    }

    #[inline(always)]
    pub fn offset_from_kings(self, kind: PieceKind, square: Square, worth: &mut impl Tally) {
        let from = |king| OFFSETS * OFFSETS / 2 - self.in_grid(king) + self.in_grid(square);
        worth.add(&WEIGHTS.from_own_king[kind.index()].as_flattened()[from(self.own_king)]);
        worth.add(&WEIGHTS.from_enemy_king[kind.index()].as_flattened()[from(self.enemy_king)]);
    }

    #[inline(always)]
    fn turned(self, square: Square) -> Square {
        Square::from_index(square.index() ^ self.turn)
    }

    #[inline(always)]
    fn in_grid(self, square: Square) -> usize {
        let index = self.turned(square).index();
        index + (OFFSETS - 8) * (index / 8)
    }
}
