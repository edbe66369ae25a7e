//! Finding the table files, and naming those that are bad.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, Read};
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use shakmaty::Chess;
use shakmaty_syzygy::{Metric, ProbeError, Syzygy, SyzygyError, Tablebase};

use crate::lookup::LookupError;
use crate::lookup::error::{Cause, file_size};

/// The files in use, by names such as `KQvKR.rtbw`.
#[derive(Default)]
pub struct TableFiles {
    paths: HashMap<String, PathBuf>,
    damage: Mutex<Damage>,
}

#[derive(Default)]
struct Damage {
    known: HashSet<String>,
    unreported: Vec<LookupError>,
    /// One in each report is enough: with a partial set, a search can miss hundreds.
    has_named_a_missing_table: bool,
}

impl TableFiles {
    /// Adds the sound tables of some folders to `tables`. Other files are ignored.
    pub fn gather(folders: &[PathBuf], tables: &mut Tablebase<Chess>) -> (Self, Vec<LookupError>) {
        let (mut files, mut errors) = (Self::default(), Vec::new());
        for folder in folders {
            let paths = list(folder).map_err(|error| errors.push(Cause::from(error).at(folder)));
            for path in paths.unwrap_or_default() {
                errors.extend(files.add(&path, tables).err().map(|cause| cause.at(&path)));
            }
        }
        (files, errors)
    }

    pub fn count(&self) -> usize {
        self.paths.len()
    }

    /// Keeps the first error of each table. A position beyond the largest table is no fault.
    pub fn note(&self, error: SyzygyError) {
        let (metric, material, cause) = match error {
            SyzygyError::MissingTable { metric, material } => (metric, material, Cause::Missing),
            SyzygyError::ProbeFailed { metric, material, error } => match *error {
                ProbeError::Read { error } => (metric, material, error.into()),
                _ => (metric, material, Cause::Damaged),
            },
            _ => return,
        };
        let mut damage = self.damage();
        let is_missing = matches!(cause, Cause::Missing);
        if is_missing && damage.has_named_a_missing_table {
            return;
        }
        let extension = if metric == Metric::Wdl { Chess::TBW.ext } else { Chess::TBZ.ext };
        let name = format!("{material}.{extension}");
        let path = self.paths.get(&name).cloned().unwrap_or_else(|| PathBuf::from(&name));
        if damage.known.insert(name) {
            damage.has_named_a_missing_table |= is_missing;
            damage.unreported.push(cause.at(&path));
        }
    }

    pub fn take_errors(&self) -> Vec<LookupError> {
        let mut damage = self.damage();
        damage.has_named_a_missing_table = false;
        mem::take(&mut damage.unreported)
    }

    fn damage(&self) -> MutexGuard<'_, Damage> {
        self.damage.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn add(&mut self, path: &Path, tables: &mut Tablebase<Chess>) -> Result<(), Cause> {
        let is_kind = |extension| path.extension().is_some_and(|found| found == extension);
        let kind = [Chess::TBW, Chess::TBZ].into_iter().find(|kind| is_kind(kind.ext));
        // macOS leaves a `._KQvK.rtbw` beside each table on a foreign disk.
        let name = path.file_name().and_then(|name| name.to_str());
        let (Some(kind), Some(name)) = (kind, name.filter(|name| !name.starts_with('.'))) else {
            return Ok(());
        };

        file_size(path)?;
        let mut signature = [0; 4];
        File::open(path)?.read_exact(&mut signature)?;
        if signature != kind.magic {
            return Err(Cause::Foreign("Syzygy table"));
        }
        tables.add_file(path).map_err(|error| match error.kind() {
            io::ErrorKind::InvalidData => Cause::Cut,
            io::ErrorKind::InvalidInput => Cause::Foreign("name that a Syzygy table has"),
            _ => error.into(),
        })?;
        self.paths.insert(name.to_owned(), path.to_owned());
        Ok(())
    }
}

fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}
