//! What the text of a move says, before any position is consulted.

use arrayvec::ArrayVec;

use super::MARKS;
use crate::chess::{Bitboard, Board, Move, PieceKind, Square, Wing};

/// The moves that fit a text. No more than eight pieces of a kind reach one square.
pub type Fitting = ArrayVec<Move, 16>;

/// As many as in `Pe7e8Q`.
type Letters = ArrayVec<u8, 6>;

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
    #[inline(always)]
    pub fn readings(text: &str) -> [Option<Self>; 2] {
        let Some((letters, has_capital)) = essential_letters(text) else { return [None; 2] };
        let with_piece = || {
            let (&initial, rest) = letters.split_first()?;
            Step::read(Some(PieceKind::from_letter(initial.into())?), rest).map(Self::Step)
        };
        match letters[..] {
            [b'o', b'o'] | [b'0', b'0'] => [Some(Self::Castling(Wing::King)), None],
            [b'o', b'o', b'o'] | [b'0', b'0', b'0'] => [Some(Self::Castling(Wing::Queen)), None],
            // `Dd4` and `Cxd4` are the moves of pieces in other languages, but none has an E.
            [initial, ..] if has_capital && initial != b'e' => [with_piece(), None],
            _ => match Step::read(None, &letters) {
                // `b1c3` is plainly two squares.
                Some(step) if step.kind.is_none() || letters[0] != b'b' => {
                    [Some(Self::Step(step)), None]
                }
                step => [step.map(Self::Step), with_piece()],
            },
        }
    }

    /// Adds the legal moves that fit.
    #[inline(always)]
    pub fn find(self, board: &Board, moves: &mut Fitting) {
        match self {
            Self::Castling(wing) => moves.extend(castling(board, wing)),
            Self::Step(step) => step.find(board, moves),
        }
    }
}

impl Step {
    /// Reads what follows the piece's letter: the origin, the target and a promotion.
    #[inline(always)]
    fn read(kind: Option<PieceKind>, letters: &[u8]) -> Option<Self> {
        let (letters, promotion) = match *letters {
            [ref rest @ .., last @ b'a'..=b'z'] => {
                (rest, Some(PieceKind::from_letter(last.into())?))
            }
            _ => (letters, None),
        };
        let [ref origin @ .., file @ b'a'..=b'h', rank @ b'1'..=b'8'] = *letters else {
            return None;
        };
        let to = Square::at(file - b'a', rank - b'1');
        let origins = match *origin {
            // A pawn's capture starts with its file, so a bare square is a push.
            [] if kind.is_none() => Bitboard::file(to.file()),
            [] => Bitboard::ALL,
            [from @ b'a'..=b'h'] if kind.is_some() || from != file => Bitboard::file(from - b'a'),
            [rank @ b'1'..=b'8'] if kind.is_some() => Bitboard::rank(rank - b'1'),
            [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => {
                Square::at(file - b'a', rank - b'1').bitboard()
            }
            _ => return None,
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
    #[inline(always)]
    pub fn find(self, board: &Board, moves: &mut Fitting) {
        use PieceKind::{Bishop, Knight, Pawn, Queen, Rook};
        let (Self { to, promotion, .. }, movers, before) = (self, self.movers(board), moves.len());
        let mut add = |mv: Move| {
            if board.is_legal(mv) {
                moves.push(mv);
            }
        };
        for from in movers {
            let is_pawn = board.by_kind(Pawn).contains(from);
            if is_pawn && Bitboard::BACK_RANKS.contains(to) {
                let kinds = [Queen, Knight, Rook, Bishop].into_iter();
                let named = kinds.filter(|&kind| promotion.is_none_or(|named| named == kind));
                named.for_each(|kind| add(Move::promoting(from, to, kind)));
            } else if promotion.is_none() {
                let is_en_passant = is_pawn && board.en_passant() == Some(to);
                add(if is_en_passant { Move::en_passant(from, to) } else { Move::new(from, to) });
            }
        }
        if moves.len() == before && promotion.is_none() {
            let names_rook = |mv: Move| mv.to() == to && !self.origins.has_many();
            let fits = |&mv: &Move| {
                movers.contains(mv.from()) && (mv.destination() == to || names_rook(mv))
            };
            moves.extend(
                Wing::ALL.into_iter().filter_map(|wing| castling(board, wing)).filter(fits),
            );
        }
    }
}

fn castling(board: &Board, wing: Wing) -> Option<Move> {
    let us = board.side_to_move();
    Some(Move::castling(board.king(us), board.castling_rook(us, wing)?))
        .filter(|&mv| board.is_legal(mv))
}

/// The text in lower case, without marks and separators, and with letters for figurines. Also
/// whether it starts with a capital among small letters, which is then meant as one.
#[inline]
fn essential_letters(text: &str) -> Option<(Letters, bool)> {
    let (mut letters, mut starts_with_capital, mut has_small) = (Letters::new(), false, false);
    for letter in without_marks(text).chars() {
        let letter = match letter {
            'a'..='h' | '1'..='8' => letter as u8,
            'x' | 'X' | ':' | '-' | '=' | '/' | '(' | ')' | ' ' | '\t'..='\r' => continue,
            ..='\x7f' => letter as u8,
            '♔'..='♟' => b"KQRBNP"[(letter as usize - '♔' as usize) % 6],
            // Russians type these on their own keyboard.
            'а' => b'a',
            'с' => b'c',
            'е' => b'e',
            'О' => b'O',
            'х' | '×' | '‑' | '–' | '—' => continue,
            _ if letter.is_whitespace() => continue,
            _ => return None,
        };
        starts_with_capital |= letters.is_empty() && letter.is_ascii_uppercase();
        has_small |= letter.is_ascii_lowercase();
        letters.try_push(letter.to_ascii_lowercase()).ok()?;
    }
    Some((letters, starts_with_capital && has_small))
}

#[inline]
fn without_marks(text: &str) -> &str {
    if let [.., b'1'..=b'8'] = text.as_bytes() {
        return text;
    }
    let is_trailing = |letter: char| MARKS.contains(&letter) || letter.is_whitespace();
    let text = text.trim_end_matches(is_trailing);
    let text = ["e.p.", "ep"].iter().find_map(|note| text.strip_suffix(note)).unwrap_or(text);
    text.trim_end_matches(is_trailing)
}
