//! The 64 squares.

use std::fmt;

use super::Color;

/// A square of the board. Files and ranks count from 0.
///
/// ```
/// let square: banyan::Square = "e4".parse()?;
/// assert_eq!((square.file(), square.rank()), (4, 3));
/// assert!("e9".parse::<banyan::Square>().is_err());
/// # Ok::<(), banyan::SquareError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square with a name such as `e4`.
    pub fn from_name(name: &str) -> Option<Self> {
        match *name.as_bytes() {
            [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => Some(Self::at(file - b'a', rank - b'1')),
            _ => None,
        }
    }

    /// 0 for the a-file to 7 for the h-file.
    pub const fn file(self) -> u8 {
        self.0 % 8
    }

    /// 0 for the first rank to 7 for the eighth.
    pub const fn rank(self) -> u8 {
        self.0 / 8 % 8
    }

    pub(crate) const fn at(file: u8, rank: u8) -> Self {
        debug_assert!(file < 8 && rank < 8);
        Self(rank * 8 + file)
    }

    /// a1 is 0, b1 is 1 and h8 is 63. Higher bits are ignored.
    pub(crate) const fn from_index(index: usize) -> Self {
        Self((index % 64) as u8)
    }

    pub(crate) fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..64).map(Self)
    }

    pub(crate) const fn index(self) -> usize {
        // The remainder lets the compiler drop the bounds checks of every table of squares.
        self.0 as usize % 64
    }

    /// The square as `color` sees it when sitting at White's side of the board.
    pub(crate) const fn relative_to(self, color: Color) -> Self {
        Self(self.0 ^ (56 * color as u8))
    }

    /// The square on the other wing: a1 for h1.
    pub(crate) const fn mirrored(self) -> Self {
        Self(self.0 ^ 7)
    }

    /// The square so many indices on, which the caller knows to be on the board.
    pub(crate) const fn offset(self, indices: i8) -> Self {
        Self(self.0.wrapping_add_signed(indices))
    }

    /// The next square on the way of `color`'s pawns. Not for the last rank.
    pub(crate) const fn forward(self, color: Color) -> Self {
        self.offset(8 * color.sign() as i8)
    }

    /// The number of king moves between two squares.
    pub(crate) fn distance(self, other: Self) -> u8 {
        self.file().abs_diff(other.file()).max(self.rank().abs_diff(other.rank()))
    }

    pub(crate) const fn file_letter(self) -> char {
        (b'a' + self.file()) as char
    }
}

/// A text that is not the name of a square.
#[derive(Clone, Copy, Debug, thiserror::Error, PartialEq, Eq)]
#[error("a square has a name from a1 to h8")]
#[non_exhaustive]
pub struct SquareError;

impl std::str::FromStr for Square {
    type Err = SquareError;

    fn from_str(name: &str) -> Result<Self, SquareError> {
        Self::from_name(name).ok_or(SquareError)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.file_letter(), self.rank() + 1)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
