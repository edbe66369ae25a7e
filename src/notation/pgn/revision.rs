//! Replacing and adding games in a file, in one step, while all other bytes stay.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use tempfile::SpooledTempFile;

use super::entries::{Ending, checksum};
use super::{Entries, Pgn, Place};
use crate::notation::SaveError;
use crate::platform::{self, Draft};

/// Games that wait to be saved. The file isn't locked or touched before [`Self::commit`].
pub struct Revision {
    /// As the user wrote it.
    name: PathBuf,
    target: PathBuf,
    changes: Vec<Change>,
    /// The games' texts, which move to an unnamed file once they are many.
    spool: SpooledTempFile,
}

struct Change {
    old: Option<Place>,
    checksum: u64,
    in_spool: Range<u64>,
}

/// Where a game that is to be replaced stands now.
#[derive(Clone)]
struct Spot {
    number: usize,
    bytes: Range<u64>,
    is_crowded: bool,
}

/// What a pass over the file has found.
struct Survey {
    /// For each change.
    spots: Vec<Option<Spot>>,
    /// How many games have each of the changes' checksums, old and new.
    copies: HashMap<u64, usize>,
    ending: Ending,
}

impl Revision {
    /// Fails if the file can't be written. It need not exist.
    pub fn of(path: &Path) -> Result<Self, SaveError> {
        let target = platform::resolve(path).map_err(SaveError::at(path))?;
        open(&target).and_then(|_| Draft::beside(&target)).map_err(SaveError::at(path))?;
        let spool = tempfile::spooled_tempfile_in(1 << 20, platform::folder(&target));
        Ok(Self { name: path.into(), target, changes: Vec::new(), spool })
    }

    /// The file's one name, with links followed.
    pub fn target(&self) -> &Path {
        &self.target
    }

    /// Fails if the file holds anything but games, so that none could be added.
    pub fn check_contents(&self) -> Result<(), SaveError> {
        let survey = open(&self.target).and_then(|file| self.survey(file.as_ref()));
        survey.and_then(|survey| check(&survey.ending)).map_err(SaveError::at(&self.name))
    }

    /// The game will replace the one at `old`. With no such place, or if someone else has changed
    /// that game since, it is added at the end.
    pub fn put(&mut self, old: Option<Place>, game: &Pgn) -> Result<(), SaveError> {
        let text = game.to_string();
        let start = self.changes.last().map_or(0, |change| change.in_spool.end);
        let seek = self.spool.seek(SeekFrom::Start(start));
        seek.and_then(|_| self.spool.write_all(text.as_bytes()))
            .map_err(SaveError::at(&self.name))?;
        let in_spool = start..start + text.len() as u64;
        self.changes.push(Change { old, checksum: checksum(&text), in_spool });
        Ok(())
    }

    /// Waits for other writers, saves, and tells where each game now is.
    pub fn commit(mut self) -> Result<Vec<Place>, SaveError> {
        self.save().map_err(SaveError::at(&self.name))
    }

    fn save(&mut self) -> io::Result<Vec<Place>> {
        let target = self.target.clone();
        let _lock = platform::lock_beside(&target)?;
        let file = open(&target)?;
        let survey = self.survey(file.as_ref())?;
        if survey.spots.iter().any(Option::is_none) {
            check(&survey.ending)?;
        }
        platform::replace(&target, |output| self.write(file, &survey, output))?;
        Ok(self.places(survey))
    }

    fn survey(&self, file: Option<&File>) -> io::Result<Survey> {
        let olds = || self.changes.iter().filter_map(|change| change.old);
        let news = self.changes.iter().map(|change| change.checksum);
        let mut copies: HashMap<_, _> =
            olds().map(|old| old.checksum).chain(news).map(|checksum| (checksum, 0)).collect();
        let mut unmoved: HashMap<_, _> =
            olds().map(|old| ((old.number, old.checksum), None)).collect();
        let mut anywhere = HashMap::new();

        let source: Box<dyn Read> = file.map_or(Box::new(io::empty()), |file| Box::new(file));
        let mut entries = Entries::new(source, &self.name);
        for entry in &mut entries {
            let entry = entry.map_err(io::Error::other)?;
            let Place { number, checksum, .. } = entry.place();
            let Some(count) = copies.get_mut(&checksum) else { continue };
            *count += 1;
            let spot = Spot { number, bytes: entry.bytes, is_crowded: entry.is_crowded };
            if let Some(wanted) = unmoved.get_mut(&(number, checksum)) {
                *wanted = Some(spot);
            } else {
                anywhere.insert(checksum, spot);
            }
        }
        // Each spot is taken out, so that no two changes get the same.
        let mut find = |old: Place| {
            let may_have_moved = old.is_unique && copies[&old.checksum] == 1;
            let spot = unmoved.remove(&(old.number, old.checksum)).flatten();
            spot.or_else(|| anywhere.remove(&old.checksum).filter(|_| may_have_moved))
        };
        let spots = self.changes.iter().map(|change| change.old.and_then(&mut find)).collect();
        Ok(Survey { spots, copies, ending: entries.ending() })
    }

    fn write(&mut self, file: Option<File>, survey: &Survey, output: &mut File) -> io::Result<()> {
        let Ending { form, position, gap, .. } = survey.ending;
        let mut source: Box<dyn Read> = match file {
            Some(mut file) => file.rewind().map(|()| Box::new(file))?,
            None => Box::new(io::empty()),
        };
        let mut edits: Vec<_> = survey.spots.iter().zip(&self.changes).collect();
        edits.sort_by_key(|(spot, _)| spot.as_ref().map_or(position, |spot| spot.bytes.start));

        let (mut copied, mut gap) = (0, "\n".repeat(gap));
        for (spot, change) in edits {
            self.spool.seek(SeekFrom::Start(change.in_spool.start))?;
            let length = change.in_spool.end - change.in_spool.start;
            let game = io::read_to_string((&mut self.spool).take(length))?;
            let (bytes, text) = match spot {
                Some(spot) if spot.is_crowded => (spot.bytes.clone(), game + "\n\n"),
                Some(spot) => (spot.bytes.clone(), game),
                None => (position..position, std::mem::take(&mut gap) + &game + "\n\n"),
            };
            io::copy(&mut (&mut source).take(bytes.start - copied), output)?;
            let mut old = Vec::new();
            (&mut source).take(bytes.end - bytes.start).read_to_end(&mut old)?;
            output.write_all(&form.encode(&text, &old))?;
            copied = bytes.end;
        }
        io::copy(&mut source, output).map(drop)
    }

    fn places(&self, Survey { spots, mut copies, ending }: Survey) -> Vec<Place> {
        for (spot, change) in spots.iter().zip(&self.changes) {
            copies.entry(change.checksum).and_modify(|count| *count += 1);
            if let Some(old) = change.old.filter(|_| spot.is_some()) {
                copies.entry(old.checksum).and_modify(|count| *count -= 1);
            }
        }
        let mut last = ending.count;
        let place = |(spot, change): (Option<Spot>, &Change)| {
            last += usize::from(spot.is_none());
            let number = spot.map_or(last, |spot| spot.number);
            Place { number, checksum: change.checksum, is_unique: copies[&change.checksum] == 1 }
        };
        spots.into_iter().zip(&self.changes).map(place).collect()
    }
}

/// The file, if it exists, provided that it may be replaced.
fn open(path: &Path) -> io::Result<Option<File>> {
    match path.metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
        Ok(metadata) if !metadata.is_file() => Err(io::Error::other("it is not an ordinary file")),
        Ok(metadata) if metadata.permissions().readonly() => {
            Err(io::Error::other("it is read-only"))
        }
        Ok(_) => File::open(path).map(Some),
    }
}

fn check(ending: &Ending) -> io::Result<()> {
    ending.obstacle.map_or(Ok(()), |obstacle| Err(io::Error::other(obstacle)))
}
