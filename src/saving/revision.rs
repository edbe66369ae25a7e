//! Replacing and adding games in a file, in one step, while all other bytes stay.

use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::ops::Range;

use tempfile::SpooledTempFile;

use super::census::{Census, Spot};
use super::error::SaveError;
use super::rescue::rescue;
use super::target::Target;
use crate::notation::Pgn;
use crate::notation::pgn::{Ending, Place, checksum};
use crate::platform::{self, Draft, Original};

/// How often a save starts afresh because another program has rewritten the file under it.
const ATTEMPTS: usize = 5;

/// Games that wait to be saved. The file isn't locked or touched before they are.
pub struct Revision {
    target: Target,
    /// Where each game was, and where its new text is in the spool.
    changes: Vec<(Place, Range<u64>)>,
    /// The texts, which move to an unnamed file once they are many.
    spool: SpooledTempFile,
}

/// A text in the spool, and the game that it replaces, or none if it is added at the end.
type Edit = (Option<Spot>, Range<u64>);

impl Revision {
    pub fn of(target: Target) -> Self {
        let spool = tempfile::spooled_tempfile_in(1 << 20, platform::folder(target.path()));
        Self { target, changes: Vec::new(), spool }
    }

    /// Fails if the file holds anything but games, so that none could be added.
    pub fn check_contents(&self) -> Result<(), SaveError> {
        let check = |file| Census::of(file, self.target.path(), [])?.check_ending();
        let checked = self.target.open().and_then(|file| file.map_or(Ok(()), check));
        checked.map_err(|error| self.target.error(error))
    }

    /// Replaces the game at `old`, and tells where it now is. With no such place, or if someone
    /// else has changed that game since, it is added at the end.
    pub fn save_one(mut self, old: Option<Place>, game: &Pgn) -> Result<Place, SaveError> {
        let text = game.to_string();
        let (in_spool, new) = (self.spool(&text)?, checksum(&text));
        let checksums: Vec<_> = old.iter().map(|old| old.checksum).chain([new]).collect();
        let saved = self.save(&checksums, |census| {
            let spot = old.and_then(|old| {
                // A twin may be another player's game.
                let may_have_moved = old.is_unique && census.copies(old.checksum) == 1;
                if may_have_moved { census.take_any(old) } else { census.take_unmoved(old) }
            });
            let number = match &spot {
                Some(spot) => spot.number,
                None => census.check_ending().map(|()| census.ending.count + 1)?,
            };
            let place = Place { number, checksum: new, is_unique: census.copies(new) == 0 };
            Ok((vec![(spot, in_spool.clone())], place))
        });
        saved.map_err(|error| self.target.error(error))
    }

    /// On [`Self::commit`] the game will replace the one from `old`, wherever that then stands.
    pub fn put(&mut self, old: Place, game: &Pgn) -> Result<(), SaveError> {
        let in_spool = self.spool(&game.to_string())?;
        self.changes.push((old, in_spool));
        Ok(())
    }

    /// Saves the games that were put. One that someone has changed or removed meanwhile is left as
    /// they left it, which the result tells; like all games of a failed save, it is kept elsewhere.
    pub fn commit(mut self) -> Result<Option<SaveError>, SaveError> {
        let changes = std::mem::take(&mut self.changes);
        let checksums: Vec<_> = changes.iter().map(|(old, _)| old.checksum).collect();
        let plan = |census: &mut Census| {
            let unmoved: Vec<_> =
                changes.iter().map(|&(old, _)| census.take_unmoved(old)).collect();
            let edits = unmoved.into_iter().zip(&changes).map(|(spot, (old, in_spool))| {
                (spot.or_else(|| census.take_any(*old)), in_spool.clone())
            });
            Ok(edits.partition::<Vec<Edit>, _>(|(spot, _)| spot.is_some()))
        };
        match self.target.path().metadata().and_then(|_| self.save(&checksums, plan)) {
            Ok(lost) if lost.is_empty() => Ok(None),
            Ok(lost) => {
                let why = format!("{} of the games were changed or removed meanwhile", lost.len());
                let texts = lost.into_iter().map(|(_, text)| text).collect();
                Ok(Some(self.rescue(io::Error::other(why), texts)))
            }
            Err(error) => {
                Err(self.rescue(error, changes.into_iter().map(|(_, text)| text).collect()))
            }
        }
    }

    fn spool(&mut self, text: &str) -> Result<Range<u64>, SaveError> {
        let start = self.changes.last().map_or(0, |(_, in_spool)| in_spool.end);
        let seek = self.spool.seek(SeekFrom::Start(start));
        let written = seek.and_then(|_| self.spool.write_all(text.as_bytes()));
        written.map(|()| start..start + text.len() as u64).map_err(|error| self.target.error(error))
    }

    fn unspool(&mut self, text: &Range<u64>) -> io::Result<String> {
        self.spool.seek(SeekFrom::Start(text.start))?;
        io::read_to_string((&mut self.spool).take(text.end - text.start))
    }

    fn rescue(&mut self, cause: io::Error, texts: Vec<Range<u64>>) -> SaveError {
        let games: String =
            texts.iter().flat_map(|text| self.unspool(text)).map(|game| game + "\n\n").collect();
        self.target.error(cause).with_work_in(rescue(self.target.path(), || Ok(games.as_bytes())))
    }

    /// Waits for other Banyans, and makes the edits that `plan` derives from the file as it is.
    fn save<T>(
        &mut self,
        checksums: &[u64],
        plan: impl Fn(&mut Census) -> io::Result<(Vec<Edit>, T)>,
    ) -> io::Result<T> {
        let path = self.target.path().to_owned();
        let _lock = platform::lock_beside(&path)?;
        for _ in 0..ATTEMPTS {
            self.target.open()?;
            let mut draft = BufWriter::new(Draft::beside(&path)?);
            let original = Original::open(&path)?;
            let mut census = Census::of(original.contents()?, &path, checksums.iter().copied())?;
            let (edits, outcome) = plan(&mut census)?;
            self.write(original.contents()?, edits, census.ending, &mut draft)?;
            if original.give_way_to(draft.into_inner()?)? {
                return Ok(outcome);
            }
        }
        Err(io::Error::other("another program keeps rewriting it"))
    }

    fn write(
        &mut self,
        mut source: impl Read,
        mut edits: Vec<Edit>,
        Ending { form, position, gap, .. }: Ending,
        output: &mut impl Write,
    ) -> io::Result<()> {
        edits.sort_by_key(|(spot, _)| spot.as_ref().map_or(position, |spot| spot.bytes.start));
        let mut copied = 0;
        for (spot, in_spool) in edits {
            let game = self.unspool(&in_spool)?;
            let form = spot.as_ref().map_or(form, |spot| spot.form);
            let (bytes, text) = match spot {
                Some(spot) if spot.is_crowded => (spot.bytes, game + "\n\n"),
                Some(spot) => (spot.bytes, game),
                None => (position..position, "\n".repeat(gap) + &game + "\n\n"),
            };
            io::copy(&mut (&mut source).take(bytes.start - copied), output)?;
            io::copy(&mut (&mut source).take(bytes.end - bytes.start), &mut io::sink())?;
            output.write_all(&form.encode(&text))?;
            copied = bytes.end;
        }
        io::copy(&mut source, output).map(drop)
    }
}
