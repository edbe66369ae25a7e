//! Fitting one of the levels' networks by maximum likelihood.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::level::network::{FIRST, Input, Inputs, Network, Row, SECOND, add_scaled, dot, softmax};
use crate::platform::cpu::accelerated;
use crate::train::adam::Adam;

const BATCH: usize = 256;
const FIRST_RATE: f32 = 0.003;
/// Most weights see few games, and would learn those by heart.
const WEIGHT_DECAY: f32 = 0.1;
/// Many moves are so plainly not played that their gradients aren't worth the time.
const NEGLIGIBLE: f32 = 0.001;

/// A choice that a person made.
pub struct Example {
    pub inputs: Inputs,
    /// The place of the move played, or those of the moves that stand in for it.
    pub played: Vec<usize>,
}

/// How well a network foresees some choices.
#[derive(Clone, Copy, Debug, Default)]
pub struct Likelihood {
    pub choices: u32,
    /// The sum of the negative logarithms of their probabilities.
    pub surprise: f64,
    /// How many were the network's likeliest.
    pub matches: u32,
}

impl Likelihood {
    pub fn of(network: &Network, examples: &[Example]) -> Self {
        let mut likelihood = Self::default();
        for example in examples {
            likelihood.add(example, &network.odds(&example.inputs));
        }
        likelihood
    }

    fn add(&mut self, example: &Example, odds: &[f32]) {
        let greatest = odds.iter().copied().fold(0.0, f32::max);
        self.choices += 1;
        self.surprise -= f64::from(example.probability(odds).ln());
        self.matches += u32::from(example.played.iter().any(|&index| odds[index] == greatest));
    }
}

impl Example {
    fn probability(&self, odds: &[f32]) -> f32 {
        self.played.iter().map(|&index| odds[index]).sum::<f32>().max(f32::MIN_POSITIVE)
    }
}

/// There has to be an example. Each epoch is reported with its number.
pub fn descend(examples: &[Example], epochs: u32, report: impl Fn(u32, Likelihood)) -> Network {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut gradients = Network::zeroed(examples[0].inputs.width());
    let mut network = random_like(&gradients, &mut random);
    let mut adam = Adam::new(network.rows.as_flattened().len());
    let mut order: Vec<&Example> = examples.iter().collect();
    let steps = epochs as usize * examples.len().div_ceil(BATCH);
    let mut rates = (1..=steps).rev().map(|left| FIRST_RATE * left as f32 / steps as f32);
    for epoch in 1..=epochs {
        let mut likelihood = Likelihood::default();
        order.shuffle(&mut random);
        for (batch, rate) in order.chunks(BATCH).zip(&mut rates) {
            accelerated(
                #[inline(always)]
                || {
                    for example in batch {
                        likelihood.add(example, &add_gradients(&network, example, &mut gradients));
                    }
                    let weights = network.rows.as_flattened_mut();
                    adam.step(weights, gradients.rows.as_flattened_mut(), rate);
                    weights.iter_mut().for_each(|weight| *weight *= 1.0 - rate * WEIGHT_DECAY);
                },
            );
        }
        report(epoch, likelihood);
    }
    network
}

pub(super) fn random_like(shape: &Network, random: &mut Xoshiro256PlusPlus) -> Network {
    let mut network = shape.clone();
    let layers = network.layers_mut();
    for (weights, largest) in [
        (layers.first.as_flattened_mut(), 0.05_f32),
        (layers.second.as_flattened_mut(), 0.25),
        (&mut layers.output[..], 0.25),
    ] {
        weights.fill_with(|| random.random_range(-largest..largest));
    }
    network
}

/// Of the negative logarithm of the choice's probability. Returns the odds of the moves.
#[inline(always)]
pub(super) fn add_gradients(
    network: &Network,
    example: &Example,
    gradients: &mut Network,
) -> Vec<f32> {
    let (weights, gradients) = (network.layers(), gradients.layers_mut());
    let moves = network.activations(&example.inputs);
    let odds = softmax(moves.iter().map(|one| one.logit));
    // The errors have to add up to 0, or all logits would drift together without bound. So the
    // moves that count share all of the odds.
    let counts = |&index: &usize| odds[index] >= NEGLIGIBLE || example.played.contains(&index);
    let total: f32 = (0..moves.len()).filter(counts).map(|index| odds[index]).sum();
    let targets = softmax(example.played.iter().map(|&index| moves[index].logit));
    let mut shared = [0.0; FIRST];
    for index in (0..moves.len()).filter(counts) {
        let (units, place) = (&moves[index], example.played.iter().position(|&one| one == index));
        let error = odds[index] / total - place.map_or(0.0, |place| targets[place]);
        add_scaled(gradients.output, &units.second, error);
        let mut second = [0.0; SECOND];
        for (unit, slope) in second.iter_mut().enumerate() {
            *slope = if units.second[unit] > 0.0 { error * weights.output[unit] } else { 0.0 };
        }
        add_scaled(gradients.biases, &second, 1.0);
        let mut first = [0.0; FIRST];
        for (unit, &value) in units.first.iter().enumerate() {
            if value > 0.0 {
                add_scaled(&mut gradients.second[unit], &second, value);
                first[unit] = dot(&weights.second[unit], &second);
            }
        }
        spread(gradients.first, example.inputs.of_move(index), &first);
        add_scaled(&mut shared, &first, 1.0);
    }
    spread(gradients.first, example.inputs.of_position(), &shared);
    odds
}

#[inline(always)]
fn spread(rows: &mut [Row], inputs: &[Input], slopes: &Row) {
    for input in inputs {
        add_scaled(&mut rows[input.index()], slopes, input.amount());
    }
}
