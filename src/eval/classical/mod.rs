//! The classical evaluation: named terms with fitted weights.
//!
//! Each term tells a [`Tally`] which weights apply. The search's tally adds them up, while the
//! explanation and the fit keep the list, so all three run the same code.

mod army;
mod attack_map;
mod chances;
mod endings;
mod explain;
mod geometry;
mod king;
mod kpk;
pub mod layout;
mod officers;
mod pair;
mod placement;
mod skeleton;
pub mod tally;
#[cfg(test)]
mod tests;
#[rustfmt::skip]
pub mod weights;

pub use endings::known_ending;
pub use explain::explain;
pub use pair::{Pair, Phase};

use super::{Evaluator, Score};
use crate::chess::{Bitboard, Board, Color, PieceKind, cpu};
use attack_map::{AttackMap, Side};
use chances::winning_chances;
use skeleton::Skeleton;
use tally::{Sheet, Tally, Use, cost_of_danger, scaled};

/// The cache has 2 to this power entries: few enough to be set up for each search.
const CACHE_BITS: u32 = 12;

/// The classical evaluation, with a memory of the pawn skeletons that it has met.
pub struct Classical {
    map: AttackMap,
    skeletons: Vec<(u64, Skeleton<Pair>)>,
}

impl Default for Classical {
    fn default() -> Self {
        Self { map: AttackMap::EMPTY, skeletons: vec![Default::default(); 1 << CACHE_BITS] }
    }
}

impl Evaluator for Classical {
    fn evaluate(&mut self, board: &Board) -> Score {
        known_ending(board).unwrap_or_else(|| {
            cpu::accelerated(
                #[inline(always)]
                || Score::eval(self.for_white(board) * board.side_to_move().sign()),
            )
        })
    }

    #[inline(always)]
    fn anticipate(&mut self, board: &Board) {
        cpu::prefetch(&self.skeletons[slot(skeleton::key(board))]);
    }
}

impl Classical {
    #[inline(always)]
    fn for_white(&mut self, board: &Board) -> i32 {
        self.map.survey(board);
        let skeleton = self.skeleton(board);
        let phase = Phase::of(board);
        let [white, black] = sheets(board, &self.map, skeleton);
        let lead = phase.blend(white.worth + cost_of_danger(white.danger))
            - phase.blend(black.worth + cost_of_danger(black.danger));
        scaled(lead, winning_chances(board, leader(lead)), phase)
    }

    #[inline(always)]
    fn skeleton(&mut self, board: &Board) -> Skeleton<Pair> {
        let key = skeleton::key(board);
        let entry = &mut self.skeletons[slot(key)];
        if entry.0 != key {
            *entry = (key, Skeleton::of(board));
        }
        entry.1
    }
}

#[inline(always)]
fn slot(key: u64) -> usize {
    (key >> (u64::BITS - CACHE_BITS)) as usize
}

/// Every weight that applies to a position, for White and for Black.
pub struct Trace {
    pub phase: Phase,
    pub sheets: [Sheet<Vec<Use>>; 2],
    /// Each side's winning chances, should it be the one ahead.
    pub chances: [Vec<Use>; 2],
}

impl Trace {
    pub fn of(board: &Board) -> Self {
        let mut map = AttackMap::EMPTY;
        map.survey(board);
        let skeleton = Skeleton::of(board);
        let chances = Color::ALL.map(|color| winning_chances(board, color));
        Self { phase: Phase::of(board), sheets: sheets(board, &map, skeleton), chances }
    }
}

#[inline(always)]
fn leader(lead_of_white: i32) -> Color {
    if lead_of_white >= 0 { Color::White } else { Color::Black }
}

#[inline(always)]
fn sheets<T: Tally>(board: &Board, map: &AttackMap, skeleton: Skeleton<T>) -> [Sheet<T>; 2] {
    let Skeleton { sheets: [mut white, mut black], passers } = skeleton;
    // No loop over the colours or the kinds: written out, each copy is compiled for its own.
    terms(&map.side(board, Color::White), passers, &mut white);
    terms(&map.side(board, Color::Black), passers, &mut black);
    [white, black]
}

/// One side's terms beyond the skeleton.
#[inline(always)]
fn terms(side: &Side, passers: Bitboard, sheet: &mut Sheet<impl Tally>) {
    officers::officers(side, PieceKind::Knight, &mut sheet.worth);
    officers::officers(side, PieceKind::Bishop, &mut sheet.worth);
    officers::officers(side, PieceKind::Rook, &mut sheet.worth);
    officers::officers(side, PieceKind::Queen, &mut sheet.worth);
    army::material(side, &mut sheet.worth);
    army::bishop_pair(side, &mut sheet.worth);
    army::development(side, &mut sheet.worth);
    army::turn(side, &mut sheet.worth);
    army::contested_squares(side, &mut sheet.worth);
    army::pawn_pushes(side, &mut sheet.worth);
    army::threats(side, &mut sheet.worth);
    army::queen_harassment(side, &mut sheet.worth);
    army::passer_paths(side, passers, &mut sheet.worth);
    king::king_safety(side, sheet);
    king::pins(side, sheet);
}
