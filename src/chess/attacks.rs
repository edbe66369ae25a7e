//! The squares that each piece attacks, and the lines between squares.

use super::sliders::{self, DIAGONAL, STRAIGHT};
use super::{Bitboard, Color, Piece, PieceKind, Square};

static DIAGONALS: [u64; 64] = by_square!(0, |from| sliders::slide(from, DIAGONAL, 0));
static STRAIGHTS: [u64; 64] = by_square!(0, |from| sliders::slide(from, STRAIGHT, 0));
static KING: [u64; 64] = by_square!(0, |from| step(from, DIAGONAL) | step(from, STRAIGHT));
static KNIGHT: [u64; 64] = by_square!(0, |from| {
    step(from, &[(1, 2), (2, 1), (2, -1), (1, -2)])
        | step(from, &[(-1, 2), (-2, 1), (-2, -1), (-1, -2)])
});
static PAWN: [[Bitboard; 64]; 2] = [
    by_square!(Bitboard::EMPTY, |from| pawns(Color::White, Bitboard(1 << from))),
    by_square!(Bitboard::EMPTY, |from| pawns(Color::Black, Bitboard(1 << from))),
];
static BETWEEN: [[u64; 64]; 64] =
    by_square!([0; 64], |from| by_square!(0, |to| shared_rays(from, to, 1 << from | 1 << to)));
static LINE: [[u64; 64]; 64] =
    by_square!([0; 64], |from| by_square!(0, |to| shared_rays(from, to, 0) | 1 << from | 1 << to));

const fn step(from: usize, directions: sliders::Directions) -> u64 {
    sliders::slide(from, directions, !0)
}

/// The squares that sliders on both squares see along the line that joins them, if one does.
const fn shared_rays(from: usize, to: usize, occupied: u64) -> u64 {
    let directions = match (DIAGONALS[from] >> to & 1, STRAIGHTS[from] >> to & 1) {
        (1, _) => DIAGONAL,
        (_, 1) => STRAIGHT,
        _ => return 0,
    };
    sliders::slide(from, directions, occupied) & sliders::slide(to, directions, occupied)
}

/// The squares attacked by any of `color`'s pawns on the given squares.
#[inline(always)]
pub const fn pawns(color: Color, pawns: Bitboard) -> Bitboard {
    let ahead = pawns.forward(color);
    Bitboard(ahead.east().0 | ahead.west().0)
}

#[inline(always)]
pub fn pawn(color: Color, from: Square) -> Bitboard {
    PAWN[color.index()][from.index()]
}

#[inline(always)]
pub fn knight(from: Square) -> Bitboard {
    Bitboard(KNIGHT[from.index()])
}

#[inline(always)]
pub fn bishop(from: Square, occupied: Bitboard) -> Bitboard {
    Bitboard(sliders::bishop(from.index(), occupied.0))
}

#[inline(always)]
pub fn rook(from: Square, occupied: Bitboard) -> Bitboard {
    Bitboard(sliders::rook(from.index(), occupied.0))
}

#[inline(always)]
pub fn king(from: Square) -> Bitboard {
    Bitboard(KING[from.index()])
}

#[inline(always)]
pub fn of(piece: Piece, from: Square, occupied: Bitboard) -> Bitboard {
    match piece.kind() {
        PieceKind::Pawn => pawn(piece.color(), from),
        PieceKind::Knight => knight(from),
        PieceKind::Bishop => bishop(from, occupied),
        PieceKind::Rook => rook(from, occupied),
        PieceKind::Queen => bishop(from, occupied) | rook(from, occupied),
        PieceKind::King => king(from),
    }
}

/// A bishop's attacks on an empty board.
#[inline(always)]
pub fn diagonals(from: Square) -> Bitboard {
    Bitboard(DIAGONALS[from.index()])
}

/// A rook's attacks on an empty board.
#[inline(always)]
pub fn straights(from: Square) -> Bitboard {
    Bitboard(STRAIGHTS[from.index()])
}

/// The squares strictly between two squares, or none if no rank, file or diagonal joins them.
#[inline(always)]
pub fn between(from: Square, to: Square) -> Bitboard {
    Bitboard(BETWEEN[from.index()][to.index()])
}

/// The whole line through two squares, or just the two if there is none.
#[inline(always)]
pub fn line(from: Square, to: Square) -> Bitboard {
    Bitboard(LINE[from.index()][to.index()])
}
