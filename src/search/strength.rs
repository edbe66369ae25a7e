//! Playing at a chosen rating.

use std::ops::RangeInclusive;

use super::Handicap;
use crate::chess::Board;

impl Handicap {
    /// The ratings that can be asked for.
    pub const ELO: RangeInclusive<u32> = 800..=2800;

    pub fn for_elo(elo: u32) -> Self {
        let missing = (Self::ELO.end().saturating_sub(elo)) as i32;
        Self {
            nodes: 30 << ((2000 - missing).max(0) / 220),
            noise: missing / 12,
            margin: missing / 30,
        }
    }

    /// The handicap for one position: against a bare king it must not keep a won game from ending.
    pub(super) fn adapted_to(self, board: &Board) -> Self {
        if board.by_color(!board.side_to_move()).has_many() {
            self
        } else {
            Self { nodes: self.nodes.max(2000), noise: 0, margin: 0 }
        }
    }
}
