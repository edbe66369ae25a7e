//! Fitting the weights of the classical evaluation by gradient descent.

mod sample;
mod source;

use std::f32::consts::PI;
use std::path::PathBuf;

use bytemuck::Zeroable;
use rand::{SeedableRng, seq::SliceRandom};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{TrainError, adam::Adam, data::DataSet, record::Record};
use crate::chess::PieceKind;
use crate::eval::classical::tally::{Tally, Use};
use crate::eval::classical::{Pair, layout::Weights, weights::WEIGHTS};
use crate::platform::{Draft, replace};
use sample::{RealPair, Sample};

const BATCH: usize = 4096;
const HELD_OUT: usize = 50_000;
/// Of the positions read, at least one in so many is kept.
const MOST_THINNING: u64 = 16;
/// About the most that a weight moves in one step. It falls to nothing along a cosine.
const FIRST_RATE: f32 = 1.0;
/// What drifting costs a weight in each epoch, which keeps the rarely seen ones sane.
const PRIOR: f32 = 0.015;
/// How much of its drift a weight loses at each step, so that no two tables grow to cancel out.
const DECAY: f32 = 0.0005;

/// What to fit.
#[derive(Clone, Debug)]
pub struct Fit {
    pub data: Vec<PathBuf>,
    pub output: PathBuf,
    /// How many positions are drawn from the data.
    pub positions: usize,
    pub epochs: u32,
}

/// Fits every weight afresh and writes the source file, reporting each epoch's held-out loss.
pub fn fit(job: &Fit, mut report: impl FnMut(u32, f32)) -> Result<(), TrainError> {
    let io = TrainError::io(&job.output);
    // Tried first, so that a folder that can't be written to costs no fitting time.
    Draft::beside(&job.output).map_err(io)?;
    let (training, held_out) = load(job)?;

    let start = to_real(&starting_weights());
    let (mut weights, mut gradients) = (start.clone(), vec![[0.0; 2]; start.len()]);
    let (mut adam, anchors) = (Adam::new(2 * start.len()), anchors());
    let batches = training.len().div_ceil(BATCH) as f32;
    for epoch in 0..job.epochs {
        for (number, batch) in training.chunks(BATCH).enumerate() {
            batch.iter().for_each(|sample| sample.add_gradient(&weights, &mut gradients));

            let done = (epoch as f32 + number as f32 / batches) / job.epochs as f32;
            let rate = FIRST_RATE * 0.5 * (1.0 + (PI * done).cos());
            anchors.iter().for_each(|anchor| gradients[anchor.index] = [0.0; 2]);
            let drift = drift(&start, &weights);
            add_drift(&mut gradients, PRIOR / batches, &drift);
            add_drift(&mut weights, -DECAY * rate, &drift);
            adam.step(weights.as_flattened_mut(), gradients.as_flattened_mut(), rate);
        }
        let loss: f32 = held_out.iter().map(|sample| sample.loss(&weights)).sum();
        report(epoch + 1, loss / held_out.len() as f32);
    }

    replace(&job.output, source::source(&weights).as_bytes()).map_err(io)
}

/// The samples to fit, and those to judge the fit by.
fn load(job: &Fit) -> Result<(Vec<Sample>, Vec<Sample>), TrainError> {
    let (mut data, mut random) = (DataSet::open(&job.data)?, Xoshiro256PlusPlus::seed_from_u64(0));
    // A few positions each of many games teach more than all those of a few games.
    let draws = (data.records() / job.positions as u64).clamp(1, MOST_THINNING) as usize;
    let mut records = Vec::new();
    for _ in 0..draws {
        let drawn = data.sample(job.positions, &mut random)?.into_iter();
        records.extend(drawn.filter(|record| !record.is_held_out()).step_by(draws));
    }
    records.shuffle(&mut random);
    let samples = |records: Vec<Record>| records.iter().filter_map(Sample::new).collect::<Vec<_>>();
    let (training, held_out) = (samples(records), samples(data.held_out(HELD_OUT)?));
    if training.is_empty() || held_out.is_empty() {
        let problem = "too few games to fit to, since one in 256 is held out to judge the fit";
        return Err(TrainError::bad_file(&job.data[0], problem));
    }
    Ok((training, held_out))
}

fn starting_weights() -> Weights {
    let both = |value| Pair::new(value, value);
    Weights {
        material: std::array::from_fn(|kind| both(PieceKind::ALL[kind].value())),
        // The data holds no position in check, so this one stays as it starts.
        in_check: both(-30),
        // Without danger its cost has no slope to learn from.
        danger_queen: [[both(30); 2]; 2],
        danger_attack: [both(10); 5],
        danger_flights: [80, 40, 20, 0, 0].map(both),
        danger_safe_checks: [[0, 60, 90].map(both); 4],
        cannot_mate: both(-100),
        ..Weights::zeroed()
    }
}

/// The ordinary cases, which stay at zero. The material and the squares can make up for that, and
/// a term then shows only what is special about a position.
fn anchors() -> Vec<Use> {
    let unthreatened = WEIGHTS.threatened.iter().flatten().map(|by_attacker| &by_attacker[0][1]);
    let closed_files = WEIGHTS.open_file.iter().map(|by_openness| &by_openness[0]);
    let unconnected = &WEIGHTS.connected[1][0];
    let mut anchors = Vec::new();
    unthreatened.chain(closed_files).chain(unconnected).for_each(|weight| anchors.add(weight));
    anchors
}

/// How far each weight has moved from its start.
fn drift(start: &[RealPair], weights: &[RealPair]) -> Vec<f32> {
    weights.as_flattened().iter().zip(start.as_flattened()).map(|(now, then)| now - then).collect()
}

fn add_drift(target: &mut [RealPair], factor: f32, drift: &[f32]) {
    for (value, drift) in target.as_flattened_mut().iter_mut().zip(drift) {
        *value += factor * drift;
    }
}

fn to_real(weights: &Weights) -> Vec<RealPair> {
    weights.as_slice().iter().map(|pair| [pair.middlegame() as f32, pair.ending() as f32]).collect()
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use rand::seq::IndexedRandom;

    use super::*;
    use crate::chess::Board;
    use crate::eval::{Evaluator, Simple};
    use crate::train::data::DataWriter;

    /// Random games, numbered from 0, which is held out, and labelled by the simple evaluation.
    fn job(folder: &Path, games: u32) -> Fit {
        let (data, output) = (folder.join("data.bin"), folder.join("weights.rs"));
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut writer = DataWriter::open(&data).unwrap();
        for game in 0..games {
            let play = |board: &Board| board.moves().choose(&mut random).map(|&mv| board.after(mv));
            let boards = std::iter::successors(Some(Board::default()), play).take(30);
            let label = |board| Record::new(&board, Simple.evaluate(&board).0 as i16, game);
            writer.append(&boards.map(label).collect::<Vec<_>>()).unwrap();
        }
        Fit { data: vec![data], output, positions: 20_000, epochs: 8 }
    }

    #[test]
    fn fitting_lowers_the_held_out_loss_and_writes_the_weights() {
        let folder = tempfile::tempdir().unwrap();
        let (job, mut losses) = (job(folder.path(), 600), Vec::new());
        fit(&job, |_, loss| losses.push(loss)).unwrap();
        assert!(losses[7] < losses[0] / 2.0, "{losses:?}");
        assert!(std::fs::read_to_string(job.output).unwrap().contains("    material: [p("));
    }

    #[test]
    fn too_little_data_is_refused_and_the_old_weights_stay() {
        let folder = tempfile::tempdir().unwrap();
        let job = job(folder.path(), 1);
        std::fs::write(&job.output, "old").unwrap();
        assert!(fit(&job, |_, _| {}).unwrap_err().to_string().contains("too few games"));
        assert_eq!(std::fs::read_to_string(job.output).unwrap(), "old");
    }
}
