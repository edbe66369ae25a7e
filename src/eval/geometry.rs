//! Shapes on the board that the classical terms and the known endings need.

use crate::chess::{Bitboard, Color, Square};

/// The squares in front of any of these, as `color`'s pawns move.
#[inline(always)]
pub fn ahead(color: Color, squares: Bitboard) -> Bitboard {
    let mut filled = squares.forward(color).0;
    for step in [8, 16, 32] {
        filled |= if color == Color::White { filled << step } else { filled >> step };
    }
    Bitboard(filled)
}

#[inline(always)]
pub fn beside(squares: Bitboard) -> Bitboard {
    squares.east() | squares.west()
}

/// The squares and their neighbours to the left and right.
#[inline(always)]
pub fn widened(squares: Bitboard) -> Bitboard {
    squares | beside(squares)
}

/// The squares a king's step from any of these.
#[inline(always)]
pub const fn around(squares: Bitboard) -> Bitboard {
    let sides = squares.east().0 | squares.west().0;
    let row = squares.0 | sides;
    Bitboard(sides | row << 8 | row >> 8)
}

/// Where a king can walk from `start`, over `open` squares.
pub fn flood(start: Bitboard, open: Bitboard) -> Bitboard {
    let mut reached = start;
    loop {
        let grown = reached | around(reached) & open;
        if grown == reached {
            return reached;
        }
        reached = grown;
    }
}

/// The four ranks on `color`'s side of the board.
#[inline(always)]
pub fn half_of(color: Color) -> Bitboard {
    Bitboard(0xffff_ffff << (32 * color.index()))
}

/// The squares of the same shade as this one.
#[inline(always)]
pub fn shade_of(square: Square) -> Bitboard {
    let light = Bitboard::LIGHT_SQUARES;
    if light.contains(square) { light } else { !light }
}

/// The rank, from 0, counted from `color`'s side.
#[inline(always)]
pub fn rank_for(color: Color, square: Square) -> usize {
    square.relative_to(color).rank().into()
}

/// 0 on the a- and h-files, up to 3 on the d- and e-files.
#[inline(always)]
pub fn files_from_edge(square: Square) -> usize {
    square.file().min(7 - square.file()).into()
}

#[inline(always)]
pub fn promotion_square(color: Color, pawn: Square) -> Square {
    Square::at(pawn.file(), (!color).back_rank())
}

/// The entry for the size of a set. The last one also serves for any larger size.
#[inline(always)]
pub fn by_count<T>(table: &[T], squares: Bitboard) -> &T {
    &table[(squares.count() as usize).min(table.len() - 1)]
}
