//! The network's inputs, as one side sees the board: which piece stands where, and which two pawns
//! stand on the same or neighbouring files.

use crate::chess::{Bitboard, Color, Piece, PieceKind, Square};

/// The inputs of one king bucket: every piece on every square.
pub const PIECE_SQUARES: usize = Piece::COUNT * 64;
pub const KING_BUCKETS: usize = 4;
pub const PIECE_FEATURES: usize = KING_BUCKETS * PIECE_SQUARES;
/// A file has 12 places for a pawn: 6 ranks and 2 colours.
pub const PAWN_PAIRS: usize = 8 * (12 * 11 / 2) + 7 * 12 * 12;
/// The most inputs that are on at once: 32 pieces, of which 30 pawns fill five files.
pub const MOST_FEATURES: usize = 32 + 5 * (6 * 5 / 2) + 4 * 6 * 6;

/// The number of an input.
pub type Feature = u16;

/// A piece on a square, as the piece's index times 64 plus the square's.
#[derive(Clone, Copy)]
pub struct Placed(u16);

impl Placed {
    #[inline(always)]
    pub fn new(piece: Piece, square: Square) -> Self {
        Self((piece.index() * 64 + square.index()) as u16)
    }
}

/// How one side sees the board: from its own first rank, mirrored so that its king is on the left
/// half, and with the weights of its king's bucket.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Perspective {
    /// The bits of a [`Placed`] to flip: colour and rank for Black, and the file in a mirror.
    flip: u8,
    king_bucket: u8,
}

impl Perspective {
    pub const COUNT: usize = 2 * 2 * KING_BUCKETS;

    #[inline(always)]
    pub fn new(side: Color, king: Square) -> Self {
        let is_central = (2..6).contains(&king.file());
        let king_bucket = match king.relative_to(side).rank() {
            0 => u8::from(is_central),
            1 => 2,
            _ => 3,
        };
        let flip = (64 + 56) * u8::from(side == Color::Black) + 7 * u8::from(king.file() >= 4);
        Self { flip, king_bucket }
    }

    pub fn king_bucket(self) -> usize {
        self.king_bucket.into()
    }

    /// Below [`Self::COUNT`].
    pub fn index(self) -> usize {
        self.king_bucket() * 4 + usize::from(self.flip >> 6) * 2 + usize::from(self.flip % 2)
    }

    #[inline(always)]
    pub fn piece(self, placed: Placed) -> Feature {
        u16::from(self.king_bucket) * PIECE_SQUARES as u16 + (placed.0 ^ u16::from(self.flip))
    }

    /// The pairs follow the pieces, and are the same in every king bucket.
    #[inline(always)]
    pub fn pawn_pair(self, pair: [Placed; 2]) -> Feature {
        let [first, second] = pair.map(|pawn| usize::from(pawn.0 ^ u16::from(self.flip)) % 128);
        PAIR_FEATURES[first][second]
    }
}

/// By two pawns as [`Placed`] numbers them, in either order.
static PAIR_FEATURES: [[Feature; 128]; 128] = {
    /// The pawns are counted file by file.
    const fn nth_pawn(number: usize) -> usize {
        number % 2 * 64 + (number % 12 / 2 + 1) * 8 + number / 12
    }
    let (mut features, mut next, mut first) = ([[0; 128]; 128], PIECE_FEATURES, 0);
    while first < 96 {
        let mut second = first + 1;
        while second < 96 && second / 12 <= first / 12 + 1 {
            features[nth_pawn(first)][nth_pawn(second)] = next as Feature;
            features[nth_pawn(second)][nth_pawn(first)] = next as Feature;
            (next, second) = (next + 1, second + 1);
        }
        first += 1;
    }
    assert!(next == PIECE_FEATURES + PAWN_PAIRS);
    features
};

/// White's and Black's pawns.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Pawns(pub [Bitboard; 2]);

impl Pawns {
    /// Visits once each pair of these pawns that `others` lacks.
    #[inline(always)]
    pub fn for_each_pair_not_in(self, others: Self, mut visit: impl FnMut([Placed; 2])) {
        let ([white, black], [other_white, other_black]) = (self.0, others.0);
        let placed = |square| {
            let color = Color::ALL[usize::from(black.contains(square))];
            Placed::new(Piece::new(color, PieceKind::Pawn), square)
        };
        let mut partners = white | black;
        for square in white & !other_white | black & !other_black {
            partners ^= square.bitboard();
            let file = Bitboard::file(square.file());
            for partner in partners & (file.west() | file | file.east()) {
                visit([placed(square), placed(partner)]);
            }
        }
    }
}
