//! Training the network on stored positions.

mod activation;
mod backprop;
mod change;
mod checkpoint;
mod group;
mod head;
mod learner;
mod loss;
mod matrix;
mod model;
mod origin;
mod rounded;
#[cfg(test)]
mod tests;
mod trainer;
mod users;

use std::f32::consts::PI;
use std::path::{Path, PathBuf};
use std::thread;

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::TrainError;
use super::data::DataSet;
use super::record::Record;
use crate::platform::replace;
use checkpoint::Checkpoint;
use loss::Loss;
pub use origin::Origin;
use origin::starting_model;
use trainer::Trainer;

/// Each step moves every weight, so large batches are faster. A short run needs its steps more.
const SMALLEST_BATCH: u64 = 1 << 15;
const LARGEST_BATCH: u64 = 1 << 17;
const ENOUGH_STEPS: u64 = 12_000;
/// The positions that are shuffled together: 256 MiB.
const SHUFFLED: usize = 1 << 23;
/// The positions trained on between checkpoints.
const LAP: u64 = 1 << 25;
const MOST_HELD_OUT: usize = 200_000;
/// The share of the first learning rate that is left at the end.
const FINAL_RATE: f32 = 0.005;
/// The share of a run over which the rate rises at first, while the optimiser learns its averages.
const WARM_UP: f32 = 0.01;

/// What to train.
#[derive(Clone, Debug)]
pub struct Training {
    pub data: Vec<PathBuf>,
    /// The network to write. Its checkpoint lies beside it.
    pub output: PathBuf,
    /// A run without a checkpoint starts from their mean, or without any from random weights.
    pub origins: Vec<Origin>,
    /// The width of an accumulator, if not the origins'.
    pub neurons: Option<usize>,
    /// How many positions to train on, counting each time that one is used.
    pub positions: u64,
    /// The highest learning rate, which then falls along a cosine.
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
    let state = job.starting_state()?;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(state.positions);
    let mut trainer = Trainer::new(state, Loss { result_weight: job.result_weight });
    // An output that can't be written should show now rather than after the first lap.
    job.save(&trainer)?;

    let mut undrawn = job.positions.saturating_sub(trainer.state.positions);
    let mut draw = || -> Result<_, TrainError> {
        if undrawn == 0 {
            return Ok(Vec::new());
        }
        let mut records = data.sample(SHUFFLED, &mut random)?;
        records.retain(|record| !record.is_held_out());
        records.truncate(undrawn.try_into().unwrap_or(usize::MAX));
        undrawn -= records.len() as u64;
        Ok(records)
    };
    let mut records = draw()?;
    while trainer.state.positions < job.positions {
        let (start, mut loss) = (trainer.state.positions, 0.0);
        let end = job.positions.min(start + LAP);
        while trainer.state.positions < end {
            // The disk is read while the cores work.
            records = thread::scope(|scope| {
                let next = scope.spawn(&mut draw);
                loss += job.learn_from(&records, &mut trainer, &progress)?;
                next.join().expect("reading doesn't panic")
            })?;
        }
        job.save(&trainer)?;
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
    /// Returns the summed loss.
    fn learn_from(
        &self,
        records: &[Record],
        trainer: &mut Trainer,
        progress: impl Fn(TrainingProgress),
    ) -> Result<f64, TrainError> {
        if records.is_empty() {
            return Err(TrainError::NoPositions);
        }
        let mut loss = 0.0;
        for batch in records.chunks(records.len().div_ceil(records.len().div_ceil(self.batch()))) {
            let middle = trainer.state.positions + batch.len() as u64 / 2;
            loss += trainer.step(batch, self.rate_after(middle));
            progress(TrainingProgress::Positions(trainer.state.positions));
        }
        Ok(loss)
    }

    fn checkpoint(&self) -> PathBuf {
        let mut name = self.output.clone().into_os_string();
        name.push(".checkpoint");
        name.into()
    }

    fn starting_state(&self) -> Result<Checkpoint, TrainError> {
        let Some(state) = Checkpoint::load(&self.checkpoint())? else {
            return starting_model(&self.origins, self.neurons).map(Checkpoint::starting_from);
        };
        let neurons = state.model.shape.neurons;
        if self.neurons.is_some_and(|wanted| wanted != neurons) {
            let problem =
                format!("it has {neurons} neurons; train another width under another name");
            return Err(TrainError::bad_file(&self.checkpoint(), problem));
        }
        Ok(state)
    }

    fn batch(&self) -> usize {
        (self.positions / ENOUGH_STEPS).clamp(SMALLEST_BATCH, LARGEST_BATCH) as usize
    }

    fn rate_after(&self, positions: u64) -> f32 {
        let done = positions as f32 / self.positions as f32;
        let cosine = 0.5 + 0.5 * (PI * done).cos();
        self.rate * (done / WARM_UP).min(1.0) * (FINAL_RATE + (1.0 - FINAL_RATE) * cosine)
    }

    fn save(&self, trainer: &Trainer) -> Result<(), TrainError> {
        if trainer.state.positions == 0 && self.output.exists() && !self.checkpoint().exists() {
            return Err(TrainError::bad_file(
                &self.output,
                "it exists and has no checkpoint; choose another name",
            ));
        }
        trainer.state.save(&self.checkpoint())?;
        write_atomically(&self.output, &trainer.rounded.to_weights().to_bytes())
    }
}

fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), TrainError> {
    replace(path, bytes).map_err(TrainError::io(path))
}
