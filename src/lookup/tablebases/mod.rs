//! Endgame tablebases as the search uses them, whatever reads the files.

#[cfg(test)]
pub mod fake;
mod probe;
mod root;

pub use probe::{Dtz, Probe, Wdl};
pub use root::{Rank, RankedMove};

use super::LookupError;
use crate::chess::Board;

/// The tables of some folders, which any number of threads can probe at once.
pub struct Tablebases(pub(super) Option<Box<dyn Probe>>);

impl Tablebases {
    /// With the feature, `syzygy` has this function.
    #[cfg(not(feature = "syzygy"))]
    pub fn open(folders: &[std::path::PathBuf]) -> (Self, Vec<LookupError>) {
        let error = folders.first().map(|folder| super::error::Cause::Unsupported.at(folder));
        (Self(None), Vec::from_iter(error))
    }

    pub fn count(&self) -> usize {
        self.0.as_ref().map_or(0, |tables| tables.count())
    }

    pub fn max_pieces(&self) -> u32 {
        self.0.as_ref().map_or(0, |tables| tables.max_pieces())
    }

    pub fn take_errors(&self) -> Vec<LookupError> {
        self.0.as_ref().map_or_else(Vec::new, |tables| tables.take_errors())
    }

    /// The result of a position if its halfmove clock were 0.
    pub fn wdl(&self, board: &Board) -> Option<Wdl> {
        self.covering(board)?.wdl(board)
    }

    fn covering(&self, board: &Board) -> Option<&dyn Probe> {
        self.0.as_deref().filter(|tables| {
            board.occupied().count() <= tables.max_pieces() && board.castling_rooks().is_empty()
        })
    }
}
