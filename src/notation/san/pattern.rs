//! What the text of a move says, before any position is consulted.

use super::MARKS;
use crate::chess::{Bitboard, Board, Move, PieceKind, Square, Wing};

#[derive(Clone, Copy)]
pub enum Pattern {
    Castling(Wing),
    Step(Step),
}

/// A move named by its target and by something about the piece that goes there.
#[derive(Clone, Copy)]
pub struct Step {
    /// Coordinates leave it open.
    pub kind: Option<PieceKind>,
    /// The squares on which the piece may stand.
    pub origins: Bitboard,
    pub to: Square,
    pub promotion: Option<PieceKind>,
}

impl Pattern {
    /// The ways to read a text. There can be two, since `b` is both a file and a bishop.
    pub fn readings(text: &str) -> Vec<Self> {
        let letters = essential_letters(text);
        let lower = letters.to_ascii_lowercase();
        match lower.as_str() {
            "oo" | "00" => return vec![Self::Castling(Wing::King)],
            "ooo" | "000" => return vec![Self::Castling(Wing::Queen)],
            _ => {}
        }
        let with_piece = lower.split_at_checked(1).and_then(|(initial, rest)| {
            Step::read(Some(PieceKind::from_letter(initial.chars().next()?)?), rest)
        });
        let without_piece = Step::read(None, &lower);
        // A capital among small letters is meant as one, and `b1c3` is plainly two squares.
        let is_bishop = letters.starts_with('B') && letters.contains(char::is_lowercase);
        let steps = match (with_piece, without_piece) {
            (Some(_), Some(_)) if is_bishop => [with_piece, None],
            (_, Some(Step { kind: None, .. })) => [without_piece, None],
            _ => [without_piece, with_piece],
        };
        steps.into_iter().flatten().map(Self::Step).collect()
    }

    /// The legal moves that fit.
    pub fn moves(self, board: &Board) -> Vec<Move> {
        match self {
            Self::Castling(wing) => moves_where(board, |mv| mv.wing() == Some(wing)),
            Self::Step(step) => step.moves(board),
        }
    }
}

impl Step {
    /// Reads what follows the piece's letter: the origin, the target and a promotion.
    fn read(kind: Option<PieceKind>, text: &str) -> Option<Self> {
        let promotion = text.chars().next_back().and_then(PieceKind::from_letter);
        let text = &text[..text.len() - usize::from(promotion.is_some())];
        let (origin, target) = text.split_at_checked(text.len().checked_sub(2)?)?;
        let to = Square::from_name(target)?;
        let origins = match *origin.as_bytes() {
            // A pawn's capture starts with its file, so a bare square is a push.
            [] if kind.is_none() => Bitboard::file(to.file()),
            [] => Bitboard::ALL,
            [file @ b'a'..=b'h'] => Bitboard::file(file - b'a'),
            [rank @ b'1'..=b'8'] if kind.is_some() => Bitboard::rank(rank - b'1'),
            _ => Square::from_name(origin)?.bitboard(),
        };
        let kind = kind.or(origins.has_many().then_some(PieceKind::Pawn));
        Some(Self { kind, origins, to, promotion })
    }

    /// The pieces of the side to move that the text may mean.
    pub fn movers(self, board: &Board) -> Bitboard {
        let of_kind = self.kind.map_or(Bitboard::ALL, |kind| board.by_kind(kind));
        board.by_color(board.side_to_move()) & of_kind & self.origins
    }

    /// Castling fits as `e1g1`, `Kg1` or `e1h1`, but only where no ordinary move does.
    fn moves(self, board: &Board) -> Vec<Move> {
        let movers = self.movers(board);
        let mut moves = moves_where(board, |mv| {
            let names_rook = mv.to() == self.to && !self.origins.has_many();
            movers.contains(mv.from())
                && (mv.destination() == self.to || names_rook)
                && (self.promotion.is_none() || self.promotion == mv.promotion())
        });
        if moves.iter().any(|mv| !mv.is_castling()) {
            moves.retain(|mv| !mv.is_castling());
        }
        moves
    }
}

pub fn moves_where(board: &Board, fits: impl Fn(Move) -> bool) -> Vec<Move> {
    board.moves().into_iter().filter(|&mv| fits(mv)).collect()
}

/// The text without marks and separators, and with letters for figurines.
fn essential_letters(text: &str) -> String {
    let is_trailing = |letter: char| MARKS.contains(&letter) || letter.is_whitespace();
    let text = text.trim_end_matches(is_trailing);
    let text = ["e.p.", "ep"].iter().find_map(|note| text.strip_suffix(note)).unwrap_or(text);
    let is_separator = |letter: char| letter.is_whitespace() || "xX×:-‑–—=/()".contains(letter);
    let letters = text.trim_end_matches(is_trailing).chars().filter(|&c| !is_separator(c));
    let from_figurine = |letter| match letter {
        '♔'..='♟' => b"KQRBNP"[(letter as usize - '♔' as usize) % 6].into(),
        _ => letter,
    };
    letters.map(from_figurine).collect()
}
