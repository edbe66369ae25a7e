//! The rules of chess and Chess960.

/// Builds an array at compile time from an expression of its index, by default for 64 squares.
macro_rules! by_square {
    ($empty:expr, |$index:ident| $value:expr) => {
        by_square!($empty, 64, |$index| $value)
    };
    ($empty:expr, $length:literal, |$index:ident| $value:expr) => {{
        let mut table = [$empty; $length];
        let mut $index = 0;
        while $index < $length {
            table[$index] = $value;
            $index += 1;
        }
        table
    }};
}

pub mod attacks;
mod bitboard;
mod board;
mod castling;
mod error;
mod game;
mod keys;
mod legality;
mod move_list;
mod movegen;
mod moves;
mod perft;
mod piece;
mod see;
mod setup;
mod sliders;
mod square;

pub use bitboard::Bitboard;
pub use board::Board;
pub use castling::Wing;
pub use error::{IllegalMove, PositionError};
pub use game::{Game, Outcome};
#[cfg(feature = "train")]
pub use move_list::MoveList;
pub use move_list::{MAX_MOVES, MoveSink};
pub use moves::Move;
pub use perft::perft;
pub use piece::{Color, Piece, PieceKind};
pub use setup::Setup;
pub use square::{Square, SquareError};
