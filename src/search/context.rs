//! What all workers of one search share.

use super::budget::Budget;
use super::{Progress, Settings, Statistics, Table};
use crate::chess::{Board, Game};
use crate::lookup::Tablebases;

pub struct Context<'a> {
    pub game: &'a Game,
    pub settings: &'a Settings,
    pub table: &'a Table,
    pub budget: Budget<'a>,
    /// None if the tablebases have ranked the root moves: the search then looks for the mate.
    pub tablebases: Option<&'a Tablebases>,
    pub report: &'a (dyn Fn(Progress) + Sync),
}

impl Context<'_> {
    pub fn statistics(&self) -> Statistics {
        Statistics {
            nodes: self.budget.nodes(),
            time: self.budget.elapsed(),
            table_fill: self.table.fill(),
            tablebase_hits: self.budget.tablebase_hits(),
        }
    }
}

/// Mixed into a position's key, so that scores found under other rules are never taken for true.
#[derive(Clone, Copy, Debug)]
pub struct Salt(u64);

impl Salt {
    pub fn new(settings: &Settings, selective: bool) -> Self {
        let noise =
            settings.handicap.map_or(0, |handicap| settings.seed ^ (handicap.noise as u64) << 32);
        let facts = [
            settings.evaluation as u64,
            settings.network.checksum().into(),
            selective.into(),
            noise,
        ];
        Self(facts.into_iter().fold(0, |salt, fact| scramble(salt ^ fact)))
    }

    #[inline(always)]
    pub fn key(self, key: u64) -> u64 {
        key ^ self.0
    }

    /// A number from `-largest` to `largest` that is always the same for one position.
    pub fn noise(self, board: &Board, largest: i32) -> i32 {
        (scramble(self.key(board.key())) % (2 * largest as u64 + 1)) as i32 - largest
    }
}

fn scramble(bits: u64) -> u64 {
    bits.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32)
}
