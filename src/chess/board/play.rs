//! From one position to the next.

use super::Board;
use crate::chess::{Bitboard, Color, IllegalMove, Move, Piece, PieceKind, Square, attacks, keys};

impl Board {
    /// The position after a move.
    ///
    /// # Errors
    /// If the move is not legal here. [`Move::NULL`] is refused only in check.
    pub fn play(&self, mv: Move) -> Result<Self, IllegalMove> {
        if self.is_legal(mv) {
            Ok(self.after(mv))
        } else if mv.is_null() && !self.is_check() {
            Ok(self.after_pass())
        } else {
            Err(IllegalMove(mv))
        }
    }

    /// The position after a move that is known to be legal.
    #[inline(always)]
    pub(crate) fn after(&self, mv: Move) -> Self {
        let (us, from, to, piece) = (self.side_to_move, mv.from(), mv.to(), self.mover(mv));
        let mut next = *self;
        next.hand_over();
        next.lift(piece, from);

        if let Some(wing) = mv.wing() {
            let rook = Piece::new(us, PieceKind::Rook);
            let (king_to, rook_to) = wing.destinations(from.rank());
            next.lift(rook, to);
            next.put(rook, rook_to);
            next.put(piece, king_to);
        } else {
            if let Some(victim) = self.piece_on(mv.capture_square()) {
                next.lift(victim, mv.capture_square());
                next.halfmove_clock = 0;
            }
            next.put(mv.promotion().map_or(piece, |kind| Piece::new(us, kind)), to);
        }

        let mut disturbed = from.bitboard() | to.bitboard();
        if piece.kind() == PieceKind::King {
            disturbed |= Bitboard::rank(us.back_rank());
        }
        next.toggle_castling(self.castling_rooks & disturbed);

        if piece.kind() == PieceKind::Pawn {
            next.halfmove_clock = 0;
            if from.index().abs_diff(to.index()) == 16 {
                next.offer_en_passant(from.forward(us));
            }
        }
        next.find_checks_and_pins();
        next
    }

    /// The position if the side to move, which is not in check, could pass.
    #[inline(always)]
    pub(crate) fn after_pass(&self) -> Self {
        let mut next = *self;
        next.hand_over();
        next.find_checks_and_pins();
        next
    }

    /// The key after a plain move that changes no rights: right often enough to prefetch by.
    #[inline(always)]
    pub(crate) fn likely_key_after(&self, mv: Move) -> u64 {
        self.key_after_pass() ^ self.plain_key_change(mv)
    }

    #[inline(always)]
    pub(crate) fn key_after_pass(&self) -> u64 {
        self.key ^ keys::BLACK_TO_MOVE ^ keys::en_passant(self.en_passant)
    }

    /// What the pieces of a plain move do to the key.
    #[inline(always)]
    pub(crate) fn plain_key_change(&self, mv: Move) -> u64 {
        let (mover, victim) = (self.piece_on(mv.from()), self.piece_on(mv.to()));
        keys::occupant(mover, mv.from())
            ^ keys::occupant(mover, mv.to())
            ^ keys::occupant(victim, mv.to())
    }

    #[inline(always)]
    fn hand_over(&mut self) {
        (self.key, self.en_passant) = (self.key_after_pass(), None);
        self.halfmove_clock = self.halfmove_clock.saturating_add(1);
        self.move_number =
            self.move_number.saturating_add((self.side_to_move == Color::Black).into());
        self.side_to_move = !self.side_to_move;
    }

    #[inline(always)]
    pub(super) fn put(&mut self, piece: Piece, square: Square) {
        self.squares[square.index()] = Some(piece);
        self.toggle(piece, square);
    }

    #[inline(always)]
    fn lift(&mut self, piece: Piece, square: Square) {
        self.squares[square.index()] = None;
        self.toggle(piece, square);
    }

    #[inline(always)]
    fn toggle(&mut self, piece: Piece, square: Square) {
        self.kinds[piece.kind().index()] ^= square.bitboard();
        self.colors[piece.color().index()] ^= square.bitboard();
        let key = keys::piece(piece, square);
        let pawn_key = if piece.kind() == PieceKind::Pawn { key } else { 0 };
        self.key ^= key;
        self.pawn_key ^= pawn_key;
        self.piece_keys[piece.color().index()] ^= (key ^ pawn_key) as u32;
    }

    #[inline(always)]
    pub(super) fn toggle_castling(&mut self, rooks: Bitboard) {
        self.castling_rooks ^= rooks;
        self.key ^= keys::castling(rooks);
    }

    /// Notes the square only if a capture there is legal: otherwise it would hide a repetition.
    #[inline(always)]
    pub(super) fn offer_en_passant(&mut self, square: Square) {
        if self.en_passant_capturers(square).any() {
            self.en_passant = Some(square);
            self.key ^= keys::en_passant(self.en_passant);
        }
    }

    #[inline(always)]
    pub(super) fn find_checks_and_pins(&mut self) {
        let us = self.side_to_move;
        let king = self.king(us);
        let (mut checkers, mut shields) = (self.leapers_attacking(king, !us), Bitboard::EMPTY);
        for slider in self.sliders_aimed_at(king, !us) {
            let blockers = attacks::between(king, slider) & self.occupied();
            checkers.0 |= u64::from(blockers.is_empty()) << slider.index();
            shields.0 |= u64::from(!blockers.has_many()) * blockers.0;
        }
        self.checkers = checkers;
        self.pinned = shields & self.by_color(us);
    }
}
