//! The two sides and their pieces.

use std::{fmt, ops::Not};

/// One of the two sides. `!color` is the other.
///
/// ```
/// assert_eq!((!banyan::Color::White).to_string(), "Black");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Color {
    /// The side that moves first.
    White,
    /// The side that moves second.
    Black,
}

impl Color {
    pub(crate) const ALL: [Self; 2] = [Self::White, Self::Black];

    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    /// 1 for White and -1 for Black: turns White's point of view into this side's, and back.
    pub(crate) const fn sign(self) -> i32 {
        1 - 2 * self as i32
    }

    /// The rank, from 0, on which this side's king starts.
    pub(crate) const fn back_rank(self) -> u8 {
        7 * self as u8
    }
}

impl Not for Color {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(["White", "Black"][self.index()])
    }
}

/// A piece without its colour, ordered from pawn to king.
///
/// ```
/// use banyan::PieceKind::{Knight, Queen};
///
/// assert_eq!(Knight.max(Queen).to_string(), "queen");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum PieceKind {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl PieceKind {
    pub(crate) const ALL: [Self; 6] =
        [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];

    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    /// The textbook value in centipawns. The king is never traded, so it has none.
    pub(crate) const fn value(self) -> i32 {
        [100, 320, 330, 500, 900, 0][self.index()]
    }

    /// The English initial in lower case, `n` for the knight.
    pub(crate) const fn letter(self) -> char {
        b"pnbrqk"[self.index()] as char
    }

    /// The kind with this initial, in either case.
    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.letter() == letter.to_ascii_lowercase())
    }
}

impl fmt::Display for PieceKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(["pawn", "knight", "bishop", "rook", "queen", "king"][self.index()])
    }
}

/// A piece of one colour, ordered by kind and then with White first.
///
/// ```
/// use banyan::{Color, Piece, PieceKind};
///
/// let piece = Piece::new(Color::Black, PieceKind::Rook);
/// assert_eq!((piece.color(), piece.kind()), (Color::Black, PieceKind::Rook));
/// assert_eq!(piece.to_string(), "Black rook");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece(Code);

/// An enum, so that `Option<Piece>` is one byte and an index needs no bounds check.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[rustfmt::skip]
enum Code {
    WhitePawn, BlackPawn, WhiteKnight, BlackKnight, WhiteBishop, BlackBishop,
    WhiteRook, BlackRook, WhiteQueen, BlackQueen, WhiteKing, BlackKing,
}

impl Piece {
    pub(crate) const COUNT: usize = 12;

    /// The piece of this colour and kind.
    #[inline(always)]
    #[rustfmt::skip]
    pub const fn new(color: Color, kind: PieceKind) -> Self {
        use Code::*;
        Self(match kind as u8 * 2 + color as u8 {
            0 => WhitePawn, 1 => BlackPawn, 2 => WhiteKnight, 3 => BlackKnight,
            4 => WhiteBishop, 5 => BlackBishop, 6 => WhiteRook, 7 => BlackRook,
            8 => WhiteQueen, 9 => BlackQueen, 10 => WhiteKing, _ => BlackKing,
        })
    }

    /// Whose piece it is.
    #[inline(always)]
    pub const fn color(self) -> Color {
        if self.0 as u8 & 1 == 0 { Color::White } else { Color::Black }
    }

    /// What piece it is.
    #[inline(always)]
    pub const fn kind(self) -> PieceKind {
        PieceKind::ALL[self.0 as usize / 2]
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    /// The letter of FEN: upper case for White.
    pub(crate) const fn letter(self) -> char {
        match self.color() {
            Color::White => self.kind().letter().to_ascii_uppercase(),
            Color::Black => self.kind().letter(),
        }
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        PieceKind::from_letter(letter).map(|kind| Self::new(color, kind))
    }
}

impl fmt::Debug for Piece {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", self.color(), self.kind())
    }
}
