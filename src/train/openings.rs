//! Where generated games start.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use crate::chess::{Board, Color, Piece, PieceKind, Setup, Square};

/// The start position after a few random moves.
pub fn random_opening(random: &mut impl Rng) -> Board {
    let mut board = Board::default();
    for _ in 0..random.random_range(2..=9) {
        if let Some(&mv) = board.moves().choose(random) {
            board = board.after(mv);
        }
    }
    board
}

/// A few pieces scattered at random: games from the opening rarely last until such endings.
pub fn random_ending(random: &mut impl Rng) -> Board {
    use PieceKind::*;
    const PIECES: [PieceKind; 8] = [Knight, Knight, Bishop, Bishop, Rook, Rook, Rook, Queen];
    loop {
        let mut setup = Setup::empty();
        let (pieces, pawns) = (random.random_range(0..=2), random.random_range(0..=4));
        for color in Color::ALL {
            let mut put = |kind, index| {
                let square = Square::from_index(index).relative_to(color);
                setup.squares[square.index()] = Some(Piece::new(color, kind));
            };
            for _ in 0..pawns + u32::from(random.random_ratio(1, 3)) {
                // The lower of two draws keeps most pawns near home, as in a real game.
                put(Pawn, random.random_range(8..56).min(random.random_range(8..56)));
            }
            for _ in 0..pieces + u32::from(random.random_ratio(1, 6)) {
                put(PIECES[random.random_range(0..PIECES.len())], random.random_range(0..64));
            }
            put(King, random.random_range(0..64));
        }
        if let Ok(board) = Board::from_setup(&setup) {
            return board;
        }
    }
}
