//! Reading Syzygy tables.

mod files;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use shakmaty::{CastlingMode, Chess, FromSetup, PositionError, Role, Setup};
use shakmaty_syzygy::{SyzygyError, Tablebase};

use self::files::TableFiles;
use super::LookupError;
use super::tablebases::{Dtz, Probe, Tablebases, Wdl};
use crate::chess::{Board, Color, Square};

impl Tablebases {
    /// Finds the tables in these folders. Each folder or table that is left out gets an error.
    pub fn open(folders: &[PathBuf]) -> (Self, Vec<LookupError>) {
        let (tables, errors) = SyzygyTables::open(folders);
        (Self(Some(Box::new(tables))), errors)
    }
}

pub struct SyzygyTables {
    tables: Tablebase<Chess>,
    files: TableFiles,
}

impl SyzygyTables {
    pub fn open(folders: &[PathBuf]) -> (Self, Vec<LookupError>) {
        let mut tables = no_tables();
        let (files, errors) = TableFiles::gather(folders, &mut tables);
        (Self { tables, files }, errors)
    }

    fn ask<T>(
        &self,
        board: &Board,
        question: impl FnOnce(&Tablebase<Chess>, &Chess) -> Result<T, SyzygyError>,
    ) -> Option<T> {
        question(&self.tables, &convert(board)?).map_err(|error| self.files.note(error)).ok()
    }
}

impl Probe for SyzygyTables {
    fn count(&self) -> usize {
        self.files.count()
    }

    fn max_pieces(&self) -> u32 {
        self.tables.max_pieces() as u32
    }

    fn wdl(&self, board: &Board) -> Option<Wdl> {
        Some(match self.ask(board, Tablebase::probe_wdl_after_zeroing)? {
            shakmaty_syzygy::Wdl::Win => Wdl::Win,
            shakmaty_syzygy::Wdl::CursedWin => Wdl::CursedWin,
            shakmaty_syzygy::Wdl::Draw => Wdl::Draw,
            shakmaty_syzygy::Wdl::BlessedLoss => Wdl::BlessedLoss,
            shakmaty_syzygy::Wdl::Loss => Wdl::Loss,
        })
    }

    fn dtz(&self, board: &Board) -> Option<Dtz> {
        let dtz = self.ask(board, Tablebase::probe_dtz)?;
        Some(Dtz { plies: dtz.ignore_rounding().0, is_rounded: dtz.precise().is_none() })
    }

    fn take_errors(&self) -> Vec<LookupError> {
        self.files.take_errors()
    }
}

/// Mapped tables cost no system call for a probe, and keep no file open. Probes are scattered, so
/// reading ahead would only push useful pages out of memory.
#[cfg(target_pointer_width = "64")]
fn no_tables() -> Tablebase<Chess> {
    // SAFETY: The mapped files must not change. Tables are written once and then only read.
    let mapped = unsafe { shakmaty_syzygy::filesystem::MmapFilesystem::new() };
    Tablebase::with_filesystem(std::sync::Arc::new(mapped.with_advise_random(true)))
}

#[cfg(not(target_pointer_width = "64"))]
fn no_tables() -> Tablebase<Chess> {
    Tablebase::new()
}

fn convert(board: &Board) -> Option<Chess> {
    let square = |square: Square| shakmaty::Square::new(square.index() as u32);
    let color = |color| shakmaty::Color::from_white(color == Color::White);
    let mut setup = Setup::empty();
    for (place, piece) in board.placement() {
        let role = Role::ALL[piece.kind().index()];
        setup.board.set_piece_at(square(place), role.of(color(piece.color())));
    }
    setup.turn = color(board.side_to_move());
    setup.ep_square = board.en_passant().map(square);
    let position = Chess::from_setup(setup, CastlingMode::Standard);
    position.or_else(PositionError::ignore_impossible_check).ok()
}
