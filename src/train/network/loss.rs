//! How wrong an evaluation is.

use crate::train::record::Record;
use crate::train::{CENTIPAWNS_PER_LOGIT, expected_result};

/// A second, flatter curve, on which a queen ahead still differs from a rook ahead.
const FLATTENING: f32 = 4.0;
const FLAT_WEIGHT: f32 = 0.25;

#[derive(Clone, Copy)]
pub struct Loss {
    /// How much of the target comes from the game's result rather than from the score, 0 to 1.
    pub result_weight: f32,
}

impl Loss {
    /// The squared error of an evaluation, and its slope by the centipawn.
    #[inline(always)]
    pub fn of(self, centipawns: f32, record: &Record) -> (f32, f32) {
        let label = f32::from(record.score());
        let by_score = expected_result(label);
        let target = by_score + self.result_weight * (record.result() - by_score);
        let (error, slope) = squared_error(centipawns, target);
        let (flat_error, flat_slope) =
            squared_error(centipawns / FLATTENING, expected_result(label / FLATTENING));
        (error + FLAT_WEIGHT * flat_error, slope + FLAT_WEIGHT * flat_slope / FLATTENING)
    }
}

#[inline(always)]
fn squared_error(centipawns: f32, target: f32) -> (f32, f32) {
    let predicted = expected_result(centipawns);
    let slope = predicted * (1.0 - predicted) / CENTIPAWNS_PER_LOGIT;
    ((predicted - target).powi(2), 2.0 * (predicted - target) * slope)
}
