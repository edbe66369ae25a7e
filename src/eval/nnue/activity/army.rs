//! One side's pieces, and the squares that they attack.

use arrayvec::ArrayVec;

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

pub type NonPawnPieces = ArrayVec<NonPawnPiece, 32>;

pub struct Army {
    pub color: Color,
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
    /// Also lists its pieces, in place since the list is too large to be moved.
    #[inline(always)]
    pub fn new(
        color: Color,
        pieces: Pieces,
        occupied: Bitboard,
        non_pawn_pieces: &mut NonPawnPieces,
    ) -> Self {
        let ahead = pieces[Pawn.index()].forward(color);
        let mut army = Self {
            color,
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
        non_pawn_pieces.clear();
        army.enlist(Knight, occupied, non_pawn_pieces);
        army.enlist(Bishop, occupied, non_pawn_pieces);
        army.enlist(Rook, occupied, non_pawn_pieces);
        army.enlist(Queen, occupied, non_pawn_pieces);
        army
    }

    #[inline(always)]
    fn enlist(&mut self, kind: PieceKind, occupied: Bitboard, non_pawn_pieces: &mut NonPawnPieces) {
        for square in self.pieces(kind) {
            let attacks = attacks::of(Piece::new(self.color, kind), square, occupied);
            self.add(kind, attacks);
            non_pawn_pieces.push(NonPawnPiece { kind, square, attacks });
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
    pub fn passed_pawns(&self, opponents: &Self) -> Bitboard {
        let stopped = ahead(opponents.color, widened(opponents.pieces(Pawn)));
        self.pieces(Pawn) & !stopped & !Bitboard::BACK_RANKS
    }

    /// A square's index from this side's first rank, mirrored so that its king is on the left.
    #[inline(always)]
    pub fn view(&self, square: Square) -> usize {
        square.relative_to(self.color).index() ^ (7 * usize::from(self.king.file() >= 4))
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
