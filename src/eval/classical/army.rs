//! The terms that look at a side's pieces together.

use super::attack_map::Side;
use super::tally::Tally;
use super::weights::WEIGHTS;
use crate::chess::PieceKind::{Bishop, Knight, Pawn, Queen, Rook};
use crate::chess::{Bitboard, Square, attacks};
use crate::eval::geometry::{ahead, by_count, promotion_square, rank_for};

#[inline(always)]
pub fn material(side: &Side, worth: &mut impl Tally) {
    let pawns = side.our(Pawn).count();
    let rams = (side.our(Pawn).forward(side.color) & side.their(Pawn)).count();
    worth.add_times(&WEIGHTS.material[Pawn.index()], pawns);
    for (row, kind) in [Knight, Bishop, Rook, Queen].into_iter().enumerate() {
        let count = side.our(kind).count();
        worth.add_times(&WEIGHTS.material[kind.index()], count);
        worth.add_times(&WEIGHTS.piece_with_pawns[row], count * pawns);
        worth.add_times(&WEIGHTS.piece_with_rams[row], count * rams);
    }

    worth.add_if(&WEIGHTS.second_rook, side.our(Rook).has_many());
}

#[inline(always)]
pub fn bishop_pair(side: &Side, worth: &mut impl Tally) {
    let light = side.our(Bishop) & Bitboard::LIGHT_SQUARES;
    worth.add_if(&WEIGHTS.bishop_pair, light.any() & (light != side.our(Bishop)));
}

#[inline(always)]
pub fn development(side: &Side, worth: &mut impl Tally) {
    let back_rank = Bitboard::rank(side.color.back_rank());
    let minors = side.our(Knight) | side.our(Bishop);
    let queen_is_out = (side.our(Queen) & !back_rank).any();
    worth.add(by_count(&WEIGHTS.undeveloped, minors & back_rank));
    worth.add_times(&WEIGHTS.early_queen, u32::from(queen_is_out) * (minors & back_rank).count());
    worth.add(by_count(&WEIGHTS.castling, side.board.castling_rooks() & back_rank));
    let shielded = minors & side.board.by_kind(Pawn).forward(!side.color);
    worth.add_times(&WEIGHTS.minor_behind_pawn, shielded.count());
}

#[inline(always)]
pub fn turn(side: &Side, worth: &mut impl Tally) {
    let is_to_move = side.board.side_to_move() == side.color;
    worth.add_if(&WEIGHTS.tempo, is_to_move);
    worth.add_if(&WEIGHTS.in_check, is_to_move & side.board.is_check());
}

#[inline(always)]
pub fn contested_squares(side: &Side, worth: &mut impl Tally) {
    let (ours, theirs) = (side.ours, side.theirs);
    let held = theirs.by(Pawn) | theirs.twice & !ours.twice;
    worth.add_times(&WEIGHTS.contested, (ours.any & theirs.any & !held).count());
}

#[inline(always)]
pub fn pawn_pushes(side: &Side, worth: &mut impl Tally) {
    let (color, empty) = (side.color, !side.board.occupied());
    let single = side.our(Pawn).forward(color) & empty;
    let double = (single & Bitboard::relative_rank(color, 2)).forward(color) & empty;
    let safe = (single | double) & !side.theirs.by(Pawn) & (side.ours.any | !side.theirs.any);
    let targets = attacks::pawns(color, safe) & side.board.non_pawn_pieces(!color);
    worth.add_times(&WEIGHTS.pawn_moves, safe.count());
    worth.add_times(&WEIGHTS.pawn_push_threat[side.turn()], targets.count());
}

#[inline(always)]
pub fn threats(side: &Side, worth: &mut impl Tally) {
    let (ours, theirs, turn) = (side.ours, side.theirs, side.turn());
    let hanging = ours.any & !theirs.any;
    let outnumbered = ours.twice & theirs.any & !theirs.twice & !theirs.by(Pawn);
    worth.add_times(&WEIGHTS.hanging_pawn[turn], (side.their(Pawn) & hanging).count());
    worth.add_times(&WEIGHTS.outnumbered_pawn[turn], (side.their(Pawn) & outnumbered).count());

    let victims = side.board.non_pawn_pieces(!side.color) & (hanging | ours.by(Pawn))
        | side.their(Rook) & ours.by_less_than(Rook)
        | side.their(Queen) & ours.by_less_than(Queen);
    worth.add_if(&WEIGHTS.double_threat[turn], victims.has_many());
}

#[inline(always)]
pub fn queen_harassment(side: &Side, worth: &mut impl Tally) {
    let (ours, occupied) = (side.ours, side.board.occupied());
    let held = side.theirs.by(Pawn) | side.theirs.twice & !ours.twice;
    let safe = !(held | side.board.by_color(side.color));
    let weights = &WEIGHTS.queen_harassment[side.turn()];
    for queen in side.their(Queen) {
        let by_knight = ours.by(Knight) & attacks::knight(queen);
        let by_bishop = ours.by(Bishop) & ours.twice & attacks::bishop(queen, occupied);
        let by_rook = ours.by(Rook) & ours.twice & attacks::rook(queen, occupied);
        worth.add_times(&weights[0], (by_knight & safe).count());
        worth.add_times(&weights[1], (by_bishop & safe).count());
        worth.add_times(&weights[2], (by_rook & safe).count());
    }
}

/// What the other pieces do for and against our passed pawns.
#[inline(always)]
pub fn passer_paths(side: &Side, passers: Bitboard, worth: &mut impl Tally) {
    let (color, board) = (side.color, side.board);
    for pawn in passers & side.our(Pawn) {
        let (rank, stop) = (rank_for(color, pawn), pawn.forward(color));
        let path = ahead(color, pawn.bitboard());
        let behind = attacks::rook(pawn, board.occupied()) & Bitboard::file(pawn.file()) & !path;
        let is_chased = (behind & board.straight_sliders() & board.by_color(!color)).any();
        let attacked = if is_chased { path } else { side.theirs.any | board.by_color(!color) };
        let is_open = !board.occupied().contains(stop);
        let freedom = usize::from(is_open)
            * (1 + usize::from(!attacked.contains(stop))
                + usize::from((attacked & path).is_empty()));
        let defended = usize::from(side.ours.any.contains(stop));
        worth.add(&WEIGHTS.passer_path[side.turn()][freedom][defended][rank]);
        worth.add(&WEIGHTS.passer_against[defenders(side)][rank]);
        worth.add_if(&WEIGHTS.rook_behind_passer, (behind & side.our(Rook)).any());
        if board.non_pawn_pieces(!color).is_empty() {
            worth.add_if(&WEIGHTS.unstoppable[rank], outruns_king(side, pawn));
        }
    }
}

/// The row of `passer_against` for the enemy's pieces.
#[inline(always)]
fn defenders(side: &Side) -> usize {
    let pieces = side.board.non_pawn_pieces(!side.color);
    match pieces.count() {
        0 | 1 => pieces
            .first()
            .and_then(|square| side.board.piece_on(square))
            .map_or(0, |piece| piece.kind().index()),
        2 => 5,
        _ => 6,
    }
}

/// The rule of the square.
#[inline(always)]
fn outruns_king(side: &Side, pawn: Square) -> bool {
    // From its first square a pawn is as fast as from the next.
    let pawn_moves = (7 - rank_for(side.color, pawn)).min(5);
    let king_moves = side.board.king(!side.color).distance(promotion_square(side.color, pawn));
    usize::from(king_moves) + side.turn() > pawn_moves + 1
}
