//! Moves that are handed out from the most promising down.
//!
//! Most nodes use only the first few, so nothing is sorted. Each move shares one number with its
//! promise, and the next is the largest number below the last: a loop over vectors without branches.

use arrayvec::ArrayVec;

use crate::chess::{MAX_MOVES, Move};

const LANES: usize = 8;
/// No legal move uses this bit.
const CHECK: u32 = 1 << 15;

/// From the top: 16 bits of promise, whether the move checks, and the move. No two are equal.
#[derive(Clone, Copy)]
pub struct Candidate(u32);

impl Candidate {
    /// Pads the last vector, and stands for a move that was dropped.
    const NONE: Self = Self(0);

    /// The promise is within ±2¹⁷, and loses its last two bits.
    #[inline(always)]
    pub fn new(mv: Move, promise: i32, gives_check: bool) -> Self {
        let promise = (promise + (1 << 17)) as u32 >> 2;
        debug_assert!(promise < 1 << 16 && u32::from(mv.bits()) < CHECK);
        Self(promise << 16 | (u32::from(gives_check) * CHECK) | u32::from(mv.bits()))
    }
}

pub struct Ranking {
    candidates: ArrayVec<Candidate, { MAX_MOVES + LANES }>,
    /// The best that is left. It is found a move ahead, so that the search never waits for it.
    best: Candidate,
}

impl Ranking {
    #[inline(always)]
    pub fn new() -> Self {
        Self { candidates: ArrayVec::new(), best: Candidate::NONE }
    }

    /// Starts again with the candidates that `fill` adds.
    #[inline(always)]
    pub fn rank(&mut self, fill: impl FnOnce(&mut Self)) {
        self.candidates.clear();
        self.best = Candidate::NONE;
        fill(self);
        let padding = [Candidate::NONE; LANES - 1];
        self.candidates.try_extend_from_slice(&padding).expect("there is room for the padding");
    }

    /// Only for the `fill` of [`Self::rank`].
    #[inline(always)]
    pub fn add(&mut self, candidate: Candidate) {
        self.candidates.push(candidate);
        self.best.0 = self.best.0.max(candidate.0);
    }

    #[inline(always)]
    pub fn peek(&self) -> Option<Move> {
        Move::from_bits((self.best.0 % CHECK) as u16)
    }

    #[inline(always)]
    pub fn next(&mut self) -> Option<Move> {
        let mv = self.peek()?;
        self.find_best(self.best.0 - 1);
        Some(mv)
    }

    #[inline(always)]
    pub fn keep_only_checks(&mut self) {
        for Candidate(candidate) in self.candidates.as_chunks_mut::<LANES>().0.as_flattened_mut() {
            *candidate = if *candidate & CHECK == 0 { Candidate::NONE.0 } else { *candidate };
        }
        self.find_best(self.best.0);
    }

    #[inline(always)]
    fn find_best(&mut self, ceiling: u32) {
        // Those above the ceiling wrap round, and so are further from it than even none.
        let mut gaps = [u32::MAX; LANES];
        for vector in self.candidates.as_chunks::<LANES>().0 {
            for lane in 0..LANES {
                gaps[lane] = gaps[lane].min(ceiling.wrapping_sub(vector[lane].0));
            }
        }
        self.best = Candidate(ceiling.saturating_sub(gaps.into_iter().fold(u32::MAX, u32::min)));
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::chess::Board;

    #[test]
    fn moves_come_as_if_sorted_and_checks_can_be_kept_at_any_point() {
        let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
        let board: Board = "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - -".parse().unwrap();
        let (all, mut ranking) = (board.moves(), Ranking::new());
        for length in 0..=all.len() {
            let factor = random.random_range(0..1 << 15);
            let promise = |mv: Move| (i32::from(mv.bits()) * factor % (1 << 16)) * 4 - (1 << 17);
            let checks = |mv: Move| mv.bits().is_multiple_of(3);
            let candidates =
                all[..length].iter().map(|&mv| Candidate::new(mv, promise(mv), checks(mv)));
            ranking.rank(|ranking| candidates.for_each(|candidate| ranking.add(candidate)));

            let mut sorted = all[..length].to_vec();
            sorted.sort_by_key(|&mv| std::cmp::Reverse((promise(mv), checks(mv), mv)));
            let (early, late) = sorted.split_at(random.random_range(0..=length));
            assert!(early.iter().all(|&mv| ranking.next() == Some(mv)));
            ranking.keep_only_checks();
            assert!(
                std::iter::from_fn(|| ranking.next())
                    .eq(late.iter().copied().filter(|&mv| checks(mv)))
            );
        }
    }
}
