//! The library's two ways to read PGN: many games from a stream, or one from a string.

use std::fmt;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use super::{Entries, Pgn};
use crate::notation::{PgnError, PgnFault};

/// The games in a file or any other source of PGN. Only one is in memory at a time.
///
/// The source needs no buffer. Unless it is in UTF-16, each game is read as UTF-8 or else in the
/// legacy encoding that its bytes suggest.
///
/// A broken game is an error,
/// and the next one follows; an error of the source is the last item. Text that is no game is
/// passed over.
///
/// ```
/// use banyan::PgnReader;
///
/// let file = "1. e4 e5 *\n1. d4 d4 *\n1. c4 1-0".as_bytes();
/// let games: Vec<_> = PgnReader::new(file).collect();
/// assert!(games[0].is_ok() && games[2].is_ok());
/// assert_eq!(games[1].as_ref().unwrap_err().line(), 2);
/// ```
pub struct PgnReader<R>(Entries<R>);

impl<R: Read> PgnReader<R> {
    /// Reads from this source, as far as games are asked for.
    pub fn new(source: R) -> Self {
        Self(Entries::new(source, Path::new("the input")))
    }
}

impl<R: Read> Iterator for PgnReader<R> {
    type Item = Result<Pgn, PgnError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(match self.0.next()? {
            Ok(entry) => entry.read(),
            Err(error) => Err(PgnError { line: self.0.line(), fault: error.into() }),
        })
    }
}

impl<R> fmt::Debug for PgnReader<R> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("PgnReader").finish_non_exhaustive()
    }
}

/// Reads a text that holds exactly one game.
impl FromStr for Pgn {
    type Err = PgnError;

    fn from_str(text: &str) -> Result<Self, PgnError> {
        let mut reader = PgnReader::new(text.as_bytes());
        let pgn = reader.next().ok_or(PgnError { line: 1, fault: PgnFault::NoGame })??;
        let line = reader.0.line();
        reader.next().map_or(Ok(pgn), |_| Err(PgnError { line, fault: PgnFault::SecondGame }))
    }
}
