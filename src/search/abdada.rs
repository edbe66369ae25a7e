//! ABDADA: workers mark the moves that they are searching, and defer those that another has marked,
//! so that those on one root move spread out.
//!
//! It is only advice: a wrong answer changes the order of a node's moves, and nothing else.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use bytemuck::Zeroable;

use crate::chess::{Board, Move};
use crate::platform::cpu;

const LINES: usize = 1024;
const SLOTS: usize = 16;
const VACANT: u32 = 0;

#[derive(Zeroable)]
pub struct Abdada([Marks; LINES]);

/// One node's moves share a cache line, which stays with its worker until another one comes.
#[derive(Zeroable)]
#[repr(align(64))]
pub struct Marks([AtomicU32; SLOTS]);

impl Abdada {
    /// Also starts loading them.
    #[inline(always)]
    pub fn marks(&self, board: &Board) -> &Marks {
        let marks = &self.0[board.key() as usize % LINES];
        cpu::prefetch(marks);
        marks
    }
}

impl Marks {
    /// Marks a move as being searched until the claim is dropped. None if it is marked already.
    #[inline(always)]
    pub fn claim(&self, board: &Board, mv: Move) -> Option<Claim<'_>> {
        let key = board.likely_key_after(mv);
        let (slot, tag) = (&self.0[key as usize % SLOTS], (key >> 32) as u32 | 1);
        (slot.load(Relaxed) != tag).then(|| {
            slot.store(tag, Relaxed);
            Claim(slot)
        })
    }
}

pub struct Claim<'a>(&'a AtomicU32);

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.store(VACANT, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_is_taken_only_while_its_claim_lasts() {
        let (abdada, board) = (bytemuck::zeroed_box::<Abdada>(), Board::default());
        let (abdada, moves) = (abdada.marks(&board), board.moves());
        let claim = abdada.claim(&board, moves[0]);
        assert!(claim.is_some());
        assert!(abdada.claim(&board, moves[0]).is_none());
        assert!(abdada.claim(&board, moves[1]).is_some());
        drop(claim);
        assert!(abdada.claim(&board, moves[0]).is_some());
    }
}
