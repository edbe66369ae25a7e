//! Who controls each square, found once for all the terms.

use crate::chess::PieceKind::{self, Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::{Bitboard, Board, Color, Piece, Square, attacks};

/// The squares that one side attacks.
#[derive(Clone, Copy, Default)]
pub struct Control {
    by_kind: [Bitboard; 6],
    pub any: Bitboard,
    pub twice: Bitboard,
}

impl Control {
    #[inline(always)]
    pub fn by(&self, kind: PieceKind) -> Bitboard {
        self.by_kind[kind.index()]
    }

    /// The squares attacked by a piece that is worth less than a piece of this kind.
    #[inline(always)]
    pub fn by_less_than(&self, kind: PieceKind) -> Bitboard {
        let by_minors = self.by(Knight) | self.by(Bishop);
        match kind {
            Queen => self.by(Pawn) | by_minors | self.by(Rook),
            Rook => self.by(Pawn) | by_minors,
            _ => self.by(Pawn),
        }
    }

    #[inline(always)]
    fn include(&mut self, kind: PieceKind, squares: Bitboard) {
        self.by_kind[kind.index()] |= squares;
        self.twice |= self.any & squares;
        self.any |= squares;
    }
}

/// Bishops see through queens, and rooks through queens and their own side's rooks.
pub struct AttackMap {
    control: [Control; 2],
    /// What the piece on each square attacks.
    from: [Bitboard; 64],
}

impl AttackMap {
    pub const EMPTY: Self = {
        let none = Bitboard::EMPTY;
        Self {
            control: [Control { by_kind: [none; 6], any: none, twice: none }; 2],
            from: [none; 64],
        }
    };

    /// Maps a position. The entries of squares without a piece go stale, and are never read.
    #[inline(always)]
    pub fn survey(&mut self, board: &Board) {
        self.survey_side(board, Color::White);
        self.survey_side(board, Color::Black);
    }

    #[inline(always)]
    fn survey_side(&mut self, board: &Board, color: Color) {
        let mut control = Control::default();
        let pawn_steps = board.pieces(color, Pawn).forward(color);
        control.include(Pawn, pawn_steps.east());
        control.include(Pawn, pawn_steps.west());
        control.include(King, attacks::king(board.king(color)));
        self.survey_pieces(board, Piece::new(color, Knight), &mut control);
        self.survey_pieces(board, Piece::new(color, Bishop), &mut control);
        self.survey_pieces(board, Piece::new(color, Rook), &mut control);
        self.survey_pieces(board, Piece::new(color, Queen), &mut control);
        self.control[color.index()] = control;
    }

    #[inline(always)]
    fn survey_pieces(&mut self, board: &Board, piece: Piece, control: &mut Control) {
        let pieces = board.pieces(piece.color(), piece.kind());
        let transparent = match piece.kind() {
            Bishop => board.by_kind(Queen),
            Rook => board.by_kind(Queen) | pieces,
            _ => Bitboard::EMPTY,
        };
        for square in pieces {
            let attacked = attacks::of(piece, square, board.occupied() ^ transparent);
            self.from[square.index()] = attacked;
            control.include(piece.kind(), attacked);
        }
    }

    #[inline(always)]
    pub fn side<'a>(&'a self, board: &'a Board, color: Color) -> Side<'a> {
        let (ours, theirs) = (&self.control[color.index()], &self.control[(!color).index()]);
        Side { board, color, ours, theirs, from: &self.from }
    }
}

/// The position and its attacks as one side sees them.
pub struct Side<'a> {
    pub board: &'a Board,
    pub color: Color,
    pub ours: &'a Control,
    pub theirs: &'a Control,
    from: &'a [Bitboard; 64],
}

impl Side<'_> {
    #[inline(always)]
    pub fn our(&self, kind: PieceKind) -> Bitboard {
        self.board.pieces(self.color, kind)
    }

    #[inline(always)]
    pub fn their(&self, kind: PieceKind) -> Bitboard {
        self.board.pieces(!self.color, kind)
    }

    #[inline(always)]
    pub fn attacks_from(&self, piece: Square) -> Bitboard {
        self.from[piece.index()]
    }

    /// 1 for the side to move and 0 for the other.
    #[inline(always)]
    pub fn turn(&self) -> usize {
        usize::from(self.board.side_to_move() == self.color)
    }

    /// Our pawns with a piece right in front of them.
    #[inline(always)]
    pub fn blocked_pawns(&self) -> Bitboard {
        self.our(Pawn) & self.board.occupied().forward(!self.color)
    }
}
