//! Between the accumulators and a head, in both directions.

use bytemuck::{must_cast, must_cast_mut, must_cast_ref};

use super::model::Row;
use crate::eval::nnue::network::Tile;
use crate::eval::nnue::shape::{ACCUMULATOR_ONE, PRODUCT_ONE, PRODUCT_SHIFT, TILE};

/// Set in the number of a tile whose gradients are to be subtracted. It is also their sign bit.
pub const NEGATED: u16 = 1 << 15;

const HALF: usize = TILE / 2;
const ONE: f32 = ACCUMULATOR_ONE as f32;
/// Turns the product of two integer neurons into the number that it stands for.
const PRODUCT_SCALE: f32 = 1.0 / ((PRODUCT_ONE as u32) << PRODUCT_SHIFT) as f32;

#[inline(always)]
fn clipped(neuron: i16) -> f32 {
    neuron.clamp(0, ACCUMULATOR_ONE).into()
}

/// No gradient passes a neuron that is clipped.
#[inline(always)]
fn through_clipping(clipped: f32, gradient: f32) -> f32 {
    if (clipped > 0.0) & (clipped < ONE) { gradient } else { 0.0 }
}

#[inline(always)]
pub fn products(neurons: &Tile, products: &mut [f32; HALF]) {
    let neurons = *neurons;
    for (index, product) in products.iter_mut().enumerate() {
        *product = clipped(neurons.0[index]) * clipped(neurons.0[HALF + index]) * PRODUCT_SCALE;
    }
}

/// Replaces the neurons by their gradients, given those of their products.
#[inline(always)]
pub fn back_through_products(tile: &mut Tile, gradients: &[f32; HALF]) {
    let (neurons, gradients) = (*tile, *gradients);
    for (index, packed) in must_cast_mut::<_, [u32; HALF]>(tile).iter_mut().enumerate() {
        let (first, second) = (clipped(neurons.0[index]), clipped(neurons.0[HALF + index]));
        let gradient = gradients[index] * (PRODUCT_SCALE * ONE);
        *packed = pack(
            through_clipping(first, gradient * second),
            through_clipping(second, gradient * first),
        );
    }
}

#[inline(always)]
pub fn squares(neurons: &Tile, squares: &mut [f32; TILE]) {
    for (square, &neuron) in squares.iter_mut().zip(&neurons.0) {
        *square = (clipped(neuron) * (1.0 / ONE)).powi(2);
    }
}

/// Replaces the neurons by their gradients, given those of their squares.
#[inline(always)]
pub fn back_through_squares(tile: &mut Tile, gradients: &[f32; TILE]) {
    let neurons = *tile;
    let gradient = |index: usize| {
        let neuron = clipped(neurons.0[index]);
        through_clipping(neuron, gradients[index] * neuron * (2.0 / ONE))
    };
    for (index, packed) in must_cast_mut::<_, [u32; HALF]>(tile).iter_mut().enumerate() {
        *packed = pack(gradient(index), gradient(HALF + index));
    }
}

/// Gradients take the neurons' place as bfloat16, since summing them waits on the cache.
#[inline(always)]
fn pack(first: f32, second: f32) -> u32 {
    first.to_bits() & 0xffff_0000 | second.to_bits().wrapping_add(0x8000) >> 16
}

/// The second's bits stand in for those that the first has lost.
#[inline(always)]
fn unpack(packed: u32) -> (f32, f32) {
    (f32::from_bits(packed), f32::from_bits(packed << 16))
}

/// Adds one tile's gradients to those of the tile that it was copied from.
#[inline(always)]
pub fn hand_on(gradients: Tile, base: &mut Tile) {
    let gradients: [u32; HALF] = must_cast(gradients);
    for (sums, gradients) in must_cast_mut::<_, [u32; HALF]>(base).iter_mut().zip(gradients) {
        let (old, new) = (unpack(*sums), unpack(gradients));
        *sums = pack(old.0 + new.0, old.1 + new.1);
    }
}

/// Adds the gradients of the chosen tiles to `sums`, for `PAIRS` pairs of neurons at a time.
#[inline(always)]
pub fn add_gradients<const PAIRS: usize>(sums: &mut Row, tiles: &[Tile], chosen: &[u16]) {
    for part in 0..HALF / PAIRS {
        let (mut first, mut second) = ([0.0; PAIRS], [0.0; PAIRS]);
        for &index in chosen {
            let tile = &tiles[usize::from(index & !NEGATED)];
            let packed = &must_cast_ref::<_, [u32; HALF]>(tile).as_chunks::<PAIRS>().0[part];
            let signs = u32::from(index & NEGATED) * 0x1_0001;
            for neuron in 0..PAIRS {
                let gradients = unpack(packed[neuron] ^ signs);
                first[neuron] += gradients.0;
                second[neuron] += gradients.1;
            }
        }
        for neuron in 0..PAIRS {
            sums.0[part * PAIRS + neuron] += first[neuron];
            sums.0[HALF + part * PAIRS + neuron] += second[neuron];
        }
    }
}
