//! Endings against a bare king, in which the plan is known and weights would only distract.

use super::{fortress, kpk, strong_side};
use crate::chess::PieceKind::{Bishop, Knight, Pawn};
use crate::chess::{Bitboard, Board, Color, Square, attacks};
use crate::eval::Score;
use crate::eval::geometry::{flood, rank_for};

/// With its share of the material, a little above what the network gives the same side while the
/// other still has a pawn. So taking that pawn looks good, and the score doesn't leap.
const KNOWN_WIN: i32 = 330;
const MATERIAL_PERCENT: i32 = 30;
/// The largest of the terms of progress, as nothing else matters until the king is on the edge.
const CORNERING_STEP: i32 = 32;
/// Bishop and knight need more urging. Too much, and giving away a third piece looks like progress.
const RIGHT_CORNER_STEP: i32 = 45;

/// The score for the side to move, if one side has a bare king and the result is known.
#[inline(always)]
pub fn known_ending(board: &Board) -> Option<Score> {
    against_bare_king(board, strong_side(board)?)
}

/// A lone pawn that doesn't win, or rook pawns against a king in their corner.
#[inline(never)]
pub fn is_dead_draw(board: &Board, strong: Color) -> bool {
    board.by_kind(Pawn).first().is_some_and(|pawn| {
        let is_alone = board.occupied().count() == 3;
        fortress::wrong_rook_pawn(board, strong) || (is_alone && !kpk::wins(board, strong, pawn))
    })
}

#[inline(never)]
fn against_bare_king(board: &Board, strong: Color) -> Option<Score> {
    let (pawns, is_to_move) = (board.by_kind(Pawn), board.side_to_move() == strong);
    let progress = if !is_to_move && !board.is_check() && !board.has_legal_move() {
        return Some(Score::DRAW);
    } else if can_force_mate(board) {
        mating_progress(board, strong)
    } else if pawns.is_empty() || is_dead_draw(board, strong) {
        return Some(Score::DRAW);
    } else {
        promotion_progress(board, strong)?
    };
    let material: i32 = board.placement().map(|(_, piece)| piece.kind().value()).sum();
    let score = Score::eval(KNOWN_WIN + material * MATERIAL_PERCENT / 100 + progress);
    Some(if is_to_move { score } else { -score })
}

fn can_force_mate(board: &Board) -> bool {
    let (knights, bishops) = (board.by_kind(Knight), board.by_kind(Bishop));
    board.straight_sliders().any()
        || has_both_shades(bishops)
        || (bishops.any() && knights.any())
        || knights.count() > 2
}

fn has_both_shades(bishops: Bitboard) -> bool {
    (bishops & Bitboard::LIGHT_SQUARES).any() && (bishops & !Bitboard::LIGHT_SQUARES).any()
}

/// How far the best pawn that wins by itself has come, and how near its king is to leading it.
fn promotion_progress(board: &Board, strong: Color) -> Option<i32> {
    let winners = board.by_kind(Pawn).into_iter().filter(|&pawn| kpk::wins(board, strong, pawn));
    let progress = |pawn: Square| {
        let escort = 7 - board.king(strong).distance(pawn.forward(strong));
        18 * rank_for(strong, pawn) as i32 + 3 * i32::from(escort)
    };
    winners.map(progress).max()
}

/// Rewards driving the bare king to where it can be mated, following it, and fencing it in.
fn mating_progress(board: &Board, strong: Color) -> i32 {
    let bare = board.king(!strong);
    let bishops = board.by_kind(Bishop);
    let needs_corner = board.straight_sliders().is_empty() && !has_both_shades(bishops);
    let cornering = match bishops.first() {
        Some(bishop) if needs_corner => RIGHT_CORNER_STEP * towards_corner_of(bishop, bare),
        _ => CORNERING_STEP * (1 + from_centre(bare)),
    };
    let nearness = |square: Square| {
        14 - i32::from(square.file().abs_diff(bare.file()) + square.rank().abs_diff(bare.rank()))
    };
    let knights: i32 = board.by_kind(Knight).into_iter().map(nearness).sum();
    let pawns: usize = board.by_kind(Pawn).into_iter().map(|pawn| rank_for(strong, pawn)).sum();
    let fence = 64 - room(board, strong).count() as i32;
    cornering + 6 * nearness(board.king(strong)) + 2 * knights + fence + 3 * pawns as i32
}

/// 0 on the four centre squares, up to 6 in a corner.
fn from_centre(square: Square) -> i32 {
    let outwards = |line: u8| i32::from(line.max(7 - line)) - 4;
    outwards(square.file()) + outwards(square.rank())
}

/// 0 on the long diagonal that the bishop can't reach, up to 7 in the corners that it can.
fn towards_corner_of(bishop: Square, king: Square) -> i32 {
    let king = if Bitboard::LIGHT_SQUARES.contains(bishop) { king.mirrored() } else { king };
    (king.file() + king.rank()).abs_diff(7).into()
}

/// The squares that the bare king could walk to if the other side stood still.
fn room(board: &Board, strong: Color) -> Bitboard {
    let army = board.by_color(strong);
    let guarded = board
        .placement()
        .filter(|(_, piece)| piece.color() == strong)
        .fold(Bitboard::EMPTY, |guarded, (square, piece)| {
            guarded | attacks::of(piece, square, army)
        });
    flood(board.by_color(!strong), !guarded)
}
