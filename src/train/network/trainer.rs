//! Gradient descent, one batch at a time, on all threads of the current pool.

use rayon::prelude::*;

use super::backprop::Backprop;
use super::checkpoint::Checkpoint;
use super::model::{BIAS, LARGEST_OUTPUT, LARGEST_WEIGHT, Model, Slice, fold};
use crate::platform::cpu;
use crate::train::adam::Adam;
use crate::train::record::Record;

/// Each step pulls the weights towards zero by this share of the learning rate.
const WEIGHT_DECAY: f32 = 0.05;
/// More of that for a king zone's own weights: they should differ from the shared ones only where
/// the data insists.
const ZONE_DECAY: f32 = 0.25;

pub struct Trainer {
    pub state: Checkpoint,
    /// The model as it is computed with; see [`Slice::fold_into`].
    pub folded: Box<Model>,
    /// For each thread, its working memory and the gradients of its part of the batch.
    hands: Vec<(Backprop, Box<Model>)>,
}

impl Trainer {
    pub fn new(state: Checkpoint, result_weight: f32) -> Self {
        let hand = |_| (Backprop::new(result_weight), bytemuck::zeroed_box());
        Self {
            folded: fold(&state.model),
            state,
            hands: (0..rayon::current_num_threads()).map(hand).collect(),
        }
    }

    /// The summed loss of some positions, without learning from them.
    pub fn measure(&mut self, records: &[Record]) -> f64 {
        self.share_out(records, false)
    }

    /// Learns from a batch, and returns its summed loss.
    pub fn step(&mut self, batch: &[Record], rate: f32) -> f64 {
        let loss = self.share_out(batch, true);
        let mut by_slice: Vec<Vec<&mut Slice>> = self.folded.iter().map(|_| Vec::new()).collect();
        for (_, gradients) in &mut self.hands {
            by_slice
                .iter_mut()
                .zip(gradients.iter_mut())
                .for_each(|(parts, part)| parts.push(part));
        }
        (&mut self.state.model[..], &mut self.state.optimisers, by_slice, &mut self.folded[..])
            .into_par_iter()
            .for_each(|(slice, adam, mut parts, folded)| {
                update(slice, adam, &mut parts, folded, rate)
            });
        self.state.positions += batch.len() as u64;
        loss
    }

    fn share_out(&mut self, records: &[Record], learns: bool) -> f64 {
        let shares = records.par_chunks(records.len().div_ceil(self.hands.len()).max(1));
        shares
            .zip(&mut self.hands)
            .map(|(share, (backprop, gradients))| {
                backprop.loss(&self.folded, share, learns.then_some(gradients))
            })
            .sum()
    }
}

/// Moves one slice's weights by the gradients that the threads have found, and zeroes those.
fn update(
    slice: &mut Slice,
    adam: &mut Adam,
    parts: &mut [&mut Slice],
    folded: &mut Slice,
    rate: f32,
) {
    let [gradients, others @ ..] = parts else { return };
    cpu::vectorised(
        #[inline(always)]
        || {
            for other in others {
                for (sum, part) in gradients.numbers().iter_mut().zip(other.numbers()) {
                    *sum += std::mem::take(part);
                }
            }
            gradients.unfold_gradients();
            adam.step(slice.numbers(), gradients.numbers(), rate);
            for weight in slice.numbers() {
                *weight =
                    (*weight * (1.0 - rate * WEIGHT_DECAY)).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
            }
            for weight in bytemuck::cast_slice_mut::<_, f32>(&mut slice.inputs[..BIAS]) {
                *weight *= 1.0 - rate * ZONE_DECAY;
            }
            for weight in bytemuck::cast_slice_mut::<_, f32>(&mut slice.outputs) {
                *weight = weight.clamp(-LARGEST_OUTPUT, LARGEST_OUTPUT);
            }
            slice.fold_into(folded);
        },
    );
}
