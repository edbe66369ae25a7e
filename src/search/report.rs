//! What a search tells its caller.

use std::time::Duration;

use crate::chess::Move;
use crate::eval::Assessment;

/// News from a running search.
#[derive(Clone, Debug, PartialEq)]
pub enum Progress {
    Line(Line),
    /// A long search has turned to its root move with this number, from 1.
    CurrentMove {
        depth: u32,
        mv: Move,
        number: usize,
    },
    /// A long search is still running, and has had nothing else to say for a while.
    Pulse(Statistics),
}

/// A line of play that the search expects, with its score.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Line {
    /// The depth in half-moves to which the first move was searched.
    pub depth: u32,
    /// The length of the longest line looked at.
    pub selective_depth: u32,
    /// 1 for the best line, 2 for the second best, and so on.
    pub rank: usize,
    /// What the line is worth to the side to move.
    pub score: Assessment,
    /// Whether the score is exact.
    pub bound: Bound,
    /// The moves, starting with the one to play. There are none if there is no legal move.
    pub moves: Vec<Move>,
    /// The work done when the line was found.
    pub statistics: Statistics,
}

/// How a score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bound {
    /// It is the true score.
    Exact,
    /// The true score is at least this.
    Lower,
    /// The true score is at most this.
    Upper,
}

/// The work that a search has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Statistics {
    /// The moves made, on all threads together.
    pub nodes: u64,
    /// The time since the search began.
    pub time: Duration,
    /// How many entries in a thousand of the transposition table this search has written.
    #[doc(alias = "hashfull")]
    pub table_fill: u32,
    /// The positions looked up in tablebases.
    pub tablebase_hits: u64,
}

impl Statistics {
    /// The speed of the search.
    pub fn nodes_per_second(&self) -> u64 {
        (u128::from(self.nodes) * 1_000_000 / self.time.as_micros().max(1)) as u64
    }
}
