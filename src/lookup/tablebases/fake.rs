//! Tables for tests, which say whatever a function says.

use super::{Dtz, Probe, Tablebases, Wdl};
use crate::chess::Board;
use crate::lookup::LookupError;

#[derive(Clone, Copy)]
pub struct Fake {
    pub max_pieces: u32,
    /// Positive if White wins, whoever is to move.
    pub dtz_for_white: fn(&Board) -> i32,
    pub has_dtz_files: bool,
    pub is_rounded: bool,
}

impl Fake {
    pub fn new(max_pieces: u32, dtz_for_white: fn(&Board) -> i32) -> Self {
        Self { max_pieces, dtz_for_white, has_dtz_files: true, is_rounded: false }
    }

    pub fn open(self) -> Tablebases {
        Tablebases(Some(Box::new(self)))
    }

    fn plies(&self, board: &Board) -> i32 {
        (self.dtz_for_white)(board) * board.side_to_move().sign()
    }
}

impl Probe for Fake {
    fn count(&self) -> usize {
        1
    }

    fn max_pieces(&self) -> u32 {
        self.max_pieces
    }

    fn wdl(&self, board: &Board) -> Option<Wdl> {
        Some(match self.plies(board) {
            101.. => Wdl::CursedWin,
            1.. => Wdl::Win,
            0 => Wdl::Draw,
            -100.. => Wdl::Loss,
            _ => Wdl::BlessedLoss,
        })
    }

    fn dtz(&self, board: &Board) -> Option<Dtz> {
        self.has_dtz_files.then(|| Dtz { plies: self.plies(board), is_rounded: self.is_rounded })
    }

    fn take_errors(&self) -> Vec<LookupError> {
        Vec::new()
    }
}
