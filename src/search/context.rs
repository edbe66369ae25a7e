//! What all workers of one search share.

use super::abdada::Abdada;
use super::budget::Budget;
use super::tablebases::Prober;
use super::{Progress, Settings, Statistics, TranspositionTable};
use crate::chess::{Board, Color, Game, Move};

pub struct Context<'a> {
    pub game: &'a Game,
    pub settings: &'a Settings,
    pub tt: &'a TranspositionTable,
    pub budget: Budget<'a>,
    /// None for a worker that is alone.
    pub abdada: Option<&'a Abdada>,
    /// None if the tablebases have ranked the root moves: the search then looks for the mate.
    pub tablebases: Option<Prober<'a>>,
    pub report: &'a (dyn Fn(Progress) + Sync),
}

impl Context<'_> {
    pub fn statistics(&self) -> Statistics {
        Statistics {
            nodes: self.budget.nodes(),
            time: self.budget.elapsed(),
            table_fill: self.tt.fill(),
            tablebase_hits: self.budget.tablebase_hits(),
        }
    }
}

/// Mixed into a position's key, so that scores found under other rules are never taken for true.
#[derive(Clone, Copy, Debug)]
pub struct Salt {
    rules: u64,
    /// Against a bare king the halfmove clock is part of the key. Otherwise a detour would find the
    /// direct way's score in the table, and the winner would see no reason to hurry.
    per_halfmove: u64,
}

impl Salt {
    pub fn new(settings: &Settings, root: &Board) -> Self {
        let selective = settings.selective;
        let occasion = root.key().rotate_left(root.move_number()) ^ settings.seed;
        let facts = [
            settings.evaluation as u64,
            settings.network.checksum().into(),
            selective.into(),
            settings.handicap.as_ref().map_or(0, |_| occasion),
        ];
        let contempt = (settings.contempt * root.side_to_move().sign()) as u64;
        let extras = [
            Some(contempt).filter(|&bits| bits != 0),
            Prober::new(settings, root).map(|prober| prober.rules()),
        ];
        let rules = facts
            .into_iter()
            .chain(extras.into_iter().flatten())
            .fold(0, |salt, fact| scramble(salt ^ fact));
        let has_bare_king = Color::ALL.iter().any(|&side| !root.by_color(side).has_many());
        Self { rules, per_halfmove: if selective && has_bare_king { scramble(0) } else { 0 } }
    }

    #[inline(always)]
    pub fn key(self, board: &Board) -> u64 {
        self.mix(board.key(), board.halfmove_clock().into())
    }

    /// Right often enough to prefetch by.
    #[inline(always)]
    pub fn likely_key_after(self, board: &Board, mv: Move) -> u64 {
        self.mix(board.likely_key_after(mv), u64::from(board.halfmove_clock()) + 1)
    }

    #[inline(always)]
    fn mix(self, key: u64, halfmoves: u64) -> u64 {
        key ^ self.rules ^ self.per_halfmove.wrapping_mul(halfmoves)
    }
}

fn scramble(bits: u64) -> u64 {
    bits.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32)
}
