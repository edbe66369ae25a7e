//! Fitting the levels to games between people, and measuring them.

mod descent;
mod fit;
mod ladder;
mod sample;
#[cfg(test)]
mod tests;
mod validation;

pub use fit::{Progress, fit};
pub use ladder::{Results, play_rung};
pub use sample::Sample;
pub use validation::validate;
