//! The kernel for AVX2.

use std::arch::x86_64::*;

use bytemuck::{must_cast, must_cast_ref};

use super::head::{Activations, evaluate};
use crate::eval::nnue::network::{Head, Layers, Tile};
use crate::eval::nnue::shape::{ACCUMULATOR_ONE, FIRST_LAYER, PRODUCT_SHIFT, SECOND_LAYER, TILE};

type Vectors = [__m256i; TILE / 16];

#[target_feature(enable = "avx2")]
pub fn centipawns(neurons: [&[Tile]; 2], head: &Head) -> i32 {
    evaluate(
        neurons,
        head,
        |neurons, weights| weigh_squares(neurons, weights),
        |neurons, layers| first_layer(neurons, layers),
        |inputs, layers| second_layer(inputs, layers),
    )
}

#[target_feature(enable = "avx2")]
#[inline]
fn clipped(neurons: __m256i) -> __m256i {
    let positive = _mm256_max_epi16(neurons, _mm256_setzero_si256());
    _mm256_min_epi16(positive, _mm256_set1_epi16(ACCUMULATOR_ONE))
}

/// A clipped neuron times its weight fits in 16 bits, so that product comes first.
#[target_feature(enable = "avx2")]
#[inline]
fn weigh_squares(neurons: &[Tile], weights: &[Tile]) -> i64 {
    let mut sums = _mm256_setzero_si256();
    for (neurons, weights) in neurons.iter().zip(weights) {
        let (neurons, weights): (&Vectors, &Vectors) =
            (must_cast_ref(neurons), must_cast_ref(weights));
        for (&neurons, &weights) in neurons.iter().zip(weights) {
            let weighted = _mm256_mullo_epi16(clipped(neurons), weights);
            sums = _mm256_add_epi32(sums, _mm256_madd_epi16(weighted, clipped(neurons)));
        }
    }
    must_cast::<_, [i32; 8]>(sums).into_iter().map(i64::from).sum()
}

#[target_feature(enable = "avx2")]
#[inline]
fn products(tile: &Tile) -> [__m256i; 2] {
    let neurons: &Vectors = must_cast_ref(tile);
    // The partner needs no lower bound: packing turns a negative product into zero.
    let product = |index: usize| {
        let partner = _mm256_min_epi16(neurons[index + 4], _mm256_set1_epi16(ACCUMULATOR_ONE));
        let shifted = _mm256_slli_epi16::<{ 15 - PRODUCT_SHIFT as i32 }>(clipped(neurons[index]));
        _mm256_mulhrs_epi16(shifted, partner)
    };
    let packed = |index| {
        _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packus_epi16(
            product(index),
            product(index + 1),
        ))
    };
    [packed(0), packed(2)]
}

/// Most products are zero, but few groups of four are: listing those costs more than weighing them.
#[target_feature(enable = "avx2")]
#[inline]
fn first_layer([ours, theirs]: [&[Tile]; 2], layers: &Layers) -> [i32; FIRST_LAYER] {
    let (mut sums, ones) = ([_mm256_setzero_si256(); 2], _mm256_set1_epi16(1));
    for ((ours, theirs), quads) in ours.iter().zip(theirs).zip(&layers.first) {
        // A broadcast from memory is free; the compiler would rather shuffle registers.
        let inputs = [products(ours), products(theirs)];
        let inputs: &[i32; TILE / 4] = must_cast_ref(std::hint::black_box(&inputs));
        for (inputs, quads) in inputs.as_chunks::<8>().0.iter().zip(quads.as_chunks::<8>().0) {
            for (&group, quad) in inputs.iter().zip(quads) {
                let group = _mm256_set1_epi32(group);
                for (sum, &weights) in sums.iter_mut().zip(must_cast_ref::<_, [__m256i; 2]>(quad)) {
                    // With 7 bits on both sides, the sum of two terms can't saturate.
                    let pairs = _mm256_maddubs_epi16(group, weights);
                    *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(pairs, ones));
                }
            }
        }
    }
    must_cast(sums)
}

#[target_feature(enable = "avx2")]
#[inline]
fn second_layer(inputs: &Activations, layers: &Layers) -> [i32; SECOND_LAYER] {
    let mut sums = [_mm256_setzero_si256(); 4];
    // A broadcast from memory is free; the compiler would rather shuffle registers.
    for (&inputs, duo) in std::hint::black_box(inputs).iter().zip(&layers.second) {
        let inputs = _mm256_set1_epi32(must_cast(inputs));
        for (sum, &weights) in sums.iter_mut().zip(must_cast_ref::<_, [__m256i; 4]>(duo)) {
            *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(inputs, weights));
        }
    }
    must_cast(sums)
}
