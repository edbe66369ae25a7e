//! The rules of chess and Chess960.

pub mod attacks;
mod bitboard;
mod board;
mod castling;
pub mod cpu;
mod error;
mod exchange;
mod game;
mod keys;
mod legality;
mod magic;
mod movegen;
mod moves;
mod perft;
mod piece;
mod setup;
mod square;

pub use bitboard::Bitboard;
pub use board::Board;
pub use castling::Wing;
pub use error::{IllegalMove, PositionError};
pub use game::{Game, Outcome};
pub use movegen::MAX_MOVES;
pub use moves::Move;
pub use perft::perft;
pub use piece::{Color, Piece, PieceKind};
pub use setup::Setup;
pub use square::Square;
