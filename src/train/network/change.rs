//! The inputs that a position doesn't share with the one before it.
//!
//! The positions of one branch differ by a few moves. So an accumulator starts as a copy of the last
//! one, as in a search, and on the way back hands its gradient on to that one.

use crate::chess::{Bitboard, Color, Piece, PieceKind, Square};
use crate::eval::nnue::features::{Feature, Pawns, Perspective, Placed};
use crate::eval::nnue::shape::Shape;
use crate::train::record::Record;

/// With more squares changed than this, the empty board is about as near.
const MOST_CHANGED: u32 = 14;

/// A record, unpacked.
#[derive(Clone, Copy)]
pub struct Layout {
    /// By colour and kind.
    pub pieces: [[Bitboard; 6]; 2],
    squares: [Option<Piece>; 64],
    side_to_move: Color,
}

impl Layout {
    const EMPTY: Self =
        Self { pieces: [[Bitboard::EMPTY; 6]; 2], squares: [None; 64], side_to_move: Color::White };

    #[inline(always)]
    pub fn of(record: &Record) -> Self {
        let mut layout = Self { side_to_move: record.side_to_move(), ..Self::EMPTY };
        for (square, piece) in record.placement() {
            layout.pieces[piece.color().index()][piece.kind().index()] |= square.bitboard();
            layout.squares[square.index()] = Some(piece);
        }
        layout
    }

    /// The side to move, and the other.
    #[inline(always)]
    pub fn sides(&self) -> [Color; 2] {
        [self.side_to_move, !self.side_to_move]
    }

    /// Those of [`Self::sides`].
    #[inline(always)]
    pub fn perspectives(&self, shape: Shape) -> [Perspective; 2] {
        let [us, them] = self.sides();
        [self.perspective(shape, us), self.perspective(shape, them)]
    }

    #[inline(always)]
    fn perspective(&self, shape: Shape, side: Color) -> Perspective {
        // A damaged record may lack it.
        let king = self.pieces[side.index()][PieceKind::King.index()].first();
        Perspective::new(shape.king_buckets(), side, king.unwrap_or(Square::from_index(0)))
    }

    /// The squares of the pieces that `other` lacks.
    #[inline(always)]
    fn beyond(&self, other: &Self) -> Bitboard {
        let pairs = self.pieces.as_flattened().iter().zip(other.pieces.as_flattened());
        pairs.fold(Bitboard::EMPTY, |all, (&ours, &others)| all | ours & !others)
    }

    #[inline(always)]
    fn is_near(&self, other: &Self, shape: Shape) -> bool {
        let sees_alike = |side| self.perspective(shape, side) == other.perspective(shape, side);
        sees_alike(Color::White)
            && sees_alike(Color::Black)
            && (self.beyond(other) | other.beyond(self)).count() <= MOST_CHANGED
    }

    /// Lists, from each of two perspectives, the inputs that are on here and not in `other`.
    #[inline(always)]
    fn list_beyond(
        &self,
        other: &Self,
        shape: Shape,
        [us, them]: [Perspective; 2],
        [ours, theirs]: [&mut Vec<Feature>; 2],
    ) {
        ours.clear();
        theirs.clear();
        for square in self.beyond(other) {
            if let Some(piece) = self.squares[square.index()] {
                ours.push(us.piece(Placed::new(piece, square)));
                theirs.push(them.piece(Placed::new(piece, square)));
            }
        }
        if shape.has_pawn_pairs() {
            self.pawns().for_each_pair_not_in(other.pawns(), |pair| {
                ours.push(us.pawn_pair(pair));
                theirs.push(them.pawn_pair(pair));
            });
        }
    }

    #[inline(always)]
    fn pawns(&self) -> Pawns {
        Pawns([0, 1].map(|side| self.pieces[side][PieceKind::Pawn.index()]))
    }
}

/// How one accumulator comes about.
#[derive(Clone, Default)]
pub struct Change {
    /// The earlier accumulator that it starts as, rather than at zero.
    pub base: Option<usize>,
    pub added: Vec<Feature>,
    pub removed: Vec<Feature>,
}

/// Finds each position's changes, for its side to move and for the other.
#[inline(always)]
pub fn find_changes(shape: Shape, layouts: &[Layout], changes: &mut [[Change; 2]]) {
    for (index, (layout, [ours, theirs])) in layouts.iter().zip(changes).enumerate() {
        let last = layouts[..index].last().filter(|last| layout.is_near(last, shape));
        let (before, [us, them]) = (last.unwrap_or(&Layout::EMPTY), layout.sides());
        let perspectives = layout.perspectives(shape);
        layout.list_beyond(before, shape, perspectives, [&mut ours.added, &mut theirs.added]);
        before.list_beyond(layout, shape, perspectives, [&mut ours.removed, &mut theirs.removed]);
        for (change, side) in [(ours, us), (theirs, them)] {
            change.base = last.map(|last| 2 * (index - 1) + usize::from(last.side_to_move != side));
            if last.is_none() {
                // The biases.
                change.added.push(shape.inputs() as Feature);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::nnue::design::Design;

    #[test]
    fn a_neighbour_is_built_on_unless_a_king_changes_the_view() {
        let fens = [
            "4k3/4p3/8/8/8/8/4P3/1N2K3 w - -",
            "4k3/4p3/8/8/8/2N5/4P3/4K3 b - -",
            "4k3/8/4p3/8/8/8/4P3/1N2K3 b - -",
            "4k3/8/4p3/8/8/8/4P3/1N1K4 b - -",
        ];
        let layouts = fens.map(|fen| Layout::of(&Record::new(&fen.parse().unwrap(), 0, 1)));
        let mut changes: [[Change; 2]; 4] = Default::default();
        find_changes(Shape { design: Design::Layered, neurons: 128 }, &layouts, &mut changes);
        let summary = |change: Change| (change.base, change.added.len(), change.removed.len());
        // From nothing, there are five pieces, a pair of pawns and the biases.
        let expected = [
            [(None, 7, 0); 2],
            [(Some(1), 1, 1), (Some(0), 1, 1)],
            [(Some(2), 3, 3), (Some(3), 3, 3)],
            [(None, 7, 0); 2],
        ];
        assert_eq!(changes.map(|sides| sides.map(summary)), expected);
    }
}
