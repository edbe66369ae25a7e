//! The inputs of activity: what the pieces can reach, what threatens them, and how they suit the pawns.
//!
//! A sum of pieces on squares can hardly tell whether a line is open, so the network is told. Any
//! move can change all of this, so it is worked out anew for each evaluation, and to keep that cheap
//! it reaches only the first tile of its side's accumulator.

mod army;
mod structure;
mod survey;
#[cfg(test)]
mod tests;

use super::features::Feature;
use crate::chess::PieceKind::{Bishop, Knight, Pawn, Queen, Rook};
use crate::chess::{Bitboard, Board, Color, PieceKind};
use army::{Army, NonPawnPiece, Pieces, Reach, flipped, union};
use structure::Structure;
use survey::Survey;

/// A run of inputs, of which one is on for each thing that it describes: some answers, each below
/// its limit, are the digits of that input's number.
struct Table<const N: usize> {
    start: usize,
    limits: [usize; N],
}

/// [`Survey`] says what each answer means.
const MOBILITY: Table<3> = Table { start: 0, limits: [4, 64, 8] };
const CONTACTS: Table<7> = MOBILITY.then([4, 4, 2, 4, 2, 2, 4]);
const PASSED_PAWN: Table<7> = CONTACTS.then([8, 2, 2, 2, 2, 2, 2]);
const KING_RING: Table<6> = PASSED_PAWN.then([6, 4, 4, 2, 2, 2]);
const CHECKS: Table<6> = KING_RING.then([3, 3, 3, 3, 3, 2]);
const COMING_THREATS: Table<6> = CHECKS.then([3, 3, 2, 2, 2, 3]);
const LOOSE_PIECES: Table<6> = COMING_THREATS.then([4, 2, 2, 3, 3, 2]);

/// [`Structure`] says what these mean.
const KNIGHT: Table<6> = LOOSE_PIECES.then([8, 2, 2, 2, 5, 3]);
const BISHOP: Table<6> = KNIGHT.then([6, 4, 5, 2, 2, 2]);
const MAJOR: Table<8> = BISHOP.then([2, 8, 2, 2, 3, 3, 2, 2]);
const TARGET: Table<4> = MAJOR.then([5, 64, 5, 2]);
const PAWN_RACE: Table<5> = TARGET.then([6, 6, 6, 3, 2]);
const IMBALANCE: Table<7> = PAWN_RACE.then([2, 3, 4, 2, 3, 4, 3]);
const PAWN_COUNT: Table<4> = IMBALANCE.then([9, 9, 3, 4]);
const SPACE: Table<3> = PAWN_COUNT.then([12, 6, 4]);
pub const ACTIVITY_FEATURES: usize = SPACE.end();

impl<const N: usize> Table<N> {
    const fn end(&self) -> usize {
        let (mut length, mut digit) = (1, 0);
        while digit < N {
            (length, digit) = (length * self.limits[digit], digit + 1);
        }
        self.start + length
    }

    const fn then<const M: usize>(&self, limits: [usize; M]) -> Table<M> {
        Table { start: self.end(), limits }
    }

    /// A count beyond its limit is taken as the highest.
    #[inline(always)]
    fn feature(&self, answers: [usize; N]) -> Feature {
        let mut number = 0;
        for (answer, limit) in answers.into_iter().zip(self.limits) {
            number = number * limit + answer.min(limit - 1);
        }
        (self.start + number) as Feature
    }
}

/// Both sides' inputs of activity in one position.
pub struct Activity {
    reach: [Reach; 2],
    /// Four for each piece at most, and seven for the side as a whole. A byte can't count beyond
    /// this room, which spares a check for each.
    features: [[Feature; 256]; 2],
    counts: [u8; 2],
}

impl Default for Activity {
    fn default() -> Self {
        Self { reach: [[Bitboard::EMPTY; 64]; 2], features: [[0; 256]; 2], counts: [0; 2] }
    }
}

impl Activity {
    /// Finds the inputs for White's and Black's pieces, at most 32 in all. `announce` hears of
    /// each as soon as it is found, and can start loading its weights.
    #[inline(always)]
    pub fn read(&mut self, [white, black]: [Pieces; 2], announce: impl Fn(Feature)) {
        let occupied = union(&white) | union(&black);
        let armies = [
            Army::new(white, occupied, &mut self.reach[0]),
            Army::new(flipped(&black), occupied.flipped(), &mut self.reach[1]),
        ];
        let passed_pawns = [
            armies[0].passed_pawns(black[Pawn.index()]),
            armies[1].passed_pawns(white[Pawn.index()].flipped()),
        ];
        for side in 0..2 {
            let (us, them) = (&armies[side], &armies[1 - side].flipped());
            let passed_pawns = [passed_pawns[side], passed_pawns[1 - side].flipped()];
            let questions = Questions {
                us,
                reach: &self.reach[side],
                passed_pawns: passed_pawns[0],
                survey: Survey::new(us, them),
                structure: Structure::new(us, them, passed_pawns),
            };
            let (features, mut count) = (&mut self.features[side], 0_u8);
            questions.answer(&mut |feature| {
                announce(feature);
                features[usize::from(count)] = feature;
                count += 1;
            });
            self.counts[side] = count;
        }
    }

    #[inline(always)]
    pub fn features(&self, side: Color) -> &[Feature] {
        &self.features[side.index()][..self.counts[side.index()].into()]
    }
}

/// All that is asked about one side.
struct Questions<'a> {
    us: &'a Army,
    reach: &'a Reach,
    passed_pawns: Bitboard,
    survey: Survey<'a>,
    structure: Structure<'a>,
}

impl Questions<'_> {
    #[inline(always)]
    fn answer(&self, turn_on: &mut impl FnMut(Feature)) {
        let Self { survey, structure, .. } = self;
        // With a loop for each kind, all that depends on the kind is worked out by the compiler.
        let is_any_trapped = self.answer_for(Knight, turn_on)
            | self.answer_for(Bishop, turn_on)
            | self.answer_for(Rook, turn_on)
            | self.answer_for(Queen, turn_on);
        for pawn in self.passed_pawns {
            turn_on(PASSED_PAWN.feature(survey.passed_pawn(pawn)));
            turn_on(PAWN_RACE.feature(structure.pawn_race(pawn)));
        }
        for square in structure.targets() {
            turn_on(TARGET.feature(structure.target(square)));
        }
        turn_on(KING_RING.feature(survey.king_ring()));
        turn_on(CHECKS.feature(survey.checks()));
        turn_on(COMING_THREATS.feature(survey.coming_threats()));
        turn_on(LOOSE_PIECES.feature(survey.loose_pieces(is_any_trapped)));
        turn_on(IMBALANCE.feature(structure.imbalance()));
        turn_on(PAWN_COUNT.feature(structure.pawn_count()));
        turn_on(SPACE.feature(structure.space()));
    }

    /// Says whether one of these pieces is trapped.
    #[inline(always)]
    fn answer_for(&self, kind: PieceKind, turn_on: &mut impl FnMut(Feature)) -> bool {
        let (Self { survey, structure, .. }, mut is_any_trapped) = (self, false);
        for square in self.us.pieces(kind) {
            let piece = &NonPawnPiece { kind, square, attacks: self.reach[square.index()] };
            let moves = survey.safe_moves(piece);
            is_any_trapped |= survey.is_trapped(piece, moves);
            turn_on(MOBILITY.feature(survey.mobility(piece, moves)));
            turn_on(CONTACTS.feature(survey.contacts(piece)));
            turn_on(match kind {
                Knight => KNIGHT.feature(structure.knight(square)),
                Bishop => BISHOP.feature(structure.bishop(square)),
                _ => MAJOR.feature(structure.major(kind, square)),
            });
        }
        is_any_trapped
    }
}

#[inline(always)]
pub fn pieces_of(board: &Board) -> [Pieces; 2] {
    let mut pieces = [[Bitboard::EMPTY; 6]; 2];
    for side in Color::ALL {
        for kind in PieceKind::ALL {
            pieces[side.index()][kind.index()] = board.pieces(side, kind);
        }
    }
    pieces
}
