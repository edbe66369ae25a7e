//! The danger to a side's king, and the pieces that are tied to it or to the queen.

use super::attack_map::Side;
use super::tally::{Sheet, Tally};
use super::weights::WEIGHTS;
use crate::chess::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::{Bitboard, Square, attacks};
use crate::eval::geometry::{around, by_count, half_of};

/// The nine squares around a king, moved off the edge so that there are always nine.
static ZONES: [Bitboard; 64] = {
    const OFF_EDGE: [u8; 8] = [1, 1, 2, 3, 4, 5, 6, 6];
    let mut zones = [Bitboard::EMPTY; 64];
    let mut king = 0;
    while king < 64 {
        let centre = Square::at(OFF_EDGE[king % 8], OFF_EDGE[king / 8]).bitboard();
        zones[king] = Bitboard(centre.0 | around(centre).0);
        king += 1;
    }
    zones
};

#[inline(always)]
pub fn king_safety(side: &Side, Sheet { worth, danger }: &mut Sheet<impl Tally>) {
    let (ours, theirs) = (side.ours, side.theirs);
    let king = side.board.king(side.color);
    let zone = ZONES[king.index()];
    let weak = theirs.any & !ours.twice & (!ours.any | ours.by(King) | ours.by(Queen));
    let flights = ours.by(King) & !(theirs.any | side.board.by_color(side.color));
    worth.add(by_count(&WEIGHTS.king_mobility, flights));
    danger.add(by_count(&WEIGHTS.danger_flights, flights));
    danger.add(&WEIGHTS.danger_queen[usize::from(side.their(Queen).any())][side.turn()]);
    danger.add_times(&WEIGHTS.danger_weak_square, (weak & zone).count());
    attackers(side, zone, danger);
    checks(side, king, !ours.any | weak & theirs.twice, danger);
    flank(side, zone, danger);
}

#[inline(always)]
fn attackers(side: &Side, zone: Bitboard, danger: &mut impl Tally) {
    for kind in [Pawn, Knight, Bishop, Rook, Queen] {
        danger
            .add_times(&WEIGHTS.danger_attack[kind.index()], (side.theirs.by(kind) & zone).count());
    }
    danger.add_times(&WEIGHTS.danger_double_attack, (side.theirs.twice & zone).count());
    let guarded = side.ours.by(Knight) | side.ours.by(Bishop);
    danger.add_times(&WEIGHTS.danger_defence, (guarded & zone).count());
}

/// The checks that the enemy has in hand; `safe` is where we could not take the checking piece.
#[inline(always)]
fn checks(side: &Side, king: Square, safe: Bitboard, danger: &mut impl Tally) {
    let occupied = side.board.occupied() ^ side.our(Queen);
    let (diagonal, straight) = (attacks::bishop(king, occupied), attacks::rook(king, occupied));
    danger.add_times(&WEIGHTS.danger_exposure, (diagonal | straight).count());

    let vacant = !side.board.by_color(!side.color);
    let by_knight = vacant & side.theirs.by(Knight) & attacks::knight(king);
    let by_bishop = vacant & side.theirs.by(Bishop) & diagonal;
    let by_rook = vacant & side.theirs.by(Rook) & straight;
    let by_queen = vacant & side.theirs.by(Queen) & (diagonal | straight);
    danger.add(by_count(&WEIGHTS.danger_safe_checks[0], by_knight & safe));
    danger.add(by_count(&WEIGHTS.danger_safe_checks[1], by_bishop & safe));
    danger.add(by_count(&WEIGHTS.danger_safe_checks[2], by_rook & safe));
    danger.add(by_count(&WEIGHTS.danger_safe_checks[3], by_queen & safe));
    let unsafe_checks = (by_knight | by_bishop | by_rook) & !safe;
    danger.add_times(&WEIGHTS.danger_unsafe_check, unsafe_checks.count());
}

/// Who controls the ground a step beyond the king's zone, and our half of its files.
#[inline(always)]
fn flank(side: &Side, zone: Bitboard, danger: &mut impl Tally) {
    let near = around(zone);
    let flank = near | near.forward(side.color) & half_of(side.color);
    let attacks = (flank & side.theirs.any).count() + (flank & side.theirs.twice).count();
    danger.add_times(&WEIGHTS.danger_flank[0], attacks);
    danger.add_times(&WEIGHTS.danger_flank[1], (flank & side.ours.any).count());
}

#[inline(always)]
pub fn pins(side: &Side, sheet: &mut Sheet<impl Tally>) {
    let (board, queens) = (side.board, side.their(Queen));
    let king = board.king(side.color);
    for square in screens(side, king, side.their(Bishop) | queens, side.their(Rook) | queens) {
        sheet.danger.add(&WEIGHTS.danger_pin);
        match board.piece_on(square) {
            Some(piece) if piece.color() == side.color => {
                let is_lost = piece.kind() != Pawn && side.theirs.by(Pawn).contains(square);
                sheet.worth.add(&WEIGHTS.pinned[piece.kind().index()]);
                sheet.worth.add_if(&WEIGHTS.pinned_and_attacked, is_lost);
            }
            _ => sheet.worth.add_if(&WEIGHTS.discovered_check, !side.their(Pawn).contains(square)),
        }
    }
    for queen in side.our(Queen) {
        let screens = screens(side, queen, side.their(Bishop), side.their(Rook));
        sheet.worth.add_if(&WEIGHTS.exposed_queen, (screens & !side.their(Pawn)).any());
    }
}

/// The pieces of either side that stand alone between a square and one of these sliders.
#[inline(always)]
fn screens(side: &Side, target: Square, diagonal: Bitboard, straight: Bitboard) -> Bitboard {
    let mut screens = Bitboard::EMPTY;
    for slider in diagonal & attacks::diagonals(target) | straight & attacks::straights(target) {
        let between = attacks::between(target, slider) & side.board.occupied();
        screens |= if between.has_many() { Bitboard::EMPTY } else { between };
    }
    screens
}
