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

use arrayvec::ArrayVec;

use super::features::Feature;
use crate::chess::{Bitboard, Board, Color, PieceKind};
use army::{Army, NonPawnPieces, Pieces, union};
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

/// Four for each piece at most, and seven for the side as a whole.
const MOST_ACTIVE: usize = 4 * 32 + 7;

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
#[derive(Default)]
pub struct Activity {
    non_pawn_pieces: [NonPawnPieces; 2],
    features: [ArrayVec<Feature, MOST_ACTIVE>; 2],
}

impl Activity {
    /// Finds the inputs for White's and Black's pieces, at most 32 in all. `announce` hears of
    /// each as soon as it is found, and can start loading its weights.
    #[inline(always)]
    pub fn read(&mut self, [white, black]: [Pieces; 2], announce: impl Fn(Feature)) {
        let occupied = union(&white) | union(&black);
        let armies = [
            Army::new(Color::White, white, occupied, &mut self.non_pawn_pieces[0]),
            Army::new(Color::Black, black, occupied, &mut self.non_pawn_pieces[1]),
        ];
        let passed_pawns = [armies[0].passed_pawns(&armies[1]), armies[1].passed_pawns(&armies[0])];
        for (side, features) in self.features.iter_mut().enumerate() {
            features.clear();
            let mut turn_on = |feature| {
                announce(feature);
                features.push(feature);
            };
            let (us, them) = (&armies[side], &armies[1 - side]);
            let survey = Survey::new(us, them);
            read_survey(&survey, &self.non_pawn_pieces[side], passed_pawns[side], &mut turn_on);
            let structure = Structure::new(us, them, passed_pawns);
            read_structure(&structure, us, passed_pawns[side], &mut turn_on);
        }
    }

    #[inline(always)]
    pub fn features(&self, side: Color) -> &[Feature] {
        &self.features[side.index()]
    }
}

#[inline(always)]
fn read_survey(
    survey: &Survey,
    non_pawn_pieces: &NonPawnPieces,
    passed_pawns: Bitboard,
    turn_on: &mut impl FnMut(Feature),
) {
    let mut is_any_trapped = false;
    for piece in non_pawn_pieces {
        let moves = survey.safe_moves(piece);
        is_any_trapped |= survey.is_trapped(piece, moves);
        turn_on(MOBILITY.feature(survey.mobility(piece, moves)));
        turn_on(CONTACTS.feature(survey.contacts(piece)));
    }
    for pawn in passed_pawns {
        turn_on(PASSED_PAWN.feature(survey.passed_pawn(pawn)));
    }
    turn_on(KING_RING.feature(survey.king_ring()));
    turn_on(CHECKS.feature(survey.checks()));
    turn_on(COMING_THREATS.feature(survey.coming_threats()));
    turn_on(LOOSE_PIECES.feature(survey.loose_pieces(is_any_trapped)));
}

#[inline(always)]
fn read_structure(
    structure: &Structure,
    us: &Army,
    passed_pawns: Bitboard,
    turn_on: &mut impl FnMut(Feature),
) {
    for square in us.pieces(PieceKind::Knight) {
        turn_on(KNIGHT.feature(structure.knight(square)));
    }
    for square in us.pieces(PieceKind::Bishop) {
        turn_on(BISHOP.feature(structure.bishop(square)));
    }
    for square in us.majors() {
        turn_on(MAJOR.feature(structure.major(square)));
    }
    for square in structure.targets() {
        turn_on(TARGET.feature(structure.target(square)));
    }
    for pawn in passed_pawns {
        turn_on(PAWN_RACE.feature(structure.pawn_race(pawn)));
    }
    turn_on(IMBALANCE.feature(structure.imbalance()));
    turn_on(PAWN_COUNT.feature(structure.pawn_count()));
    turn_on(SPACE.feature(structure.space()));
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
