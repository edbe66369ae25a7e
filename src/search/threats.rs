//! What the opponent attacks, which the order of moves and their history both go by.

use crate::chess::{Bitboard, Board, PieceKind, Square, attacks};

/// The squares that the opponent attacks, by the worth of the attacker.
#[derive(Clone, Copy, Default)]
pub struct Threats {
    /// For each kind of piece, the squares on which a cheaper one would attack it.
    pub by_cheaper: [Bitboard; 6],
    pub all: Bitboard,
}

impl Threats {
    #[inline(always)]
    pub fn against_mover(board: &Board) -> Self {
        let (them, occupied) = (!board.side_to_move(), board.occupied());
        let reach = |kind, attacks: fn(Square, Bitboard) -> Bitboard| {
            let pieces = board.pieces(them, kind).into_iter();
            pieces.fold(Bitboard::EMPTY, |reach, from| reach | attacks(from, occupied))
        };
        let pawns = attacks::pawns(them, board.pieces(them, PieceKind::Pawn));
        let knights = reach(PieceKind::Knight, |from, _| attacks::knight(from));
        let minors = pawns | knights | reach(PieceKind::Bishop, attacks::bishop);
        let rooks = minors | reach(PieceKind::Rook, attacks::rook);
        let queens =
            reach(PieceKind::Queen, attacks::bishop) | reach(PieceKind::Queen, attacks::rook);
        Self {
            by_cheaper: [Bitboard::EMPTY, pawns, pawns, minors, rooks, Bitboard::EMPTY],
            all: rooks | queens | attacks::king(board.king(them)),
        }
    }
}
