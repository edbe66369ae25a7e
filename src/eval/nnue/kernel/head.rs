//! What all kernels share: the steps of a head between its large sums.

use crate::eval::nnue::network::{Head, Layers, Stages, Tile};
use crate::eval::nnue::shape::{
    ACCUMULATOR_ONE, CENTIPAWNS_PER_UNIT, FIRST_LAYER, LATER_WEIGHT_ONE, LAYER_ONE, SECOND_LAYER,
    SQUARED_WEIGHT_ONE,
};

/// Each neuron of the first layer, clipped, and its square.
pub type Activations = [[i16; 2]; FIRST_LAYER];

/// Inlined into each kernel, so that the steps between its sums get its instructions too.
#[inline(always)]
pub fn evaluate(
    [ours, theirs]: [&[Tile]; 2],
    head: &Head,
    weigh_squares: impl Fn(&[Tile], &[Tile]) -> i64,
    first_layer: impl Fn([&[Tile]; 2], &Layers) -> [i32; FIRST_LAYER],
    second_layer: impl Fn(&Activations, &Layers) -> [i32; SECOND_LAYER],
) -> i32 {
    let centipawns = match &head.stages {
        Stages::Screlu([our_weights, their_weights]) => {
            const ONE: i64 = (ACCUMULATOR_ONE as i64).pow(2) * SQUARED_WEIGHT_ONE as i64;
            let sum = weigh_squares(ours, our_weights) + weigh_squares(theirs, their_weights);
            sum * i64::from(CENTIPAWNS_PER_UNIT) / ONE
        }
        Stages::Layered(layers) => {
            const ONE: i64 = LAYER_ONE as i64 * LATER_WEIGHT_ONE as i64;
            let (activations, skipped) = activate(first_layer([ours, theirs], layers), layers);
            let sum = skipped + output(second_layer(&activations, layers), layers);
            sum * i64::from(CENTIPAWNS_PER_UNIT) / ONE
        }
    };
    centipawns as i32 + i32::from(head.bias)
}

/// The second layer's inputs, and what goes to the output past it.
#[inline(always)]
fn activate(sums: [i32; FIRST_LAYER], layers: &Layers) -> (Activations, i64) {
    let (mut activations, mut skipped) = ([0_u32; FIRST_LAYER], 0);
    for neuron in 0..FIRST_LAYER {
        let sum = sums[neuron] + i32::from(layers.first_biases[neuron]);
        let clipped = sum.clamp(0, LAYER_ONE.into()) as u32;
        // Built as one number, the two stay in one lane of a vector.
        activations[neuron] = (clipped | (clipped * clipped / LAYER_ONE as u32) << 16).to_le();
        skipped += i64::from(sum) * i64::from(layers.skip[neuron]);
    }
    (bytemuck::must_cast::<_, Activations>(activations).map(|pair| pair.map(i16::from_le)), skipped)
}

#[inline(always)]
fn output(sums: [i32; SECOND_LAYER], layers: &Layers) -> i64 {
    let mut output = 0;
    for (neuron, sum) in sums.into_iter().enumerate() {
        let sum = (sum >> LATER_WEIGHT_ONE.ilog2()) + i32::from(layers.second_biases[neuron]);
        output += sum.clamp(0, LAYER_ONE.into()) * i32::from(layers.output[neuron]);
    }
    output.into()
}
