//! Fitting the model by maximum likelihood: for each sight, as if people always looked that far.

use std::array;
use std::fmt::Write;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::sample::{Candidate, Decision, Sample};
use crate::chess::Game;
use crate::level::{Model, Scene, Sight, Weight};
use crate::train::adam::Adam;

const EPOCHS: usize = 8;
const BATCH: usize = 128;
const FIRST_RATE: f32 = 0.03;
/// A player who overlooks a loss doesn't see its size either. Unclipped, the few large ones would
/// make it seem that people care little for the score.
const LARGEST_LOSS: i32 = 250;

/// To leave out a recapture looks less human than to make one too many, so it costs more.
const RECAPTURE_IMPORTANCE: f32 = 10.0;

/// A weight's parameters: what is particular to each sight, its slope, and what the sights share.
type Parameters = [f32; Sight::COUNT + 2];
const SLOPE: usize = Sight::COUNT;
const SHARED: usize = Sight::COUNT + 1;
/// How hard each parameter is pulled toward 0, as the sample is small.
const PRIORS: Parameters = [10.0, 10.0, 10.0, 10.0, 100.0, 2.0];

type BySight = [f32; Sight::COUNT];

/// The model for all games of a sample.
pub fn fit(sample: &Sample) -> Model {
    fit_to(sample.games.iter().flat_map(|(_, decisions)| decisions).collect())
}

pub(super) fn fit_to(mut decisions: Vec<&Decision>) -> Model {
    let mut parameters = vec![Parameters::default(); names().len()];
    let mut gradients = parameters.clone();
    let mut adam = Adam::new(parameters.as_flattened().len());
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    for epoch in 0..EPOCHS {
        let rate = FIRST_RATE * (1.0 - epoch as f32 / EPOCHS as f32).powi(2);
        decisions.shuffle(&mut random);
        for batch in decisions.chunks(BATCH) {
            let model = model(&parameters);
            for decision in batch {
                add_gradients(&model, decision, &mut gradients);
            }
            let share = batch.len() as f32 / decisions.len() as f32;
            let (parameters, gradients) =
                (parameters.as_flattened_mut(), gradients.as_flattened_mut());
            for (index, gradient) in gradients.iter_mut().enumerate() {
                *gradient += share * PRIORS[index % PRIORS.len()] * parameters[index];
            }
            adam.step(parameters, gradients, rate);
        }
    }
    model(&parameters)
}

fn model(parameters: &[Parameters]) -> Model {
    let weight = |of: &Parameters| -> Weight {
        array::from_fn(|index| if index == SLOPE { of[SLOPE] } else { of[index] + of[SHARED] })
    };
    Model(parameters.iter().map(weight).collect())
}

/// Of the negative logarithm of the played move's probability, summed over the sights.
fn add_gradients(model: &Model, decision: &Decision, gradients: &mut [Parameters]) {
    const REFLEX: usize = Sight::Reflex as usize;
    let Decision { candidates, played, .. } = decision;
    let standing = Model::standing(decision.elo);
    let mut importance = [1.0; Sight::COUNT];
    importance[REFLEX] =
        if decision.is_recapture { RECAPTURE_IMPORTANCE } else { decision.can_recapture.into() };

    let best: [i32; Sight::COUNT] =
        array::from_fn(|sight| candidates.iter().map(|one| one.scores[sight]).max().unwrap_or(0));
    // The score comes first, and is the one cue that differs between the sights.
    let cues = |candidate| {
        let Candidate { cues, scores, .. }: &Candidate = candidate;
        let loss = |sight: usize| (best[sight] - scores[sight]).min(LARGEST_LOSS) as f32;
        let score: BySight = array::from_fn(|sight| -loss(sight) * decision.centipawn);
        let others = cues.iter().map(|&(place, amount)| (place, [amount; Sight::COUNT]));
        std::iter::once((0, score)).chain(others)
    };
    let odds = |candidate| {
        let appeal = cues(candidate).fold(BySight::default(), |sum, (place, amounts)| {
            let weight = &model.0[place];
            array::from_fn(|at| sum[at] + amounts[at] * (weight[at] + weight[SLOPE] * standing))
        });
        appeal.map(f32::exp)
    };
    let odds: Vec<BySight> = candidates.iter().map(odds).collect();
    let totals: BySight = array::from_fn(|sight| odds.iter().map(|odds| odds[sight]).sum());

    for (index, candidate) in candidates.iter().enumerate() {
        let error = |sight: usize| odds[index][sight] / totals[sight] - f32::from(index == *played);
        let errors: BySight = array::from_fn(|sight| importance[sight] * error(sight));
        cues(candidate).for_each(|(place, amounts)| {
            let (gradient, mut common) = (&mut gradients[place], 0.0);
            for sight in 0..Sight::COUNT {
                gradient[sight] += errors[sight] * amounts[sight];
                // The reflex is biased on purpose, which must not rub off on the other sights.
                common += if sight == REFLEX { 0.0 } else { errors[sight] * amounts[sight] };
            }
            gradient[SLOPE] += common * standing;
            gradient[SHARED] += common;
        });
    }
}

/// What each of the model's weights is for.
fn names() -> Vec<&'static str> {
    let (game, mut names) = (Game::default(), vec!["score"]);
    Scene::new(&game).describe(game.board().moves()[0], |name, _| names.push(name));
    names
}

/// The text of `level/weights.rs`.
pub fn source(model: &Model) -> String {
    let mut text = format!(
        "//! Written by `banyan levels fit`, from games of Lichess's open database (CC0).\n\n\
         #[allow(clippy::approx_constant)]\n\
         pub static WEIGHTS: [(&str, [f32; {}]); {}] = [\n",
        Sight::COUNT + 1,
        model.0.len()
    );
    for (name, weight) in names().into_iter().zip(&model.0) {
        let _ = writeln!(text, "    ({name:?}, {weight:.3?}),");
    }
    text + "];\n"
}
