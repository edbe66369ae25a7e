//! What people have met so often that they see it without looking.

use super::cues::Scene;
use crate::chess::{Board, Move, PieceKind};

/// The moves that don't allow a mate in one, if there are any.
pub fn without_mates(board: &Board, moves: Vec<Move>) -> Vec<Move> {
    narrow(moves, |mv| {
        let next = board.after(mv);
        !next.moves().into_iter().any(|reply| next.after(reply).is_checkmate())
    })
}

/// The moves that are worth a thought if there is a piece to take back or a queen to save.
pub fn urgent(scene: &Scene, mut moves: Vec<Move>) -> Vec<Move> {
    let board = scene.board;
    if scene.is_alarming() {
        let takes_queen = |mv| board.captured(mv) == Some(PieceKind::Queen);
        moves = narrow(moves, |mv| takes_queen(mv) || !scene.leaves_queen_en_prise(mv));
    }
    let wins_piece = |mv| board.see_at_least(mv, 190);
    if moves.iter().any(|&mv| scene.is_recapture(mv) && wins_piece(mv)) {
        moves.retain(|&mv| scene.is_recapture(mv) || wins_piece(mv));
    }
    moves
}

/// Whether a move takes a queen or a rook for next to nothing.
pub fn accepts_gift(board: &Board, mv: Move) -> bool {
    board.captured(mv).is_some() && board.see_at_least(mv, 450)
}

fn narrow(moves: Vec<Move>, is_kept: impl Fn(Move) -> bool) -> Vec<Move> {
    let kept: Vec<Move> = moves.iter().copied().filter(|&mv| is_kept(mv)).collect();
    if kept.is_empty() { moves } else { kept }
}
