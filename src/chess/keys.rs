//! Zobrist keys: a position's key is the exclusive or of a random number for each of its facts.

use super::{Bitboard, Piece, Square};

pub const BLACK_TO_MOVE: u64 = random_numbers::<1>(0)[0];
/// With a last row of zeros, for no piece.
static PIECES: [u64; (Piece::COUNT + 1) * 64] = {
    let mut keys = [0; _];
    keys.split_at_mut(Piece::COUNT * 64)
        .0
        .copy_from_slice(&random_numbers::<{ Piece::COUNT * 64 }>(1));
    keys
};
static CASTLING_ROOKS: [u64; 64] = random_numbers(2);
static EN_PASSANT_FILES: [u64; 8] = random_numbers(3);

#[inline(always)]
pub fn piece(piece: Piece, square: Square) -> u64 {
    occupant(Some(piece), square)
}

/// Nothing for an empty square, without a branch.
#[inline(always)]
pub fn occupant(piece: Option<Piece>, square: Square) -> u64 {
    PIECES[piece.map_or(Piece::COUNT, Piece::index) * 64 + square.index()]
}

#[inline(always)]
pub fn castling(rooks: Bitboard) -> u64 {
    rooks.into_iter().fold(0, |key, rook| key ^ CASTLING_ROOKS[rook.index()])
}

#[inline(always)]
pub fn en_passant(square: Option<Square>) -> u64 {
    square.map_or(0, |square| EN_PASSANT_FILES[usize::from(square.file())])
}

/// The SplitMix64 generator, which unlike those of `rand` runs at compile time.
const fn random_numbers<const N: usize>(stream: u64) -> [u64; N] {
    let mut numbers = [0; N];
    let mut index = 0;
    while index < N {
        let mut bits = ((stream << 32) + index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        numbers[index] = bits ^ bits >> 31;
        index += 1;
    }
    numbers
}
