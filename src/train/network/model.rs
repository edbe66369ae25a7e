//! The network in floating point, as the optimiser moves it.

use bytemuck::{Pod, Zeroable};
use rand::{Rng, RngExt};

use super::matrix::{LANES, Lanes, numbers, numbers_mut};
use crate::eval::nnue::Weights;
use crate::eval::nnue::design::Design;
use crate::eval::nnue::features::PIECE_SQUARES;
use crate::eval::nnue::shape::{
    ACCUMULATOR_ONE, LARGEST_INPUT_WEIGHT, OUTPUT_BUCKETS, Shape, TILE,
};
use crate::platform::Pages;

/// Keeps every sum of a king bucket's weight and a shared one within the limits of the integers.
pub const LARGEST_WEIGHT: f32 = 1.94;
const _: () = assert!(2.0 * LARGEST_WEIGHT * ACCUMULATOR_ONE as f32 <= LARGEST_INPUT_WEIGHT as f32);

/// One number for each neuron of a tile.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Row(pub [f32; TILE]);

impl Row {
    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        for neuron in 0..TILE {
            self.0[neuron] += other.0[neuron];
        }
    }
}

/// A number for each weight: its value, its gradient, or one of the optimiser's averages.
#[derive(PartialEq)]
pub struct Model {
    pub shape: Shape,
    /// Tile after tile, so that one tile's weights stay in the cache together: a row for each
    /// input, and one for the biases, which are trained as an input that is always on.
    pub inputs: Pages<Row>,
    /// The same for the factoriser: weights that are added to those of every king bucket, so that
    /// rare buckets learn from the common ones.
    pub shared: Vec<Row>,
    /// The first tile's row for each input of activity.
    pub activity: Pages<Row>,
    /// As in the file, with each output bucket filled up to whole vectors.
    pub heads: Vec<Lanes>,
}

/// The rows of one tile of [`Model::inputs`].
pub fn rows_per_tile(shape: Shape) -> usize {
    shape.inputs() + 1
}

/// The length of one output bucket of [`Model::heads`].
pub fn head_lanes(shape: Shape) -> usize {
    shape.head_length().div_ceil(LANES)
}

/// The row of [`Model::shared`] that belongs to a row of [`Model::inputs`], if one does.
#[inline(always)]
pub fn shared_row(shape: Shape, row: usize) -> Option<usize> {
    let (tile, input) = (row / rows_per_tile(shape), row % rows_per_tile(shape));
    (input < shape.king_buckets().inputs()).then_some(tile * PIECE_SQUARES + input % PIECE_SQUARES)
}

/// The rows of [`Model::inputs`] that a row of [`Model::shared`] is added to.
#[inline(always)]
pub fn sharing_rows(shape: Shape, row: usize) -> impl Iterator<Item = usize> + Clone {
    let first = row / PIECE_SQUARES * rows_per_tile(shape) + row % PIECE_SQUARES;
    (0..shape.king_buckets().count()).map(move |bucket| first + bucket * PIECE_SQUARES)
}

/// Cuts one output bucket into its `N` sections.
pub fn split_head_mut<const N: usize>(shape: Shape, mut head: &mut [Lanes]) -> [&mut [Lanes]; N] {
    let sections = shape.head_sections();
    std::array::from_fn(|index| {
        head.split_off_mut(..sections[index].length.div_ceil(LANES)).expect("the head is whole")
    })
}

impl Model {
    pub fn zeroed(shape: Shape) -> Self {
        Self {
            shape,
            inputs: Pages::zeroed_or_abort(shape.tiles() * rows_per_tile(shape)),
            shared: bytemuck::zeroed_vec(shape.tiles() * PIECE_SQUARES),
            activity: Pages::zeroed_or_abort(shape.activity_inputs()),
            heads: bytemuck::zeroed_vec(OUTPUT_BUCKETS * head_lanes(shape)),
        }
    }

    /// Where training starts from nothing. All output buckets start alike.
    pub fn random(shape: Shape, random: &mut impl Rng) -> Self {
        let mut model = Self::zeroed(shape);
        let mut scatter = |weights: &mut [f32], middle: f32, spread: f32| {
            weights.fill_with(|| middle + random.random_range(-spread..=spread));
        };
        scatter(bytemuck::cast_slice_mut(&mut model.shared), 0.0, 0.1);
        // Most neurons start above zero, where they can learn.
        for rows in model.inputs.chunks_mut(rows_per_tile(shape)) {
            rows[shape.inputs()] = Row([0.2; TILE]);
        }
        let starts: &[(f32, f32)] = match shape.design {
            Design::Screlu => &[(0.0, 0.05)],
            Design::Layered => {
                &[(0.0, 0.12), (0.4, 0.1), (0.0, 0.2), (0.3, 0.1), (0.0, 0.2), (0.0, 0.3)]
            }
        };
        let mut head = numbers_mut(&mut model.heads);
        for (section, &(middle, spread)) in shape.head_sections().iter().zip(starts) {
            scatter(
                head.split_off_mut(..section.length).expect("the head is whole"),
                middle,
                spread,
            );
        }
        model.heads = model.heads[..head_lanes(shape)].repeat(OUTPUT_BUCKETS);
        model
    }

    /// Takes on what a network of the same design knows. If that one is narrower, the other
    /// neurons keep their inputs and get no outgoing weights, so the scores are still the same.
    pub fn adopt(&mut self, weights: &Weights) {
        let (old, shape) = (weights.shape, self.shape);
        let [inputs, activity, heads] = old.split(&weights.values);
        let row_of = |values: &[i16; TILE]| {
            Row(values.map(|value| f32::from(value) / f32::from(ACCUMULATOR_ONE)))
        };
        for (row, values) in self.activity.iter_mut().zip(activity.as_chunks().0) {
            *row = row_of(values);
        }
        for (tile, rows) in
            self.inputs.chunks_mut(rows_per_tile(shape)).take(old.tiles()).enumerate()
        {
            for (input, row) in rows.iter_mut().enumerate() {
                *row = row_of(&inputs.as_chunks().0[input * old.tiles() + tile]);
            }
        }
        let king_buckets = shape.king_buckets().count() as f32;
        for (index, shared) in self.shared[..old.tiles() * PIECE_SQUARES].iter_mut().enumerate() {
            let rows = sharing_rows(shape, index);
            for (neuron, shared) in shared.0.iter_mut().enumerate() {
                let sum: f32 = rows.clone().map(|row| self.inputs[row].0[neuron]).sum();
                *shared = (sum / king_buckets).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
                rows.clone().for_each(|row| self.inputs[row].0[neuron] -= *shared);
            }
        }
        self.heads.fill(Lanes::zeroed());
        let buckets = self.heads.chunks_mut(head_lanes(shape)).zip(heads.chunks(old.head_length()));
        for (head, values) in buckets {
            let (mut values, mut start) = (values.iter(), 0);
            for (section, old) in shape.head_sections().into_iter().zip(old.head_sections()) {
                for (weight, &value) in
                    numbers_mut(head)[start..][..old.length].iter_mut().zip(&mut values)
                {
                    *weight = f32::from(value) / f32::from(section.one);
                }
                start += section.length;
            }
        }
    }

    /// Moves each weight by a share of its way to that of another model of the same shape.
    pub fn approach(&mut self, other: &Self, share: f32) {
        for (weights, others) in self.parts_mut().into_iter().zip(other.parts()) {
            for (weight, other) in weights.iter_mut().zip(others) {
                *weight += share * (other - *weight);
            }
        }
    }

    pub fn parts(&self) -> [&[f32]; 4] {
        let rows = bytemuck::cast_slice::<Row, f32>;
        [rows(&self.inputs), rows(&self.shared), rows(&self.activity), numbers(&self.heads)]
    }

    pub fn parts_mut(&mut self) -> [&mut [f32]; 4] {
        let rows = bytemuck::cast_slice_mut::<Row, f32>;
        [
            rows(&mut self.inputs),
            rows(&mut self.shared),
            rows(&mut self.activity),
            numbers_mut(&mut self.heads),
        ]
    }
}
