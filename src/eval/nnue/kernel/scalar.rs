//! The kernel for any processor, and the definition of what the others compute.

use super::head::{Activations, evaluate};
use crate::eval::nnue::network::{Head, Layers, Tile};
use crate::eval::nnue::shape::{ACCUMULATOR_ONE, FIRST_LAYER, PRODUCT_SHIFT, SECOND_LAYER, TILE};

#[inline(never)]
pub fn centipawns(neurons: [&[Tile]; 2], head: &Head) -> i32 {
    evaluate(neurons, head, weigh_squares, first_layer, second_layer)
}

fn clipped(neuron: i16) -> i32 {
    neuron.clamp(0, ACCUMULATOR_ONE).into()
}

/// The sum of each neuron, clipped and squared, times its weight. A tile's part fits in 32 bits.
fn weigh_squares(neurons: &[Tile], weights: &[Tile]) -> i64 {
    let term = |(&neuron, &weight): (&i16, &i16)| clipped(neuron).pow(2) * i32::from(weight);
    let part =
        |(neurons, weights): (&Tile, &Tile)| neurons.0.iter().zip(&weights.0).map(term).sum();
    neurons.iter().zip(weights).map(part).map(<i64 as From<i32>>::from).sum()
}

/// Each neuron of a tile's first half times its partner in the second, rounded to 7 bits.
fn products(tile: &Tile) -> [u8; TILE / 2] {
    std::array::from_fn(|index| {
        let product = clipped(tile.0[index]) * clipped(tile.0[TILE / 2 + index]);
        ((product + (1 << (PRODUCT_SHIFT - 1))) >> PRODUCT_SHIFT) as u8
    })
}

fn first_layer([ours, theirs]: [&[Tile]; 2], layers: &Layers) -> [i32; FIRST_LAYER] {
    let mut sums = [0; FIRST_LAYER];
    for ((ours, theirs), quads) in ours.iter().zip(theirs).zip(&layers.first) {
        let inputs = [products(ours), products(theirs)];
        let groups = inputs.as_flattened().as_chunks::<4>().0.iter().zip(quads);
        for (inputs, quad) in groups.filter(|(inputs, _)| **inputs != [0; 4]) {
            for (sum, weights) in sums.iter_mut().zip(&quad.0) {
                *sum +=
                    (0..4).map(|at| i32::from(inputs[at]) * i32::from(weights[at])).sum::<i32>();
            }
        }
    }
    sums
}

fn second_layer(inputs: &Activations, layers: &Layers) -> [i32; SECOND_LAYER] {
    let mut sums = [0; SECOND_LAYER];
    for (inputs, duo) in inputs.iter().zip(&layers.second) {
        for (sum, weights) in sums.iter_mut().zip(&duo.0) {
            *sum += (0..2).map(|at| i32::from(inputs[at]) * i32::from(weights[at])).sum::<i32>();
        }
    }
    sums
}
