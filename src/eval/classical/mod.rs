//! The classical evaluation: named terms with fitted weights.
//!
//! Each term tells a [`Tally`] which weights apply. The search's tally adds them up, while the
//! explanation and the fit keep the list, so all three run the same code.

mod army;
mod attack_map;
mod chances;
mod explain;
mod king;
pub mod layout;
mod pair;
mod pawn_structure;
mod pieces;
mod placement;
pub mod tally;
#[cfg(test)]
mod tests;
#[rustfmt::skip]
pub mod weights;

pub use explain::explain;
pub use pair::{Pair, Phase};

use super::{Evaluator, Score, endings};
use crate::chess::{Bitboard, Board, Color, PieceKind};
use crate::platform::cpu;
use attack_map::{AttackMap, Side};
use chances::winning_chances;
use pawn_structure::PawnStructure;
use tally::{Sheet, Tally, Use, cost_of_danger, scaled};

/// The cache has 2 to this power entries: few enough to be set up for each search.
const CACHE_BITS: u32 = 12;

/// The classical evaluation, with a memory of the pawn structures that it has met.
pub struct Classical {
    map: AttackMap,
    pawn_hash_table: Vec<(u64, PawnStructure<Pair>)>,
}

impl Default for Classical {
    fn default() -> Self {
        Self { map: AttackMap::EMPTY, pawn_hash_table: vec![Default::default(); 1 << CACHE_BITS] }
    }
}

impl Evaluator for Classical {
    fn evaluate(&mut self, board: &Board) -> Score {
        endings::evaluate(board, || {
            cpu::accelerated(
                #[inline(always)]
                || self.for_white(board) * board.side_to_move().sign(),
            )
        })
    }

    #[inline(always)]
    fn anticipate(&mut self, board: &Board) {
        cpu::prefetch(&self.pawn_hash_table[slot(pawn_structure::key(board))]);
    }
}

impl Classical {
    #[inline(always)]
    fn for_white(&mut self, board: &Board) -> i32 {
        self.map.survey(board);
        let pawn_structure = self.pawn_structure(board);
        let phase = Phase::of(board);
        let [white, black] = sheets(board, &self.map, pawn_structure);
        let lead = phase.blend(white.worth + cost_of_danger(white.danger))
            - phase.blend(black.worth + cost_of_danger(black.danger));
        scaled(lead, winning_chances(board, leader(lead)), phase)
    }

    #[inline(always)]
    fn pawn_structure(&mut self, board: &Board) -> PawnStructure<Pair> {
        let key = pawn_structure::key(board);
        let entry = &mut self.pawn_hash_table[slot(key)];
        if entry.0 != key {
            *entry = (key, PawnStructure::of(board));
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
        let pawn_structure = PawnStructure::of(board);
        let chances = Color::ALL.map(|color| winning_chances(board, color));
        Self { phase: Phase::of(board), sheets: sheets(board, &map, pawn_structure), chances }
    }
}

#[inline(always)]
fn leader(lead_of_white: i32) -> Color {
    if lead_of_white >= 0 { Color::White } else { Color::Black }
}

#[inline(always)]
fn sheets<T: Tally>(
    board: &Board,
    map: &AttackMap,
    pawn_structure: PawnStructure<T>,
) -> [Sheet<T>; 2] {
    let PawnStructure { sheets: [mut white, mut black], passers } = pawn_structure;
    // No loop over the colours or the kinds: written out, each copy is compiled for its own.
    terms(&map.side(board, Color::White), passers, &mut white);
    terms(&map.side(board, Color::Black), passers, &mut black);
    [white, black]
}

/// One side's terms beyond the pawn structure.
#[inline(always)]
fn terms(side: &Side, passers: Bitboard, sheet: &mut Sheet<impl Tally>) {
    pieces::terms(side, PieceKind::Knight, &mut sheet.worth);
    pieces::terms(side, PieceKind::Bishop, &mut sheet.worth);
    pieces::terms(side, PieceKind::Rook, &mut sheet.worth);
    pieces::terms(side, PieceKind::Queen, &mut sheet.worth);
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
