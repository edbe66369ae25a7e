//! Commands beyond the standard, as Stockfish's users expect them: `d` and `go perft`.

use super::output::Format;
use crate::chess::{Board, Piece, Square, perft};
use crate::engine::Control;

/// The board from White's side, and its FEN.
pub fn diagram(board: &Board) -> Vec<String> {
    let row = |rank: u8| {
        let pieces = (0..8).map(|file| board.piece_on(Square::at(file, rank)));
        let cells = pieces.flat_map(|piece| [' ', piece.map_or('.', Piece::letter)]);
        format!("{} |{}", rank + 1, String::from_iter(cells))
    };
    let footer = ["+-- a b c d e f g h".into(), format!("Fen: {board}")];
    (0..8).rev().map(row).chain(footer).collect()
}

/// Prints the count under each move, and returns their sum unless it is stopped first.
pub fn divide(
    board: &Board,
    depth: u32,
    format: &Format,
    control: &Control,
    print: impl Fn(&str),
) -> Option<u64> {
    let under = |mv| {
        let leaves = count(&board.after(mv), depth - 1, control)?;
        print(&format!("{}: {leaves}", format.mv(mv)));
        Some(leaves)
    };
    board.moves().into_iter().map(under).sum()
}

/// Shallow trees take milliseconds and are always finished, so a script may send `quit` at once.
fn count(board: &Board, depth: u32, control: &Control) -> Option<u64> {
    const SHALLOW: u32 = 4;
    if depth <= SHALLOW {
        return Some(perft(board, depth));
    }
    let under =
        |mv| (!control.is_stopped()).then(|| count(&board.after(mv), depth - 1, control))?;
    board.moves().into_iter().map(under).sum()
}
