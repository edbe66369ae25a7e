//! How promising a move looks before it is searched.

use super::history::{History, QuietRows, Situation};
use super::parameters as tuned;
use super::ranking::{Candidate, Ranking};
use super::threats::Threats;
use crate::chess::{Bitboard, Board, Move, MoveSink, Piece, PieceKind, Square, attacks};

/// Captures and promotions, by what they gain and by their history.
#[inline(always)]
pub fn add_noisy_moves(
    board: &Board,
    recapture: Option<Square>,
    history: &History,
    ranking: &mut Ranking,
    foresee: impl Fn(Move),
) {
    board.for_each_noisy_move(
        #[inline(always)]
        |mv| {
            foresee(mv);
            let promise = 32 * board.material_gain(mv)
                + history.noisy(board, mv)
                + i32::from(Some(mv.to()) == recapture) * tuned::order_recapture();
            ranking.add(Candidate::new(mv, promise, false));
        },
    );
}

/// Quiet moves, or only those that check: by their history, and by the threats that they flee or make.
#[inline(always)]
pub fn add_quiet_moves(
    situation: &Situation,
    threats: &Threats,
    only_checks: bool,
    history: &History,
    ranking: &mut Ranking,
) {
    let (board, rows) = (situation.board, history.quiet_rows(situation));
    if !only_checks {
        rows.prefetch(board.side_to_move());
    }
    let mut judge = QuietJudge {
        board,
        threats,
        checks: checking_squares(board),
        wanted: if only_checks { Bitboard::EMPTY } else { Bitboard::ALL },
        rows,
        ranking,
    };
    board.quiet_moves(threats.all, &mut judge);
}

struct QuietJudge<'a> {
    board: &'a Board,
    threats: &'a Threats,
    checks: [Bitboard; 6],
    /// Where moves that don't check may go.
    wanted: Bitboard,
    rows: QuietRows<'a>,
    ranking: &'a mut Ranking,
}

impl QuietJudge<'_> {
    /// One kind of piece's moves. Checks are rare, so the loop over the others doesn't look for them.
    #[inline(always)]
    fn add(&mut self, piece: Piece, targets: Bitboard, bonus: i32, to: impl Fn(Square) -> Move) {
        let kind = piece.kind().index();
        let (danger, checks) = (self.threats.by_cheaper[kind], self.checks[kind]);
        for square in targets & !checks & self.wanted {
            let promise = self.promise(piece, danger, to(square)) + bonus;
            self.ranking.add(Candidate::new(to(square), promise, false));
        }
        for square in targets & checks {
            let safety = i32::from(!self.threats.all.contains(square)) * tuned::order_check();
            let promise = self.promise(piece, danger, to(square)) + bonus + safety;
            self.ranking.add(Candidate::new(to(square), promise, true));
        }
    }

    /// `danger` is where a cheaper piece attacks this one.
    #[inline(always)]
    fn promise(&self, piece: Piece, danger: Bitboard, mv: Move) -> i32 {
        let escape = i32::from(danger.contains(mv.from())) - i32::from(danger.contains(mv.to()));
        self.rows.get(piece, mv) + escape * tuned::order_escape()
    }
}

impl MoveSink for QuietJudge<'_> {
    /// Of the quiet moves, only castling comes alone.
    #[inline(always)]
    fn single(&mut self, mv: Move) {
        self.add(self.board.mover(mv), mv.to().bitboard(), tuned::order_castling(), |_| mv);
    }

    #[inline(always)]
    fn piece_moves(&mut self, from: Square, targets: Bitboard) {
        if let Some(piece) = self.board.piece_on(from) {
            self.add(piece, targets, 0, |to| Move::new(from, to));
        }
    }

    #[inline(always)]
    fn pawn_moves(&mut self, step: i8, targets: Bitboard) {
        let pawn = Piece::new(self.board.side_to_move(), PieceKind::Pawn);
        self.add(pawn, targets, tuned::order_pawn_move(), |to| Move::new(to.offset(-step), to));
    }
}

/// For each kind of piece, the squares from which it would give check.
#[inline(always)]
fn checking_squares(board: &Board) -> [Bitboard; 6] {
    let us = board.side_to_move();
    let (king, occupied) = (board.king(!us), board.occupied());
    let (diagonal, straight) = (attacks::bishop(king, occupied), attacks::rook(king, occupied));
    [
        attacks::pawn(!us, king),
        attacks::knight(king),
        diagonal,
        straight,
        diagonal | straight,
        Bitboard::EMPTY,
    ]
}
