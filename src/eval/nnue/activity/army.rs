//! One side's pieces, and the squares that they attack.

use crate::chess::PieceKind::{self, Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::{Bitboard, Color, Piece, Square, attacks};
use crate::eval::geometry::{ahead, widened};

/// One side's pieces, by kind.
pub type Pieces = [Bitboard; 6];

/// A knight, bishop, rook or queen.
#[derive(Clone, Copy)]
pub struct NonPawnPiece {
    pub kind: PieceKind,
    pub square: Square,
    pub attacks: Bitboard,
}

/// By square, what the knight, bishop, rook or queen on it attacks.
pub type Reach = [Bitboard; 64];

/// Each side is surveyed from its own first rank, so that no question depends on its colour.
pub const US: Color = Color::White;
pub const THEM: Color = Color::Black;

pub struct Army {
    pub king: Square,
    pieces: Pieces,
    /// Where any of the pieces stands.
    pub squares: Bitboard,
    attacks: [Bitboard; 6],
    /// What any piece attacks, and what two or more do.
    pub once: Bitboard,
    pub twice: Bitboard,
}

impl Army {
    /// One whose pawns go up the board.
    #[inline(always)]
    pub fn new(pieces: Pieces, occupied: Bitboard, reach: &mut Reach) -> Self {
        let ahead = pieces[Pawn.index()].forward(US);
        let mut army = Self {
            // A damaged record of the trainer's may lack it.
            king: pieces[King.index()].first().unwrap_or(Square::from_index(0)),
            pieces,
            squares: union(&pieces),
            attacks: [Bitboard::EMPTY; 6],
            once: Bitboard::EMPTY,
            twice: Bitboard::EMPTY,
        };
        army.add(Pawn, ahead.east());
        army.add(Pawn, ahead.west());
        army.add(King, attacks::king(army.king));
        army.enlist(Knight, occupied, reach);
        army.enlist(Bishop, occupied, reach);
        army.enlist(Rook, occupied, reach);
        army.enlist(Queen, occupied, reach);
        army
    }

    /// As the other side sees it.
    #[inline(always)]
    pub fn flipped(&self) -> Self {
        Self {
            king: self.king.relative_to(THEM),
            pieces: flipped(&self.pieces),
            squares: self.squares.flipped(),
            attacks: flipped(&self.attacks),
            once: self.once.flipped(),
            twice: self.twice.flipped(),
        }
    }

    #[inline(always)]
    fn enlist(&mut self, kind: PieceKind, occupied: Bitboard, reach: &mut Reach) {
        for square in self.pieces(kind) {
            let attacks = attacks::of(Piece::new(US, kind), square, occupied);
            self.add(kind, attacks);
            reach[square.index()] = attacks;
        }
    }

    #[inline(always)]
    fn add(&mut self, kind: PieceKind, attacks: Bitboard) {
        self.attacks[kind.index()] |= attacks;
        self.twice |= self.once & attacks;
        self.once |= attacks;
    }

    #[inline(always)]
    pub fn pieces(&self, kind: PieceKind) -> Bitboard {
        self.pieces[kind.index()]
    }

    #[inline(always)]
    pub fn minors(&self) -> Bitboard {
        self.pieces(Knight) | self.pieces(Bishop)
    }

    #[inline(always)]
    pub fn majors(&self) -> Bitboard {
        self.pieces(Rook) | self.pieces(Queen)
    }

    #[inline(always)]
    pub fn non_pawn_pieces(&self) -> Bitboard {
        self.minors() | self.majors()
    }

    #[inline(always)]
    pub fn passed_pawns(&self, their_pawns: Bitboard) -> Bitboard {
        self.pieces(Pawn) & !ahead(THEM, widened(their_pawns)) & !Bitboard::BACK_RANKS
    }

    /// A square's index, mirrored so that this army's king is on the left.
    #[inline(always)]
    pub fn view(&self, square: Square) -> usize {
        square.index() ^ (7 * usize::from(self.king.file() >= 4))
    }

    #[inline(always)]
    pub fn attacks(&self, kind: PieceKind) -> Bitboard {
        self.attacks[kind.index()]
    }

    /// For each kind of enemy piece, the squares on which a cheaper one of these would attack it.
    #[inline(always)]
    pub fn attacks_by_cheaper(&self) -> [Bitboard; 6] {
        let pawns = self.attacks(Pawn);
        let minors = pawns | self.attacks(Knight) | self.attacks(Bishop);
        [Bitboard::EMPTY, pawns, pawns, minors, minors | self.attacks(Rook), Bitboard::EMPTY]
    }

    /// The squares that these attack with more pieces than `defenders` guard them with, up to two.
    /// Numbers don't count against a pawn.
    #[inline(always)]
    pub fn outnumber(&self, defenders: &Self) -> Bitboard {
        self.once & !defenders.once | self.twice & !defenders.twice & !defenders.attacks(Pawn)
    }

    /// The pieces of either side that stand alone between one of the given sliders and `target`.
    #[inline(always)]
    pub fn blockers(&self, sliders: Bitboard, target: Square, occupied: Bitboard) -> Bitboard {
        let diagonal = attacks::diagonals(target) & !self.pieces(Rook);
        let straight = attacks::straights(target) & !self.pieces(Bishop);
        let mut blockers = Bitboard::EMPTY;
        for slider in sliders & (diagonal | straight) {
            let between = attacks::between(target, slider) & occupied;
            blockers |= if between.has_many() { Bitboard::EMPTY } else { between };
        }
        blockers
    }
}

#[inline(always)]
pub fn union(pieces: &Pieces) -> Bitboard {
    pieces.iter().fold(Bitboard::EMPTY, |all, &pieces| all | pieces)
}

#[inline(always)]
pub fn flipped(pieces: &Pieces) -> Pieces {
    let mut flipped = *pieces;
    for squares in &mut flipped {
        *squares = squares.flipped();
    }
    flipped
}
