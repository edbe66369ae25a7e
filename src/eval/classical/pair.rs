//! A value for the middlegame and one for the ending, and the blend between them.

use std::ops::{Add, AddAssign, Mul};

use bytemuck::{Pod, Zeroable};

use crate::chess::{Board, PieceKind};

/// Both values in one integer, so that one addition serves both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Pair(i64);

impl Pair {
    #[inline(always)]
    pub const fn new(middlegame: i32, ending: i32) -> Self {
        Self(((ending as i64) << 32) + middlegame as i64)
    }

    #[inline(always)]
    pub const fn middlegame(self) -> i32 {
        self.0 as i32
    }

    #[inline(always)]
    pub const fn ending(self) -> i32 {
        // A negative lower half has borrowed one from the upper half.
        ((self.0 + (1 << 31)) >> 32) as i32
    }
}

impl Add for Pair {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Pair {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Mul<u32> for Pair {
    type Output = Self;

    #[inline(always)]
    fn mul(self, count: u32) -> Self {
        Self(self.0 * i64::from(count))
    }
}

/// How much of the non-pawn material is left, from 0 in a pawn ending to [`Self::OPENING`].
#[derive(Clone, Copy, Debug)]
pub struct Phase(pub i32);

impl Phase {
    pub const OPENING: i32 = 24;

    #[inline(always)]
    pub fn of(board: &Board) -> Self {
        let minors = board.by_kind(PieceKind::Knight) | board.by_kind(PieceKind::Bishop);
        let (rooks, queens) = (board.by_kind(PieceKind::Rook), board.by_kind(PieceKind::Queen));
        let units = minors.count() + 2 * rooks.count() + 4 * queens.count();
        Self((units as i32).min(Self::OPENING))
    }

    #[inline(always)]
    pub fn blend(self, pair: Pair) -> i32 {
        (pair.middlegame() * self.0 + pair.ending() * (Self::OPENING - self.0)) / Self::OPENING
    }
}
