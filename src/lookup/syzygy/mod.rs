//! Syzygy endgame tablebases.

mod files;
mod root;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use shakmaty::{CastlingMode, Chess, FromSetup, PositionError, Role, Setup};
use shakmaty_syzygy::{SyzygyError, Tablebase};

use self::files::TableFiles;
use super::{LookupError, Wdl};
use crate::chess::{Board, Color, Square};

/// The tables of some folders, which any number of threads can probe at once.
pub struct Tablebases {
    tables: Tablebase<Chess>,
    files: TableFiles,
}

impl Tablebases {
    /// Finds the tables in these folders. Each folder or table that is left out gets an error.
    pub fn open(folders: &[PathBuf]) -> (Self, Vec<LookupError>) {
        let mut tables = no_tables();
        let (files, errors) = TableFiles::gather(folders, &mut tables);
        (Self { tables, files }, errors)
    }

    /// The number of table files, of both kinds.
    pub fn count(&self) -> usize {
        self.files.count()
    }

    /// The number of pieces, kings included, in the largest table.
    pub fn max_pieces(&self) -> u32 {
        self.tables.max_pieces() as u32
    }

    /// The damage that probing has met since the last call. No table is reported twice.
    pub fn take_errors(&self) -> Vec<LookupError> {
        self.files.take_errors()
    }

    /// The result of a position whose halfmove clock is 0, if the tables cover it.
    pub fn probe(&self, board: &Board) -> Option<Wdl> {
        if board.halfmove_clock() != 0 {
            return None;
        }
        Some(match self.ask(board, Tablebase::probe_wdl_after_zeroing)? {
            shakmaty_syzygy::Wdl::Win => Wdl::Win,
            shakmaty_syzygy::Wdl::Loss => Wdl::Loss,
            _ => Wdl::Draw,
        })
    }

    fn covers(&self, board: &Board) -> bool {
        board.occupied().count() <= self.max_pieces() && board.castling_rooks().is_empty()
    }

    fn ask<T>(
        &self,
        board: &Board,
        question: impl FnOnce(&Tablebase<Chess>, &Chess) -> Result<T, SyzygyError>,
    ) -> Option<T> {
        let position = self.covers(board).then(|| convert(board))??;
        question(&self.tables, &position).map_err(|error| self.files.note(error)).ok()
    }
}

/// Mapped tables cost no system call for a probe, and keep no file open.
#[cfg(target_pointer_width = "64")]
fn no_tables() -> Tablebase<Chess> {
    // SAFETY: The mapped files must not change. Tables are written once and then only read.
    unsafe { Tablebase::with_mmap_filesystem() }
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
