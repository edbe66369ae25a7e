//! Why a text could not be read.

use std::io;
use std::path::PathBuf;

use thiserror::Error;

use crate::chess::PositionError;

/// Why a text is not the FEN of a playable position.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum FenError {
    /// There are too few fields or too many.
    #[error("a FEN has 4 to 6 fields, not {0}")]
    FieldCount(usize),
    /// The board does not have eight ranks.
    #[error("the board has {0} ranks, not 8")]
    RankCount(usize),
    /// This rank, from 1, does not have eight squares.
    #[error("rank {0} does not have 8 squares")]
    RankLength(u8),
    /// A field holds something that it can't.
    #[error("'{text}' is not {expected}")]
    #[non_exhaustive]
    Field {
        /// What was found.
        text: String,
        /// What belongs there.
        expected: &'static str,
    },
    /// The pieces don't make a position.
    #[error(transparent)]
    Position(#[from] PositionError),
}

/// Why a text is not a legal move.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveError {
    /// The text does not have the form of a move.
    #[error("'{0}' is not a move")]
    Unreadable(String),
    /// The text is a move, but not one that can be played here.
    #[error("'{0}' is not a legal move")]
    Illegal(String),
    /// The text is a move in algebraic notation that can't be played here.
    #[error("'{text}' is not legal: {reason}{}", suggestion(candidates))]
    #[non_exhaustive]
    Impossible {
        /// What was found.
        text: String,
        /// What stands in the way, in words addressed to the player.
        reason: String,
        /// Legal moves that may have been meant, in Standard Algebraic Notation.
        candidates: Vec<String>,
    },
    /// The text fits several legal moves.
    #[error("'{text}' could be {}", alternatives(candidates))]
    #[non_exhaustive]
    Ambiguous {
        /// What was found.
        text: String,
        /// The moves that fit, in Standard Algebraic Notation.
        candidates: Vec<String>,
    },
}

fn suggestion(moves: &[String]) -> String {
    if moves.is_empty() { String::new() } else { format!(" (try {})", alternatives(moves)) }
}

fn alternatives(moves: &[String]) -> String {
    match moves {
        [first @ .., last] if !first.is_empty() => format!("{} or {last}", first.join(", ")),
        _ => moves.concat(),
    }
}

/// Why a file gives no text.
#[derive(Debug, Error)]
pub enum FileError {
    #[error("can't read {}: {source}", path.display())]
    Unreadable { path: PathBuf, source: io::Error },
    #[error("{}: more than {} MiB from line {line} on can't be read at once", path.display(), Self::MOST_MEBIBYTES)]
    TooLarge { path: PathBuf, line: usize },
    #[error("{} is not a text file", .0.display())]
    NotText(PathBuf),
    #[error("{} is compressed, not a text file", .0.display())]
    Compressed(PathBuf),
}

impl FileError {
    /// The most that is held in memory: a whole file of EPD, or one game of PGN.
    pub const MOST_MEBIBYTES: usize = 64;
}

/// Why no game can be added to a file.
#[derive(Clone, Copy, Debug, Error)]
pub enum Obstacle {
    #[error("what it holds from line {0} is not PGN")]
    NotPgn(usize),
    #[error("a comment in the game from line {0} is never closed")]
    Unclosed(usize),
}

/// What is wrong with a line of EPD.
#[derive(Debug, Error)]
pub enum EpdError {
    #[error("the line is longer than {0} bytes")]
    TooLong(usize),
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error("'{0}' is not the name of an operation")]
    NotAnOpcode(String),
    #[error("a quotation mark is never closed")]
    UnclosedQuote,
    #[error("{opcode} takes one whole number, not '{operands}'")]
    NotANumber { opcode: String, operands: String },
    #[error(transparent)]
    Move(#[from] MoveError),
}

/// What is wrong with a game in PGN, and on which line of its file.
#[derive(Debug, Error)]
#[error("line {line}: {fault}")]
pub struct PgnError {
    pub(super) line: usize,
    pub(super) fault: PgnFault,
}

impl PgnError {
    /// The number of the line, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// What is wrong, without its place.
    pub(crate) fn fault(&self) -> &PgnFault {
        &self.fault
    }
}

#[derive(Debug, Error)]
pub enum PgnFault {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("the text holds no game")]
    NoGame,
    #[error("another game follows")]
    SecondGame,
    #[error("'{0}' is not a tag of the form [Name \"value\"]")]
    BrokenTag(String),
    #[error("the FEN tag: {0}")]
    Fen(#[from] FenError),
    #[error("the variant '{0}' is neither chess nor Chess960")]
    Variant(String),
    #[error("move {number}: {source}")]
    Move { number: u32, source: MoveError },
    #[error("a {0} is never closed")]
    Unclosed(&'static str),
    #[error("the moves after this comment don't follow, and it holds a '{{': is a '}}' missing?")]
    LostBrace,
    #[error("the piece letters may be {0} or {1}, which gives different moves")]
    TwoLanguages(&'static str, &'static str),
    #[error("with {0} piece letters turned into English, {1}")]
    Translated(&'static str, Box<Self>),
    #[error("a ')' closes no variation")]
    StrayParenthesis,
    #[error("variations are nested more than {0} deep")]
    TooDeep(usize),
    #[error("the game has more than {0} half-moves")]
    TooLong(usize),
    #[error("the game is larger than {0} MiB")]
    TooLarge(usize),
}

/// A user's text made fit to quote in a message: short, and without control characters.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 60;
    let printable = |letter: char| if letter.is_control() { '?' } else { letter };
    let mut letters = text.chars().map(printable);
    let start: String = letters.by_ref().take(LONGEST).collect();
    if letters.next().is_some() { start + "..." } else { start }
}
