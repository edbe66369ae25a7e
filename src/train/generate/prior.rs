//! How likely a move is to be sound, learnt from the quick games as they are played. Trying the
//! likely moves first spares most evaluations.

use std::hint::select_unpredictable;

use rand::{Rng, RngExt};

use crate::chess::{Board, Move, MoveList, Piece};
use crate::search::Threats;

const CERTAIN: u16 = u16::MAX;
/// Every move is tried now and then, which varies the games and lets its chance recover.
const LEAST_CHANCE: u16 = CERTAIN / 16;
/// A chance is an average over about so many tries.
const MEMORY: u16 = 32;
const DRAWS: usize = 4;
const SQUARE_PAIRS: usize = 64 * 64;
/// In an ending or not, fleeing or not, and quiet or not.
const KINDS: usize = 2 * 2 * 2;
/// In pieces, kings included.
const ENDING: u32 = 17;

pub struct MovePrior {
    chances: Vec<u16>,
}

/// The moves of one position that have not been drawn yet.
pub struct Candidates<'a> {
    board: &'a Board,
    threats: Threats,
    moves: MoveList,
}

impl<'a> Candidates<'a> {
    #[inline(always)]
    pub fn new(board: &'a Board, moves: MoveList) -> Self {
        Self { board, threats: Threats::against_mover(board), moves }
    }

    #[inline(always)]
    fn slot(&self, mv: Move) -> usize {
        let piece = self.board.mover(mv);
        let flees = self.threats.by_cheaper[piece.kind().index()].contains(mv.from());
        let is_ending = self.board.occupied().count() <= ENDING;
        let kind = 4 * usize::from(is_ending)
            + 2 * usize::from(flees)
            + usize::from(self.board.is_noisy(mv));
        (kind * Piece::COUNT + piece.index()) * SQUARE_PAIRS + usize::from(mv.bits()) % SQUARE_PAIRS
    }
}

impl MovePrior {
    pub fn new() -> Self {
        Self { chances: vec![CERTAIN / 4; KINDS * Piece::COUNT * SQUARE_PAIRS] }
    }

    /// Takes out one of the candidates, each in proportion to its chance.
    #[inline(always)]
    pub fn draw(&self, candidates: &mut Candidates, random: &mut impl Rng) -> Option<Move> {
        while !candidates.moves.is_empty() {
            // Most draws fail, and each waits for the cache, so they are made several at a time.
            let mut drawn = None;
            for _ in 0..DRAWS {
                let index = random.random_range(0..candidates.moves.len() as u32) as usize;
                let chance = self.chances[candidates.slot(candidates.moves[index])];
                let is_lucky = random.random::<u16>() <= chance.max(LEAST_CHANCE);
                drawn = select_unpredictable(is_lucky, Some(index), drawn);
            }
            if let Some(index) = drawn {
                return Some(candidates.moves.swap_remove(index));
            }
        }
        None
    }

    pub fn learn(&mut self, candidates: &Candidates, mv: Move, is_sound: bool) {
        let chance = &mut self.chances[candidates.slot(mv)];
        *chance = *chance - *chance / MEMORY + u16::from(is_sound) * (CERTAIN / MEMORY);
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;

    #[test]
    fn the_move_that_has_been_sound_mostly_comes_first_and_each_comes_once() {
        let (board, mut prior) = (Board::default(), MovePrior::new());
        let candidates = || Candidates::new(&board, board.moves());
        let sound = board.parse_coordinates("e2e4").unwrap();
        for mv in board.moves().repeat(500) {
            prior.learn(&candidates(), mv, mv == sound);
        }
        let (mut random, mut firsts) = (Xoshiro256PlusPlus::seed_from_u64(0), 0);
        for _ in 0..100 {
            let mut left = candidates();
            let drawn: Vec<_> = std::iter::from_fn(|| prior.draw(&mut left, &mut random)).collect();
            assert!(drawn.len() == 20 && board.moves().iter().all(|mv| drawn.contains(mv)));
            firsts += u32::from(drawn[0] == sound);
        }
        // Its chance is 1, and that of the other 19 is a sixteenth each.
        assert!((35..60).contains(&firsts), "{firsts}");
    }
}
