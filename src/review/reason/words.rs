//! How sentences name pieces and squares.

use crate::chess::{Board, Piece, PieceKind, Square};

/// The pieces that a reason is about, each with its square.
pub type Cast = Vec<(Square, Piece)>;

/// The pieces that stand on these squares.
pub fn cast(board: &Board, squares: impl IntoIterator<Item = Square>) -> Cast {
    squares.into_iter().filter_map(|square| Some((square, board.piece_on(square)?))).collect()
}

pub fn kind(board: &Board, square: Square) -> PieceKind {
    board.piece_on(square).expect("only occupied squares are examined").kind()
}

/// "the king", or "the rook on a1".
pub fn name(board: &Board, square: Square) -> String {
    match kind(board, square) {
        PieceKind::King => "the king".into(),
        kind => format!("the {kind} on {square}"),
    }
}

/// "a", "a and b", or "a, b and c".
pub fn listed(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

pub fn listed_names(board: &Board, squares: &[Square]) -> String {
    listed(&squares.iter().map(|&square| name(board, square)).collect::<Vec<_>>())
}

pub fn listed_squares(squares: impl IntoIterator<Item = Square>) -> String {
    listed(&squares.into_iter().map(|square| square.to_string()).collect::<Vec<_>>())
}
