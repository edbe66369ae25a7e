//! Making training data, and fitting the evaluations to it.

mod data;
mod error;
pub mod fit;
mod generate;
mod openings;
mod record;
mod teacher;

pub use error::TrainError;
pub use generate::{Generation, generate};
pub use teacher::TeacherSettings;
