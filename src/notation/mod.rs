//! Positions, moves and games as text.

mod coordinates;
mod epd;
mod error;
mod fen;
pub mod pgn;
mod san;
#[cfg(test)]
mod tests;
mod text;

pub use coordinates::CastlingStyle;
pub use epd::{Epd, Operation};
pub use error::{EpdError, FenError, FileError, MoveError, Obstacle, PgnError, PgnFault, excerpt};
pub use pgn::{Annotation, GameResult, Pgn, PgnReader, Variation};
pub use text::{Form, Input, Source, TOO_LONG, TextFile, TextStream, decode, is_compressed};
