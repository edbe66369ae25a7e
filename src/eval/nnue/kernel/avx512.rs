//! The kernel for AVX-512 with VNNI.

use std::arch::x86_64::*;

use bytemuck::{must_cast, must_cast_ref};

use super::head::{Activations, evaluate};
use crate::eval::nnue::network::{Head, Layers, Tile};
use crate::eval::nnue::shape::{ACCUMULATOR_ONE, FIRST_LAYER, PRODUCT_SHIFT, SECOND_LAYER, TILE};

type Vectors = [__m512i; TILE / 32];

#[target_feature(enable = "avx512bw,avx512vnni")]
pub fn centipawns(neurons: [&[Tile]; 2], head: &Head) -> i32 {
    evaluate(
        neurons,
        head,
        |neurons, weights| weigh_squares(neurons, weights),
        |neurons, layers| first_layer(neurons, layers),
        |inputs, layers| second_layer(inputs, layers),
    )
}

#[target_feature(enable = "avx512bw")]
#[inline]
fn clipped(neurons: __m512i) -> __m512i {
    let positive = _mm512_max_epi16(neurons, _mm512_setzero_si512());
    _mm512_min_epi16(positive, _mm512_set1_epi16(ACCUMULATOR_ONE))
}

/// A clipped neuron times its weight fits in 16 bits, so that product comes first.
#[target_feature(enable = "avx512bw")]
#[inline]
fn weigh_squares(neurons: &[Tile], weights: &[Tile]) -> i64 {
    let mut sums = _mm512_setzero_si512();
    for (neurons, weights) in neurons.iter().zip(weights) {
        let (neurons, weights): (&Vectors, &Vectors) =
            (must_cast_ref(neurons), must_cast_ref(weights));
        for (&neurons, &weights) in neurons.iter().zip(weights) {
            let weighted = _mm512_mullo_epi16(clipped(neurons), weights);
            sums = _mm512_add_epi32(sums, _mm512_madd_epi16(weighted, clipped(neurons)));
        }
    }
    must_cast::<_, [i32; 16]>(sums).into_iter().map(i64::from).sum()
}

#[target_feature(enable = "avx512bw")]
#[inline]
fn products(tile: &Tile) -> __m512i {
    let neurons: &Vectors = must_cast_ref(tile);
    // The partner needs no lower bound: packing turns a negative product into zero.
    let product = |index: usize| {
        let partner = _mm512_min_epi16(neurons[index + 2], _mm512_set1_epi16(ACCUMULATOR_ONE));
        let shifted = _mm512_slli_epi16::<{ 15 - PRODUCT_SHIFT }>(clipped(neurons[index]));
        _mm512_mulhrs_epi16(shifted, partner)
    };
    let interleaved = _mm512_packus_epi16(product(0), product(1));
    _mm512_permutexvar_epi64(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7), interleaved)
}

/// Four inputs take one instruction here, which is less than finding out that they are zero.
#[target_feature(enable = "avx512bw,avx512vnni")]
#[inline]
fn first_layer([ours, theirs]: [&[Tile]; 2], layers: &Layers) -> [i32; FIRST_LAYER] {
    // Several sums, so that no instruction waits for the one before.
    let mut sums = [_mm512_setzero_si512(); 8];
    for ((ours, theirs), quads) in ours.iter().zip(theirs).zip(&layers.first) {
        // A broadcast from memory is free; the compiler would rather shuffle registers.
        let inputs = [products(ours), products(theirs)];
        let inputs: &[i32; TILE / 4] = must_cast_ref(std::hint::black_box(&inputs));
        for (inputs, quads) in inputs.as_chunks::<8>().0.iter().zip(quads.as_chunks::<8>().0) {
            for (index, sum) in sums.iter_mut().enumerate() {
                let group = _mm512_set1_epi32(inputs[index]);
                *sum = _mm512_dpbusd_epi32(*sum, group, must_cast(quads[index]));
            }
        }
    }
    must_cast(sums.into_iter().fold(_mm512_setzero_si512(), |all, sum| _mm512_add_epi32(all, sum)))
}

#[target_feature(enable = "avx512bw")]
#[inline]
fn second_layer(inputs: &Activations, layers: &Layers) -> [i32; SECOND_LAYER] {
    let mut sums = [_mm512_setzero_si512(); 2];
    for (&inputs, duo) in std::hint::black_box(inputs).iter().zip(&layers.second) {
        let inputs = _mm512_set1_epi32(must_cast(inputs));
        for (sum, &weights) in sums.iter_mut().zip(must_cast_ref::<_, [__m512i; 2]>(duo)) {
            *sum = _mm512_add_epi32(*sum, _mm512_madd_epi16(inputs, weights));
        }
    }
    must_cast(sums)
}
