//! Standard Algebraic Notation: written strictly, and read as people type it.

mod pattern;
mod refusal;
#[cfg(test)]
mod tests;

use super::{MoveError, excerpt};
use crate::chess::{Board, Color, Move, PieceKind, Wing};
use pattern::{Fitting, Pattern};

/// What may follow a move without changing it.
pub(super) const MARKS: [char; 4] = ['+', '#', '!', '?'];

impl Board {
    /// The move in Standard Algebraic Notation, such as `Nf3`, `exd8=Q+` or `O-O`. A move that is
    /// not legal here has no such name, and is given by its squares. [`Move::NULL`] is `--`.
    pub fn san(&self, mv: Move) -> String {
        if mv.is_null() {
            return "--".into();
        }
        let Ok(next) = self.play(mv) else { return format!("{mv:?}") };
        let mut text = match mv.wing() {
            Some(Wing::King) => "O-O".into(),
            Some(Wing::Queen) => "O-O-O".into(),
            None => {
                let capture = if self.captured(mv).is_some() { "x" } else { "" };
                format!("{}{capture}{}", self.mover_name(mv), mv.to())
            }
        };
        if let Some(kind) = mv.promotion() {
            text.extend(['=', kind.letter().to_ascii_uppercase()]);
        }
        if next.is_check() {
            text.push(if next.has_legal_move() { '+' } else { '#' });
        }
        text
    }

    /// Reads a move in Standard Algebraic Notation or in a looser form that people type: `nf3`,
    /// `ed5`, `e2e4`, `Ng1-f3`, `0-0`, `e8q`, with or without `+`, `#`, `!` and `?`.
    ///
    /// ```
    /// let board = banyan::Board::default();
    /// assert_eq!(board.san(board.parse_san("g1-f3!")?), "Nf3");
    /// # Ok::<(), banyan::MoveError>(())
    /// ```
    ///
    /// # Errors
    /// If the text is not a move, or fits no legal move or several. The error's message gives the
    /// reason and the moves that may have been meant.
    pub fn parse_san(&self, text: &str) -> Result<Move, MoveError> {
        let (readings, mut moves) = (Pattern::readings(text), Fitting::new());
        for reading in readings.iter().flatten() {
            reading.find(self, &mut moves);
        }
        match moves[..] {
            [] => Err(refusal::explain(self, text, readings)),
            [mv] => Ok(mv),
            _ => self.spelled_exactly(text, &moves).ok_or_else(|| MoveError::Ambiguous {
                text: excerpt(text),
                candidates: self.sorted_sans(moves),
            }),
        }
    }

    pub(crate) fn sorted_sans(&self, moves: impl IntoIterator<Item = Move>) -> Vec<String> {
        let mut names: Vec<String> = moves.into_iter().map(|mv| self.san(mv)).collect();
        names.sort();
        names
    }

    /// The move with its number, as `12. e4` or `12... e5`.
    pub(crate) fn numbered_san(&self, mv: Move) -> String {
        let dots = [".", "..."][self.side_to_move().index()];
        format!("{}{dots} {}", self.move_number(), self.san(mv))
    }

    /// Legal moves from this position with their numbers, as `12... e5 13. Nf3 Nc6`.
    pub(crate) fn numbered_line(&self, moves: &[Move]) -> String {
        let (mut board, mut names) = (*self, Vec::new());
        for &mv in moves {
            let is_numbered = names.is_empty() || board.side_to_move() == Color::White;
            names.push(if is_numbered { board.numbered_san(mv) } else { board.san(mv) });
            board = board.after(mv);
        }
        names.join(" ")
    }

    /// `bxc4` is the pawn's move by the standard, even if a bishop could take there too.
    fn spelled_exactly(&self, text: &str, moves: &[Move]) -> Option<Move> {
        let bare = text.trim().trim_end_matches(MARKS);
        moves.iter().copied().find(|&mv| self.san(mv).trim_end_matches(MARKS) == bare)
    }

    /// The piece's letter, and as much of its square as tells it from others that could go there.
    fn mover_name(&self, mv: Move) -> String {
        let (from, piece) = (mv.from(), self.mover(mv));
        if piece.kind() == PieceKind::Pawn {
            return self.captured(mv).map(|_| from.file_letter()).into_iter().collect();
        }
        let mut rivals = self.moves();
        rivals.retain(|other| other.to() == mv.to() && *other != mv && self.mover(*other) == piece);
        let letter = piece.kind().letter().to_ascii_uppercase();
        if rivals.is_empty() {
            letter.into()
        } else if rivals.iter().all(|rival| rival.from().file() != from.file()) {
            format!("{letter}{}", from.file_letter())
        } else if rivals.iter().all(|rival| rival.from().rank() != from.rank()) {
            format!("{letter}{}", from.rank() + 1)
        } else {
            format!("{letter}{from}")
        }
    }
}
