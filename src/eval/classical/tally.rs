//! Where the terms write down the weights that apply, and how those become a score.

use super::weights::WEIGHTS;
use super::{Pair, Phase};

/// A danger of `d` costs `d² / DANGER_DIVISOR`: attackers are worth more together than apart.
pub const DANGER_DIVISOR: i32 = 256;
pub const LARGEST_DANGER: i32 = 768;
/// The winning chances that leave a lead as it is.
pub const USUAL_CHANCES: i32 = 128;
/// Above zero, so that even in a drawn ending the better side keeps its material.
pub const LEAST_CHANCES: i32 = 4;
pub const MOST_CHANCES: i32 = 2 * USUAL_CHANCES;

/// Takes note of weights. The search sums them; the explanation and the fit list them.
pub trait Tally: Default {
    /// The weight must be part of [`WEIGHTS`].
    fn add_times(&mut self, weight: &'static Pair, count: u32);

    #[inline(always)]
    fn add(&mut self, weight: &'static Pair) {
        self.add_times(weight, 1);
    }

    #[inline(always)]
    fn add_if(&mut self, weight: &'static Pair, applies: bool) {
        self.add_times(weight, applies.into());
    }
}

impl Tally for Pair {
    #[inline(always)]
    fn add_times(&mut self, weight: &'static Pair, count: u32) {
        *self += *weight * count;
    }
}

/// How often a weight applies.
#[derive(Clone, Copy, Debug)]
pub struct Use {
    /// The weight's place in `Weights::as_slice`.
    pub index: usize,
    pub count: u32,
}

impl Tally for Vec<Use> {
    fn add_times(&mut self, weight: &'static Pair, count: u32) {
        if count > 0 {
            let offset = std::ptr::from_ref(weight).addr() - std::ptr::from_ref(&WEIGHTS).addr();
            self.push(Use { index: offset / size_of::<Pair>(), count });
        }
    }
}

/// One side's tallies.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sheet<T> {
    /// Centipawns.
    pub worth: T,
    /// What threatens this side's king.
    pub danger: T,
}

#[inline(always)]
pub fn cost_of_danger(danger: Pair) -> Pair {
    let cost = |danger: i32| -danger.clamp(0, LARGEST_DANGER).pow(2) / DANGER_DIVISOR;
    Pair::new(cost(danger.middlegame()), cost(danger.ending()))
}

/// A lead in centipawns, stretched or shrunk by the leader's winning chances.
#[inline(always)]
pub fn scaled(lead: i32, chances: Pair, phase: Phase) -> i32 {
    lead * (USUAL_CHANCES + phase.blend(chances)).clamp(LEAST_CHANCES, MOST_CHANCES) / USUAL_CHANCES
}
