//! Positions, moves and games as text.

mod coordinates;
mod error;
mod fen;

pub use coordinates::CastlingStyle;
pub use error::{FenError, MoveError, excerpt};
