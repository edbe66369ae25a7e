//! How likely the side that is ahead is to win: trading down raises it, known draws lower it.

use super::tally::Tally;
use super::weights::WEIGHTS;
use crate::chess::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::{Bitboard, Board, Color};
use crate::eval::geometry::{ahead, by_count, widened};

const PIECES_AT_START: u32 = 7;
const QUEENSIDE: Bitboard = Bitboard(0x0707_0707_0707_0707);
const KINGSIDE: Bitboard = Bitboard(0xe0e0_e0e0_e0e0_e0e0);

#[inline(always)]
pub fn winning_chances<T: Tally>(board: &Board, leader: Color) -> T {
    let mut chances = T::default();
    chances.add_times(
        &WEIGHTS.trade_down,
        PIECES_AT_START.saturating_sub(board.non_pawn_pieces(!leader).count()),
    );
    pawn_prospects(board, leader, &mut chances);
    thin_material(board, leader, &mut chances);
    opposite_bishops(board, &mut chances);
    rook_ending(board, leader, &mut chances);
    chances
}

#[inline(always)]
fn pawn_prospects(board: &Board, leader: Color, chances: &mut impl Tally) {
    let (ours, theirs) = (board.pieces(leader, Pawn), board.pieces(!leader, Pawn));
    chances.add(by_count(&WEIGHTS.pawns_left, ours));
    chances.add_if(&WEIGHTS.both_wings, (ours & QUEENSIDE).any() & (ours & KINGSIDE).any());

    chances.add_times(&WEIGHTS.rammed_pawn, (ours & theirs.forward(!leader)).count());
}

/// With few pawns left, it takes more than an extra minor piece to win.
#[inline(always)]
fn thin_material(board: &Board, leader: Color, chances: &mut impl Tally) {
    let pawns = board.pieces(leader, Pawn);
    let Some(by_lead) = WEIGHTS.small_lead.get(pawns.count() as usize) else { return };
    let force = non_pawn_material(board, leader);
    let lead = force.saturating_sub(non_pawn_material(board, !leader));
    chances.add(&by_lead[[0, 1, 1, 2, 3][lead.min(4) as usize]]);

    let only_knights = board.non_pawn_pieces(leader) == board.pieces(leader, Knight);
    let lacks_force = force <= 3 || (force == 6 && only_knights);
    chances.add_if(&WEIGHTS.cannot_mate, pawns.is_empty() && lacks_force);
    let faced = widened(ahead(!leader, board.pieces(!leader, King)));
    chances.add_if(&WEIGHTS.king_in_front, lead == 0 && pawns.any() && (pawns & !faced).is_empty());
}

#[inline(always)]
fn non_pawn_material(board: &Board, color: Color) -> u32 {
    let count = |kind| board.pieces(color, kind).count();
    3 * (count(Knight) + count(Bishop)) + 5 * count(Rook) + 9 * count(Queen)
}

#[inline(always)]
fn opposite_bishops(board: &Board, chances: &mut impl Tally) {
    let bishops = board.by_kind(Bishop);
    let halves = |squares: Bitboard| (bishops & squares).count() == 1;
    if bishops.count() == 2
        && halves(board.by_color(Color::White))
        && halves(Bitboard::LIGHT_SQUARES)
    {
        let others = board.by_kind(Knight) | board.straight_sliders();
        chances.add(&WEIGHTS.opposite_bishops[usize::from(others.any())]);
    }
}

#[inline(always)]
fn rook_ending(board: &Board, leader: Color, chances: &mut impl Tally) {
    let rooks = board.by_kind(Rook);
    if board.non_pawn_pieces(leader) | board.non_pawn_pieces(!leader) == rooks {
        let count = |color, kind| board.pieces(color, kind).count();
        let one_each = count(leader, Rook) == 1 && count(!leader, Rook) == 1;
        let is_close = count(leader, Pawn) <= count(!leader, Pawn) + 1;
        chances.add_if(&WEIGHTS.rook_ending, one_each && is_close);
    }
}
