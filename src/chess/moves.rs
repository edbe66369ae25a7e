//! A move in two bytes.

use std::{fmt, num::NonZeroU16};

use super::{PieceKind, Square, Wing};

/// A move. Get one from [`Board::legal_moves`](crate::Board::legal_moves) or by reading notation.
///
/// Castling is held as the king's move to its rook's square, so Chess960 needs no second form.
/// `Display` gives coordinates, as [`CastlingStyle::Standard`](crate::CastlingStyle) has them. The
/// order of moves is arbitrary.
///
/// ```
/// let mv = banyan::Board::default().parse_san("Nf3")?;
/// assert_eq!(mv.to_string(), "g1f3");
/// # Ok::<(), banyan::MoveError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(NonZeroU16);

// Six bits hold each square, and the highest four one of these flags. The target is lowest, so that
// one piece's moves lie together in a table that is indexed by the squares.
const PLAIN: u16 = 1;
const EN_PASSANT: u16 = 2;
const CASTLING: u16 = 3;
const PROMOTES_TO_KNIGHT: u16 = 4;
const NULL: u16 = 8;

impl Move {
    /// The null move, which passes the turn, as analysts do to see a threat. It is never among the
    /// legal moves, but can be played out of check. Its squares mean nothing.
    ///
    /// ```
    /// use banyan::{Color, Game, Move};
    ///
    /// let mut game = Game::default();
    /// game.play(Move::NULL)?;
    /// assert_eq!(game.board().side_to_move(), Color::Black);
    /// # Ok::<(), banyan::IllegalMove>(())
    /// ```
    pub const NULL: Self = Self::pack(Square::from_index(0), Square::from_index(0), NULL);

    /// Whether this is [`Self::NULL`].
    pub const fn is_null(self) -> bool {
        self.bits() == Self::NULL.bits()
    }

    /// The square that the piece leaves.
    pub const fn from(self) -> Square {
        Square::from_index(self.bits() as usize >> 6)
    }

    /// The square that the piece goes to or, in castling, the square of the rook.
    pub const fn to(self) -> Square {
        Square::from_index(self.bits() as usize)
    }

    /// What the pawn becomes, if the move is a promotion.
    pub const fn promotion(self) -> Option<PieceKind> {
        match self.flag().wrapping_sub(PROMOTES_TO_KNIGHT) {
            0 => Some(PieceKind::Knight),
            1 => Some(PieceKind::Bishop),
            2 => Some(PieceKind::Rook),
            3 => Some(PieceKind::Queen),
            _ => None,
        }
    }

    /// Whether the move castles.
    pub const fn is_castling(self) -> bool {
        self.flag() == CASTLING
    }

    /// Whether the move captures en passant.
    pub const fn is_en_passant(self) -> bool {
        self.flag() == EN_PASSANT
    }

    pub(crate) const fn new(from: Square, to: Square) -> Self {
        Self::pack(from, to, PLAIN)
    }

    pub(crate) const fn en_passant(from: Square, to: Square) -> Self {
        Self::pack(from, to, EN_PASSANT)
    }

    pub(crate) const fn castling(king: Square, rook: Square) -> Self {
        Self::pack(king, rook, CASTLING)
    }

    /// `kind` is one of knight, bishop, rook and queen.
    pub(crate) const fn promoting(from: Square, to: Square, kind: PieceKind) -> Self {
        Self::pack(from, to, PROMOTES_TO_KNIGHT + kind as u16 - PieceKind::Knight as u16)
    }

    /// Neither castling, en passant nor a promotion.
    pub(crate) const fn is_plain(self) -> bool {
        self.flag() == PLAIN
    }

    /// The wing on which the move castles, if it does.
    pub(crate) fn wing(self) -> Option<Wing> {
        self.is_castling().then(|| Wing::of(self.from(), self.to()))
    }

    /// The square on which the moving piece ends up, also in castling.
    pub(crate) fn destination(self) -> Square {
        self.wing().map_or(self.to(), |wing| wing.destinations(self.from().rank()).0)
    }

    /// The square of the piece that the move captures, if it captures one.
    pub(crate) const fn capture_square(self) -> Square {
        if self.is_en_passant() {
            Square::at(self.to().file(), self.from().rank())
        } else {
            self.to()
        }
    }

    pub(crate) const fn bits(self) -> u16 {
        self.0.get()
    }

    /// Any bits will do: `Board::is_legal` tells whether they mean anything.
    pub(crate) fn from_bits(bits: u16) -> Option<Self> {
        NonZeroU16::new(bits).map(Self)
    }

    const fn flag(self) -> u16 {
        self.bits() >> 12
    }

    #[inline(always)]
    const fn pack(from: Square, to: Square, flag: u16) -> Self {
        let bits = to.index() as u16 | (from.index() as u16) << 6 | flag << 12;
        Self(NonZeroU16::new(bits).expect("no flag is zero"))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_null() {
            return formatter.write_str("0000");
        }
        write!(formatter, "{}{}", self.from(), self.to())?;
        self.promotion().map_or(Ok(()), |kind| write!(formatter, "{}", kind.letter()))
    }
}
