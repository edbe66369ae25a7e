//! From the accumulators of some positions to their scores, and back to the weights' gradients.

use super::activation::hand_on;
use super::group::{Group, bucket_of};
use super::head::{BLOCK, HeadPass};
use super::model::{Model, head_lanes, rows_per_tile};
use super::rounded::Rounded;
use super::users::Users;
use crate::eval::nnue::shape::{CENTIPAWNS_PER_UNIT, Shape};
use crate::platform::cpu;
use crate::train::record::Record;

pub struct Backprop {
    shape: Shape,
    users: Users,
    activity_users: Users,
    head: HeadPass,
}

impl Backprop {
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            users: Users::new(rows_per_tile(shape)),
            activity_users: Users::new(shape.activity_inputs()),
            head: HeadPass::new(shape),
        }
    }

    /// Adds a group's gradients, but for the shared weights, and empties it. `judge` gets the
    /// centipawns of each position, in order, and returns the slope of its loss.
    pub fn run(
        &mut self,
        model: &Rounded,
        group: &mut Group,
        gradients: &mut Model,
        judge: impl FnMut(f32, &Record) -> f32,
    ) {
        cpu::vectorised(
            #[inline(always)]
            || self.through_heads(model, group, gradients, judge),
        );
        cpu::vectorised(
            #[inline(always)]
            || self.back_to_inputs(group, gradients),
        );
        group.clear();
    }

    #[inline(always)]
    fn through_heads(
        &mut self,
        model: &Rounded,
        group: &mut Group,
        gradients: &mut Model,
        mut judge: impl FnMut(f32, &Record) -> f32,
    ) {
        const UNIT: f32 = CENTIPAWNS_PER_UNIT as f32;
        let (mut start, length) = (0, head_lanes(self.shape));
        let runs = group.records.chunk_by(|left, right| bucket_of(left) == bucket_of(right));
        for block in runs.flat_map(|run| run.chunks(BLOCK)) {
            let (bucket, mut errors) = (bucket_of(&block[0]), [0.0; BLOCK]);
            let mut neurons: Vec<_> =
                group.neurons.iter_mut().map(|tile| &mut tile[start..][..block.len()]).collect();
            let outputs = self.head.forward(&model.heads[bucket], &neurons);
            for ((error, output), record) in errors.iter_mut().zip(outputs).zip(block) {
                *error = judge(output * UNIT, record) * UNIT;
            }
            let gradients = &mut gradients.heads[bucket * length..][..length];
            self.head.backward(&model.heads[bucket], &errors, gradients, &mut neurons);
            start += block.len();
        }
    }

    #[inline(always)]
    fn back_to_inputs(&mut self, group: &mut Group, gradients: &mut Model) {
        let positions = group.records.len();
        // Activity comes first, as no accumulator inherits it.
        let activity = group.activity[..positions].as_flattened();
        self.activity_users.collect(activity.iter().map(|inputs| [&inputs[..], &[]]));
        self.activity_users.add_gradients(&mut gradients.activity, &group.neurons[0]);

        // Positions were drawn, so they have new neighbours.
        group.find_changes();
        let changes = group.changes[..positions].as_flattened();
        self.users.collect(changes.iter().map(|change| [&change.added[..], &change.removed]));
        let tiles = gradients.inputs.chunks_mut(rows_per_tile(self.shape));
        for (rows, neurons) in tiles.zip(&mut *group.neurons) {
            let accumulators = neurons.as_flattened_mut();
            for (index, change) in changes.iter().enumerate().rev() {
                if let Some(base) = change.base {
                    hand_on(accumulators[index], &mut accumulators[base]);
                }
            }
            self.users.add_gradients(rows, neurons);
        }
    }
}
