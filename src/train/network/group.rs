//! Some positions on their way through the network: their inputs and their accumulators.

use std::mem::swap;

use bytemuck::Zeroable;

use super::change::{Change, Layout, find_changes};
use super::model::rows_per_tile;
use super::rounded::Rounded;
use crate::eval::nnue::activity::Activity;
use crate::eval::nnue::features::{Feature, Perspective};
use crate::eval::nnue::network::Tile;
use crate::eval::nnue::shape::{OUTPUT_BUCKETS, Shape, output_bucket};
use crate::platform::{Pages, cpu};
use crate::train::record::Record;

/// The positions that go through a tile together: as many as keep its neurons in the cache.
pub const GROUP: usize = 1024;
/// Summing waits for little but the cache, so the weights are fetched so many accumulators early.
const LOOK_AHEAD: usize = 2;

/// Up to [`GROUP`] positions. Each pair holds what the side to move sees, and then the other.
pub struct Group {
    shape: Shape,
    pub records: Vec<Record>,
    layouts: Vec<Layout>,
    /// For each position, as [`Self::find_changes`] has left them.
    pub changes: Vec<[Change; 2]>,
    /// For each position, the inputs of activity that are on.
    pub activity: Vec<[Vec<Feature>; 2]>,
    /// For each tile and position, the accumulators; on the way back, their gradients.
    pub neurons: Pages<[[Tile; 2]; GROUP]>,
}

impl Group {
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            records: Vec::new(),
            layouts: Vec::new(),
            changes: vec![Default::default(); GROUP],
            activity: vec![Default::default(); GROUP],
            neurons: Pages::zeroed_or_abort(shape.tiles()),
        }
    }

    /// Replaces the positions, and sums their accumulators.
    pub fn load(&mut self, model: &Rounded, records: &[Record]) {
        self.clear();
        self.records.extend(records);
        cpu::vectorised(
            #[inline(always)]
            || {
                for record in records {
                    self.layouts.push(Layout::of(record));
                }
                self.find_changes();
            },
        );
        if self.shape.activity_inputs() > 0 {
            cpu::accelerated(
                #[inline(always)]
                || self.read_activity(model),
            );
        }
        cpu::vectorised(
            #[inline(always)]
            || self.accumulate(model),
        );
    }

    /// Adds one of another group's positions, which loses its activity there.
    #[inline(always)]
    pub fn take(&mut self, other: &mut Self, index: usize) {
        let end = self.records.len();
        self.records.push(other.records[index]);
        self.layouts.push(other.layouts[index]);
        swap(&mut self.activity[end], &mut other.activity[index]);
        for (ours, theirs) in self.neurons.iter_mut().zip(&*other.neurons) {
            ours[end] = theirs[index];
        }
    }

    pub fn clear(&mut self) {
        self.records.clear();
        self.layouts.clear();
    }

    #[inline(always)]
    pub fn find_changes(&mut self) {
        find_changes(self.shape, &self.layouts, &mut self.changes);
    }

    #[inline(always)]
    fn read_activity(&mut self, model: &Rounded) {
        let mut activity = Activity::default();
        for (layout, found) in self.layouts.iter().zip(&mut self.activity) {
            activity.read(layout.pieces, |input| model.activity[usize::from(input)].prefetch());
            for (found, side) in found.iter_mut().zip(layout.sides()) {
                activity.features(side).clone_into(found);
            }
        }
    }

    #[inline(always)]
    fn accumulate(&mut self, model: &Rounded) {
        let changes = self.changes[..self.records.len()].as_flattened();
        for (weights, neurons) in
            model.inputs.chunks(rows_per_tile(self.shape)).zip(&mut *self.neurons)
        {
            let neurons = neurons.as_flattened_mut();
            for (index, change) in changes.iter().enumerate() {
                if let Some(later) = changes.get(index + LOOK_AHEAD) {
                    for &input in later.added.iter().chain(&later.removed) {
                        cpu::prefetch_whole(&weights[usize::from(input)].0);
                    }
                }
                let mut sum = change.base.map_or(Tile::zeroed(), |base| neurons[base]);
                for &input in &change.added {
                    sum.add(&weights[usize::from(input)]);
                }
                for &input in &change.removed {
                    sum.subtract(&weights[usize::from(input)]);
                }
                neurons[index] = sum;
            }
        }
        let activity = self.activity[..self.records.len()].as_flattened();
        for (neurons, inputs) in self.neurons[0].as_flattened_mut().iter_mut().zip(activity) {
            neurons.add_narrow(&model.activity, inputs);
        }
    }
}

/// Positions with the same king buckets and output bucket share weights, which then stay in the
/// cache. They keep their order, so neighbours stay neighbours.
pub fn alike_together(shape: Shape, records: &[Record]) -> Vec<Record> {
    let buckets = shape.king_buckets();
    let mut bins = vec![Vec::new(); buckets.count().pow(2) * OUTPUT_BUCKETS];
    cpu::accelerated(
        #[inline(always)]
        || {
            for record in records {
                let [us, them] =
                    Layout::of(record).perspectives(shape).map(Perspective::king_bucket);
                let kings = us.min(them) * buckets.count() + us.max(them);
                bins[kings * OUTPUT_BUCKETS + bucket_of(record)].push(*record);
            }
        },
    );
    bins.concat()
}

#[inline(always)]
pub fn bucket_of(record: &Record) -> usize {
    output_bucket(record.occupied().count())
}
