//! The terms of each knight, bishop, rook and queen.

use super::attack_map::Side;
use super::placement::Frame;
use super::tally::Tally;
use super::weights::WEIGHTS;
use crate::chess::PieceKind::{self, Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::{Bitboard, Square, attacks};
use crate::eval::geometry::{ahead, beside, by_count, shade_of};

const CENTRE: Bitboard = Bitboard(0x0000_0018_1800_0000);

struct PlacedPiece {
    kind: PieceKind,
    /// The kind's place in the tables that start with the knight.
    row: usize,
    square: Square,
    attacks: Bitboard,
}

#[inline(always)]
pub fn terms(side: &Side, kind: PieceKind, worth: &mut impl Tally) {
    let frame = Frame::new(side.board, side.color);
    let row = kind.index() - 1;
    for square in side.our(kind) {
        let piece = PlacedPiece { kind, row, square, attacks: side.attacks_from(square) };
        frame.piece_square(kind, square, worth);
        frame.offset_from_kings(kind, square, worth);
        mobility(side, &piece, worth);
        threatened(side, &piece, worth);
        match kind {
            Knight | Bishop => outpost(side, &piece, worth),
            _ => open_file(side, &piece, worth),
        }
        if kind == Bishop {
            bishop_and_pawns(side, square, worth);
        }
    }
}

#[inline(always)]
fn mobility(side: &Side, piece: &PlacedPiece, worth: &mut impl Tally) {
    let table: &[_] = match piece.kind {
        Knight => &WEIGHTS.knight_mobility,
        Bishop => &WEIGHTS.bishop_mobility,
        Rook => &WEIGHTS.rook_mobility,
        _ => &WEIGHTS.queen_mobility,
    };
    let useful = piece.attacks & !(side.theirs.by(Pawn) | side.blocked_pawns() | side.our(King));
    worth.add(by_count(table, useful));

    let losing = side.theirs.by_less_than(piece.kind) | side.theirs.any & !side.ours.twice;
    let safe = piece.attacks & !(losing | side.board.by_color(side.color));
    worth.add(by_count(&WEIGHTS.safe_moves[piece.row], safe));
}

/// Covers hanging and loose pieces too: those have no defence.
#[inline(always)]
fn threatened(side: &Side, piece: &PlacedPiece, worth: &mut impl Tally) {
    let is_in = |squares: Bitboard| usize::from(squares.contains(piece.square));
    let attacker = is_in(side.theirs.any)
        + is_in(side.theirs.by_less_than(Queen))
        + is_in(side.theirs.by_less_than(Rook))
        + is_in(side.theirs.by(Pawn));
    let defence = is_in(side.ours.any) + is_in(side.ours.by(Pawn));
    worth.add(&WEIGHTS.threatened[side.turn()][piece.row][attacker][defence]);
}

/// A square from the fourth rank to the sixth that no enemy pawn can ever attack.
#[inline(always)]
fn outpost(side: &Side, piece: &PlacedPiece, worth: &mut impl Tally) {
    let rank = |rank| Bitboard::relative_rank(side.color, rank);
    let outposts = (rank(3) | rank(4) | rank(5)) & !beside(ahead(!side.color, side.their(Pawn)));
    let defended = usize::from(side.ours.by(Pawn).contains(piece.square));
    worth.add_if(&WEIGHTS.outpost[piece.row][defended], outposts.contains(piece.square));
    if piece.kind == Knight {
        let vacant = outposts & side.ours.by(Pawn) & !side.board.by_color(side.color);
        worth.add_if(&WEIGHTS.reachable_outpost, (piece.attacks & vacant).any());
    }
}

#[inline(always)]
fn bishop_and_pawns(side: &Side, bishop: Square, worth: &mut impl Tally) {
    let shade = shade_of(bishop);
    worth.add_times(&WEIGHTS.bishop_pawns[0], (side.our(Pawn) & shade).count());
    worth.add_times(&WEIGHTS.bishop_pawns[1], (side.blocked_pawns() & shade).count());
    worth.add_times(&WEIGHTS.bishop_pawns[2], (side.their(Pawn) & shade).count());
    let past_pieces = attacks::bishop(bishop, side.board.by_kind(Pawn));
    worth.add_if(&WEIGHTS.long_diagonal, (past_pieces & CENTRE).has_many());
}

#[inline(always)]
fn open_file(side: &Side, piece: &PlacedPiece, worth: &mut impl Tally) {
    let file = Bitboard::file(piece.square.file());
    let lacks = |pawns: Bitboard| usize::from((pawns & file).is_empty());
    let openness = lacks(side.our(Pawn)) + 2 * lacks(side.their(Pawn));
    worth.add(&WEIGHTS.open_file[usize::from(piece.kind == Queen)][openness]);
}
