//! Opening books in the Polyglot format: entries of 16 bytes, sorted by the position's key.

mod key;
mod numbers;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use rand::Rng;
use rand::seq::IndexedRandom;

use super::LookupError;
use super::error::{Cause, file_size};
use crate::chess::{Board, MAX_MOVES, Move, PieceKind, Square};

const ENTRY_SIZE: u64 = 16;
/// How many entries, spread over the file, are read to tell whether it is a book.
const SAMPLES: u64 = 256;

/// An opening book. It is searched on disk, so its size costs neither memory nor time.
#[derive(Debug)]
pub struct Book {
    file: Mutex<File>,
    entries: u64,
}

struct Entry {
    key: u64,
    code: u16,
    weight: u16,
}

impl Book {
    pub fn open(path: &Path) -> Result<Self, LookupError> {
        Self::open_checked(path).map_err(|cause| cause.at(path))
    }

    /// One of the book's moves for a position, drawn by weight.
    pub fn choose(&self, board: &Board, rng: &mut impl Rng) -> Option<Move> {
        let moves = self.moves(board).ok()?;
        moves.choose_weighted(rng, |&(_, weight)| u32::from(weight)).ok().map(|&(mv, _)| mv)
    }

    /// The book's moves for a position, with their weights. Illegal ones are left out.
    pub fn moves(&self, board: &Board) -> io::Result<Vec<(Move, u16)>> {
        let (key, legal) = (key::key(board), board.moves());
        let mut moves = Vec::new();
        for index in (self.first_index(key)?..self.entries).take(MAX_MOVES) {
            let entry = self.entry(index)?;
            if entry.key != key {
                break;
            }
            moves.extend(decode(entry.code, &legal).map(|mv| (mv, entry.weight)));
        }
        Ok(moves)
    }

    fn open_checked(path: &Path) -> Result<Self, Cause> {
        let size = file_size(path)?;
        let book = Self { file: Mutex::new(File::open(path)?), entries: size / ENTRY_SIZE };
        if book.entries > 0 && !book.looks_genuine()? {
            return Err(Cause::Foreign("Polyglot book"));
        }
        if size % ENTRY_SIZE == 0 { Ok(book) } else { Err(Cause::Cut) }
    }

    /// The format has no signature, but few other files have sorted keys with moves beside them.
    fn looks_genuine(&self) -> io::Result<bool> {
        let indices = (0..self.entries).step_by(self.entries.div_ceil(SAMPLES) as usize);
        let samples = indices.map(|index| self.entry(index)).collect::<io::Result<Vec<_>>>()?;
        let holds_move = |entry: &Entry| entry.code != 0 && entry.code >> 12 <= 4;
        Ok(samples.is_sorted_by_key(|entry| entry.key) && samples.iter().any(holds_move))
    }

    /// The index of the first entry whose key is not below this one.
    fn first_index(&self, key: u64) -> io::Result<u64> {
        let (mut low, mut high) = (0, self.entries);
        while low < high {
            let middle = low.midpoint(high);
            if self.entry(middle)?.key < key { low = middle + 1 } else { high = middle }
        }
        Ok(low)
    }

    fn entry(&self, index: u64) -> io::Result<Entry> {
        let mut bytes = [0; ENTRY_SIZE as usize];
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(index * ENTRY_SIZE))?;
        file.read_exact(&mut bytes)?;
        let bits = u128::from_be_bytes(bytes);
        Ok(Entry {
            key: (bits >> 64) as u64,
            code: (bits >> 48) as u16,
            weight: (bits >> 32) as u16,
        })
    }
}

/// The format, like [`Move`], has the king go to its rook's square to castle. Some books hold the
/// king's real destination instead.
fn decode(code: u16, legal: &[Move]) -> Option<Move> {
    let find =
        |to: fn(Move) -> Square| legal.iter().copied().find(|&mv| encode(mv, to(mv)) == code);
    find(Move::to).or_else(|| find(Move::destination))
}

fn encode(mv: Move, to: Square) -> u16 {
    let promotion = mv.promotion().map_or(0, PieceKind::index);
    (promotion << 12 | mv.from().index() << 6 | to.index()) as u16
}
