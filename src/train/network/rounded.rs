//! The model as it is computed with: rounded to the engine's integers, with the shared weights
//! added in. Training so leaves nothing to be lost by rounding at the end, and halves the memory
//! that a position reads.

use bytemuck::Zeroable;

use super::matrix::{LANES, Lanes, numbers, transposed};
use super::model::{Model, Row, head_lanes, rows_per_tile, shared_row};
use crate::eval::nnue::Weights;
use crate::eval::nnue::design::Design;
use crate::eval::nnue::network::{Head, NarrowTile, Tile};
use crate::eval::nnue::shape::{ACCUMULATOR_ONE, FIRST_LAYER, SECOND_LAYER, Shape, TILE};
use crate::platform::Pages;

pub struct Rounded {
    pub shape: Shape,
    /// In the order of [`Model::inputs`].
    pub inputs: Pages<Tile>,
    pub activity: Pages<NarrowTile>,
    pub heads: Vec<RoundedHead>,
}

/// One output bucket.
pub struct RoundedHead {
    /// By section.
    pub weights: Vec<Vec<Lanes>>,
    /// The weights of each layer, for the way back.
    pub transposed: Vec<Vec<Lanes>>,
    /// As the engine has it.
    pub integers: Head,
}

impl Rounded {
    pub fn new(model: &Model) -> Self {
        let round =
            |(row, own)| round_row(own, shared_row(model.shape, row).map(|row| &model.shared[row]));
        let inputs = Pages::collect(model.inputs.iter().enumerate().map(round));
        let activity = Pages::collect(model.activity.iter().map(round_activity));
        Self { shape: model.shape, inputs, activity, heads: round_heads(model) }
    }

    pub fn to_weights(&self) -> Weights {
        let (shape, mut values) = (self.shape, Vec::new());
        for input in 0..rows_per_tile(shape) {
            values.extend(self.inputs.chunks(rows_per_tile(shape)).flat_map(|rows| rows[input].0));
        }
        values.extend(self.activity.iter().flat_map(|tile| tile.widened().0));
        values.extend(self.heads.iter().flat_map(|head| head_values(shape, &head.weights)));
        Weights { shape, values }
    }
}

/// One output bucket as the file has it.
fn head_values(shape: Shape, sections: &[Vec<Lanes>]) -> Vec<i16> {
    let mut values = Vec::new();
    for (weights, section) in sections.iter().zip(shape.head_sections()) {
        let weights = &numbers(weights)[..section.length];
        values.extend(weights.iter().map(|weight| nearest(weight * f32::from(section.one))));
    }
    values
}

/// Adding 1.5 × 2²³ leaves the rounded number in the lowest bits; a cast would not be vectorised.
#[inline(always)]
fn nearest(number: f32) -> i16 {
    (number + 12_582_912.0).to_bits() as i16
}

#[inline(always)]
pub fn round_row(own: &Row, shared: Option<&Row>) -> Tile {
    let (mut tile, shared) = (Tile::zeroed(), shared.unwrap_or(&Row([0.0; TILE])));
    for neuron in 0..TILE {
        tile.0[neuron] = nearest((own.0[neuron] + shared.0[neuron]) * f32::from(ACCUMULATOR_ONE));
    }
    tile
}

#[inline(always)]
pub fn round_activity(row: &Row) -> NarrowTile {
    NarrowTile::of(&round_row(row, None).0)
}

pub fn round_heads(model: &Model) -> Vec<RoundedHead> {
    let round = |mut head: &[Lanes]| {
        let (shape, mut weights) = (model.shape, Vec::new());
        for section in shape.head_sections() {
            let (part, rest) = head.split_at(section.length.div_ceil(LANES));
            let one = f32::from(section.one);
            let round =
                |lanes: &Lanes| Lanes(lanes.0.map(|weight| f32::from(nearest(weight * one)) / one));
            weights.push(part.iter().map(round).collect::<Vec<_>>());
            head = rest;
        }
        let transposed = match shape.design {
            Design::Screlu => Vec::new(),
            Design::Layered => {
                vec![transposed(&weights[0], FIRST_LAYER), transposed(&weights[2], SECOND_LAYER)]
            }
        };
        let integers = Head::new(shape, &head_values(shape, &weights));
        RoundedHead { weights, transposed, integers }
    };
    model.heads.chunks(head_lanes(model.shape)).map(round).collect()
}
