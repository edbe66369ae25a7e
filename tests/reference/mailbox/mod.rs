//! The rules on a 12×12 array, whose border of two squares stops even a knight.
//!
//! A piece is its letter in FEN, and a square is an index into the array.

mod fen;
mod moves;

use std::fmt;

type Square = isize;

const WIDTH: isize = 12;
const EMPTY: u8 = b'.';
const BORDER: u8 = b'#';

fn at(file: isize, rank: isize) -> Square {
    (rank + 2) * WIDTH + file + 2
}

fn file(square: Square) -> isize {
    square % WIDTH - 2
}

fn rank(square: Square) -> isize {
    square / WIDTH - 2
}

fn name(square: Square) -> String {
    format!("{}{}", (b'a' + file(square) as u8) as char, rank(square) + 1)
}

/// A move. Castling goes from the king's square to the rook's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Move {
    from: Square,
    to: Square,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Plain,
    Castling,
    EnPassant,
    Promotion(u8),
}

impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", name(self.from), name(self.to))?;
        match self.kind {
            Kind::Promotion(letter) => write!(formatter, "{}", letter as char),
            _ => Ok(()),
        }
    }
}

#[derive(Clone)]
pub struct Mailbox {
    cells: [u8; 144],
    /// The squares of the pieces of both sides.
    pieces: Vec<Square>,
    white_to_move: bool,
    castling_rooks: Vec<Square>,
    /// The square that a pawn has just passed, whether or not it can be captured there.
    passed: Option<Square>,
    pub halfmove_clock: u32,
    move_number: u32,
}

impl Mailbox {
    /// Every move that the pieces' rules allow and that leaves the king safe on a copy.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = self.possible_moves();
        moves.retain(|&mv| self.keeps_king_safe(mv));
        moves
    }

    /// The legal move with a name such as `e2e4`, `e7e8q` or, to castle, `e1h1`.
    pub fn find(&self, name: &str) -> Move {
        let found = self.legal_moves().into_iter().find(|mv| mv.to_string() == name);
        found.unwrap_or_else(|| panic!("{name} is not legal in {}", self.to_fen()))
    }

    pub fn has_legal_move(&self) -> bool {
        self.possible_moves().into_iter().any(|mv| self.keeps_king_safe(mv))
    }

    /// The legal captures and promotions.
    pub fn noisy_moves(&self) -> Vec<Move> {
        let mut moves = self.possible_moves();
        moves.retain(|&mv| self.is_noisy(mv) && self.keeps_king_safe(mv));
        moves
    }

    pub fn is_noisy(&self, mv: Move) -> bool {
        match mv.kind {
            Kind::Plain => self.cell(mv.to) != EMPTY,
            Kind::Castling => false,
            Kind::EnPassant | Kind::Promotion(_) => true,
        }
    }

    /// Sorts the capture of the largest piece by the smallest first.
    pub fn capture_order(&self, mv: Move) -> (isize, isize) {
        let size = |square| "pnbrqk".find(self.cell(square).to_ascii_lowercase() as char);
        let size = |square| size(square).map_or(-1, |index| index as isize);
        (-size(mv.to), size(mv.from))
    }

    pub fn is_check(&self) -> bool {
        self.is_king_attacked(self.white_to_move)
    }

    pub fn after(&self, mv: Move) -> Self {
        let mut next = self.clone();
        let piece = next.lift(mv.from);
        let target = next.lift(mv.to);
        match mv.kind {
            Kind::Plain => next.put(mv.to, piece),
            Kind::Promotion(letter) => next.put(mv.to, self.ours(letter)),
            Kind::EnPassant => {
                next.lift(at(file(mv.to), rank(mv.from)));
                next.put(mv.to, piece);
            }
            Kind::Castling => {
                let (king_to, rook_to) = moves::castled(mv.from, mv.to);
                next.put(king_to, piece);
                next.put(rook_to, target);
            }
        }

        let (is_pawn, is_king) = (piece == self.ours(b'p'), piece == self.ours(b'k'));
        next.castling_rooks.retain(|&rook| {
            rook != mv.from && rook != mv.to && !(is_king && self.cell(rook) == self.ours(b'r'))
        });
        let is_double_step = is_pawn && (mv.to - mv.from).abs() == 2 * WIDTH;
        next.passed = is_double_step.then_some((mv.from + mv.to) / 2);
        let zeroes = is_pawn || next.pieces.len() < self.pieces.len();
        next.halfmove_clock = if zeroes { 0 } else { self.halfmove_clock + 1 };
        next.move_number += u32::from(!self.white_to_move);
        next.white_to_move = !self.white_to_move;
        next
    }

    pub fn perft(&self, depth: u32) -> u64 {
        match depth {
            0 => 1,
            _ => self.legal_moves().into_iter().map(|mv| self.after(mv).perft(depth - 1)).sum(),
        }
    }

    /// Whether two positions count as the same for a repetition.
    pub fn repeats(&self, other: &Self) -> bool {
        self.cells == other.cells
            && self.white_to_move == other.white_to_move
            && self.castling_rooks == other.castling_rooks
            && self.en_passant() == other.en_passant()
    }

    /// Nothing beside the kings but one knight, or bishops on squares of one colour.
    pub fn has_insufficient_material(&self) -> bool {
        let kind = |square| self.cell(square).to_ascii_lowercase();
        let others = || self.pieces.iter().copied().filter(|&square| kind(square) != b'k');
        let is_bishop_on =
            |square, shade| kind(square) == b'b' && (file(square) + rank(square)) % 2 == shade;
        others().map(kind).eq([b'n'])
            || (0..2).any(|shade| others().all(|square| is_bishop_on(square, shade)))
    }

    /// The square of a legal capture en passant.
    fn en_passant(&self) -> Option<Square> {
        self.passed.filter(|_| self.noisy_moves().iter().any(|mv| mv.kind == Kind::EnPassant))
    }

    fn keeps_king_safe(&self, mv: Move) -> bool {
        !self.after(mv).is_king_attacked(self.white_to_move)
    }

    fn is_king_attacked(&self, white: bool) -> bool {
        let king = self.pieces.iter().find(|&&square| self.cell(square) == colored(b'k', white));
        self.is_attacked(*king.expect("each side has a king"), !white)
    }

    fn ours(&self, letter: u8) -> u8 {
        colored(letter, self.white_to_move)
    }

    fn cell(&self, square: Square) -> u8 {
        self.cells[square as usize]
    }

    fn put(&mut self, square: Square, piece: u8) {
        self.cells[square as usize] = piece;
        self.pieces.push(square);
    }

    fn lift(&mut self, square: Square) -> u8 {
        if let Some(index) = self.pieces.iter().position(|&other| other == square) {
            self.pieces.swap_remove(index);
        }
        std::mem::replace(&mut self.cells[square as usize], EMPTY)
    }
}

fn colored(letter: u8, white: bool) -> u8 {
    if white { letter.to_ascii_uppercase() } else { letter }
}

fn belongs_to(cell: u8, white: bool) -> bool {
    if white { cell.is_ascii_uppercase() } else { cell.is_ascii_lowercase() }
}
