//! Moves as UCI and XBoard write them: `e2e4`, `e7e8q`.

use std::fmt;

use super::{MoveError, excerpt};
use crate::chess::{Board, Move, PieceKind, Square};

/// How a castling move is written in coordinates.
///
/// ```
/// use banyan::{Board, CastlingStyle};
///
/// let mv = "4k3/8/8/8/8/8/8/4K2R w K -".parse::<Board>()?.parse_san("O-O")?;
/// assert_eq!(mv.to_coordinates(CastlingStyle::Standard), "e1g1");
/// assert_eq!(mv.to_coordinates(CastlingStyle::Chess960), "e1h1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum CastlingStyle {
    /// As the king's move, `e1g1`, wherever the king starts on the e-file and the rook in a corner.
    #[default]
    Standard,
    /// As the king taking its rook, `e1h1`.
    Chess960,
}

impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.to_coordinates(CastlingStyle::Standard))
    }
}

impl Move {
    /// The move in coordinates, such as `e2e4` or `e7e8q`, or `0000` for [`Self::NULL`].
    pub fn to_coordinates(self, style: CastlingStyle) -> String {
        if self.is_null() {
            return "0000".into();
        }
        let as_king_move = style == CastlingStyle::Standard && self.is_standard_castling();
        let to = if as_king_move { self.destination() } else { self.to() };
        let mut text = format!("{}{to}", self.from());
        text.extend(self.promotion().map(PieceKind::letter));
        text
    }

    /// From other squares the king's move alone could be mistaken for an ordinary one.
    pub(super) fn is_standard_castling(self) -> bool {
        self.is_castling() && self.from().file() == 4 && matches!(self.to().file(), 0 | 7)
    }
}

impl Board {
    /// Reads a move in coordinates. Castling may be in either [`CastlingStyle`].
    ///
    /// # Errors
    /// If the text is not such a move, or the move is not legal here.
    pub fn parse_coordinates(&self, text: &str) -> Result<Move, MoveError> {
        let (from, to, promotion) =
            split(text).ok_or_else(|| MoveError::Unreadable(excerpt(text)))?;
        let reaches =
            |mv: Move| mv.to() == to || (mv.is_standard_castling() && mv.destination() == to);
        let mut moves = self.moves().into_iter();
        moves
            .find(|&mv| mv.from() == from && reaches(mv) && mv.promotion() == promotion)
            .ok_or_else(|| MoveError::Illegal(excerpt(text)))
    }

    /// Like [`Self::parse_coordinates`], but UCI's `0000` and XBoard's `@@@@` are [`Move::NULL`].
    ///
    /// # Errors
    /// If the text is no such move, or [`Self::play`] would refuse it.
    pub fn parse_coordinates_or_null(&self, text: &str) -> Result<Move, MoveError> {
        match text {
            "0000" | "@@@@" => self.null_move(text),
            _ => self.parse_coordinates(text),
        }
    }

    /// The null move, which was written as `text`.
    pub(super) fn null_move(&self, text: &str) -> Result<Move, MoveError> {
        self.play(Move::NULL).map(|_| Move::NULL).map_err(|_| MoveError::Impossible {
            text: excerpt(text),
            reason: "you can't pass while in check".into(),
            candidates: Vec::new(),
        })
    }
}

fn split(text: &str) -> Option<(Square, Square, Option<PieceKind>)> {
    let (from, to) = (Square::from_name(text.get(..2)?)?, Square::from_name(text.get(2..4)?)?);
    let promotion = match text.as_bytes()[4..] {
        [] => None,
        [letter] => Some(PieceKind::from_letter(letter.into())?),
        _ => return None,
    };
    Some((from, to, promotion))
}
