//! The search for the shortest mate within a limit.
//!
//! Finding a mate is far cheaper than showing that there is none. So it first looks for any mate
//! within the limit, and then for ever shorter ones, until it has shown that none is left.

mod cost;
mod memory;
mod prover;

use super::Bound;
use super::context::Context;
use super::meter::Halt;
use super::root::Finding;
use crate::chess::Move;
use crate::eval::{MAX_PLY, Score};
use prover::Prover;

/// One part in so many of the nodes goes to the shortest length that is still open, so that a
/// generous limit can't hide a quick mate.
const FROM_BELOW: u64 = 8;

pub struct MateSearch<'a> {
    prover: Prover<'a>,
    root_moves: Vec<Move>,
    /// How many first moves are wanted, if several mate equally soon.
    lines: usize,
    /// In moves: the limit, a length within which there is no mate, and the shortest mate known.
    limit: usize,
    refuted: usize,
    shortest: usize,
    mates: Vec<Finding>,
}

impl<'a> MateSearch<'a> {
    pub fn new(context: &'a Context, root_moves: Vec<Move>, lines: usize, limit: u32) -> Self {
        let limit = (limit as usize).min(MAX_PLY / 2);
        let prover = Prover::new(context, plies(limit));
        Self { prover, root_moves, lines, limit, refuted: 0, shortest: limit + 1, mates: vec![] }
    }

    /// The shortest mates found so far.
    pub fn mates(&self) -> &[Finding] {
        &self.mates
    }

    pub fn nodes(&self) -> u64 {
        self.prover.nodes()
    }

    /// Takes note of the ordinary search's score. If it is a mate, only shorter ones are left.
    pub fn note(&mut self, score: Score) {
        if let Some(plies) = score.mate_plies().filter(|_| score.is_win()) {
            self.shortest = self.shortest.min(plies.div_ceil(2));
        }
    }

    /// Goes on for about so many nodes. It succeeds once nothing is left to find out.
    pub fn advance(&mut self, nodes: u64) -> Result<(), Halt> {
        self.prover.allow(nodes / FROM_BELOW);
        // If the limit is reached, the second half is told so too.
        let _ = self.narrow(|search| search.refuted + 1);
        self.prover.allow(nodes);
        let result = self.narrow(|search| search.shortest - 1).and_then(|()| self.collect());
        self.prover.settle();
        result
    }

    /// Closes the gap between the lengths that are refuted and the shortest mate.
    fn narrow(&mut self, next_length: fn(&Self) -> usize) -> Result<(), Halt> {
        while self.refuted + 1 < self.shortest {
            let length = next_length(self);
            match self.prover.prove(&self.root_moves, plies(length))? {
                Some(line) => {
                    self.shortest = line.len().div_ceil(2);
                    self.mates = vec![finding(line)];
                }
                None => self.refuted = length,
            }
        }
        Ok(())
    }

    /// Gives the shortest mates their final lines, in which both sides play best.
    fn collect(&mut self) -> Result<(), Halt> {
        let (mut mates, mut others) = (Vec::new(), self.root_moves.clone());
        while self.shortest <= self.limit && mates.len() < self.lines {
            let Some(line) = self.prover.prove(&others, plies(self.shortest))? else { break };
            others.retain(|&mv| mv != line[0]);
            mates.push(finding(self.prover.with_best_defence(line)?));
        }
        self.mates = mates;
        Ok(())
    }
}

fn plies(moves: usize) -> u8 {
    (2 * moves).saturating_sub(1) as u8
}

fn finding(moves: Vec<Move>) -> Finding {
    let score = Score::mate_in(moves.len());
    Finding { selective_depth: moves.len(), moves, score, merit: score, bound: Bound::Exact }
}
