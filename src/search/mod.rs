//! Finding the best move.

mod limits;
mod report;
mod settings;
mod signals;

pub use limits::{Clock, Limits};
pub use report::{Assessment, Bound, Line, Progress, Statistics};
pub use settings::{Handicap, Settings};
pub use signals::Signals;
