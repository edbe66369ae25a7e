//! How a search plays.

use std::sync::Arc;
use std::time::Duration;

use crate::eval::{Evaluation, Network};
use crate::lookup::Tablebases;

/// Everything but the position and the limits that decides which move a search returns.
#[derive(Clone)]
pub struct Settings {
    pub evaluation: Evaluation,
    pub network: Arc<Network>,
    /// Without it nothing is pruned, reduced or extended, and the score is that of minimax.
    pub selective: bool,
    /// The margin of the random choice, in centipawns. It is ignored with several lines or a mate
    /// limit; for any other kind of analysis, set it to 0.
    pub variety: i32,
    /// Decides this search's random choice, together with the position.
    pub seed: u64,
    /// How many of the best moves get a line with an exact score.
    pub lines: usize,
    /// Kept back from every time limit.
    pub move_overhead: Duration,
    pub tablebases: Option<Arc<Tablebases>>,
    pub handicap: Option<Handicap>,
}

/// Full strength, with no random choice.
impl Default for Settings {
    fn default() -> Self {
        Self {
            evaluation: Evaluation::default(),
            network: Network::built_in(),
            selective: true,
            variety: 0,
            seed: 0,
            lines: 1,
            move_overhead: Duration::ZERO,
            tablebases: None,
            handicap: None,
        }
    }
}

/// Weaker play that doesn't depend on the machine's speed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handicap {
    /// The nodes for one move, all searched on one thread. The first depth is always finished.
    pub nodes: u64,
    /// The most that is added to or taken from an evaluation, in centipawns.
    pub noise: i32,
    /// Every move within so many centipawns of the best has the same chance.
    pub margin: i32,
}
