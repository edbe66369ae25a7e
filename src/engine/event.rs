//! What the engine tells its caller.

use std::fmt;

use super::EngineError;
use crate::chess::Move;
use crate::search::{Line, Progress, Statistics};

/// News from a running search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event {
    /// The search has finished a depth or changed its mind.
    Line(Line),
    /// A long search has turned to another of the position's moves.
    #[non_exhaustive]
    CurrentMove {
        /// The depth in half-moves.
        depth: u32,
        /// The move.
        mv: Move,
        /// Its place in the order of the search, from 1.
        number: usize,
    },
    /// A long search is still running, and has had nothing else to say for a while.
    Pulse(Statistics),
    /// Something that the user should be told.
    Notice(Notice),
}

impl Event {
    pub(super) fn of(progress: Progress) -> Self {
        match progress {
            Progress::Line(line) => Self::Line(line),
            Progress::CurrentMove { depth, mv, number } => Self::CurrentMove { depth, mv, number },
            Progress::Pulse(statistics) => Self::Pulse(statistics),
        }
    }
}

/// Something that the user should be told. Its `Display` is a sentence for that purpose.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Notice {
    /// The value of the option `Seed` behind this game's random choices. With it, the game repeats
    /// on one thread under a limit of depth or nodes.
    Seed(u32),
    /// A number was out of range, and the nearest in range was taken.
    #[non_exhaustive]
    Clamped {
        /// The option's name.
        option: &'static str,
        /// The value that it has now.
        value: i32,
    },
    /// So many tablebases were found.
    Tablebases(usize),
    /// Something failed, and play goes on without it.
    Fault(EngineError),
}

impl fmt::Display for Notice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Seed(seed) => write!(formatter, "Seed {seed} replays this game's random choices"),
            Self::Clamped { option, value } => {
                write!(formatter, "{option} is set to {value}, the nearest in its range")
            }
            Self::Tablebases(count) => write!(formatter, "tablebases found: {count}"),
            Self::Fault(error) => write!(formatter, "error: {error}"),
        }
    }
}
