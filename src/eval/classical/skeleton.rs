//! The terms that depend on pawns and kings alone, which the search can therefore remember.

use super::geometry::{ahead, beside, files_from_edge, rank_for, widened};
use super::placement::{Kings, offset_from_kings, piece_square};
use super::tally::{Sheet, Tally};
use super::weights::WEIGHTS;
use crate::chess::{Bitboard, Board, Color, PieceKind, Square, attacks};

/// What the pawns and kings of both sides come to.
#[derive(Clone, Copy, Default)]
pub struct Skeleton<T> {
    pub sheets: [Sheet<T>; 2],
    pub passers: Bitboard,
}

impl<T: Tally> Skeleton<T> {
    #[inline(always)]
    pub fn of(board: &Board) -> Self {
        let (white, black) = (Pawns::new(board, Color::White), Pawns::new(board, Color::Black));
        Self { sheets: [white.sheet(), black.sheet()], passers: white.passers | black.passers }
    }
}

/// A hash of everything that a [`Skeleton`] depends on.
#[inline(always)]
pub fn key(board: &Board) -> u64 {
    const SCATTER: u64 = 0x9e37_79b9_7f4a_7c15;
    let kings = board.king(Color::White).index() * 64 + board.king(Color::Black).index();
    board.pawn_key() ^ (kings as u64).wrapping_mul(SCATTER)
}

/// The pawns and kings as one side sees them.
struct Pawns {
    color: Color,
    kings: Kings,
    ours: Bitboard,
    theirs: Bitboard,
    /// The squares with an enemy pawn ahead on their file.
    opposed: Bitboard,
    passers: Bitboard,
}

impl Pawns {
    #[inline(always)]
    fn new(board: &Board, color: Color) -> Self {
        let ours = board.pieces(color, PieceKind::Pawn);
        let theirs = board.pieces(!color, PieceKind::Pawn);
        let opposed = ahead(!color, theirs);
        let passers = ours & !widened(opposed) & !ahead(!color, ours);
        Self { color, kings: Kings::new(board, color), ours, theirs, opposed, passers }
    }

    #[inline(always)]
    fn sheet<T: Tally>(&self) -> Sheet<T> {
        let mut sheet = Sheet::<T>::default();
        let worth = &mut sheet.worth;
        for pawn in self.ours {
            piece_square(self.kings, PieceKind::Pawn, pawn, worth);
            offset_from_kings(self.kings, PieceKind::Pawn, pawn, worth);
            self.connection(pawn, worth);
            self.weaknesses(pawn, worth);
        }
        self.candidates(worth);
        self.passed(worth);
        piece_square(self.kings, PieceKind::King, self.kings.ours, worth);
        self.shelter(&mut sheet);
        sheet
    }

    #[inline(always)]
    fn connection(&self, pawn: Square, worth: &mut impl Tally) {
        let defended = attacks::pawns(self.color, self.ours).contains(pawn);
        let links = usize::from(defended) + 2 * usize::from(beside(self.ours).contains(pawn));
        let opposed = usize::from(self.opposed.contains(pawn));
        worth.add(&WEIGHTS.connected[opposed][links][rank_for(self.color, pawn)]);
    }

    #[inline(always)]
    fn weaknesses(&self, pawn: Square, worth: &mut impl Tally) {
        let (us, them) = (self.color, !self.color);
        let supportable = beside(self.ours | ahead(us, self.ours));
        let isolated = !(supportable | beside(ahead(them, self.ours)));
        let held_back = (self.theirs | attacks::pawns(them, self.theirs)).forward(them);
        let backward = held_back & !supportable & !isolated;

        let (rank, file) = (rank_for(us, pawn), files_from_edge(pawn));
        let opposed = usize::from(self.opposed.contains(pawn));
        worth.add_if(&WEIGHTS.doubled[file], ahead(them, self.ours).contains(pawn));
        worth.add_if(&WEIGHTS.isolated[opposed][file], isolated.contains(pawn));
        worth.add_if(&WEIGHTS.backward[opposed][rank], backward.contains(pawn));
        worth.add_if(&WEIGHTS.rammed[rank], self.theirs.forward(them).contains(pawn));
    }

    /// A pawn on a half-open file with as many helpers as there are enemy pawns to pass.
    #[inline(always)]
    fn candidates(&self, worth: &mut impl Tally) {
        for pawn in self.ours & !self.opposed & !self.passers {
            let in_front = ahead(self.color, pawn.bitboard());
            let sentries = self.theirs & beside(in_front);
            let helpers = self.ours & beside(Bitboard::file(pawn.file()) ^ in_front);
            let can_pass = sentries.any() && helpers.count() >= sentries.count();
            worth.add_if(&WEIGHTS.candidate[rank_for(self.color, pawn)], can_pass);
        }
    }

    #[inline(always)]
    fn passed(&self, worth: &mut impl Tally) {
        let linked = attacks::pawns(self.color, self.ours) | beside(self.ours);
        for pawn in self.passers {
            let (rank, stop) = (rank_for(self.color, pawn), pawn.forward(self.color));
            let distance = |king: Square| usize::from(king.distance(stop));
            worth.add(
                &WEIGHTS.passed[usize::from(linked.contains(pawn))][rank][files_from_edge(pawn)],
            );
            worth.add(&WEIGHTS.passer_own_king[rank][distance(self.kings.ours)]);
            worth.add(&WEIGHTS.passer_enemy_king[rank][distance(self.kings.theirs)]);
        }
    }

    /// The nearest pawns of both sides on the king's file and the two beside it.
    #[inline(always)]
    fn shelter(&self, sheet: &mut Sheet<impl Tally>) {
        let king = self.kings.ours;
        let from_edge = files_from_edge(king);
        sheet.danger.add(&WEIGHTS.danger_square[rank_for(self.color, king)][from_edge]);

        let front = king.bitboard() | ahead(self.color, king.bitboard());
        let (west, east) = (front.west(), front.east());
        let lanes = if king.file() < 4 { [west, front, east] } else { [east, front, west] };
        for (lane, squares) in lanes.into_iter().enumerate().filter(|(_, squares)| squares.any()) {
            let shield = self.nearest_rank(self.ours & squares);
            let stormer = self.nearest_rank(self.theirs & squares);
            sheet.worth.add(&WEIGHTS.shelter[from_edge][lane][shield]);
            sheet.worth.add(if shield > 0 && stormer == shield + 1 {
                &WEIGHTS.blocked_storm[stormer]
            } else {
                &WEIGHTS.storm[from_edge][lane][stormer]
            });
            sheet.danger.add(&WEIGHTS.danger_shelter[lane][shield]);
            sheet.danger.add(&WEIGHTS.danger_storm[lane][stormer]);
        }
    }

    /// The rank of the pawn nearest to our side, or 0 if there is none.
    #[inline(always)]
    fn nearest_rank(&self, pawns: Bitboard) -> usize {
        let nearest = if self.color == Color::White { pawns.first() } else { pawns.last() };
        nearest.map_or(0, |pawn| rank_for(self.color, pawn))
    }
}
