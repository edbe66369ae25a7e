//! Keys that tell apart the same position under different rules.

use std::hint::select_unpredictable;

use super::Settings;
use super::tablebases::Prober;
use crate::chess::{Board, Color, Move, PieceKind};

const NEAR_FIFTY_MOVES: u16 = 90;

/// Mixed into a position's key, so that scores found under other rules are never taken for true.
#[derive(Clone, Copy, Debug)]
pub struct Salt {
    rules: u64,
    /// The halfmove clock from which its exact value is part of the key. Against a bare king that is
    /// always, or a detour would find the direct way's score, and the winner see no reason to hurry.
    exact_from: u16,
}

impl Salt {
    pub fn new(settings: &Settings, root: &Board) -> Self {
        let selective = settings.selective;
        let occasion = settings.seed_at(root);
        let facts = [
            settings.evaluation as u64,
            settings.network.checksum().into(),
            selective.into(),
            if settings.is_isolated { occasion } else { 0 },
        ];
        let contempt = (settings.contempt * root.side_to_move().sign()) as u64;
        let extras = [
            Some(contempt).filter(|&bits| bits != 0),
            Prober::new(settings, root).map(|prober| prober.rules()),
        ];
        let rules = digest(0, facts.into_iter().chain(extras.into_iter().flatten()));
        let has_bare_king = Color::ALL.iter().any(|&side| !root.by_color(side).has_many());
        Self { rules, exact_from: if selective && has_bare_king { 0 } else { NEAR_FIFTY_MOVES } }
    }

    #[inline(always)]
    pub fn key(self, board: &Board) -> u64 {
        self.mix(board.key(), board.halfmove_clock())
    }

    #[inline(always)]
    pub fn forecast(self, board: &Board) -> Forecast {
        let key = board.key_after_pass();
        let clock = board.halfmove_clock().saturating_add(1);
        Forecast { zeroed: self.mix(key, 0), aged: self.mix(key, clock) }
    }

    /// A score depends on the halfmove clock: a little at first, and wholly near the fiftieth move.
    #[inline(always)]
    fn mix(self, key: u64, clock: u16) -> u64 {
        let stage = if clock >= self.exact_from { clock } else { clock.saturating_sub(8) / 8 };
        key ^ self.rules ^ scramble(0).wrapping_mul(stage.into())
    }
}

/// The salted keys after a position's moves: right often enough to prefetch by.
#[derive(Clone, Copy)]
pub struct Forecast {
    /// Without the move itself, if it resets the halfmove clock and if it doesn't.
    zeroed: u64,
    aged: u64,
}

impl Forecast {
    #[inline(always)]
    pub fn key_after(self, board: &Board, mv: Move) -> u64 {
        let zeroes =
            board.piece_on(mv.to()).is_some() | board.by_kind(PieceKind::Pawn).contains(mv.from());
        select_unpredictable(zeroes, self.zeroed, self.aged) ^ board.plain_key_change(mv)
    }
}

/// A key that depends on each of the facts, and on their order.
pub fn digest(key: u64, facts: impl IntoIterator<Item = u64>) -> u64 {
    facts.into_iter().fold(key, |key, fact| scramble(key ^ fact))
}

fn scramble(bits: u64) -> u64 {
    bits.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32)
}
