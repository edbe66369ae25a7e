//! The games that a review is asked for, from all its files in turn.

use std::error::Error;
use std::fmt;
use std::iter::{empty, once};
use std::path::{Path, PathBuf};

use super::arguments::Arguments;
use super::players::PlayerSearch;
use crate::notation::pgn::{Entries, Entry};
use crate::notation::{FileError, Source};

/// Counting more would only delay the start of a review that takes days.
const MOST_COUNTED: usize = 100_000;

/// A game that has been found and not yet read.
pub struct Game {
    /// Counted from 1, through all the files.
    pub number: usize,
    pub entry: Entry,
    /// Its file, if there are several.
    file: Option<PathBuf>,
}

/// The game's name in a message.
impl fmt::Display for Game {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "game {}", self.number)?;
        self.file.as_ref().map_or(Ok(()), |file| write!(formatter, " in {}", file.display()))
    }
}

/// A game, or why a file gives no more.
pub type Found = Result<Game, String>;
type Games = Box<dyn Iterator<Item = Found> + Send>;

pub struct Inputs {
    ahead: Vec<Found>,
    rest: Games,
    count: Option<usize>,
}

impl Inputs {
    /// Fails at once if a file is missing, and not hours into the review.
    pub fn open(arguments: &Arguments) -> Result<Self, Box<dyn Error>> {
        for path in arguments.files.iter().filter(|path| !Source::is_standard_input(path)) {
            path.metadata()
                .map_err(|source| FileError::Unreadable { path: path.clone(), source })?;
        }
        if !arguments.player.is_empty() {
            return Ok(Self::of_player(arguments)?);
        }
        let can_be_reread = arguments.files.iter().all(|path| is_file(path));
        let count = match arguments.game {
            Some(_) => Some(1),
            None => can_be_reread.then(|| games(arguments).take(MOST_COUNTED).count()),
        };
        let count = count.filter(|&count| count < MOST_COUNTED);
        Ok(Self { ahead: Vec::new(), rest: games(arguments), count })
    }

    /// Only the end of the input tells that a name is in no game. So all is read first, and the
    /// player's games are held in memory.
    fn of_player(arguments: &Arguments) -> Result<Self, String> {
        let mut search = PlayerSearch::new(&arguments.player);
        let is_kept = |found: &Found| found.iter().all(|game| search.accepts(&game.entry));
        let ahead: Vec<_> = games(arguments).filter(is_kept).collect();
        // A file that can't be read is the likelier cause.
        let fault = || ahead.iter().find_map(|found| found.as_ref().err().cloned());
        search.finish().map_err(|missing| fault().unwrap_or(missing))?;
        Ok(Self { count: Some(ahead.len()), ahead, rest: Box::new(empty()) })
    }

    /// How many games are asked for. A pipe can't be read twice, so it doesn't tell.
    pub fn count(&self) -> Option<usize> {
        self.count
    }

    /// Whether `is_enough` accepts one of the games within so many bytes of text. Those that it is
    /// shown are held in memory for the review, so this works on a pipe too.
    pub fn look_ahead(&mut self, most: u64, mut is_enough: impl FnMut(&Entry) -> bool) -> bool {
        let (mut seen, mut bytes) = (0, 0);
        while bytes <= most {
            if seen == self.ahead.len() {
                self.ahead.extend(self.rest.next());
            }
            match self.ahead.get(seen) {
                Some(Ok(game)) if is_enough(&game.entry) => return true,
                Some(Ok(game)) => bytes += (size_of::<Found>() + game.entry.text().len()) as u64,
                Some(Err(_)) => {}
                None => break,
            }
            seen += 1;
        }
        false
    }

    pub fn into_games(self) -> impl Iterator<Item = Found> + Send {
        self.ahead.into_iter().chain(self.rest)
    }
}

/// Whether an input is an ordinary file.
pub fn is_file(path: &Path) -> bool {
    !Source::is_standard_input(path) && path.is_file()
}

fn games(arguments: &Arguments) -> Games {
    let are_several = arguments.files.len() > 1;
    let entries = arguments.files.clone().into_iter().flat_map(move |path| {
        let entries = entries(&path, are_several);
        entries.map(move |entry| Ok((entry?, are_several.then(|| path.clone()))))
    });
    let mut number = 0;
    let games = entries.map(move |entry: Result<_, String>| {
        let (entry, file) = entry?;
        number += 1;
        Ok(Game { number, entry, file })
    });
    let (first, most) = arguments.game.map_or((1, usize::MAX), |number| (number.get(), 1));
    let is_earlier = move |found: &Found| found.as_ref().is_ok_and(|game| game.number < first);
    Box::new(games.skip_while(is_earlier).take(most).fuse())
}

/// Among several files, one without games would go unnoticed unless it is a fault.
fn entries(path: &Path, needs_one: bool) -> Box<dyn Iterator<Item = Result<Entry, String>> + Send> {
    match Entries::open(path).map(Iterator::peekable) {
        Ok(mut entries) => match needs_one && entries.peek().is_none() {
            true => Box::new(once(Err(holds_no_games(path)))),
            false => Box::new(entries.map(|entry| entry.map_err(|error| error.to_string()))),
        },
        Err(error) => Box::new(once(Err(error.to_string()))),
    }
}

fn holds_no_games(path: &Path) -> String {
    format!("{} holds no games", path.display())
}

/// What to say if there was nothing to review.
pub fn none_found(arguments: &Arguments) -> String {
    match (&arguments.files[..], arguments.game) {
        ([file], Some(number)) => format!("{} has no game {number}", file.display()),
        ([file], None) => holds_no_games(file),
        _ => "the files hold no such game".into(),
    }
}
