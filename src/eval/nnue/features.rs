//! The network's inputs, as one side sees the board: which piece stands where, and which two pawns
//! stand on the same or neighbouring files.

use crate::chess::{Bitboard, Color, Piece, PieceKind, Square};

/// The inputs of one king bucket: every piece on every square.
pub const PIECE_SQUARES: usize = Piece::COUNT * 64;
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

/// Into how many regions the king's squares fall, each with its own weights for the pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum KingBuckets {
    /// The eight, in pairs.
    #[default]
    Four = 4,
    Eight = 8,
}

impl KingBuckets {
    #[inline(always)]
    pub const fn count(self) -> usize {
        self as usize
    }

    /// The inputs of all buckets together.
    #[inline(always)]
    pub const fn inputs(self) -> usize {
        self.count() * PIECE_SQUARES
    }

    /// For a king's square as its side sees the board.
    #[inline(always)]
    fn of(self, king: Square) -> u8 {
        const BY_RANK: [[u8; 8]; 4] =
            [[0, 1, 2, 3, 3, 2, 1, 0], [4, 4, 5, 5, 5, 5, 4, 4], [6; 8], [7; 8]];
        BY_RANK[usize::from(king.rank().min(3))][usize::from(king.file())] * self as u8 / 8
    }
}

/// How one side sees the board: from its own first rank, mirrored so that its king is on the left
/// half, and with the weights of its king's bucket.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Perspective {
    /// The bits of a [`Placed`] to flip: colour and rank for Black, and the file in a mirror.
    flip: u8,
    king_bucket: u8,
    buckets: KingBuckets,
}

impl Perspective {
    pub const COUNT: usize = 2 * 2 * KingBuckets::Eight.count();

    #[inline(always)]
    pub fn new(buckets: KingBuckets, side: Color, king: Square) -> Self {
        let flip = (64 + 56) * u8::from(side == Color::Black) + 7 * u8::from(king.file() >= 4);
        Self { flip, king_bucket: buckets.of(king.relative_to(side)), buckets }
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
        self.buckets.inputs() as Feature + PAIR_FEATURES[first][second]
    }
}

/// The number of each pair, by two pawns as [`Placed`] numbers them, in either order.
static PAIR_FEATURES: [[Feature; 128]; 128] = {
    /// The pawns are counted file by file.
    const fn nth_pawn(number: usize) -> usize {
        number % 2 * 64 + (number % 12 / 2 + 1) * 8 + number / 12
    }
    let (mut features, mut next, mut first) = ([[0; 128]; 128], 0, 0);
    while first < 96 {
        let mut second = first + 1;
        while second < 96 && second / 12 <= first / 12 + 1 {
            features[nth_pawn(first)][nth_pawn(second)] = next as Feature;
            features[nth_pawn(second)][nth_pawn(first)] = next as Feature;
            (next, second) = (next + 1, second + 1);
        }
        first += 1;
    }
    assert!(next == PAWN_PAIRS);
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_format_has_these_king_buckets() {
        let cases = [
            (KingBuckets::Four, ["00111100", "22222222", "33333333", "33333333"]),
            (KingBuckets::Eight, ["01233210", "44555544", "66666666", "77777777"]),
        ];
        for (buckets, ranks) in cases {
            for square in !Bitboard::EMPTY {
                let digit = ranks[usize::from(square.rank().min(3))].as_bytes()[square.index() % 8];
                for side in Color::ALL {
                    let found = Perspective::new(buckets, side, square.relative_to(side));
                    assert_eq!(found.king_bucket(), usize::from(digit - b'0'), "{square}");
                }
            }
        }
    }
}
