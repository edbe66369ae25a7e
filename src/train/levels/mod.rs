//! Fitting the levels to games between people, and measuring them.

mod ladder;
mod logit;
mod sample;
#[cfg(test)]
mod tests;
mod validation;

pub use ladder::{Results, play_rung};
pub use logit::{fit, source};
pub use sample::{FOLDS, Sample};
pub use validation::cross_validate;

use crate::search::Assessment;

/// A score as a number, with a mate beyond any material.
fn centipawns(score: Assessment) -> i32 {
    const MATE: i32 = 3000;
    match score {
        Assessment::Centipawns(centipawns) => centipawns.clamp(-MATE, MATE),
        Assessment::Mate(1..) => MATE,
        Assessment::Mate(_) => -MATE,
    }
}
