//! Gradient descent, one batch at a time, on all threads of the current pool.

use bytemuck::Zeroable;
use rayon::prelude::*;

use super::checkpoint::Checkpoint;
use super::learner::{Learner, Totals};
use super::loss::Loss;
use super::matrix::numbers_mut;
use super::model::{LARGEST_WEIGHT, Model, Row, head_lanes, shared_row, sharing_rows};
use super::rounded::{Rounded, round_activity, round_heads, round_row};
use crate::platform::cpu;
use crate::train::adam::Step;
use crate::train::record::Record;

/// Each step pulls the weights towards zero by this share of the learning rate.
const WEIGHT_DECAY: f32 = 0.03;
/// What is steep, in mean slopes of the last batch. About two positions in five then go back.
const STEEP: f64 = 2.0;

pub struct Trainer {
    pub state: Checkpoint,
    pub rounded: Rounded,
    /// From this slope of its loss on, a position is sure to be learnt from.
    steep: f32,
    learners: Vec<Learner>,
}

impl Trainer {
    pub fn new(state: Checkpoint, loss: Loss) -> Self {
        let learner = |_| Learner::new(state.model.shape, loss);
        let learners = (0..rayon::current_num_threads()).map(learner).collect();
        Self { rounded: Rounded::new(&state.model), state, steep: 0.0, learners }
    }

    /// The summed loss of some positions, without learning from them.
    pub fn measure(&mut self, records: &[Record]) -> f64 {
        self.share_out(records, None).loss
    }

    /// Learns from a batch, and returns its summed loss.
    pub fn step(&mut self, batch: &[Record], rate: f32) -> f64 {
        let Totals { loss, steepness } = self.share_out(batch, Some(self.steep));
        self.steep = (STEEP * steepness / batch.len() as f64) as f32;
        self.gather_gradients();
        self.state.steps += 1;
        self.state.positions += batch.len() as u64;
        let step = Step::new(self.state.steps, rate);
        self.move_shared_weights(step);
        self.move_input_weights(step);
        self.move_activity_weights(step);
        self.move_heads(step);
        loss
    }

    fn share_out(&mut self, records: &[Record], steep: Option<f32>) -> Totals {
        let shares = records.par_chunks(records.len().div_ceil(self.learners.len()).max(1));
        shares
            .zip(&mut self.learners)
            .map(|(share, learner)| learner.run(&self.rounded, share, steep))
            .sum()
    }

    /// Moves all gradients to the first learner's.
    fn gather_gradients(&mut self) {
        const CHUNK: usize = 1 << 15;
        let [all, others @ ..] = &mut self.learners[..] else { return };
        for other in others {
            let ([inputs, _, activity, heads], [other_inputs, _, other_activity, other_heads]) =
                (all.gradients.parts_mut(), other.gradients.parts_mut());
            for (sums, parts) in
                [(inputs, other_inputs), (activity, other_activity), (heads, other_heads)]
            {
                (sums.par_chunks_mut(CHUNK), parts.par_chunks_mut(CHUNK)).into_par_iter().for_each(
                    |(sums, parts)| {
                        sums.iter_mut()
                            .zip(parts)
                            .for_each(|(sum, part)| *sum += std::mem::take(part));
                    },
                );
            }
        }
    }

    fn move_shared_weights(&mut self, step: Step) {
        let Checkpoint { model, momentum, variance, .. } = &mut self.state;
        let (shape, gradients) = (model.shape, &self.learners[0].gradients.inputs);
        let rows = (&mut model.shared, &mut momentum.shared, &mut variance.shared).into_par_iter();
        rows.enumerate().for_each(|(row, (weights, momentum, variance))| {
            cpu::vectorised(
                #[inline(always)]
                || {
                    let mut sum = Row::zeroed();
                    for row in sharing_rows(shape, row) {
                        sum.add(&gradients[row]);
                    }
                    step.apply(&mut weights.0, &mut sum.0, &mut momentum.0, &mut variance.0);
                    restrain(&mut weights.0, step.rate * WEIGHT_DECAY, LARGEST_WEIGHT);
                },
            );
        });
    }

    fn move_input_weights(&mut self, step: Step) {
        let Checkpoint { model: Model { shape, inputs, shared, .. }, momentum, variance, .. } =
            &mut self.state;
        let rows = (
            &mut **inputs,
            &mut *self.learners[0].gradients.inputs,
            &mut *momentum.inputs,
            &mut *variance.inputs,
            &mut *self.rounded.inputs,
        );
        rows.into_par_iter().enumerate().for_each(
            |(row, (weights, gradients, momentum, variance, rounded))| {
                cpu::vectorised(
                    #[inline(always)]
                    || {
                        step.apply(
                            &mut weights.0,
                            &mut gradients.0,
                            &mut momentum.0,
                            &mut variance.0,
                        );
                        restrain(&mut weights.0, step.rate * WEIGHT_DECAY, LARGEST_WEIGHT);
                        *rounded =
                            round_row(weights, shared_row(*shape, row).map(|row| &shared[row]));
                    },
                );
            },
        );
    }

    fn move_activity_weights(&mut self, step: Step) {
        let Checkpoint { model, momentum, variance, .. } = &mut self.state;
        let largest = model.shape.activity_section().largest_number();
        let [weights, gradients, momentum, variance] =
            [model, &mut self.learners[0].gradients, momentum, variance]
                .map(|model| &mut *model.activity);
        let rows = (weights, gradients, momentum, variance, &mut *self.rounded.activity);
        rows.into_par_iter().for_each(|(weights, gradients, momentum, variance, rounded)| {
            cpu::vectorised(
                #[inline(always)]
                || {
                    step.apply(&mut weights.0, &mut gradients.0, &mut momentum.0, &mut variance.0);
                    restrain(&mut weights.0, step.rate * WEIGHT_DECAY, largest);
                    *rounded = round_activity(weights);
                },
            );
        });
    }

    fn move_heads(&mut self, step: Step) {
        let Checkpoint { model, momentum, variance, .. } = &mut self.state;
        let [weights, gradients, momentum, variance] =
            [&mut *model, &mut self.learners[0].gradients, momentum, variance]
                .map(|model| numbers_mut(&mut model.heads));
        cpu::vectorised(
            #[inline(always)]
            || step.apply(weights, gradients, momentum, variance),
        );
        for head in model.heads.chunks_mut(head_lanes(model.shape)) {
            let mut head = numbers_mut(head);
            for section in model.shape.head_sections() {
                let weights = head.split_off_mut(..section.length).expect("the head is whole");
                restrain(weights, step.rate * WEIGHT_DECAY, section.largest_number());
            }
        }
        self.rounded.heads = round_heads(model);
    }
}

#[inline(always)]
fn restrain(weights: &mut [f32], decay: f32, largest: f32) {
    for weight in weights {
        *weight = (*weight * (1.0 - decay)).clamp(-largest, largest);
    }
}
