//! What a person sees to be en prise, without counting exchanges through.

use crate::chess::PieceKind::{self, King};
use crate::chess::{Bitboard, Board, Color, Square};

/// A piece en prise.
#[derive(Clone, Copy, Default)]
pub struct Risk {
    /// In pawns.
    pub loss: i32,
    pub attackers: Bitboard,
    pub is_distant: bool,
}

impl Risk {
    pub fn of(board: &Board, square: Square) -> Self {
        let Some(piece) = board.piece_on(square).filter(|piece| piece.kind() != King) else {
            return Self::default();
        };
        let takers = attackers(board, square, !piece.color());
        let Some(cheapest) = cheapest(board, takers) else { return Self::default() };
        let is_defended = attackers(board, square, piece.color()).any();
        match pawns(piece.kind()) - if is_defended { cheapest } else { 0 } {
            ..=0 => Self::default(),
            loss => Self { loss, attackers: takers, is_distant: are_distant(takers, square) },
        }
    }

    pub fn greatest(board: &Board, pieces: Bitboard) -> Self {
        let risks = pieces.into_iter().map(|square| Self::of(board, square));
        risks.max_by_key(|risk| risk.loss).unwrap_or_default()
    }
}

/// The values that every beginner learns. The king's keeps it from taking a defended piece.
pub fn pawns(kind: PieceKind) -> i32 {
    if kind == King { 10 } else { kind.value() / 100 }
}

pub fn attackers(board: &Board, square: Square, side: Color) -> Bitboard {
    board.attackers(square, board.occupied()) & board.by_color(side)
}

pub fn cheapest(board: &Board, pieces: Bitboard) -> Option<i32> {
    PieceKind::ALL.into_iter().find(|&kind| (pieces & board.by_kind(kind)).any()).map(pawns)
}

pub fn are_distant(pieces: Bitboard, square: Square) -> bool {
    pieces.into_iter().all(|piece| piece.distance(square) > 2)
}
