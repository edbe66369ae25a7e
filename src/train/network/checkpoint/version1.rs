//! The numbers of a version 1 checkpoint, whose header holds their count in place of a shape.
//!
//! It cuts the neurons into slices of 64. Each slice has its weights and then the two averages,
//! each as rows of 64 numbers: the inputs and the biases, the shared weights, each output bucket's
//! weights for both sides, and a row that starts with the slice's part of each bucket's bias.

use crate::eval::nnue::design::Design;
use crate::eval::nnue::features::{KingBuckets, PIECE_SQUARES};
use crate::eval::nnue::shape::{OUTPUT_BUCKETS, Shape, TILE};
use crate::train::network::matrix::numbers_mut;
use crate::train::network::model::{Model, Row, head_lanes};

pub const SHAPE: Shape = Shape { design: Design::Screlu, neurons: 384 };
pub const WEIGHTS: usize = ROWS * SHAPE.neurons;

const WIDTH: usize = 64;
const PIECE_INPUTS: usize = KingBuckets::Four.inputs();
const ROWS: usize = PIECE_INPUTS + 1 + PIECE_SQUARES + 2 * OUTPUT_BUCKETS + 1;

/// The weights, the momentum and the variance.
pub fn read(numbers: &[f32]) -> Option<[Model; 3]> {
    let mut models = [(); 3].map(|()| Model::zeroed(SHAPE));
    let parts =
        (numbers.len() == 3 * WEIGHTS).then(|| numbers.as_chunks::<WIDTH>().0.chunks(ROWS))?;
    for (index, rows) in parts.enumerate() {
        let (model, first_neuron) = (&mut models[index % 3], index / 3 * WIDTH);
        let (inputs, rest) = rows.split_at(PIECE_INPUTS + 1);
        let (shared, outputs) = rest.split_at(PIECE_SQUARES);
        copy_slice(&mut model.inputs, inputs, first_neuron);
        copy_slice(&mut model.shared, shared, first_neuron);
        for (bucket, head) in model.heads.chunks_mut(head_lanes(SHAPE)).map(numbers_mut).enumerate()
        {
            for side in 0..2 {
                let weights = &mut head[side * SHAPE.neurons + first_neuron..][..WIDTH];
                weights.copy_from_slice(&outputs[2 * bucket + side]);
            }
            // The parts of a bias add up. They all had the same gradient, and so the same averages.
            let (bias, part) = (&mut head[2 * SHAPE.neurons], outputs[2 * OUTPUT_BUCKETS][bucket]);
            *bias = if index % 3 == 0 { *bias + part } else { part };
        }
    }
    Some(models)
}

fn copy_slice(tiles: &mut [Row], slice: &[[f32; WIDTH]], first_neuron: usize) {
    for (row, numbers) in tiles[first_neuron / TILE * slice.len()..].iter_mut().zip(slice) {
        row.0[first_neuron % TILE..][..WIDTH].copy_from_slice(numbers);
    }
}
