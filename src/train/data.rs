//! Files of records: a header the size of a record, then records until the end.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::{TrainError, record::Record};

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
