//! The scores of moves that workers have just finished, for others that are on the same move.
//!
//! The transposition table can't do this. A worker reads it only on entering a node, and finds no
//! use there for a move that another worker has reduced by more.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bytemuck::Zeroable;

use super::salt::digest;
use crate::eval::Score;
use crate::platform::cpu;

const SLOTS: usize = 8192;
/// A slot holds a tag, a depth of 8 bits and a score of 16.
const TAG: u64 = u64::MAX << 24;

#[derive(Zeroable)]
pub struct Scoreboard([AtomicU64; SLOTS]);

impl Scoreboard {
    /// Two jobs are the same if the key after their move and all of their `terms` are.
    #[inline(always)]
    pub fn job<const N: usize>(&self, key: u64, terms: [u64; N], depth: i32) -> Job<'_> {
        Job { slot: self.slot(key), tag: digest(key, terms) & TAG, depth: depth.max(1) as u8 }
    }

    /// Starts loading a move's slot, which another worker may have written last.
    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        cpu::prefetch(self.slot(key));
    }

    #[inline(always)]
    fn slot(&self, key: u64) -> &AtomicU64 {
        &self.0[key as usize % SLOTS]
    }
}

/// The search of one move of one node, to a depth.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    slot: &'a AtomicU64,
    tag: u64,
    depth: u8,
}

impl Job<'_> {
    pub fn post(self, score: Score) {
        self.slot
            .store(self.tag | u64::from(self.depth) << 16 | u64::from(score.0 as u16), Relaxed);
    }

    /// The score, if someone has done the job at least as deeply. Another job may wipe it any time.
    pub fn score(self) -> Option<Score> {
        let bits = self.slot.load(Relaxed);
        (bits & TAG == self.tag && (bits >> 16) as u8 >= self.depth)
            .then_some(Score((bits as i16).into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_answers_only_the_same_job_at_no_greater_depth() {
        let scoreboard = bytemuck::zeroed_box::<Scoreboard>();
        assert_eq!(scoreboard.job(0, [], 0).score(), None);
        for score in [Score::mated_in(3), Score(-1), Score::DRAW, Score::mate_in(4)] {
            scoreboard.job(7, [1, 2], 5).post(score);
            let read = |key, terms, depth| scoreboard.job(key, terms, depth).score();
            assert_eq!([read(7, [1, 2], 4), read(7, [1, 2], 5)], [Some(score); 2]);
            assert_eq!([read(7, [1, 2], 6), read(7, [2, 1], 5), read(8, [1, 2], 5)], [None; 3]);
        }
    }
}
