//! What the mate search remembers of positions. Any of it may be overwritten.

use std::sync::Arc;

use super::cost::Cost;
use crate::chess::Move;

const SLOTS: usize = 1 << 18;

/// What is known of a mate within a number of plies.
#[derive(Clone)]
pub enum Verdict {
    Mate(Proof),
    NoMate,
    Open(Cost),
}

/// The longest line of a proven mate. It shares its tail, and so outlives the entries below it.
#[derive(Clone, Default)]
pub struct Proof(Option<Arc<Step>>);

struct Step {
    mv: Move,
    plies: u8,
    rest: Proof,
}

impl Proof {
    pub fn plies(&self) -> u8 {
        self.0.as_ref().map_or(0, |step| step.plies)
    }

    /// The proof of the position before `mv`.
    pub fn preceded_by(self, mv: Move) -> Self {
        Self(Some(Arc::new(Step { mv, plies: self.plies() + 1, rest: self })))
    }

    pub fn line(&self) -> Vec<Move> {
        let steps = std::iter::successors(self.0.as_deref(), |step| step.rest.0.as_deref());
        steps.map(|step| step.mv).collect()
    }
}

/// A mate also holds with more plies, and the lack of one with fewer.
#[derive(Clone, Default)]
struct Solved {
    key: u64,
    proof: Option<Proof>,
    fewest_plies: u8,
}

pub struct Memory {
    solved: Vec<Solved>,
    /// By a key that includes the plies.
    costs: Vec<(u64, Cost)>,
}

impl Memory {
    /// Short mates need few slots, and shouldn't have to wait for many.
    pub fn new(plies: u8) -> Self {
        let slots = SLOTS.min(256 << plies.min(7) << (plies.min(7) / 2));
        Self { solved: vec![Solved::default(); slots], costs: vec![(0, 0); 2 * slots] }
    }

    pub fn recall(&self, key: u64, plies: u8) -> Option<Verdict> {
        let solved = &self.solved[slot(key, &self.solved)];
        if solved.key == key {
            if let Some(proof) = solved.proof.as_ref().filter(|proof| proof.plies() <= plies) {
                return Some(Verdict::Mate(proof.clone()));
            }
            if plies < solved.fewest_plies {
                return Some(Verdict::NoMate);
            }
        }
        let key = with_plies(key, plies);
        let (found, cost) = self.costs[slot(key, &self.costs)];
        (found == key).then_some(Verdict::Open(cost))
    }

    pub fn record(&mut self, key: u64, plies: u8, verdict: &Verdict) {
        match verdict {
            Verdict::Mate(proof) => self.solved_mut(key).proof = Some(proof.clone()),
            Verdict::NoMate => self.solved_mut(key).fewest_plies = plies + 1,
            &Verdict::Open(cost) => {
                let key = with_plies(key, plies);
                let slot = slot(key, &self.costs);
                self.costs[slot] = (key, cost);
            }
        }
    }

    fn solved_mut(&mut self, key: u64) -> &mut Solved {
        let slot = slot(key, &self.solved);
        let solved = &mut self.solved[slot];
        if solved.key != key {
            *solved = Solved { key, ..Solved::default() };
        }
        solved
    }
}

/// The length is a power of two.
fn slot<T>(key: u64, slots: &[T]) -> usize {
    key as usize & (slots.len() - 1)
}

fn with_plies(key: u64, plies: u8) -> u64 {
    key.wrapping_add(u64::from(plies))
}
