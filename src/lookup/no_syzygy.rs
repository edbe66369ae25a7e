//! The tablebases of a build without the `syzygy` feature, which cover no position.

use std::path::PathBuf;

use super::error::Cause;
use super::{LookupError, RankedMove, Wdl};
use crate::chess::{Board, Game, Move};

pub struct Tablebases;

impl Tablebases {
    pub fn open(folders: &[PathBuf]) -> (Self, Vec<LookupError>) {
        (Self, folders.iter().take(1).map(|folder| Cause::Unsupported.at(folder)).collect())
    }

    pub fn count(&self) -> usize {
        0
    }

    pub fn max_pieces(&self) -> u32 {
        0
    }

    pub fn take_errors(&self) -> Vec<LookupError> {
        Vec::new()
    }

    pub fn probe(&self, _board: &Board) -> Option<Wdl> {
        None
    }

    pub fn rank_root(&self, _game: &Game, _moves: &[Move]) -> Option<Vec<RankedMove>> {
        None
    }
}
