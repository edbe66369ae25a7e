//! A game in progress between a person and the engine, for any front end to show.
//!
//! A [`Plan`] says who plays whom, and a [`Table`] holds their game. `advice` helps the person.

pub mod advice;
mod clock;
mod forfeit;
mod opponent;
mod plan;
mod table;
mod takebacks;
#[cfg(test)]
mod tests;
mod time_control;

pub use clock::{Clock, SystemClock};
pub use opponent::Strength;
pub use plan::{PERSON, Plan, Start};
pub use table::Table;
pub use time_control::TimeControl;
