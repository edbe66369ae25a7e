//! Forsyth-Edwards Notation, with the castling fields of X-FEN and Shredder-FEN.

use std::fmt;
use std::hint::select_unpredictable;
use std::str::FromStr;

use super::{FenError, excerpt};
use crate::chess::{Bitboard, Board, Color, Piece, PieceKind, Setup, Square, Wing};

/// Reads a FEN of four, five or six fields. Castling and en passant rights that the pieces
/// contradict are dropped.
impl FromStr for Board {
    type Err = FenError;

    fn from_str(fen: &str) -> Result<Self, FenError> {
        let fields: Vec<&str> = fen.split_whitespace().collect();
        let ([placement, side, castling, en_passant, counters @ ..], ..=6) =
            (&fields[..], fields.len())
        else {
            return Err(FenError::FieldCount(fields.len()));
        };
        let mut setup = Setup { squares: read_placement(placement)?, ..Setup::empty() };
        setup.side_to_move = match *side {
            "w" | "W" => Color::White,
            "b" | "B" => Color::Black,
            _ => return Err(unexpected(side, "a side to move (w or b)")),
        };
        if *castling != "-" {
            setup.castling_rooks = read_castling(castling, &setup)?;
        }
        if *en_passant != "-" {
            let square = Square::from_name(en_passant);
            setup.en_passant =
                Some(square.ok_or_else(|| unexpected(en_passant, "an en passant square"))?);
        }
        if let Some(text) = counters.first() {
            setup.halfmove_clock = read_counter(text, "a halfmove clock", u16::MAX)?;
        }
        if let Some(text) = counters.get(1) {
            setup.move_number = read_counter(text, "a move number", u32::MAX)?;
        }
        Ok(Self::from_setup(&setup)?)
    }
}

fn unexpected(text: &str, expected: &'static str) -> FenError {
    FenError::Field { text: excerpt(text), expected }
}

fn read_placement(text: &str) -> Result<[Option<Piece>; 64], FenError> {
    let rows: Vec<&str> = text.split('/').collect();
    if rows.len() != 8 {
        return Err(FenError::RankCount(rows.len()));
    }
    let mut squares = [None; 64];
    for (rank, row) in (0..8).rev().zip(rows) {
        let mut cells = Vec::with_capacity(8);
        for letter in row.chars() {
            match (letter.to_digit(10), Piece::from_letter(letter)) {
                (Some(empty @ 1..), _) => cells.extend((0..empty).map(|_| None)),
                (_, Some(piece)) => cells.push(Some(piece)),
                _ => return Err(unexpected(&letter.to_string(), "a piece")),
            }
        }
        if cells.len() != 8 {
            return Err(FenError::RankLength(rank + 1));
        }
        squares[Square::at(0, rank).index()..][..8].copy_from_slice(&cells);
    }
    Ok(squares)
}

fn read_castling(text: &str, setup: &Setup) -> Result<Bitboard, FenError> {
    let mut rooks = Bitboard::EMPTY;
    for letter in text.chars() {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        let rook = match letter.to_ascii_lowercase() {
            'k' => outermost_rook(setup, color, Wing::King),
            'q' => outermost_rook(setup, color, Wing::Queen),
            file @ 'a'..='h' => Some(Square::at(file as u8 - b'a', color.back_rank())),
            _ => return Err(unexpected(text, "a set of castling rights")),
        };
        rooks |= rook.map_or(Bitboard::EMPTY, Square::bitboard);
    }
    Ok(rooks)
}

/// The rook that `K` or `Q` stands for: the first met on the way from the corner to the king.
fn outermost_rook(setup: &Setup, color: Color, wing: Wing) -> Option<Square> {
    let holds =
        |square: Square, kind| setup.squares[square.index()] == Some(Piece::new(color, kind));
    (0..8)
        .map(|step| Square::at(if wing == Wing::King { 7 - step } else { step }, color.back_rank()))
        .take_while(|&square| !holds(square, PieceKind::King))
        .find(|&square| holds(square, PieceKind::Rook))
}

/// A count too large for its type means no more than the largest that fits.
fn read_counter<T: FromStr>(text: &str, expected: &'static str, largest: T) -> Result<T, FenError> {
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        Ok(text.parse().unwrap_or(largest))
    } else {
        Err(unexpected(text, expected))
    }
}

/// Writes the FEN, with castling rights as in X-FEN: `KQkq`, or the file of an inner rook.
impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_placement(self, formatter)?;
        let side = if self.side_to_move() == Color::White { 'w' } else { 'b' };
        let en_passant = self.en_passant().map_or("-".into(), |square| square.to_string());
        let (clock, number) = (self.halfmove_clock(), self.move_number());
        write!(formatter, " {side} {} {en_passant} {clock} {number}", castling_field(self))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

/// Labelling writes millions of these, so no branch depends on what a square holds.
fn write_placement(board: &Board, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
    let mut letters = [0; 64];
    for (square, piece) in board.placement() {
        letters[square.index()] = piece.letter() as u8;
    }
    let (mut text, mut end) = ([b'/'; 64 + 8], 0);
    for rank in letters.rchunks(8) {
        let mut gap = 0;
        for &letter in rank {
            gap = select_unpredictable(letter == 0, gap + 1, 0);
            // A gap that goes on writes over its last digit.
            end += usize::from(gap < 2);
            text[end - 1] = select_unpredictable(letter == 0, b'0' + gap, letter);
        }
        end += 1;
    }
    formatter.write_str(str::from_utf8(&text[..end - 1]).expect("letters and digits are text"))
}

fn castling_field(board: &Board) -> String {
    if board.castling_rooks().is_empty() {
        return "-".into();
    }
    let setup = board.to_setup();
    let mut field = String::new();
    for color in Color::ALL {
        for (wing, letter) in Wing::ALL.into_iter().zip(['k', 'q']) {
            let Some(rook) = board.castling_rook(color, wing) else { continue };
            let is_outermost = outermost_rook(&setup, color, wing) == Some(rook);
            let letter = if is_outermost { letter } else { rook.file_letter() };
            field.push(if color == Color::White { letter.to_ascii_uppercase() } else { letter });
        }
    }
    field
}
