//! Where generated moves go.

use arrayvec::ArrayVec;

use super::{Bitboard, Move, PieceKind, Square};

/// Room for the strangest position accepted: fifteen queens in the open, and a king.
pub const MAX_MOVES: usize = 15 * 27 + 8 + 2;

pub type MoveList = ArrayVec<Move, MAX_MOVES>;

/// Takes moves a set at a time, so that what they have in common is worked out once.
pub trait MoveSink {
    fn single(&mut self, mv: Move);

    #[inline(always)]
    fn piece_moves(&mut self, from: Square, targets: Bitboard) {
        for to in targets {
            self.single(Move::new(from, to));
        }
    }

    /// Pawns that arrive on `targets` by a step of so many square indices.
    #[inline(always)]
    fn pawn_moves(&mut self, step: i8, targets: Bitboard) {
        for to in targets {
            self.single(Move::new(to.offset(-step), to));
        }
    }

    #[inline(always)]
    fn promotions(&mut self, step: i8, targets: Bitboard) {
        for to in targets {
            for kind in [PieceKind::Queen, PieceKind::Knight, PieceKind::Rook, PieceKind::Bishop] {
                self.single(Move::promoting(to.offset(-step), to, kind));
            }
        }
    }
}

impl<F: FnMut(Move)> MoveSink for F {
    #[inline(always)]
    fn single(&mut self, mv: Move) {
        self(mv);
    }
}

pub(super) struct Counter(pub u32);

impl MoveSink for Counter {
    #[inline(always)]
    fn single(&mut self, _: Move) {
        self.0 += 1;
    }

    #[inline(always)]
    fn piece_moves(&mut self, _: Square, targets: Bitboard) {
        self.0 += targets.count();
    }

    #[inline(always)]
    fn pawn_moves(&mut self, _: i8, targets: Bitboard) {
        self.0 += targets.count();
    }
}
