//! The terms that depend on pawns and kings alone, which the search can therefore remember.

use super::placement::Frame;
use super::tally::{Sheet, Tally};
use super::weights::WEIGHTS;
use crate::chess::{Bitboard, Board, Color, PieceKind, Square, attacks};
use crate::eval::geometry::{ahead, beside, files_from_edge, rank_for, widened};

/// What the pawns and kings of both sides come to.
#[derive(Clone, Copy, Default)]
pub struct PawnStructure<T> {
    pub sheets: [Sheet<T>; 2],
    pub passers: Bitboard,
}

impl<T: Tally> PawnStructure<T> {
    #[inline(always)]
    pub fn of(board: &Board) -> Self {
        let (white, black) = (Pawns::new(board, Color::White), Pawns::new(board, Color::Black));
        Self { sheets: [white.sheet(), black.sheet()], passers: white.passers | black.passers }
    }
}

/// A hash of everything that a [`PawnStructure`] depends on.
#[inline(always)]
pub fn key(board: &Board) -> u64 {
    const SCATTER: u64 = 0x9e37_79b9_7f4a_7c15;
    let kings = board.king(Color::White).index() * 64 + board.king(Color::Black).index();
    board.pawn_key() ^ (kings as u64).wrapping_mul(SCATTER)
}

/// The pawns and kings as one side sees them.
struct Pawns {
    color: Color,
    frame: Frame,
    our_king: Square,
    their_king: Square,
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
        let (our_king, their_king) = (board.king(color), board.king(!color));
        Self {
            color,
            frame: Frame::new(board, color),
            our_king,
            their_king,
            ours,
            theirs,
            opposed,
            passers,
        }
    }

    #[inline(always)]
    fn sheet<T: Tally>(&self) -> Sheet<T> {
        let mut sheet = Sheet::<T>::default();
        let worth = &mut sheet.worth;
        for pawn in self.ours {
            self.frame.piece_square(PieceKind::Pawn, pawn, worth);
            self.frame.offset_from_kings(PieceKind::Pawn, pawn, worth);
            self.connection(pawn, worth);
        }
        self.weaknesses(worth);

        self.targets(worth);
        self.candidates(worth);
        self.passed(worth);
        self.frame.piece_square(PieceKind::King, self.our_king, worth);
        self.shelter(&mut sheet);
        sheet
    }

    #[inline(always)]
    fn connection(&self, pawn: Square, worth: &mut impl Tally) {
        let is_in = |squares: Bitboard| usize::from(squares.contains(pawn));
        let links = is_in(attacks::pawns(self.color, self.ours)) + 2 * is_in(beside(self.ours));
        let levers = attacks::pawns(!self.color, self.theirs);
        let obstacle = is_in(self.opposed | levers)
            + is_in(self.theirs.forward(!self.color) | levers)
            + is_in(levers);
        worth.add(&WEIGHTS.connected[obstacle][links][rank_for(self.color, pawn)]);
    }

    #[inline(always)]
    fn weaknesses(&self, worth: &mut impl Tally) {
        let (us, them) = (self.color, !self.color);
        let supportable = beside(self.ours | ahead(us, self.ours));
        let isolated = !(supportable | beside(ahead(them, self.ours)));
        let held_back = (self.theirs | attacks::pawns(them, self.theirs)).forward(them);
        let backward = held_back & !supportable & !isolated;

        let opposed = |pawn| usize::from(self.opposed.contains(pawn));
        for pawn in self.ours & ahead(them, self.ours) {
            worth.add(&WEIGHTS.doubled[files_from_edge(pawn)]);
        }
        for pawn in self.ours & isolated {
            worth.add(&WEIGHTS.isolated[opposed(pawn)][files_from_edge(pawn)]);
        }
        for pawn in self.ours & backward {
            worth.add(&WEIGHTS.backward[opposed(pawn)][rank_for(us, pawn)]);
        }
    }

    /// How far the king is from a pawn that it could win.
    #[inline(always)]
    fn targets(&self, worth: &mut impl Tally) {
        let loose = self.theirs & !attacks::pawns(!self.color, self.theirs);
        let nearest = loose.into_iter().map(|pawn| self.our_king.distance(pawn)).min();
        worth.add(&WEIGHTS.pawn_target[usize::from(nearest.unwrap_or(0))]);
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
            worth.add(&WEIGHTS.passer_own_king[rank][distance(self.our_king)]);
            worth.add(&WEIGHTS.passer_enemy_king[rank][distance(self.their_king)]);
        }
    }

    /// The nearest pawns of both sides on the king's file and the two beside it.
    #[inline(always)]
    fn shelter(&self, sheet: &mut Sheet<impl Tally>) {
        let king = self.our_king;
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
