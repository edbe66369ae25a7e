//! The games of a file as a stream: only one is in memory at a time, and none is played through.

use std::hash::{DefaultHasher, Hasher};
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use super::Pgn;
use super::section::Section;
use crate::chess::Board;
use crate::notation::text::{Form, Source, TextStream};
use crate::notation::{FileError, Obstacle, PgnError};

/// A game as it stands in its file. It may be broken.
pub struct Entry {
    number: usize,
    line: usize,
    text: String,
    /// Where it is among the file's bytes.
    pub bytes: Range<u64>,
    pub form: Form,
    /// Whether more follows it without a blank.
    pub is_crowded: bool,
}

/// How a game is found again in a file that others may have changed since.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub number: usize,
    pub checksum: u64,
    /// Whether the file is known to hold no twin of it. Only then is it followed to another number.
    pub is_unique: bool,
}

impl Entry {
    /// Counted from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn place(&self) -> Place {
        Place { number: self.number, checksum: checksum(self.text()), is_unique: false }
    }

    pub fn read(&self) -> Result<Pgn, PgnError> {
        Pgn::read(&self.text, Board::default(), self.line)
    }
}

impl Place {
    /// Looks through the file for twins, so that a game without one may move.
    pub fn confirmed(self, path: &Path) -> Result<Self, FileError> {
        let mut copies = 0;
        for entry in Entries::open(path)? {
            copies += usize::from(entry?.place().checksum == self.checksum);
        }
        Ok(Self { is_unique: copies == 1, ..self })
    }
}

pub fn checksum(text: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(text.as_bytes());
    hasher.finish()
}

/// The entries of a file. Text that is no game is passed over, and an error ends the stream.
pub struct Entries<R = Source> {
    stream: TextStream<R>,
    count: usize,
    obstacle: Option<Obstacle>,
    has_failed: bool,
}

/// What it takes to add a game to a file.
pub struct Ending {
    pub form: Form,
    pub count: usize,
    pub position: u64,
    /// How many line ends are lacking for an empty line.
    pub gap: usize,
    pub obstacle: Option<Obstacle>,
}

impl Entries {
    /// `-` is standard input, and a compressed file is unpacked.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        TextStream::open(path).map(Self::of)
    }
}

impl<R: Read> Entries<R> {
    /// `name` stands for the source in messages.
    pub fn new(source: R, name: &Path) -> Self {
        Self::of(TextStream::new(source, name))
    }

    pub fn of(stream: TextStream<R>) -> Self {
        Self { stream, count: 0, obstacle: None, has_failed: false }
    }

    /// The line that has been reached.
    pub(super) fn line(&self) -> usize {
        self.stream.line()
    }

    /// To be asked after the last entry.
    pub fn ending(mut self) -> Ending {
        let rest = self.stream.ahead();
        let line_ends = rest.bytes().rev().take(2).take_while(|&byte| byte == b'\n').count();
        let gap = if self.count == 0 && rest.is_empty() { 0 } else { 2 - line_ends };
        // JSON would pass for one long comment.
        let is_foreign = self.count == 0 && !rest.trim().is_empty();
        let obstacle = self.obstacle.or(is_foreign.then_some(Obstacle::NotPgn(1)));
        self.stream.advance(rest.len());
        let (form, position) = (self.stream.form(0), self.stream.position());
        Ending { form, count: self.count, position, gap, obstacle }
    }

    fn next_section(&mut self) -> Result<Option<Section>, FileError> {
        loop {
            let section = Section::first(self.stream.ahead(), self.stream.is_exhausted());
            if section.is_some() || !self.stream.read_more()? {
                return Ok(section);
            }
        }
    }

    fn next_entry(&mut self) -> Result<Option<Entry>, FileError> {
        while let Some(Section { span, is_game, is_unclosed, has_score }) = self.next_section()? {
            self.stream.advance(span.start);
            let (line, start) = (self.stream.line(), self.stream.position());
            let (text, rest) = self.stream.ahead().split_at(span.len());
            let is_crowded = rest.starts_with(|letter: char| !letter.is_whitespace());
            let (text, form) = (text.to_owned(), self.stream.form(span.len()));
            self.stream.advance(span.len());
            if !is_game {
                self.obstacle.get_or_insert(Obstacle::NotPgn(line));
            } else if is_unclosed && self.stream.ahead().is_empty() {
                // It would swallow whatever is added to the file.
                self.obstacle.get_or_insert(Obstacle::Unclosed(line));
            }
            // An open comment may hide games without tags, and moves may have lost their game. Both
            // faults have to be told.
            if is_game || is_unclosed || has_score {
                self.count += 1;
                let bytes = start..self.stream.position();
                return Ok(Some(Entry { number: self.count, line, text, bytes, form, is_crowded }));
            }
        }
        Ok(None)
    }
}

impl<R: Read> Iterator for Entries<R> {
    type Item = Result<Entry, FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }
        self.next_entry().inspect_err(|_| self.has_failed = true).transpose()
    }
}
