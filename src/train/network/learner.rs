//! One thread's share of a batch: its loss, and its gradient by importance sampling.
//!
//! The way back costs twice the way forwards, and most positions are judged well enough to teach
//! little. So each is first scored by the engine's kernel, and goes back with a chance in proportion
//! to the slope of its loss. One that does counts for as many as it stands for, so on average the
//! gradient is the true one.

use std::iter::Sum;

use bytemuck::Zeroable;

use super::backprop::Backprop;
use super::group::{GROUP, Group, alike_together, bucket_of};
use super::loss::Loss;
use super::model::Model;
use super::rounded::Rounded;
use crate::eval::nnue::Kernel;
use crate::eval::nnue::network::Tile;
use crate::eval::nnue::shape::Shape;
use crate::platform::cpu;
use crate::train::record::Record;

/// The kernel rounds, so a slope that it finds to be zero may not be.
const LEAST_CHANCE: f32 = 1.0 / 16.0;
/// The positions that are scored together. Fewer than a group, as they leave the cache to it.
const SCORED: usize = GROUP / 16;

/// Sums over some positions.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub loss: f64,
    /// Of the slopes' sizes.
    pub steepness: f64,
}

impl Sum for Totals {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |sum, part| Self {
            loss: sum.loss + part.loss,
            steepness: sum.steepness + part.steepness,
        })
    }
}

pub struct Learner {
    pub gradients: Model,
    loss: Loss,
    kernel: Kernel,
    scored: Group,
    /// One position's accumulators, as the kernel takes them.
    neurons: [Vec<Tile>; 2],
    /// The positions that are to go back, and for how many each stands.
    drawn: Group,
    counts: Vec<f32>,
    backprop: Backprop,
}

impl Learner {
    pub fn new(shape: Shape, loss: Loss) -> Self {
        Self {
            gradients: Model::zeroed(shape),
            loss,
            kernel: Kernel::best(),
            scored: Group::new(shape),
            neurons: [(); 2].map(|()| vec![Tile::zeroed(); shape.tiles()]),
            drawn: Group::new(shape),
            counts: Vec::new(),
            backprop: Backprop::new(shape),
        }
    }

    /// Scores positions. With `steep`, the slope from which one is sure to go back, also adds
    /// their gradient.
    pub fn run(&mut self, model: &Rounded, records: &[Record], steep: Option<f32>) -> Totals {
        // The order is random, so adding up the chances draws as fairly as dice, and more evenly.
        let (mut totals, mut chances) = (Totals::default(), 0.5);
        for records in alike_together(model.shape, records).chunks(SCORED) {
            self.scored.load(model, records);
            cpu::vectorised(
                #[inline(always)]
                || {
                    for (index, record) in records.iter().enumerate() {
                        let (loss, slope) = self.loss.of(self.centipawns(model, index), record);
                        totals.loss += f64::from(loss);
                        totals.steepness += f64::from(slope.abs());
                        let chance = steep.map_or(0.0, |steep| chance(slope.abs(), steep));
                        chances += chance;
                        if chances >= 1.0 {
                            chances -= 1.0;
                            self.draw(model, index, chance);
                        }
                    }
                },
            );
        }
        self.go_back(model);
        totals
    }

    #[inline(always)]
    fn centipawns(&mut self, model: &Rounded, index: usize) -> f32 {
        for (tile, neurons) in self.scored.neurons.iter().enumerate() {
            self.neurons[0][tile] = neurons[index][0];
            self.neurons[1][tile] = neurons[index][1];
        }
        let head = &model.heads[bucket_of(&self.scored.records[index])].integers;
        self.kernel.centipawns([&self.neurons[0], &self.neurons[1]], head) as f32
    }

    #[inline(always)]
    fn draw(&mut self, model: &Rounded, index: usize, chance: f32) {
        self.drawn.take(&mut self.scored, index);
        self.counts.push(chance.recip());
        if self.counts.len() == GROUP {
            self.go_back(model);
        }
    }

    fn go_back(&mut self, model: &Rounded) {
        let mut counts = self.counts.drain(..);
        self.backprop.run(model, &mut self.drawn, &mut self.gradients, |centipawns, record| {
            self.loss.of(centipawns, record).1 * counts.next().expect("each position has its count")
        });
    }
}

#[inline(always)]
fn chance(slope: f32, steep: f32) -> f32 {
    if slope >= steep { 1.0 } else { (slope / steep).max(LEAST_CHANCE) }
}
