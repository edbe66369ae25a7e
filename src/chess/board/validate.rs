//! The door through which every position enters.

use super::Board;
use crate::chess::{Bitboard, Color, Piece, PieceKind, PositionError, Setup, Square, Wing, keys};

impl Board {
    /// Accepts whatever can be searched, even if no game could reach it, and drops the castling
    /// and en passant rights that the pieces contradict.
    pub(crate) fn from_setup(setup: &Setup) -> Result<Self, PositionError> {
        let mut board = Self {
            kinds: [Bitboard::EMPTY; 6],
            colors: [Bitboard::EMPTY; 2],
            squares: [None; 64],
            castling_rooks: Bitboard::EMPTY,
            checkers: Bitboard::EMPTY,
            pinned: Bitboard::EMPTY,
            key: if setup.side_to_move == Color::Black { keys::BLACK_TO_MOVE } else { 0 },
            pawn_key: 0,
            piece_keys: [0; 2],
            move_number: setup.move_number.max(1),
            halfmove_clock: setup.halfmove_clock,
            en_passant: None,
            side_to_move: setup.side_to_move,
        };
        for (square, piece) in Square::all().zip(setup.squares) {
            if let Some(piece) = piece {
                board.put(piece, square);
            }
        }
        board.check_pieces()?;

        for color in Color::ALL {
            board.toggle_castling(board.possible_castling_rooks(color, setup.castling_rooks));
        }
        if let Some(square) = setup.en_passant.filter(|&square| board.pawn_just_passed(square)) {
            board.offer_en_passant(square);
        }
        board.find_checks_and_pins();
        Ok(board)
    }

    fn check_pieces(&self) -> Result<(), PositionError> {
        for color in Color::ALL {
            match self.pieces(color, PieceKind::King).count() {
                0 => return Err(PositionError::MissingKing(color)),
                1 => {}
                _ => return Err(PositionError::SecondKing(color)),
            }
            if self.by_color(color).count() > 16 {
                return Err(PositionError::TooManyPieces(color));
            }
        }
        if let Some(square) = (self.by_kind(PieceKind::Pawn) & Bitboard::BACK_RANKS).first() {
            return Err(PositionError::PawnOnBackRank(square));
        }
        let waiting = !self.side_to_move;
        if self.is_attacked(self.king(waiting), self.side_to_move, self.occupied()) {
            return Err(PositionError::CapturableKing(waiting));
        }
        Ok(())
    }

    /// Of the claimed rooks, at most one on each side of a king that is on its back rank.
    fn possible_castling_rooks(&self, color: Color, claimed: Bitboard) -> Bitboard {
        let (king, back_rank) = (self.king(color), Bitboard::rank(color.back_rank()));
        if !back_rank.contains(king) {
            return Bitboard::EMPTY;
        }
        let rooks = claimed & back_rank & self.pieces(color, PieceKind::Rook);
        let outermost = |rook: Option<Square>, wing| {
            rook.filter(|&rook| Wing::of(king, rook) == wing)
                .map_or(Bitboard::EMPTY, Square::bitboard)
        };
        outermost(rooks.first(), Wing::Queen) | outermost(rooks.last(), Wing::King)
    }

    fn pawn_just_passed(&self, square: Square) -> bool {
        let us = self.side_to_move;
        Bitboard::relative_rank(us, 5).contains(square)
            && self.piece_on(square).is_none()
            && self.piece_on(square.forward(us)).is_none()
            && self.piece_on(square.forward(!us)) == Some(Piece::new(!us, PieceKind::Pawn))
    }
}
