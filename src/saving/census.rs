//! Finding games again in a file that others may have changed since they were read.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;

use crate::notation::Form;
use crate::notation::pgn::{Ending, Entries, Place};

/// Where a game stands now.
pub struct Spot {
    pub number: usize,
    pub bytes: Range<u64>,
    pub form: Form,
    pub is_crowded: bool,
}

/// What a pass over the file has found.
pub struct Census {
    /// The games that were looked for, by checksum and then by number.
    spots: HashMap<u64, BTreeMap<usize, Spot>>,
    pub ending: Ending,
}

impl Census {
    pub fn of(
        file: impl Read,
        name: &Path,
        checksums: impl IntoIterator<Item = u64>,
    ) -> io::Result<Self> {
        let mut spots: HashMap<_, _> =
            checksums.into_iter().map(|checksum| (checksum, BTreeMap::new())).collect();
        let mut entries = Entries::new(file, name);
        for entry in &mut entries {
            let entry = entry.map_err(io::Error::other)?;
            let Place { number, checksum, .. } = entry.place();
            if let Some(twins) = spots.get_mut(&checksum) {
                twins.insert(
                    number,
                    Spot {
                        number,
                        bytes: entry.bytes,
                        form: entry.form,
                        is_crowded: entry.is_crowded,
                    },
                );
            }
        }
        Ok(Self { spots, ending: entries.ending() })
    }

    /// How many games with this text have not been taken.
    pub fn copies(&self, checksum: u64) -> usize {
        self.spots.get(&checksum).map_or(0, BTreeMap::len)
    }

    /// The game, if it still has its number. Each is given out once.
    pub fn take_unmoved(&mut self, place: Place) -> Option<Spot> {
        self.spots.get_mut(&place.checksum)?.remove(&place.number)
    }

    /// The first game with the same text.
    pub fn take_any(&mut self, place: Place) -> Option<Spot> {
        Some(self.spots.get_mut(&place.checksum)?.pop_first()?.1)
    }

    /// Fails if the file holds anything but games, so that none could be added.
    pub fn check_ending(&self) -> io::Result<()> {
        self.ending.obstacle.map_or(Ok(()), |obstacle| Err(io::Error::other(obstacle)))
    }
}
