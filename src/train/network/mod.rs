//! Training the network on stored positions.

mod backprop;
mod checkpoint;
mod model;
#[cfg(test)]
mod tests;
mod trainer;

use std::f32::consts::PI;
use std::path::{Path, PathBuf};

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::TrainError;
use super::data::DataSet;
use crate::platform::Draft;
use checkpoint::Checkpoint;
use trainer::Trainer;

const BATCH: usize = 16_384;
/// The positions that are in memory at once, and shuffled together: 256 MiB.
const SHUFFLED: usize = 1 << 23;
/// The positions trained on between checkpoints.
const LAP: u64 = 1 << 25;
const MOST_HELD_OUT: usize = 200_000;
/// The share of the first learning rate that is left at the end.
const FINAL_RATE: f32 = 0.005;

/// What to train.
#[derive(Clone, Debug)]
pub struct Training {
    pub data: Vec<PathBuf>,
    /// The network to write. Its checkpoint lies beside it.
    pub output: PathBuf,
    /// How many positions to train on, counting each time that one is used.
    pub positions: u64,
    /// The first learning rate, which then falls along a cosine.
    pub rate: f32,
    /// How much of the target comes from the game's result rather than from the score, 0 to 1.
    pub result_weight: f32,
}

/// News from a running training.
#[derive(Clone, Copy, Debug)]
pub enum TrainingProgress {
    /// So many positions have been trained on.
    Positions(u64),
    /// The network and its checkpoint were saved. Losses are mean squared errors.
    Saved { positions: u64, loss: f64, held_out_loss: Option<f64> },
}

/// Trains on the current rayon pool, going on from the output's checkpoint if there is one.
pub fn train(job: &Training, progress: impl Fn(TrainingProgress)) -> Result<(), TrainError> {
    let mut data = DataSet::open(&job.data)?;
    let held_out = data.held_out(MOST_HELD_OUT)?;
    let mut state = Checkpoint::untrained(&mut Xoshiro256PlusPlus::seed_from_u64(0));
    state.resume(&job.checkpoint())?;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(state.positions);
    let mut trainer = Trainer::new(state, job.result_weight);
    // An output that can't be written should show now rather than after the first lap.
    job.save(&mut trainer)?;

    while trainer.state.positions < job.positions {
        let (start, mut loss) = (trainer.state.positions, 0.0);
        let end = job.positions.min(start + LAP);
        while trainer.state.positions < end {
            let mut records = data.sample(SHUFFLED, &mut random)?;
            records.retain(|record| !record.is_held_out());
            records.truncate(
                (job.positions - trainer.state.positions).try_into().unwrap_or(usize::MAX),
            );
            if records.is_empty() {
                return Err(TrainError::NoPositions);
            }
            for batch in records.chunks(records.len().div_ceil(records.len().div_ceil(BATCH))) {
                loss += trainer.step(batch, job.rate_after(trainer.state.positions));
                progress(TrainingProgress::Positions(trainer.state.positions));
            }
        }
        job.save(&mut trainer)?;
        let positions = trainer.state.positions;
        let held_out_loss =
            (!held_out.is_empty()).then(|| trainer.measure(&held_out) / held_out.len() as f64);
        progress(TrainingProgress::Saved {
            positions,
            loss: loss / (positions - start) as f64,
            held_out_loss,
        });
    }
    Ok(())
}

impl Training {
    fn checkpoint(&self) -> PathBuf {
        let mut name = self.output.clone().into_os_string();
        name.push(".checkpoint");
        name.into()
    }

    fn rate_after(&self, positions: u64) -> f32 {
        let cosine = 0.5 + 0.5 * (PI * positions as f32 / self.positions as f32).cos();
        self.rate * (FINAL_RATE + (1.0 - FINAL_RATE) * cosine)
    }

    fn save(&self, trainer: &mut Trainer) -> Result<(), TrainError> {
        if trainer.state.positions == 0 && self.output.exists() && !self.checkpoint().exists() {
            return Err(TrainError::bad_file(
                &self.output,
                "it exists and has no checkpoint; choose another name",
            ));
        }
        trainer.state.save(&self.checkpoint())?;
        write_atomically(&self.output, &model::quantise(&trainer.folded).into_file())
    }
}

fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), TrainError> {
    Draft::beside(path).and_then(|draft| draft.commit(bytes)).map_err(TrainError::io(path))
}
