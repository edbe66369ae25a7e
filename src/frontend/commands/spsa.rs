//! `banyan spsa`: the search's parameters, ready to paste into an OpenBench tuning session.

use crate::frontend::console::Console;
use crate::search::PARAMETERS;

/// Each line holds name, type, value, minimum, maximum, final step and final learning rate.
pub fn run() -> Result<(), Box<dyn std::error::Error>> {
    const STEPS_IN_RANGE: f64 = 20.0;
    // Rounding would swallow a smaller step of an integer.
    const SMALLEST_STEP: f64 = 0.5;
    const LEARNING_RATE: f64 = 0.002;
    let console = Console::default();
    for parameter in PARAMETERS {
        let (name, value, min, max) =
            (parameter.name, parameter.default, parameter.min, parameter.max);
        let step = (f64::from(max - min) / STEPS_IN_RANGE).max(SMALLEST_STEP);
        console.send(&format!("{name}, int, {value}, {min}, {max}, {step}, {LEARNING_RATE}"));
    }
    Ok(())
}
