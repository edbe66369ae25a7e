//! One labelled position in 32 bytes.

use bytemuck::{Pod, Zeroable};

use crate::chess::{Bitboard, Board, Color, Piece, PieceKind, Setup, Square};

/// A position with its labels, as stored. Numbers are little-endian.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Record {
    occupied: [u8; 8],
    /// Four bits for each occupied square from a1, low bits first: twice the kind plus the colour.
    pieces: [u8; 16],
    /// Centipawns for the side to move.
    score: [u8; 2],
    side_to_move: u8,
    /// Half-points that White got from the game.
    result: u8,
    /// A random number shared by the positions of one game.
    game: [u8; 4],
}

impl Record {
    pub const SIZE: usize = size_of::<Self>();

    /// A position of a game that is drawn until `set_winner` says otherwise.
    pub fn new(board: &Board, score: i16, game: u32) -> Self {
        let mut pieces = [0; 16];
        for (slot, (_, piece)) in board.placement().enumerate() {
            pieces[slot / 2] |= (piece.index() as u8) << (slot % 2 * 4);
        }
        Self {
            occupied: board.occupied().0.to_le_bytes(),
            pieces,
            score: score.to_le_bytes(),
            side_to_move: board.side_to_move().index() as u8,
            result: 1,
            game: game.to_le_bytes(),
        }
    }

    pub fn set_winner(&mut self, winner: Color) {
        self.result = (1 + winner.sign()) as u8;
    }

    pub fn side_to_move(&self) -> Color {
        Color::ALL[usize::from(self.side_to_move % 2)]
    }

    /// Centipawns for the side to move.
    pub fn score(&self) -> i16 {
        i16::from_le_bytes(self.score)
    }

    /// What the side to move got from the game: 0, 0.5 or 1.
    pub fn result(&self) -> f32 {
        0.5 + 0.5 * (f32::from(self.result.min(2)) - 1.0) * self.side_to_move().sign() as f32
    }

    pub fn is_of_same_game(&self, other: &Self) -> bool {
        self.game == other.game
    }

    /// Whole games are held out, since the positions of one game give each other away.
    pub fn is_held_out(&self) -> bool {
        u32::from_le_bytes(self.game).is_multiple_of(256)
    }

    #[inline]
    pub fn occupied(&self) -> Bitboard {
        Bitboard(u64::from_le_bytes(self.occupied))
    }

    /// Every piece with its square, from a1 to h8.
    #[inline]
    pub fn placement(&self) -> impl Iterator<Item = (Square, Piece)> + use<> {
        let mut codes = u128::from_le_bytes(self.pieces);
        self.occupied().into_iter().take(32).map(move |square| {
            let code = codes as usize % 16;
            codes >>= 4;
            (square, Piece::new(Color::ALL[code % 2], PieceKind::ALL[code / 2 % 6]))
        })
    }

    /// The position, without castling or en passant rights; none if the record is damaged.
    pub fn board(&self) -> Option<Board> {
        let mut setup = Setup { side_to_move: self.side_to_move(), ..Setup::empty() };
        for (square, piece) in self.placement() {
            setup.squares[square.index()] = Some(piece);
        }
        Board::from_setup(&setup).ok()
    }
}
