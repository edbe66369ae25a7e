//! The kernel for NEON.

use std::arch::aarch64::*;

use bytemuck::{must_cast, must_cast_ref};

use super::head::{Activations, evaluate};
use crate::eval::nnue::network::{Head, Layers, Tile};
use crate::eval::nnue::shape::{ACCUMULATOR_ONE, FIRST_LAYER, PRODUCT_SHIFT, SECOND_LAYER, TILE};

type Vectors = [int16x8_t; TILE / 8];

#[target_feature(enable = "neon")]
pub fn centipawns(neurons: [&[Tile]; 2], head: &Head) -> i32 {
    evaluate(
        neurons,
        head,
        |neurons, weights| weigh_squares(neurons, weights),
        |neurons, layers| first_layer(neurons, layers),
        |inputs, layers| second_layer(inputs, layers),
    )
}

#[target_feature(enable = "neon")]
#[inline]
fn clipped(neurons: int16x8_t) -> int16x8_t {
    vminq_s16(vmaxq_s16(neurons, vdupq_n_s16(0)), vdupq_n_s16(ACCUMULATOR_ONE))
}

/// A clipped neuron times its weight fits in 16 bits, so that product comes first.
#[target_feature(enable = "neon")]
#[inline]
fn weigh_squares(neurons: &[Tile], weights: &[Tile]) -> i64 {
    let (mut low, mut high) = (vdupq_n_s32(0), vdupq_n_s32(0));
    for (neurons, weights) in neurons.iter().zip(weights) {
        let (neurons, weights): (&Vectors, &Vectors) =
            (must_cast_ref(neurons), must_cast_ref(weights));
        for (&neurons, &weights) in neurons.iter().zip(weights) {
            let (clipped, weighted) = (clipped(neurons), vmulq_s16(clipped(neurons), weights));
            low = vmlal_s16(low, vget_low_s16(weighted), vget_low_s16(clipped));
            high = vmlal_high_s16(high, weighted, clipped);
        }
    }
    vaddlvq_s32(low) + vaddlvq_s32(high)
}

#[target_feature(enable = "neon")]
#[inline]
fn products(tile: &Tile) -> [uint8x8_t; TILE / 16] {
    let neurons: &Vectors = must_cast_ref(tile);
    // The partner needs no lower bound: narrowing turns a negative product into zero.
    std::array::from_fn(|index| {
        let partner = vminq_s16(neurons[index + TILE / 16], vdupq_n_s16(ACCUMULATOR_ONE));
        let shifted = vshlq_n_s16::<{ 15 - PRODUCT_SHIFT as i32 }>(clipped(neurons[index]));
        vqmovun_s16(vqrdmulhq_s16(shifted, partner))
    })
}

/// Most products are zero, so only the groups of four that hold another are weighed.
#[target_feature(enable = "neon")]
#[inline]
fn first_layer([ours, theirs]: [&[Tile]; 2], layers: &Layers) -> [i32; FIRST_LAYER] {
    let mut sums = [vdupq_n_s32(0); 4];
    for ((ours, theirs), quads) in ours.iter().zip(theirs).zip(&layers.first) {
        let groups: [u32; TILE / 4] = must_cast([products(ours), products(theirs)]);
        let mut wanted =
            (0..TILE / 4).fold(0, |wanted, at| wanted | u32::from(groups[at] != 0) << at);
        while wanted != 0 {
            let index = wanted.trailing_zeros() as usize;
            wanted &= wanted - 1;
            let group = vreinterpretq_s8_u32(vdupq_n_u32(groups[index]));
            for (sum, &weights) in
                sums.iter_mut().zip(must_cast_ref::<_, [int8x16_t; 4]>(&quads[index]))
            {
                // With 7 bits on both sides, the sum of two terms fits in 16.
                let low = vmull_s8(vget_low_s8(group), vget_low_s8(weights));
                *sum = vpadalq_s16(*sum, vpaddq_s16(low, vmull_high_s8(group, weights)));
            }
        }
    }
    must_cast(sums)
}

#[target_feature(enable = "neon")]
#[inline]
fn second_layer(inputs: &Activations, layers: &Layers) -> [i32; SECOND_LAYER] {
    // Each neuron has two lanes until the end: one for the inputs, and one for their squares.
    let mut halves = [[vdupq_n_s32(0); 2]; SECOND_LAYER / 4];
    for (&inputs, duo) in inputs.iter().zip(&layers.second) {
        let inputs = vreinterpretq_s16_u32(vdupq_n_u32(must_cast(inputs)));
        for ([low, high], &weights) in
            halves.iter_mut().zip(must_cast_ref::<_, [int16x8_t; 8]>(duo))
        {
            *low = vmlal_s16(*low, vget_low_s16(inputs), vget_low_s16(weights));
            *high = vmlal_high_s16(*high, inputs, weights);
        }
    }
    must_cast(halves.map(|[low, high]| vpaddq_s32(low, high)))
}
