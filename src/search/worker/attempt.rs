//! A node's moves as they are tried: the one at hand, and the best so far.

use crate::chess::Move;
use crate::eval::Score;
use crate::search::history::QuietSlot;
use crate::search::window::Window;

/// A move of a node, with what pruning and reductions judge it by.
#[derive(Clone, Copy)]
pub struct Attempt {
    pub mv: Move,
    /// Its place in the order, from 1.
    pub number: usize,
    pub is_quiet: bool,
    pub is_killer: bool,
    /// Whether the opponent attacks either of its squares. If not, it can't lose an exchange.
    pub is_contested: bool,
    pub history: i32,
    /// Where its history is kept, if it is quiet.
    pub slot: QuietSlot,
}

/// The best that a node's moves have achieved so far.
pub struct Best {
    pub score: Score,
    /// The move, if one has exceeded alpha.
    pub mv: Option<Move>,
    /// The node's window, with alpha raised to the score.
    pub window: Window,
}
