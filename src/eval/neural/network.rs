//! The network's shape and its weights, as integers.

use std::sync::{Arc, LazyLock};

use bytemuck::{Pod, Zeroable};

use super::features::FEATURES;

/// The neurons of one side's accumulator.
pub const HIDDEN: usize = 384;
pub const OUTPUTS: usize = 8;

/// What 1.0 is in the hidden layer, where it is also the value at which neurons are clipped.
pub const HIDDEN_ONE: i16 = 255;
/// What 1.0 is among the output weights.
pub const OUTPUT_ONE: i16 = 128;
/// What an output of 1.0 is worth.
pub const CENTIPAWNS_PER_UNIT: i16 = 160;

/// A bias and the weights of 32 pieces add up without overflow.
pub const LARGEST_HIDDEN_WEIGHT: i16 = i16::MAX / 33;
/// An output weight times a clipped neuron fits in 16 bits.
pub const LARGEST_OUTPUT_WEIGHT: i16 = i16::MAX / HIDDEN_ONE;

/// One number for each neuron.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Row(pub [i16; HIDDEN]);

/// One of the output layers.
#[derive(Clone, Copy, PartialEq, Eq, Zeroable)]
pub struct Output {
    /// For the accumulator of the side to move, then for the other.
    pub weights: [Row; 2],
    /// In centipawns.
    pub bias: i16,
}

impl Output {
    /// Which output layer judges positions with so many pieces, kings included.
    pub fn index_for(pieces: u32) -> usize {
        (pieces.saturating_sub(1) as usize / 4).min(OUTPUTS - 1)
    }

    /// The evaluation, from the weighted sum of the squared neurons.
    #[inline(always)]
    pub fn centipawns(&self, sum: i64) -> i32 {
        const ONE: i64 = HIDDEN_ONE as i64 * HIDDEN_ONE as i64 * OUTPUT_ONE as i64;
        (sum * i64::from(CENTIPAWNS_PER_UNIT) / ONE) as i32 + i32::from(self.bias)
    }
}

/// The weights of a network, each within the limits above.
#[derive(Clone, PartialEq, Eq, Zeroable)]
pub struct Weights {
    pub features: [Row; FEATURES],
    pub biases: Row,
    pub outputs: [Output; OUTPUTS],
}

pub struct Network {
    pub(super) weights: Box<Weights>,
    pub(super) checksum: u32,
}

impl Network {
    /// The network in the binary, unpacked when it is first needed.
    pub fn built_in() -> Arc<Self> {
        static BUILT_IN: LazyLock<Arc<Network>> = LazyLock::new(|| {
            let bytes = include_bytes!(env!("BANYAN_NETWORK"));
            Arc::new(Network::from_bytes(bytes).expect("the built-in network is valid"))
        });
        Arc::clone(&BUILT_IN)
    }

    /// Tells networks apart.
    pub fn checksum(&self) -> u32 {
        self.checksum
    }

    #[inline(always)]
    pub(super) fn row(&self, feature: usize) -> &Row {
        &self.weights.features[feature]
    }

    pub(super) fn biases(&self) -> &Row {
        &self.weights.biases
    }

    #[inline(always)]
    pub(super) fn output(&self, pieces: u32) -> &Output {
        &self.weights.outputs[Output::index_for(pieces)]
    }

    /// A network whose weights span their whole range.
    #[cfg(test)]
    pub(super) fn random(seed: u64) -> Self {
        use rand::{RngExt, SeedableRng};
        let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut weights: Box<Weights> = bytemuck::zeroed_box();
        for (values, largest) in weights.sections() {
            values.fill_with(|| random.random_range(-largest..=largest));
        }
        Self { weights, checksum: 0 }
    }
}

impl Weights {
    /// All weights in the order of the file, in runs that share a limit.
    pub(super) fn sections(&mut self) -> impl Iterator<Item = (&mut [i16], i16)> {
        let hidden = [bytemuck::cast_slice_mut(&mut self.features), &mut self.biases.0[..]];
        let outputs = self.outputs.iter_mut().flat_map(|Output { weights, bias }| {
            [
                (bytemuck::cast_slice_mut(weights), LARGEST_OUTPUT_WEIGHT),
                (std::slice::from_mut(bias), i16::MAX),
            ]
        });
        hidden.into_iter().map(|values| (values, LARGEST_HIDDEN_WEIGHT)).chain(outputs)
    }
}
