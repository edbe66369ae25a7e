//! Whether a single move is legal, without generating the others.

use super::{Bitboard, Board, Color, Move, PieceKind, Square, Wing, attacks};

impl Board {
    /// Whether a move, which may come from any other position, can be played here.
    pub fn is_legal(&self, mv: Move) -> bool {
        let (us, from, to) = (self.side_to_move(), mv.from(), mv.to());
        let Some(piece) = self.piece_on(from).filter(|piece| piece.color() == us) else {
            return false;
        };
        if mv.is_castling() {
            let rooks = self.castling_rooks() & self.by_color(us);
            return piece.kind() == PieceKind::King
                && rooks.contains(to)
                && self.can_castle_with(to);
        }
        if mv.is_en_passant() {
            return self.en_passant() == Some(to) && self.en_passant_capturers(to).contains(from);
        }

        let is_pawn = piece.kind() == PieceKind::Pawn;
        let promotes = is_pawn && Bitboard::BACK_RANKS.contains(to);
        let flag_fits = if promotes { mv.promotion().is_some() } else { mv.is_plain() };
        let reach = if is_pawn {
            self.pawn_reach(from)
        } else {
            attacks::of(piece, from, self.occupied()) & !self.by_color(us)
        };
        if !flag_fits || !reach.contains(to) {
            return false;
        }
        if piece.kind() == PieceKind::King {
            return self.is_safe_for_king(to);
        }
        let keeps_pin =
            !self.pinned().contains(from) || attacks::line(self.king(us), from).contains(to);
        keeps_pin && self.check_answers().contains(to)
    }

    /// Whether `attacker` attacks a square, if sliders are blocked by `occupied`.
    #[inline(always)]
    pub(crate) fn is_attacked(&self, square: Square, attacker: Color, occupied: Bitboard) -> bool {
        let mut attacked = self.leapers_attacking(square, attacker).any();
        // Few sliders aim at any one square, so this is faster than looking along its rays.
        for slider in self.sliders_aimed_at(square, attacker) {
            attacked |= (attacks::between(square, slider) & occupied).is_empty();
        }
        attacked
    }

    /// Where a piece other than the king may go: anywhere, unless it has to end a check.
    #[inline(always)]
    pub(super) fn check_answers(&self) -> Bitboard {
        match self.checkers().first() {
            None => Bitboard::ALL,
            Some(_) if self.checkers().has_many() => Bitboard::EMPTY,
            Some(checker) => {
                self.checkers() | attacks::between(self.king(self.side_to_move()), checker)
            }
        }
    }

    /// The king is taken off the board first: it can't hide from a slider behind itself.
    #[inline(always)]
    pub(super) fn is_safe_for_king(&self, square: Square) -> bool {
        let us = self.side_to_move();
        !self.is_attacked(square, !us, self.occupied() ^ self.pieces(us, PieceKind::King))
    }

    /// Whether the side to move can castle now with a rook that has the right to.
    #[inline(always)]
    pub(super) fn can_castle_with(&self, rook: Square) -> bool {
        let us = self.side_to_move();
        let king = self.king(us);
        let (king_to, rook_to) = Wing::of(king, rook).destinations(king.rank());
        let king_path = attacks::between(king, king_to) | king_to.bitboard();
        let rook_path = attacks::between(rook, rook_to) | rook_to.bitboard();
        // In Chess960 the rook may be all that shields the king's new square.
        let others = self.occupied() ^ king.bitboard() ^ rook.bitboard();
        ((king_path | rook_path) & others).is_empty()
            && !self.is_check()
            && king_path.into_iter().all(|square| !self.is_attacked(square, !us, others))
    }

    /// The pawns that can legally capture en passant on a square. Two pawns leave their squares
    /// at once, which pins don't cover, so each capture is tried out.
    #[inline(always)]
    pub(super) fn en_passant_capturers(&self, square: Square) -> Bitboard {
        let us = self.side_to_move();
        let victim = square.forward(!us).bitboard();
        let mut capturers = attacks::pawn(!us, square) & self.pieces(us, PieceKind::Pawn);
        for from in capturers {
            let occupied = self.occupied() ^ from.bitboard() ^ victim ^ square.bitboard();
            if (self.attackers(self.king(us), occupied) & self.by_color(!us) & !victim).any() {
                capturers ^= from.bitboard();
            }
        }
        capturers
    }

    /// Where a pawn of the side to move could go if checks and en passant didn't count.
    pub(crate) fn pawn_reach(&self, from: Square) -> Bitboard {
        let (us, empty) = (self.side_to_move(), !self.occupied());
        let single = from.bitboard().forward(us) & empty;
        let double = single.forward(us) & empty & Bitboard::relative_rank(us, 3);
        single | double | attacks::pawn(us, from) & self.by_color(!us)
    }
}
