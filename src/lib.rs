//! Banyan is a chess engine for UCI and XBoard, and the library that it is made of.
//!
//! ```
//! use banyan::{CastlingStyle, Engine, Game, Limits};
//!
//! let mut game = Game::default();
//! game.play(game.board().parse_coordinates("e2e4")?)?;
//!
//! let mut engine = Engine::new()?;
//! engine.set_option("Threads", "2")?;
//! let line = engine.search(&game, &Limits::depth(8), |_event| {})?;
//! println!("{} {:?}", line.moves[0].to_coordinates(CastlingStyle::Standard), line.score);
//! game.play(line.moves[0])?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Board`] is one position, read from a FEN with [`str::parse`], and a [`Game`] adds the moves
//! that led to it. An [`Engine`] searches a game within [`Limits`], reports each [`Event`] on the
//! way, and returns the best [`Line`]. [`Engine::analyse`] returns several, [`Engine::evaluate`]
//! judges a position without a search, and a [`StopHandle`] ends a search from another thread.
//!
//! A [`Pgn`] is a game with its tags and annotations, and a [`PgnReader`] reads a file of them. A
//! [`Reviewer`] tells which moves of a game were bad, and why.
//!
//! The repository's `examples/` holds whole programs.

// Those macros panic if the output is closed.
#![cfg_attr(not(test), warn(clippy::print_stdout, clippy::print_stderr))]
// Some of what the layers offer is for the app alone.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

mod chess;
mod engine;
mod eval;
mod frontend;
mod level;
mod lookup;
mod notation;
mod platform;
mod play;
mod review;
mod saving;
mod search;
#[cfg(feature = "gui")]
mod store;
#[cfg(feature = "train")]
mod train;

#[doc(hidden)]
pub mod internals;

pub use chess::{
    Board, Color, Game, IllegalMove, Move, Outcome, Piece, PieceKind, PositionError, Square,
    SquareError,
};
pub use engine::{Engine, EngineError, Event, Notice, StopHandle};
pub use notation::{
    Annotation, CastlingStyle, FenError, GameResult, MoveError, Pgn, PgnError, PgnReader, Variation,
};
pub use review::{
    Judgement, Merit, Motif, MoveReview, Performance, Praise, Reason, Review, Reviewer, Try, Watch,
};
pub use search::{Assessment, Bound, Clock, Limits, Line, Statistics};
