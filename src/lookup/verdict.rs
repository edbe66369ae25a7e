//! What tablebases say about a position or a move.

use crate::chess::Move;

/// The result of perfect play under the fifty-move rule, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(feature = "syzygy"), allow(dead_code, reason = "only tables give results"))]
pub enum Wdl {
    Loss,
    Draw,
    Win,
}

/// A move with the result that it leads to, for the side that plays it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RankedMove {
    pub mv: Move,
    pub wdl: Wdl,
    /// Higher is better. The search is free to choose among the moves of the highest rank.
    pub rank: i32,
}
