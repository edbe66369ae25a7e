//! The one scale on which evaluations, tablebase results and mates are compared.

use std::ops::{Add, Neg, Sub};

/// The most half-moves that the search looks ahead, extensions and captures included.
pub const MAX_PLY: usize = 255;

/// The worth of a position for the side to move.
///
/// Evaluations are centipawns. Above them lie tablebase wins, and above those mates; among
/// either, the one fewer plies from the root is higher.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(pub i32);

impl Score {
    pub const DRAW: Self = Self(0);
    pub const LARGEST_EVAL: Self = Self(15_000);
    /// Above every score that a position can have.
    pub const INFINITE: Self = Self(32_001);
    const TABLEBASE_WIN: Self = Self(20_000);
    const MATE: Self = Self(32_000);

    /// An evaluation, held within the range that can't be taken for a proven result.
    #[inline(always)]
    pub fn eval(centipawns: i32) -> Self {
        Self(centipawns.clamp(-Self::LARGEST_EVAL.0, Self::LARGEST_EVAL.0))
    }

    pub const fn mate_in(ply: usize) -> Self {
        Self(Self::MATE.0 - ply as i32)
    }

    pub const fn mated_in(ply: usize) -> Self {
        Self(-Self::mate_in(ply).0)
    }

    pub const fn tablebase_win_in(ply: usize) -> Self {
        Self(Self::TABLEBASE_WIN.0 - ply as i32)
    }

    /// A mate or a tablebase win.
    pub fn is_win(self) -> bool {
        self >= Self::tablebase_win_in(MAX_PLY)
    }

    pub fn is_loss(self) -> bool {
        (-self).is_win()
    }

    /// Proven one way or the other, rather than estimated.
    pub fn is_decisive(self) -> bool {
        self.is_win() || self.is_loss()
    }

    /// The plies from the root to the mate, whichever side gives it.
    pub fn mate_plies(self) -> Option<usize> {
        usize::try_from(Self::MATE.0 - self.0.abs()).ok().filter(|&plies| plies <= MAX_PLY)
    }

    /// The same result as seen from a node `ply` below the root, as the table stores it.
    pub fn relative_to_node(self, ply: usize) -> Self {
        if self.is_decisive() { self + self.0.signum() * ply as i32 } else { self }
    }

    /// Undoes [`Self::relative_to_node`]. A result too far away to count is only a large score.
    pub fn relative_to_root(self, ply: usize) -> Self {
        if !self.is_decisive() {
            return self;
        }
        let moved = self - self.0.signum() * ply as i32;
        let keeps_kind =
            moved.is_decisive() && moved.mate_plies().is_some() == self.mate_plies().is_some();
        if keeps_kind { moved } else { Self::eval(moved.0) }
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add<i32> for Score {
    type Output = Self;

    fn add(self, centipawns: i32) -> Self {
        Self(self.0 + centipawns)
    }
}

impl Sub<i32> for Score {
    type Output = Self;

    fn sub(self, centipawns: i32) -> Self {
        Self(self.0 - centipawns)
    }
}

/// The gap between two scores, in centipawns.
impl Sub for Score {
    type Output = i32;

    fn sub(self, other: Self) -> i32 {
        self.0 - other.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_faster_mate_outranks_a_slower_one_and_all_else() {
        let ladder = [
            Score::DRAW,
            Score::eval(i32::MAX),
            Score::tablebase_win_in(MAX_PLY),
            Score::tablebase_win_in(0),
            Score::mate_in(MAX_PLY),
            Score::mate_in(1),
            Score::INFINITE,
        ];
        assert!(ladder.is_sorted_by(|lower, higher| lower < higher));
        assert!(!Score::eval(i32::MAX).is_decisive());
    }

    #[test]
    fn a_stored_mate_keeps_its_distance_from_the_node() {
        assert_eq!(Score::mate_in(9).relative_to_node(4).relative_to_root(6), Score::mate_in(11));
        assert_eq!(Score::mated_in(8).relative_to_node(4).relative_to_root(2), Score::mated_in(6));
        assert_eq!(Score(35).relative_to_node(4).relative_to_root(9), Score(35));
        assert_eq!(Score::mate_in(MAX_PLY).relative_to_root(1), Score::LARGEST_EVAL);
    }
}
