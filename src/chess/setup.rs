//! An arrangement of pieces that has not been checked yet.

use super::{Bitboard, Color, Piece, PieceKind, Square};

/// What a FEN says. `Board::from_setup` is the only door from here to a [`Board`](super::Board).
#[derive(Clone, Debug)]
pub struct Setup {
    pub squares: [Option<Piece>; 64],
    pub side_to_move: Color,
    /// The squares of the rooks that may castle.
    pub castling_rooks: Bitboard,
    pub en_passant: Option<Square>,
    pub halfmove_clock: u16,
    pub move_number: u32,
}

/// The first rank of standard chess, from the a-file.
pub(super) const STANDARD_RANK: [PieceKind; 8] = {
    use PieceKind::*;
    [Rook, Knight, Bishop, Queen, King, Bishop, Knight, Rook]
};

impl Setup {
    pub fn empty() -> Self {
        Self {
            squares: [None; 64],
            side_to_move: Color::White,
            castling_rooks: Bitboard::EMPTY,
            en_passant: None,
            halfmove_clock: 0,
            move_number: 1,
        }
    }

    /// The start of a game in which both sides have these pieces behind their pawns.
    pub(super) fn start(back_rank: [PieceKind; 8]) -> Self {
        let mut setup = Self::empty();
        for color in Color::ALL {
            for (file, kind) in (0..).zip(back_rank) {
                let square = Square::at(file, color.back_rank());
                setup.squares[square.index()] = Some(Piece::new(color, kind));
                setup.squares[square.forward(color).index()] =
                    Some(Piece::new(color, PieceKind::Pawn));
                if kind == PieceKind::Rook {
                    setup.castling_rooks |= square.bitboard();
                }
            }
        }
        setup
    }
}

/// The first rank of the Chess960 position with this number, from 0 to 959, in Scharnagl's scheme.
pub(super) fn chess960_rank(number: usize) -> [PieceKind; 8] {
    use PieceKind::*;
    let knight_pairs = (0..5).flat_map(|first| (first + 1..5).map(move |second| (first, second)));
    let (first, second) = knight_pairs.cycle().nth(number / 96).expect("the cycle is endless");
    let (light, dark) = (number % 4 * 2 + 1, number / 4 % 4 * 2);

    let mut rank = vec![Rook, King, Rook];
    rank.insert(first, Knight);
    rank.insert(second, Knight);
    rank.insert(number / 16 % 6, Queen);
    rank.insert(light.min(dark), Bishop);
    rank.insert(light.max(dark), Bishop);
    rank.try_into().expect("eight pieces were placed")
}
