//! Finding the best move.
//!
//! From the top down: the [`Searcher`] owns the threads and the transposition table, `deepening` runs rounds of
//! growing depth, a `round` splits the root moves among workers, and each `worker` searches the
//! tree under its move.

mod abdada;
mod budget;
mod clock;
mod context;
mod deepening;
mod error;
mod history;
mod limits;
mod mate;
mod meter;
mod node_clock;
mod ordering;
mod parameters;
mod pool;
mod promise;
mod ranking;
mod report;
mod root;
mod round;
mod salt;
mod scoreboard;
mod searcher;
mod settings;
mod signals;
mod tablebases;
#[cfg(test)]
mod tests;
mod threats;
mod transposition;
mod variety;
mod window;
mod worker;

pub use crate::eval::Assessment;
pub use clock::time_allowed;
pub use error::SearchError;
pub use limits::{Clock, Limits};
pub use node_clock::NodeClock;
#[cfg(feature = "tune")]
pub use parameters::PARAMETERS;
pub use report::{Bound, Line, Progress, Statistics};
#[cfg(feature = "train")]
pub use searcher::STACK_BYTES;
pub use searcher::Searcher;
pub use settings::{Probing, Settings};
pub use signals::Signals;
pub use threats::Threats;
pub use transposition::{Entry, TranspositionTable};
