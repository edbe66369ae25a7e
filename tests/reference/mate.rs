//! Proving mates by brute force. The mailbox is too slow for nine plies, so this runs on the
//! rules of cozy-chess.

use cozy_chess::{Board, Move};

/// The first moves that force mate in at most so many moves.
pub fn keys(board: &Board, moves: u32) -> impl Iterator<Item = Move> {
    legal_moves(board).into_iter().filter(move |&mv| is_lost(&after(board, mv), moves - 1))
}

pub fn can_mate(board: &Board, moves: u32) -> bool {
    moves > 0 && keys(board, moves).next().is_some()
}

pub fn after(board: &Board, mv: Move) -> Board {
    let mut next = board.clone();
    next.play_unchecked(mv);
    next
}

/// Whether the side to move is mated, or will be within so many moves of the other.
fn is_lost(board: &Board, moves: u32) -> bool {
    if moves == 0 || !board.generate_moves(|_| true) {
        return !board.checkers().is_empty() && !board.generate_moves(|_| true);
    }
    legal_moves(board).into_iter().all(|mv| can_mate(&after(board, mv), moves))
}

fn legal_moves(board: &Board) -> Vec<Move> {
    let mut moves = Vec::new();
    board.generate_moves(|of_piece| {
        moves.extend(of_piece);
        false
    });
    moves
}
