//! Making training data, and fitting the evaluations to it.

mod adam;
mod data;
mod error;
pub mod fit;
mod generate;
pub mod levels;
mod network;
mod record;

pub use data::DataSet;
pub use error::TrainError;
pub use generate::{Branches, Collection, Generation, Labels, TeacherSettings, generate};
pub use network::{Origin, Training, TrainingProgress, train};

/// The share of the points, from 0 to 1, that a score stands for. Errors are measured on this
/// scale, so that they count most where the game is open.
fn expected_result(centipawns: f32) -> f32 {
    1.0 / (1.0 + (-centipawns / CENTIPAWNS_PER_LOGIT).exp())
}

const CENTIPAWNS_PER_LOGIT: f32 = 160.0;
