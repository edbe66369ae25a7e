//! When a search ends.

use std::time::Duration;

use crate::chess::Move;

/// When a search ends: at the first of these limits that it reaches, or with none when stopped.
///
/// ```
/// let mut limits = banyan::Limits::depth(12);
/// limits.move_time = Some(std::time::Duration::from_secs(1));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Limits {
    /// The depth in half-moves.
    pub depth: Option<u32>,
    /// The number of moves made by the search, on all threads together.
    pub nodes: Option<u64>,
    /// Look for the shortest mate in at most this many moves. If another limit ends the search
    /// first, a mate that it returns is true, but there may be a shorter one.
    pub mate: Option<u32>,
    /// The time for this move.
    pub move_time: Option<Duration>,
    /// The clock of the side to move.
    pub clock: Option<Clock>,
    /// Consider only these moves. If none of them is legal, all moves are considered.
    pub search_moves: Vec<Move>,
}

impl Limits {
    /// Search to this depth in half-moves.
    pub fn depth(depth: u32) -> Self {
        Self { depth: Some(depth), ..Self::default() }
    }

    /// Search this many nodes.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// Search for this long.
    pub fn move_time(time: Duration) -> Self {
        Self { move_time: Some(time), ..Self::default() }
    }

    /// Whether nothing but a request to stop ends the search.
    pub(crate) fn is_unlimited(&self) -> bool {
        *self == Self { search_moves: self.search_moves.clone(), ..Self::default() }
    }
}

/// One side's chess clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Clock {
    /// The time left.
    pub remaining: Duration,
    /// The time added after each move.
    pub increment: Duration,
    /// The moves, this one included, until more time is added; none or 0 if none ever is.
    pub moves_to_go: Option<u32>,
}

impl Clock {
    /// A clock that has to last for the rest of the game.
    pub fn new(remaining: Duration, increment: Duration) -> Self {
        Self { remaining, increment, moves_to_go: None }
    }

    /// The time that it can afford on every move of the game.
    pub(crate) fn sustainable(self) -> Duration {
        const MOVES_TO_LAST: u32 = 30;
        self.remaining / MOVES_TO_LAST + self.increment / 2
    }
}
