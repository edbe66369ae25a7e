//! Strictly legal move generation, from the checkers and pins that the board already knows.

use super::move_list::{Counter, MoveList, MoveSink};
use super::{Bitboard, Board, Color, Move, PieceKind, attacks};

impl Board {
    /// Every legal move, in no particular order.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.moves().to_vec()
    }

    /// Every legal move, without allocating.
    #[inline(always)]
    pub(crate) fn moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        self.generate::<true, true>(&mut |mv| moves.push(mv));
        moves
    }

    /// Visits the legal captures and promotions.
    #[inline(always)]
    pub(crate) fn for_each_noisy_move(&self, mut visit: impl FnMut(Move)) {
        self.generate::<true, false>(&mut visit);
    }

    /// Passes on the legal moves that neither capture nor promote. Out of check, `attacked` has to be
    /// all that the opponent attacks, which spares trying each square of the king's.
    #[inline(always)]
    pub(crate) fn quiet_moves(&self, attacked: Bitboard, sink: &mut impl MoveSink) {
        self.moves_of_army::<false, true>(sink);
        let king = self.king(self.side_to_move());
        let flights = attacks::king(king) & !self.occupied() & !attacked;
        sink.piece_moves(king, if self.is_check() { self.safe_for_king(flights) } else { flights });
        self.castling_moves(sink);
    }

    #[inline(always)]
    pub(crate) fn count_moves(&self) -> u32 {
        let mut counter = Counter(0);
        self.generate::<true, true>(&mut counter);
        counter.0
    }

    pub(crate) fn has_legal_move(&self) -> bool {
        // Nearly always a pawn can step forward, which is far quicker to see.
        let us = self.side_to_move();
        let steps = (self.pieces(us, PieceKind::Pawn) & !self.pinned()).forward(us);
        (!self.is_check() && (steps & !self.occupied()).any()) || self.count_moves() > 0
    }

    pub(crate) fn is_checkmate(&self) -> bool {
        self.is_check() && !self.has_legal_move()
    }

    #[inline(always)]
    fn generate<const NOISY: bool, const QUIET: bool>(&self, sink: &mut impl MoveSink) {
        self.moves_of_army::<NOISY, QUIET>(sink);
        let king = self.king(self.side_to_move());
        let flights = attacks::king(king) & self.targets::<NOISY, QUIET>();
        sink.piece_moves(king, self.safe_for_king(flights));
        if QUIET {
            self.castling_moves(sink);
        }
    }

    #[inline(always)]
    fn targets<const NOISY: bool, const QUIET: bool>(&self) -> Bitboard {
        let wanted = |wanted, squares| if wanted { squares } else { Bitboard::EMPTY };
        wanted(NOISY, self.by_color(!self.side_to_move())) | wanted(QUIET, !self.occupied())
    }

    /// All but the king's.
    #[inline(always)]
    fn moves_of_army<const NOISY: bool, const QUIET: bool>(&self, sink: &mut impl MoveSink) {
        let answers = self.check_answers();
        if answers.any() {
            self.pawn_moves::<NOISY, QUIET>(self.side_to_move(), answers, sink);
            self.piece_moves(self.targets::<NOISY, QUIET>() & answers, sink);
        }
        if NOISY && let Some(to) = self.en_passant() {
            for from in self.en_passant_capturers(to) {
                sink.single(Move::en_passant(from, to));
            }
        }
    }

    #[inline(always)]
    fn castling_moves(&self, sink: &mut impl MoveSink) {
        let us = self.side_to_move();
        for rook in self.castling_rooks() & self.by_color(us) {
            if self.can_castle_with(rook) {
                sink.single(Move::castling(self.king(us), rook));
            }
        }
    }

    #[inline(always)]
    fn pawn_moves<const NOISY: bool, const QUIET: bool>(
        &self,
        us: Color,
        answers: Bitboard,
        sink: &mut impl MoveSink,
    ) {
        let (king, empty, pawns) =
            (self.king(us), !self.occupied(), self.pieces(us, PieceKind::Pawn));
        let step = 8 * us.sign() as i8;
        let pushers = pawns & (!self.pinned() | Bitboard::file(king.file()));
        let single = pushers.forward(us) & empty;
        if QUIET {
            let double = single.forward(us) & empty & Bitboard::relative_rank(us, 3);
            sink.pawn_moves(step, single & answers & !Bitboard::BACK_RANKS);
            sink.pawn_moves(2 * step, double & answers);
        }
        if NOISY {
            sink.promotions(step, single & answers & Bitboard::BACK_RANKS);
            let free = (pawns & !self.pinned()).forward(us);
            // A pinned pawn can capture only along a diagonal of its king, if it stands on one.
            let diagonals = attacks::diagonals(king);
            let pinned = (pawns & self.pinned() & diagonals).forward(us);
            let east = free.east() | pinned.east() & diagonals;
            let west = free.west() | pinned.west() & diagonals;
            for (step, reached) in [(step + 1, east), (step - 1, west)] {
                let captures = reached & self.by_color(!us) & answers;
                sink.pawn_moves(step, captures & !Bitboard::BACK_RANKS);
                sink.promotions(step, captures & Bitboard::BACK_RANKS);
            }
        }
    }

    #[inline(always)]
    fn piece_moves(&self, targets: Bitboard, sink: &mut impl MoveSink) {
        let (us, occupied) = (self.side_to_move(), self.occupied());
        let free = self.by_color(us) & !self.pinned();
        for from in self.by_kind(PieceKind::Knight) & free {
            sink.piece_moves(from, attacks::knight(from) & targets);
        }
        for from in self.diagonal_sliders() & free {
            sink.piece_moves(from, attacks::bishop(from, occupied) & targets);
        }
        for from in self.straight_sliders() & free {
            sink.piece_moves(from, attacks::rook(from, occupied) & targets);
        }
        for from in self.non_pawn_pieces(us) & self.pinned() {
            if let Some(piece) = self.piece_on(from) {
                let pin = attacks::line(self.king(us), from);
                sink.piece_moves(from, attacks::of(piece, from, occupied) & pin & targets);
            }
        }
    }

    #[inline(always)]
    fn safe_for_king(&self, squares: Bitboard) -> Bitboard {
        let mut safe = Bitboard::EMPTY;
        for to in squares {
            safe.0 |= u64::from(self.is_safe_for_king(to)) << to.index();
        }
        safe
    }
}
