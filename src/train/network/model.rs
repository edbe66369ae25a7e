//! The network in floating point, laid out for training.
//!
//! The neurons are cut into slices of 64. One slice's sums fit in the vector registers, and the
//! weights that it uses most fit in the processor's cache.

use bytemuck::{Pod, Zeroable};
use rand::{Rng, RngExt};

use crate::eval::neural::features::{FEATURES, PIECE_SQUARES};
use crate::eval::neural::network::{
    CENTIPAWNS_PER_UNIT, HIDDEN, HIDDEN_ONE, LARGEST_HIDDEN_WEIGHT, LARGEST_OUTPUT_WEIGHT,
    OUTPUT_ONE, OUTPUTS, Weights,
};

pub const WIDTH: usize = 64;
pub const SLICES: usize = HIDDEN / WIDTH;
/// The biases are trained as one more input, which is always on.
pub const BIAS: usize = FEATURES;
pub const INPUTS: usize = FEATURES + 1;
/// Keeps every weight, and every sum of a zone's and a shared one, within the limits of the integers.
pub const LARGEST_WEIGHT: f32 = 1.94;
/// The output weights are rounded more finely, which leaves them less range.
pub const LARGEST_OUTPUT: f32 = LARGEST_OUTPUT_WEIGHT as f32 / OUTPUT_ONE as f32;

const _: () = assert!(2.0 * LARGEST_WEIGHT * HIDDEN_ONE as f32 <= LARGEST_HIDDEN_WEIGHT as f32);

/// One number for each neuron of a slice.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Tile(pub [f32; WIDTH]);

impl Tile {
    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        for neuron in 0..WIDTH {
            self.0[neuron] += other.0[neuron];
        }
    }
}

/// The weights of one slice of neurons, or their gradients.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Slice {
    pub inputs: [Tile; INPUTS],
    /// Added to the inputs of every king zone, so that rare zones learn from the common ones.
    pub shared: [Tile; PIECE_SQUARES],
    /// For the side to move and for the other.
    pub outputs: [[Tile; 2]; OUTPUTS],
    /// This slice's part of each output's bias, in the first few places.
    pub output_biases: Tile,
}

/// A whole network, or its gradients.
pub type Model = [Slice; SLICES];

impl Slice {
    pub const WEIGHTS: usize = size_of::<Self>() / size_of::<f32>();

    pub fn numbers(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }

    /// Writes the weights that the network computes with: the shared ones folded into the zones'.
    #[inline(always)]
    pub fn fold_into(&self, folded: &mut Self) {
        for (input, (folded, own)) in folded.inputs.iter_mut().zip(&self.inputs).enumerate() {
            *folded = *own;
            if input != BIAS {
                folded.add(&self.shared[input % PIECE_SQUARES]);
            }
        }
        (folded.outputs, folded.output_biases) = (self.outputs, self.output_biases);
    }

    /// The reverse of folding, for gradients: a shared weight takes part in every zone.
    #[inline(always)]
    pub fn unfold_gradients(&mut self) {
        for (input, gradients) in self.inputs[..FEATURES].iter().enumerate() {
            self.shared[input % PIECE_SQUARES].add(gradients);
        }
    }
}

pub fn random_model(random: &mut impl Rng) -> Box<Model> {
    let mut model: Box<Model> = bytemuck::zeroed_box();
    for slice in model.iter_mut() {
        let mut scatter = |tiles: &mut [Tile], largest: f32| {
            bytemuck::cast_slice_mut::<_, f32>(tiles)
                .fill_with(|| random.random_range(-largest..largest));
        };
        scatter(&mut slice.shared, 0.08);
        scatter(slice.outputs.as_flattened_mut(), 0.05);
        // Most neurons start above zero, where they can learn.
        slice.inputs[BIAS] = Tile([0.1; WIDTH]);
    }
    model
}

pub fn fold(model: &Model) -> Box<Model> {
    let mut folded: Box<Model> = bytemuck::zeroed_box();
    model.iter().zip(folded.iter_mut()).for_each(|(slice, folded)| slice.fold_into(folded));
    folded
}

/// Rounds a folded model to the integers that the engine plays with.
pub fn quantise(folded: &Model) -> Box<Weights> {
    let mut weights: Box<Weights> = bytemuck::zeroed_box();
    for (index, slice) in folded.iter().enumerate() {
        let round = |row: &mut [i16; HIDDEN], tile: &Tile, one: i16| {
            row[index * WIDTH..][..WIDTH]
                .copy_from_slice(&tile.0.map(|weight| (weight * f32::from(one)).round() as i16));
        };
        for (row, tile) in
            weights.features.iter_mut().chain([&mut weights.biases]).zip(&slice.inputs)
        {
            round(&mut row.0, tile, HIDDEN_ONE);
        }
        let rows = weights.outputs.iter_mut().flat_map(|output| &mut output.weights);
        for (row, tile) in rows.zip(slice.outputs.as_flattened()) {
            round(&mut row.0, tile, OUTPUT_ONE);
        }
    }
    for (index, output) in weights.outputs.iter_mut().enumerate() {
        let bias: f32 = folded.iter().map(|slice| slice.output_biases.0[index]).sum();
        output.bias = (bias * f32::from(CENTIPAWNS_PER_UNIT)).round() as i16;
    }
    weights
}
