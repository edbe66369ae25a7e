//! Fortresses: kinds of position in which the side that is ahead can't make progress.
//!
//! Each rule asks for the defence to be in place. The search finds out whether it can be reached.

use crate::chess::PieceKind::{Bishop, King, Knight, Pawn, Queen};
use crate::chess::{Bitboard, Board, Color, attacks};
use crate::eval::geometry::{
    ahead, around, beside, files_from_edge, flood, promotion_square, rank_for, shade_of,
};

/// Whether the other side holds a draw against `leader`.
#[inline(always)]
pub fn holds(board: &Board, leader: Color) -> bool {
    let (pieces, pawns) = (board.non_pawn_pieces(leader), board.pieces(leader, Pawn));
    if (pieces & !board.by_kind(Bishop)).is_empty() {
        holds_against_bishops(board, leader)
    } else {
        !pieces.has_many() && !pawns.has_many() && holds_against_one_piece(board, leader)
    }
}

/// The leader has pawns and bishops, or less.
#[inline(never)]
fn holds_against_bishops(board: &Board, leader: Color) -> bool {
    lone_minor_piece(board, leader)
        || bishops_of_one_shade(board, leader)
        || wrong_rook_pawn(board, leader)
        || locked_pawns(board, leader)
}

/// The leader has a knight, rook or queen, and at most a pawn.
#[inline(never)]
fn holds_against_one_piece(board: &Board, leader: Color) -> bool {
    lone_minor_piece(board, leader)
        || rook_pawn_too_far(board, leader)
        || pawn_against_queen(board, leader)
}

/// A knight or bishop mates only a king that is hemmed in on the edge.
fn lone_minor_piece(board: &Board, leader: Color) -> bool {
    let army = board.by_color(leader) & !board.by_kind(King);
    let king = board.king(!leader);
    !army.has_many()
        && (army & (board.by_kind(Knight) | board.by_kind(Bishop))) == army
        && files_from_edge(king) > 0
        && !Bitboard::BACK_RANKS.contains(king)
}

/// Without pawns, several bishops on one shade do no more than one. The rare mate in a corner that
/// the defender's own piece blocks is left to the search.
fn bishops_of_one_shade(board: &Board, leader: Color) -> bool {
    let army = board.by_color(leader) & !board.by_kind(King);
    let is_all = |first| (army & board.by_kind(Bishop) & shade_of(first)) == army;
    army.has_many() && army.first().is_some_and(is_all)
}

/// Rook pawns can't dislodge a king from their corner, nor can a bishop of the other shade. Their
/// only hope is to change files, by taking something that is forced into their way.
pub fn wrong_rook_pawn(board: &Board, leader: Color) -> bool {
    let pawns = board.pieces(leader, Pawn);
    pawns.first().is_some_and(|pawn| {
        let corner = promotion_square(leader, pawn);
        let harmless = pawns & Bitboard::file(pawn.file())
            | board.by_kind(Bishop) & !shade_of(corner)
            | board.by_kind(King);
        let victims = board.by_color(!leader) & !board.by_kind(King);
        files_from_edge(pawn) == 0
            && (board.by_color(leader) & !harmless).is_empty()
            && board.king(!leader).distance(corner) <= 1
            && (victims & beside(ahead(leader, pawns))).is_empty()
    })
}

/// A knight that has to guard a rook pawn on the seventh rank can't also drive the king from the
/// corner, and the own king stalemates if it takes over.
fn rook_pawn_too_far(board: &Board, leader: Color) -> bool {
    board.pieces(leader, Pawn).first().is_some_and(|pawn| {
        let corner = promotion_square(leader, pawn);
        board.occupied().count() == 4
            && (board.pieces(leader, Knight) & !attacks::knight(corner)).any()
            && files_from_edge(pawn) == 0
            && rank_for(leader, pawn) == 6
            && board.king(!leader).distance(corner) <= 1
            && board.king(leader).distance(corner) > 3
    })
}

/// A rook or bishop pawn on the seventh rank, with its king on the corner's side of it, draws by
/// stalemate against a queen whose king is far away.
fn pawn_against_queen(board: &Board, leader: Color) -> bool {
    board.pieces(!leader, Pawn).first().is_some_and(|pawn| {
        let (king, goal) = (board.king(!leader), promotion_square(!leader, pawn));
        board.occupied().count() == 4
            && board.pieces(leader, Queen).any()
            && matches!(files_from_edge(pawn), 0 | 2)
            && rank_for(!leader, pawn) == 6
            && files_from_edge(king) == 1
            && king.distance(pawn).max(king.distance(goal)) == 1
            && board.king(leader).distance(goal) > 4
    })
}

/// No pawn can move or capture, the leader's king can reach none that it could take, and its
/// bishops are on a shade where there is nothing to attack or to be sacrificed for.
fn locked_pawns(board: &Board, leader: Color) -> bool {
    let (ours, theirs) = (board.pieces(leader, Pawn), board.pieces(!leader, Pawn));
    let stops = ours.forward(leader) | theirs.forward(!leader);
    let guarded = attacks::pawns(!leader, theirs);
    if ours.is_empty() || (stops & !board.by_kind(Pawn)).any() || (ours & guarded).any() {
        return false;
    }
    let can_strike = |bishop| (theirs & shade_of(bishop)).any();
    let walk = flood(board.pieces(leader, King), !(ours | guarded));
    !board.pieces(leader, Bishop).into_iter().any(can_strike)
        && (around(walk) & theirs & !guarded).is_empty()
        && (board.by_color(!leader) & attacks::pawns(leader, ours)).is_empty()
}
