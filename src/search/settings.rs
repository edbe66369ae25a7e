//! How a search plays.

use std::sync::Arc;
use std::time::Duration;

use crate::chess::Board;
use crate::eval::{Evaluation, Network};
use crate::lookup::Tablebases;

/// Everything but the position and the limits that decides which move a search returns.
#[derive(Clone)]
pub struct Settings {
    pub evaluation: Evaluation,
    pub network: Arc<Network>,
    /// Without it nothing is pruned, reduced or extended, and the score is that of minimax.
    pub selective: bool,
    /// The margin of the random choice, in centipawns. Analysis wants 0.
    pub variety: i32,
    /// Decides this search's random choice, together with the position.
    pub seed: u64,
    /// How many of the best moves get a line with an exact score.
    pub lines: usize,
    /// Kept back from every time limit.
    pub move_overhead: Duration,
    /// If not 0, time is counted in nodes, so many to the millisecond.
    pub nodes_per_ms: u64,
    /// The centipawns by which a draw is worse than 0 for the side to move at the root.
    pub contempt: i32,
    pub tablebases: Option<Arc<Tablebases>>,
    pub probing: Probing,
    /// As a level's search is: on one thread, so that it repeats, and taking nothing from the
    /// transposition table that was found for another move of the game.
    pub is_isolated: bool,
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
            nodes_per_ms: 0,
            contempt: 0,
            tablebases: None,
            probing: Probing::DEFAULT,
            is_isolated: false,
        }
    }
}

impl Settings {
    /// The seed for a choice in this position, at this point of a game.
    pub fn seed_at(&self, board: &Board) -> u64 {
        self.seed ^ board.key().rotate_left(board.move_number())
    }
}

/// When tables are asked, and what their answers mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Probing {
    /// Positions with more pieces are not looked up.
    pub pieces: i32,
    /// In the tree, those with just so many are looked up only with this depth left.
    pub depth: i32,
    /// Whether a win that takes more than fifty moves without a capture or pawn move is a draw.
    pub fifty_move_rule: bool,
}

impl Probing {
    pub const DEFAULT: Self = Self { pieces: 7, depth: 1, fifty_move_rule: true };
}
