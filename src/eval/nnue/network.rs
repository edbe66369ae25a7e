//! A network's weights, laid out for the kernels.

use std::array::from_fn;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use bytemuck::{Pod, Zeroable};

use super::activity::ACTIVITY_FEATURES;
use super::design::Design;
use super::features::Feature;
use super::file::{NetworkError, Weights};
use super::shape::{FIRST_LAYER, SECOND_LAYER, Shape, TILE, output_bucket};
use crate::platform::{Pages, cpu};

const HALF: usize = TILE / 2;

/// One number for each of some neurons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Tile(pub [i16; TILE]);

impl Tile {
    /// Sums wrap, so that the order of the changes to an accumulator never matters.
    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        for neuron in 0..TILE {
            self.0[neuron] = self.0[neuron].wrapping_add(other.0[neuron]);
        }
    }

    #[inline(always)]
    pub fn subtract(&mut self, other: &Self) {
        for neuron in 0..TILE {
            self.0[neuron] = self.0[neuron].wrapping_sub(other.0[neuron]);
        }
    }

    /// Widening each weight would cost more than adding it. So the pairs are summed as they are, and
    /// their high bytes apart, which in the end also tells the sum of the low ones.
    #[inline(always)]
    pub fn add_narrow(&mut self, weights: &[NarrowTile], inputs: &[Feature]) {
        let (mut pairs, mut highs) = ([0_i16; HALF], [0_i16; HALF]);
        for &input in inputs {
            let row = &weights[usize::from(input)].0;
            for index in 0..HALF {
                pairs[index] = pairs[index].wrapping_add(row[index]);
                highs[index] = highs[index].wrapping_add(row[index] >> 8);
            }
        }
        let offsets = NarrowTile::OFFSET.wrapping_mul(inputs.len() as i16);
        for index in 0..HALF {
            let lows = pairs[index].wrapping_sub(highs[index] << 8).wrapping_sub(offsets);
            self.0[index] = self.0[index].wrapping_add(lows);
            self.0[HALF + index] = self.0[HALF + index].wrapping_add(highs[index]);
        }
    }

    fn all_of(values: &[i16]) -> Vec<Self> {
        values.as_chunks().0.iter().copied().map(Self).collect()
    }
}

/// A tile of small weights, which take half as much of the cache. Each number holds one of the
/// tile's first half in its low byte, and one of the second in its high byte.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(128))]
pub struct NarrowTile([i16; HALF]);

impl NarrowTile {
    /// Keeps a low byte from borrowing from its high one.
    const OFFSET: i16 = 128;

    #[inline(always)]
    pub fn of(values: &[i16; TILE]) -> Self {
        Self(from_fn(|index| values[HALF + index] << 8 | (values[index] + Self::OFFSET)))
    }

    #[cfg(feature = "train")]
    pub fn widened(self) -> Tile {
        let mut tile = Tile::zeroed();
        tile.add_narrow(&[self], &[0]);
        tile
    }

    #[inline(always)]
    pub fn prefetch(&self) {
        cpu::prefetch_whole(&self.0);
    }
}

/// An array, so that the compiler can see that every input lies in it.
pub type ActivityWeights = [NarrowTile; ACTIVITY_FEATURES];

/// The first layer's weights for four inputs, by neuron: what one 8-bit dot product takes.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Quad(pub [[i8; 4]; FIRST_LAYER]);

/// The second layer's weights for one neuron of the first and for its square, by neuron.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Duo(pub [[i16; 2]; SECOND_LAYER]);

/// All that follows the accumulators, in one output bucket.
pub struct Head {
    pub stages: Stages,
    /// In centipawns.
    pub bias: i16,
}

pub enum Stages {
    /// The weights for the side to move, and for the other.
    Screlu([Vec<Tile>; 2]),
    Layered(Box<Layers>),
}

pub struct Layers {
    /// For each tile, the weights of the products of the side to move and then of the other's.
    pub first: Vec<[Quad; TILE / 4]>,
    pub first_biases: [i16; FIRST_LAYER],
    pub second: [Duo; FIRST_LAYER],
    pub second_biases: [i16; SECOND_LAYER],
    pub output: [i16; SECOND_LAYER],
    pub skip: [i16; FIRST_LAYER],
}

impl Head {
    pub fn new(shape: Shape, values: &[i16]) -> Self {
        let stages = match shape.design {
            Design::Screlu => {
                let [weights] = shape.split_head(values);
                let (ours, theirs) = weights.split_at(shape.neurons);
                Stages::Screlu([ours, theirs].map(Tile::all_of))
            }
            Design::Layered => Stages::Layered(Box::new(Layers::new(shape.split_head(values)))),
        };
        Self { stages, bias: values[values.len() - 1] }
    }
}

impl Layers {
    fn new([first, first_biases, second, second_biases, output, skip]: [&[i16]; 6]) -> Self {
        let quad = |rows: &[i16]| {
            Quad(from_fn(|neuron| from_fn(|input| rows[input * FIRST_LAYER + neuron] as i8)))
        };
        let tile = |rows: &[i16]| from_fn(|index| quad(&rows[index * 4 * FIRST_LAYER..]));
        let duo = |input: usize| {
            let rows = [input, FIRST_LAYER + input];
            Duo(from_fn(|neuron| rows.map(|row| second[row * SECOND_LAYER + neuron])))
        };
        Self {
            first: first.chunks(TILE * FIRST_LAYER).map(tile).collect(),
            first_biases: from_fn(|neuron| first_biases[neuron]),
            second: from_fn(duo),
            second_biases: from_fn(|neuron| second_biases[neuron]),
            output: from_fn(|neuron| output[neuron]),
            skip: from_fn(|neuron| skip[neuron]),
        }
    }
}

pub struct Network {
    shape: Shape,
    /// A row of tiles for each input, and a last one of biases.
    rows: Pages<Tile>,
    /// The first tile's weights for each input of activity, if the design has any.
    activity: Pages<NarrowTile>,
    heads: Vec<Head>,
    checksum: u32,
}

impl Network {
    pub fn new(weights: &Weights) -> Self {
        let Weights { shape, ref values } = *weights;
        let [rows, activity, heads] = shape.split(values);
        Self {
            shape,
            rows: Pages::collect(rows.as_chunks().0.iter().copied().map(Tile)),
            activity: Pages::collect(activity.as_chunks().0.iter().map(NarrowTile::of)),
            heads: heads.chunks(shape.head_length()).map(|head| Head::new(shape, head)).collect(),
            checksum: crc32fast::hash(bytemuck::cast_slice(values)),
        }
    }

    pub fn load(path: &Path) -> Result<Self, NetworkError> {
        Weights::load(path).map(|weights| Self::new(&weights))
    }

    /// The network in the binary, unpacked when it is first needed.
    pub fn built_in() -> Arc<Self> {
        static UNPACKED: LazyLock<Arc<Network>> =
            LazyLock::new(|| Arc::new(Network::new(&Weights::built_in())));
        Arc::clone(&UNPACKED)
    }

    /// Tells networks apart.
    pub fn checksum(&self) -> u32 {
        self.checksum
    }

    #[inline(always)]
    pub(super) fn shape(&self) -> Shape {
        self.shape
    }

    #[inline(always)]
    pub(super) fn tile(&self, feature: Feature, tile: usize) -> &Tile {
        &self.rows[usize::from(feature) * self.shape.tiles() + tile]
    }

    #[inline(always)]
    pub(super) fn activity(&self) -> Option<&ActivityWeights> {
        self.activity.first_chunk()
    }

    pub(super) fn biases(&self) -> &[Tile] {
        &self.rows[self.rows.len() - self.shape.tiles()..]
    }

    #[inline(always)]
    pub(super) fn head(&self, pieces: u32) -> &Head {
        &self.heads[output_bucket(pieces)]
    }
}
