//! The mark at the end of an output, which lists its games and shows whether it has been edited.
//!
//! It reads `banyan-seal:GAME,GAME,…:CHECKSUM`, where the checksum is of all the file's other bytes.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

use super::fingerprint::GameId;
use crate::platform::checksum;
use crate::saving::{Replacement, SaveError};

const START: &str = "banyan-seal:";
const DIGITS: usize = 8;
/// Enough for the seal of a million games.
const LONGEST: u64 = 10 << 20;

/// An output that will get a seal.
pub struct Sealed {
    file: Replacement,
    checksum: crc32fast::Hasher,
}

impl Sealed {
    pub fn new(file: Replacement) -> Self {
        Self { file, checksum: crc32fast::Hasher::new() }
    }

    /// Ends the file with the seal between two texts that fit its format, and saves it.
    pub fn finish(
        mut self,
        games: &[GameId],
        [before, after]: [&str; 2],
        is_whole: bool,
    ) -> Result<(), SaveError> {
        let games: Vec<_> = games.iter().map(|game| format!("{:x}", game.0)).collect();
        let head = format!("{before}{START}{}:", games.join(","));
        self.checksum.update([&head, after].concat().as_bytes());
        let end = format!("{head}{:0DIGITS$x}{after}", self.checksum.finalize());
        let is_sealed = self.file.write_all(end.as_bytes()).is_ok();
        self.file.finish(is_whole && is_sealed)
    }
}

impl Write for Sealed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).inspect(|&length| self.checksum.update(&bytes[..length]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// The games of a file whose seal is unbroken.
pub fn read(mut file: &File) -> io::Result<Option<Vec<GameId>>> {
    let length = file.metadata()?.len();
    let mut end = Vec::new();
    file.seek(SeekFrom::Start(length.saturating_sub(LONGEST)))?;
    file.take(LONGEST).read_to_end(&mut end)?;
    let end = String::from_utf8_lossy(&end);
    let Some((games, stated, after)) = parse(&end) else { return Ok(None) };
    file.rewind()?;
    let before = file.take(length.saturating_sub((DIGITS + after.len()) as u64));
    Ok((checksum(before.chain(after.as_bytes()))?.finalize() == stated).then_some(games))
}

/// The games, the checksum, and the text that follows it.
fn parse(end: &str) -> Option<(Vec<GameId>, u32, &str)> {
    let number = |digits| u32::from_str_radix(digits, 16).ok();
    let (games, rest) = end.rsplit_once(START)?.1.split_once(':')?;
    let (stated, after) = rest.split_at_checked(DIGITS)?;
    let games = games.split(',').map(|game| number(game).map(GameId)).collect::<Option<_>>()?;
    Some((games, number(stated)?, after))
}
