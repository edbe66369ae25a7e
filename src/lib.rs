//! Banyan is a chess engine.

mod chess;
mod eval;
mod frontend;
mod lookup;
mod notation;
mod search;
#[cfg(feature = "train")]
mod train;

#[doc(hidden)]
pub mod internals;

pub use chess::{
    Board, Color, Game, IllegalMove, Move, Outcome, Piece, PieceKind, PositionError, Square,
};
pub use notation::{CastlingStyle, FenError, MoveError};
