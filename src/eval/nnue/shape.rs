//! What a network's header says: its design and width, and so which weights it has.

use super::activity::ACTIVITY_FEATURES;
use super::design::Design;
use super::features::{KingBuckets, PAWN_PAIRS};

/// The neurons that are summed at once, as they fit the vector registers. A width is a multiple.
pub const TILE: usize = 128;
pub const MOST_NEURONS: usize = 16 * TILE;
pub const OUTPUT_BUCKETS: usize = 8;
pub const FIRST_LAYER: usize = 16;
/// Also this layer's inputs: each neuron of the first layer, clipped, and its square.
pub const SECOND_LAYER: usize = 2 * FIRST_LAYER;

/// What 1.0 is in the accumulators, where it is also the value at which neurons are clipped.
pub const ACCUMULATOR_ONE: i16 = 255;
/// What 1.0 is among the weights of squared neurons. Times a clipped neuron, it fits in 16 bits.
pub const SQUARED_WEIGHT_ONE: i16 = 128;
/// The product of two neurons loses so many bits, which leaves it 7.
pub const PRODUCT_SHIFT: u32 = 9;
pub const PRODUCT_ONE: i16 = 128;
pub const FIRST_WEIGHT_ONE: i16 = 64;
/// What 1.0 is for the neurons and biases of both layers.
pub const LAYER_ONE: i16 = PRODUCT_ONE * FIRST_WEIGHT_ONE;
/// What 1.0 is among the weights after the first layer.
pub const LATER_WEIGHT_ONE: i16 = 1024;
/// What an output of 1.0 is worth.
pub const CENTIPAWNS_PER_UNIT: i16 = 160;

/// A bias and the weights of 32 pieces add up without overflow.
pub const LARGEST_INPUT_WEIGHT: i16 = i16::MAX / 33;
/// A layer's sum stays within 31 bits.
const LARGEST_LATER_WEIGHT: i16 = 4 * LATER_WEIGHT_ONE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub design: Design,
    /// Of one side's accumulator.
    pub neurons: usize,
}

/// A run of weights that share a scale and a limit.
#[derive(Clone, Copy)]
pub struct Section {
    pub length: usize,
    /// The integer that stands for 1.0.
    #[cfg_attr(not(feature = "train"), expect(dead_code))]
    pub one: i16,
    pub largest: i16,
}

#[cfg(feature = "train")]
impl Section {
    pub fn largest_number(self) -> f32 {
        f32::from(self.largest) / f32::from(self.one)
    }
}

impl Shape {
    /// None unless the kernels can run so many neurons.
    pub fn new(design: Design, neurons: usize) -> Option<Self> {
        let fits = neurons.is_multiple_of(TILE) && (TILE..=MOST_NEURONS).contains(&neurons);
        fits.then_some(Self { design, neurons })
    }

    pub fn tiles(self) -> usize {
        self.neurons / TILE
    }

    pub fn has_pawn_pairs(self) -> bool {
        self.design == Design::Layered
    }

    pub fn activity_inputs(self) -> usize {
        if self.design == Design::Layered { ACTIVITY_FEATURES } else { 0 }
    }

    #[inline(always)]
    pub fn king_buckets(self) -> KingBuckets {
        if self.design == Design::Layered { KingBuckets::Eight } else { KingBuckets::Four }
    }

    pub fn inputs(self) -> usize {
        self.king_buckets().inputs() + if self.has_pawn_pairs() { PAWN_PAIRS } else { 0 }
    }

    /// A row of neurons for each input, and a last one of biases.
    pub fn input_section(self) -> Section {
        let length = (self.inputs() + 1) * self.neurons;
        Section { length, one: ACCUMULATOR_ONE, largest: LARGEST_INPUT_WEIGHT }
    }

    /// A tile for each input of activity, in 8 bits.
    pub fn activity_section(self) -> Section {
        Section {
            length: self.activity_inputs() * TILE,
            one: ACCUMULATOR_ONE,
            largest: i8::MAX.into(),
        }
    }

    /// The weights of one output bucket. A layer's weights are in rows, one for each of its inputs.
    pub fn head_sections(self) -> Vec<Section> {
        let section = |length, one, largest| Section { length, one, largest };
        let later = |length| section(length, LATER_WEIGHT_ONE, LARGEST_LATER_WEIGHT);
        let biases = |length| section(length, LAYER_ONE, i16::MAX);
        let output_bias = section(1, CENTIPAWNS_PER_UNIT, i16::MAX);
        match self.design {
            Design::Screlu => {
                vec![section(2 * self.neurons, SQUARED_WEIGHT_ONE, SQUARED_WEIGHT_ONE), output_bias]
            }
            Design::Layered => vec![
                section(self.neurons * FIRST_LAYER, FIRST_WEIGHT_ONE, i8::MAX.into()),
                biases(FIRST_LAYER),
                later(SECOND_LAYER * SECOND_LAYER),
                biases(SECOND_LAYER),
                later(SECOND_LAYER),
                // The connection that skips the second layer, and both clippings.
                later(FIRST_LAYER),
                output_bias,
            ],
        }
    }

    pub fn head_length(self) -> usize {
        self.head_sections().iter().map(|section| section.length).sum()
    }

    /// All weights, in the order of the file.
    pub fn sections(self) -> Vec<Section> {
        let inputs = vec![self.input_section(), self.activity_section()];
        [inputs, self.head_sections().repeat(OUTPUT_BUCKETS)].concat()
    }

    /// Cuts all weights into those of the inputs, of activity, and of the heads.
    pub fn split<T>(self, values: &[T]) -> [&[T]; 3] {
        let (inputs, rest) = values.split_at(self.input_section().length);
        let (activity, heads) = rest.split_at(self.activity_section().length);
        [inputs, activity, heads]
    }

    /// Cuts one bucket's weights into its `N` sections.
    pub fn split_head<T, const N: usize>(self, mut head: &[T]) -> [&[T]; N] {
        let sections = self.head_sections();
        std::array::from_fn(|index| {
            head.split_off(..sections[index].length).expect("the head has all its weights")
        })
    }
}

/// Which output bucket judges positions with so many pieces, kings included.
#[inline(always)]
pub fn output_bucket(pieces: u32) -> usize {
    (pieces.saturating_sub(1) as usize / 4).min(OUTPUT_BUCKETS - 1)
}
