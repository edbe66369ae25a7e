//! Strictly legal move generation, from the checkers and pins that the board already knows.

use arrayvec::ArrayVec;

use super::{Bitboard, Board, Color, Move, PieceKind, Square, attacks};

/// Room for the strangest position accepted: fifteen queens in the open, and a king.
pub const MAX_MOVES: usize = 15 * 27 + 8 + 2;

pub type MoveList = ArrayVec<Move, MAX_MOVES>;

/// Takes moves a set at a time, so that counting them needs no loop.
pub(super) trait MoveSink {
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

struct Counter(u32);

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

    /// Visits the legal moves that neither capture nor promote.
    #[inline(always)]
    pub(crate) fn for_each_quiet_move(&self, mut visit: impl FnMut(Move)) {
        self.generate::<false, true>(&mut visit);
    }

    #[inline(always)]
    pub(crate) fn count_moves(&self) -> u32 {
        let mut counter = Counter(0);
        self.generate::<true, true>(&mut counter);
        counter.0
    }

    pub(crate) fn has_legal_move(&self) -> bool {
        self.count_moves() > 0
    }

    pub(crate) fn is_checkmate(&self) -> bool {
        self.is_check() && !self.has_legal_move()
    }

    #[inline(always)]
    fn generate<const NOISY: bool, const QUIET: bool>(&self, sink: &mut impl MoveSink) {
        let us = self.side_to_move();
        let wanted = |wanted, squares| if wanted { squares } else { Bitboard::EMPTY };
        let targets = wanted(NOISY, self.by_color(!us)) | wanted(QUIET, !self.occupied());
        let answers = self.check_answers();

        if answers.any() {
            // With the colour a constant, every shift of the pawns is one too.
            match us {
                Color::White => self.pawn_moves::<NOISY, QUIET>(Color::White, answers, sink),
                Color::Black => self.pawn_moves::<NOISY, QUIET>(Color::Black, answers, sink),
            }
            self.piece_moves(targets & answers, sink);
        }
        if NOISY && let Some(to) = self.en_passant() {
            for from in self.en_passant_capturers(to) {
                sink.single(Move::en_passant(from, to));
            }
        }
        self.king_moves(targets, sink);
        if QUIET {
            for rook in self.castling_rooks() & self.by_color(us) {
                if self.can_castle_with(rook) {
                    sink.single(Move::castling(self.king(us), rook));
                }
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
    fn king_moves(&self, targets: Bitboard, sink: &mut impl MoveSink) {
        let king = self.king(self.side_to_move());
        let mut safe = Bitboard::EMPTY;
        for to in attacks::king(king) & targets {
            safe.0 |= u64::from(self.is_safe_for_king(to)) << to.index();
        }
        sink.piece_moves(king, safe);
    }
}
