//! What a UCI client can ask for.

use thiserror::Error;

use crate::chess::{Board, Game};
use crate::engine::Hold;
use crate::frontend::protocol::LONGEST_GAME;
use crate::notation::{FenError, MoveError, TOO_LONG};
use crate::search::{Clock, Limits};

#[derive(Debug, PartialEq)]
pub enum Command {
    Uci,
    IsReady,
    SetOption {
        name: String,
        value: String,
    },
    NewGame,
    Position(Result<Game, Refusal>),
    Go(Go),
    Stop,
    PonderHit,
    Quit,
    /// An empty line, or a command that needs no action.
    Nothing,
    Display,
    Evaluate,
    Perft(u32),
    Bench(u32),
    Xboard,
}

/// Why a line, or a part of it, was not understood. Quoted text is an excerpt.
#[derive(Clone, Debug, Error, PartialEq)]
pub enum Refusal {
    #[error("{TOO_LONG}")]
    LineTooLong,
    #[error("unknown command '{0}'")]
    UnknownCommand(String),
    #[error("write it as '{0}'")]
    Usage(&'static str),
    #[error("go: '{0}' is ignored")]
    StrayWord(String),
    #[error("go: {0} needs a number, and is taken as the least")]
    MissingNumber(&'static str),
    #[error("bad FEN: {0}")]
    Fen(#[from] FenError),
    #[error("half-move {0}: {1}")]
    Move(usize, MoveError),
    #[error("a game can have at most {LONGEST_GAME} half-moves")]
    GameTooLong,
}

/// The words of a `go`.
#[derive(Debug, Default, PartialEq)]
pub struct Go {
    pub ponder: bool,
    pub infinite: bool,
    /// Those that don't depend on the position.
    pub limits: Limits,
    /// White's and Black's.
    pub clocks: Option<[Clock; 2]>,
    pub search_moves: Option<Vec<String>>,
    /// What was wrong with it. A `go` is answered all the same.
    pub flaws: Vec<Refusal>,
}

impl Go {
    /// Moves that are not legal on this board are dropped.
    pub fn limits(&self, board: &Board) -> Limits {
        let texts = self.search_moves.iter().flatten();
        let wanted: Vec<_> = texts.filter_map(|text| board.parse_coordinates(text).ok()).collect();
        let mut search_moves = board.legal_moves();
        search_moves.retain(|mv| wanted.contains(mv));
        let clock = self.clocks.map(|clocks| clocks[board.side_to_move().index()]);
        Limits { clock, search_moves, ..self.limits }
    }

    pub fn hold(&self, limits: &Limits) -> Hold {
        Hold { until_stop: self.infinite || limits.is_unlimited(), until_ponder_hit: self.ponder }
    }
}
