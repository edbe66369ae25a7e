//! Files of records: a header the size of a record, then records until the end.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use bytemuck::Zeroable;
use rand::Rng;
use rand::seq::SliceRandom;

use super::{TrainError, record::Record};
use crate::platform::open_to_read;

const MAGIC: &[u8; 16] = b"Banyan positions";
const VERSION: u32 = 1;

fn header() -> [u8; Record::SIZE] {
    let mut header = [0; Record::SIZE];
    header[..16].copy_from_slice(MAGIC);
    header[16..20].copy_from_slice(&VERSION.to_le_bytes());
    header
}

/// Checks the header and counts the whole records after it.
fn count_records(mut file: &File, path: &Path) -> Result<u64, TrainError> {
    let length = file.metadata().map_err(TrainError::io(path))?.len();
    if length < Record::SIZE as u64 {
        return Err(TrainError::bad_file(path, "too short to be a file of positions"));
    }
    let mut found = [0; Record::SIZE];
    file.read_exact(&mut found).map_err(TrainError::io(path))?;
    if !found.starts_with(MAGIC) {
        return Err(TrainError::bad_file(path, "not a file of Banyan positions"));
    }
    if found != header() {
        return Err(TrainError::bad_file(path, format!("its format is not version {VERSION}")));
    }
    Ok(length / Record::SIZE as u64 - 1)
}

/// Adds games to a data file, new or not.
pub struct DataWriter {
    file: File,
    path: PathBuf,
    records: u64,
}

impl DataWriter {
    pub fn open(path: &Path) -> Result<Self, TrainError> {
        let io = TrainError::io(path);
        let mut options = File::options();
        let mut file = options.read(true).write(true).create(true).open(path).map_err(io)?;
        if let Err(std::fs::TryLockError::WouldBlock) = file.try_lock() {
            return Err(TrainError::bad_file(path, "another program is writing to it"));
        }
        if file.metadata().map_err(io)?.len() == 0 {
            file.write_all(&header()).and_then(|()| file.rewind()).map_err(io)?;
        }
        let records = count_records(&file, path)?;
        // A run that was killed may have left part of a record, which is written over.
        file.seek(SeekFrom::Start((records + 1) * Record::SIZE as u64)).map_err(io)?;
        Ok(Self { file, path: path.to_owned(), records })
    }

    pub fn records(&self) -> u64 {
        self.records
    }

    /// Unbuffered, so that a finished game survives the process.
    pub fn append(&mut self, game: &[Record]) -> Result<(), TrainError> {
        self.file.write_all(bytemuck::cast_slice(game)).map_err(TrainError::io(&self.path))?;
        self.records += game.len() as u64;
        Ok(())
    }
}

/// Any number of data files, read a block at a time so that their size doesn't matter.
pub struct DataSet {
    files: Vec<(PathBuf, File)>,
    blocks: Vec<Block>,
    /// The blocks that the current pass over the data has not read yet.
    unread: usize,
}

/// A run of records that is read at once: long enough to be fast, short enough to mix well.
#[derive(Clone, Copy)]
struct Block {
    file: usize,
    first: u64,
    length: usize,
}

impl DataSet {
    const BLOCK: usize = 1024;
    /// The most positions of one game that stay together, so that the trainer can share their work.
    const NEIGHBOURS: usize = 32;

    pub fn open(paths: &[PathBuf]) -> Result<Self, TrainError> {
        let (mut files, mut blocks) = (Vec::new(), Vec::new());
        for (index, path) in paths.iter().enumerate() {
            let file = open_to_read(path).map_err(TrainError::io(path))?;
            let records = count_records(&file, path)?;
            blocks.extend((0..records).step_by(Self::BLOCK).map(|first| Block {
                file: index,
                first,
                length: (records - first).min(Self::BLOCK as u64) as usize,
            }));
            files.push((path.clone(), file));
        }
        if blocks.is_empty() {
            return Err(TrainError::NoPositions);
        }
        Ok(Self { files, blocks, unread: 0 })
    }

    pub fn records(&self) -> u64 {
        self.blocks.iter().map(|block| block.length as u64).sum()
    }

    /// About `count` positions, or all if there are fewer: short runs from one game each, in random
    /// order. Over repeated calls, every block is read once before any is read again.
    pub fn sample(
        &mut self,
        count: usize,
        random: &mut impl Rng,
    ) -> Result<Vec<Record>, TrainError> {
        let count = self.records().min(count as u64) as usize;
        let mut records = Vec::with_capacity(count + Self::BLOCK);
        let mut covered = 0;
        while covered < count {
            if self.unread == 0 {
                self.blocks.shuffle(random);
                self.unread = self.blocks.len();
            }
            self.unread -= 1;
            covered += self.blocks[self.unread].length;
            self.read(self.blocks[self.unread], &mut records)?;
        }
        let games = records.chunk_by(Record::is_of_same_game);
        let mut runs: Vec<_> = games.flat_map(|game| game.chunks(Self::NEIGHBOURS)).collect();
        runs.shuffle(random);
        Ok(runs.concat())
    }

    /// The positions of held-out games, from the start of the data up to about `most`.
    pub fn held_out(&self, most: usize) -> Result<Vec<Record>, TrainError> {
        let (mut held_out, mut records) = (Vec::new(), Vec::new());
        for &block in &self.blocks {
            self.read(block, &mut records)?;
            held_out.extend(records.drain(..).filter(Record::is_held_out));
            if held_out.len() >= most {
                break;
            }
        }
        Ok(held_out)
    }

    fn read(&self, block: Block, records: &mut Vec<Record>) -> Result<(), TrainError> {
        let (path, file) = &self.files[block.file];
        let mut file = file;
        let mut read = vec![Record::zeroed(); block.length];
        file.seek(SeekFrom::Start((block.first + 1) * Record::SIZE as u64))
            .and_then(|_| file.read_exact(bytemuck::cast_slice_mut(&mut read)))
            .map_err(TrainError::io(path))?;
        // Files that were joined end to end have headers in the middle.
        let header: Record = bytemuck::cast(header());
        records.extend(read.into_iter().filter(|record| *record != header));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;
    use crate::chess::{Board, Color};

    fn game(scores: std::ops::Range<i16>) -> Vec<Record> {
        scores.map(|score| Record::new(&Board::default(), score, 1)).collect()
    }

    fn sorted_scores(path: &Path) -> Vec<i16> {
        let mut data = DataSet::open(&[path.to_owned()]).unwrap();
        let records = data.sample(usize::MAX, &mut Xoshiro256PlusPlus::seed_from_u64(1)).unwrap();
        let mut scores: Vec<i16> = records.iter().map(Record::score).collect();
        scores.sort_unstable();
        scores
    }

    #[test]
    fn a_killed_run_loses_no_game_and_files_can_be_joined() {
        let folder = tempfile::tempdir().unwrap();
        let (first, second) = (folder.path().join("first"), folder.path().join("second"));
        DataWriter::open(&first).unwrap().append(&game(0..1500)).unwrap();
        File::options().append(true).open(&first).unwrap().write_all(b"half a record").unwrap();
        DataWriter::open(&first).unwrap().append(&game(1500..2500)).unwrap();
        assert_eq!(sorted_scores(&first), Vec::from_iter(0..2500));

        DataWriter::open(&second).unwrap().append(&game(2500..2600)).unwrap();
        fs::write(&first, [fs::read(&first).unwrap(), fs::read(&second).unwrap()].concat())
            .unwrap();
        assert_eq!(sorted_scores(&first), Vec::from_iter(0..2600));
    }

    #[test]
    fn games_are_shuffled_in_short_runs() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let record = |score: i16| Record::new(&Board::default(), score, score as u32 / 64);
        let records: Vec<_> = (0..4096).map(record).collect();
        DataWriter::open(file.path()).unwrap().append(&records).unwrap();
        let mut data = DataSet::open(&[file.path().to_owned()]).unwrap();
        let drawn = data.sample(usize::MAX, &mut Xoshiro256PlusPlus::seed_from_u64(1)).unwrap();
        let runs = drawn.chunk_by(|left, right| left.score() + 1 == right.score());
        let lengths: Vec<_> = runs.map(<[Record]>::len).collect();
        assert!(lengths.len() > 120 && lengths.iter().all(|length| length % 32 == 0));
    }

    #[test]
    fn version_one_has_these_bytes() {
        let board: Board = "4k3/8/8/8/8/8/8/R3K3 b - - 0 1".parse().unwrap();
        let mut record = Record::new(&board, -500, 0x0403_0201);
        record.set_winner(Color::White);
        let occupied = [0x11, 0, 0, 0, 0, 0, 0, 0x10];
        let stored =
            [&occupied[..], &[0xa6, 0x0b], &[0; 14], &[0x0c, 0xfe, 1, 2, 1, 2, 3, 4]].concat();
        assert_eq!(bytemuck::bytes_of(&record), stored);
        assert_eq!((record.board(), record.score(), record.result()), (Some(board), -500, 0.0));
    }

    /// The file is from release 0.1, and the checksum from a reader written apart from Banyan.
    #[test]
    fn a_version_one_file_opens_whole() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v1/positions.bin");
        let mut data = DataSet::open(&[path.into()]).unwrap();
        let records = data.sample(usize::MAX, &mut Xoshiro256PlusPlus::seed_from_u64(1)).unwrap();
        let describe = |record: &Record| {
            format!("{} {} {}\n", record.board().unwrap(), record.score(), 2.0 * record.result())
        };
        let mut lines: Vec<String> = records.iter().map(describe).collect();
        lines.sort();
        assert_eq!((lines.len(), crc32fast::hash(lines.concat().as_bytes())), (60, 2_592_234_824));
    }

    #[test]
    fn other_files_are_refused_and_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        let mut newer = header();
        newer[16] = 2;
        let cases: [(&[u8], &str); 3] =
            [(b"short", "too short"), (&[7; 64], "not a file of"), (&newer, "not version 1")];
        for (bytes, cause) in cases {
            fs::write(&path, bytes).unwrap();
            assert!(DataWriter::open(&path).err().unwrap().to_string().contains(cause));
            assert!(
                DataSet::open(std::slice::from_ref(&path))
                    .err()
                    .unwrap()
                    .to_string()
                    .contains(cause)
            );
            assert_eq!(fs::read(&path).unwrap(), bytes);
        }
    }

    #[test]
    fn a_damaged_record_never_has_too_many_pieces() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        for _ in 0..2000 {
            let record: Record = bytemuck::cast(random.random::<[u8; Record::SIZE]>());
            assert!(record.placement().count() <= 32);
            assert!((0.0..=1.0).contains(&record.result()));
        }
    }
}
