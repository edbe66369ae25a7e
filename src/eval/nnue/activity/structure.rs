//! The questions about how one side's pieces suit the pawns and the material, and which are attacked.
//!
//! Like those of the survey, they are part of the network's format.

use super::army::{Army, THEM, US};
use super::survey::{any, count};
use crate::chess::PieceKind::{self, Bishop, Knight, Pawn, Queen, Rook};
use crate::chess::{Bitboard, Square, attacks};
use crate::eval::geometry::{ahead, beside, half_of, shade_of};

pub struct Structure<'a> {
    us: &'a Army,
    them: &'a Army,
    /// Where none of their pawns can ever attack.
    holes: Bitboard,
    /// The holes in their half that one of our pawns guards.
    outposts: Bitboard,
    /// Our pawns that stand against one of theirs.
    rammed: Bitboard,
    our_passed_pawns: Bitboard,
    their_passed_pawns: Bitboard,
}

impl<'a> Structure<'a> {
    #[inline(always)]
    pub fn new(
        us: &'a Army,
        them: &'a Army,
        [our_passed_pawns, their_passed_pawns]: [Bitboard; 2],
    ) -> Self {
        let holes = !ahead(THEM, beside(them.pieces(Pawn)));
        Self {
            us,
            them,
            holes,
            outposts: holes & us.attacks(Pawn) & half_of(THEM),
            rammed: us.pieces(Pawn) & them.pieces(Pawn).forward(THEM),
            our_passed_pawns,
            their_passed_pawns,
        }
    }

    /// A knight's rank; whether it stands in a hole, is guarded by a pawn, and can jump to an
    /// outpost; how far it is from their king; and whether it blocks a pawn, or a passed one.
    #[inline(always)]
    pub fn knight(&self, square: Square) -> [usize; 6] {
        let (us, them) = (self.us, self.them);
        let blocked = square.bitboard().forward(US);
        [
            square.rank().into(),
            self.holes.contains(square).into(),
            us.attacks(Pawn).contains(square).into(),
            any(attacks::knight(square) & self.outposts & !us.squares),
            them.king.distance(square).saturating_sub(1).into(),
            any(blocked & them.pieces(Pawn)) + any(blocked & self.their_passed_pawns),
        ]
    }

    /// On a bishop's shade: our pawns, our rammed ones, their pawns, and whether they have a bishop.
    /// Then whether it is in line with their king or queen, and whether it holds an outpost.
    #[inline(always)]
    pub fn bishop(&self, square: Square) -> [usize; 6] {
        let (us, them, shade) = (self.us, self.them, shade_of(square));
        [
            count(us.pieces(Pawn) & shade),
            count(self.rammed & shade),
            count(them.pieces(Pawn) & shade),
            any(them.pieces(Bishop) & shade),
            any(attacks::diagonals(square) & (them.king.bitboard() | them.pieces(Queen))),
            self.outposts.contains(square).into(),
        ]
    }

    /// Whether a major piece is a queen, and its rank. On its file: whether a pawn of ours is ahead,
    /// whether they have one, and whose passed pawn there is. Then how many files away their king is,
    /// and whether it is in line with their queen, and doubled on its file.
    #[inline(always)]
    pub fn major(&self, kind: PieceKind, square: Square) -> [usize; 8] {
        let (us, them, file) = (self.us, self.them, Bitboard::file(square.file()));
        [
            (kind == Queen).into(),
            square.rank().into(),
            ahead(THEM, us.pieces(Pawn)).contains(square).into(),
            any(them.pieces(Pawn) & file),
            any(self.our_passed_pawns & file) + 2 * any(self.their_passed_pawns & file),
            them.king.file().abs_diff(square.file()).into(),
            any(attacks::straights(square) & them.pieces(Queen)),
            (us.majors() & file).has_many().into(),
        ]
    }

    /// Our pawns and pieces that they attack.
    #[inline(always)]
    pub fn targets(&self) -> Bitboard {
        self.us.squares & self.them.once & !self.us.king.bitboard()
    }

    /// A target's kind, its square as its side sees the board, the kind of its cheapest attacker, and
    /// whether it is guarded.
    #[inline(always)]
    pub fn target(&self, square: Square) -> [usize; 4] {
        let (us, them) = (self.us, self.them);
        [
            cheapest_kind(square, |kind| us.pieces(kind)),
            us.view(square),
            cheapest_kind(square, |kind| them.attacks(kind)),
            us.once.contains(square).into(),
        ]
    }

    /// A passed pawn's steps from its first rank; how far our king and theirs are from the next
    /// square; whose rook is behind it; and whether it has a pawn beside it or guarding it.
    #[inline(always)]
    pub fn pawn_race(&self, pawn: Square) -> [usize; 5] {
        let (us, them) = (self.us, self.them);
        let (next, behind) = (pawn.forward(US), ahead(THEM, pawn.bitboard()));
        [
            usize::from(pawn.rank()) - 1,
            us.king.distance(next).into(),
            them.king.distance(next).into(),
            any(behind & us.pieces(Rook)) + 2 * any(behind & them.pieces(Rook)),
            (us.attacks(Pawn) | beside(us.pieces(Pawn))).contains(pawn).into(),
        ]
    }

    /// Our queens, rooks and minor pieces, and theirs; and whether we have fewer pawns, as many or more.
    #[inline(always)]
    pub fn imbalance(&self) -> [usize; 7] {
        let (us, them) = (self.us, self.them);
        [
            count(us.pieces(Queen)),
            count(us.pieces(Rook)),
            count(us.minors()),
            count(them.pieces(Queen)),
            count(them.pieces(Rook)),
            count(them.minors()),
            (count(us.pieces(Pawn)) + 1).saturating_sub(count(them.pieces(Pawn))),
        ]
    }

    /// Our pawns and theirs; whether we have the bishop pair, or the bishops are opposite; and our pieces.
    #[inline(always)]
    pub fn pawn_count(&self) -> [usize; 4] {
        let (us, them) = (self.us, self.them);
        let (ours, theirs) = (us.pieces(Bishop), them.pieces(Bishop));
        let light = (ours | theirs) & Bitboard::LIGHT_SQUARES;
        let are_opposite = (count(ours) == 1) & (count(theirs) == 1) & (count(light) == 1);
        [
            count(us.pieces(Pawn)),
            count(them.pieces(Pawn)),
            usize::from(ours.has_many()) + 2 * usize::from(are_opposite),
            count(us.non_pawn_pieces()),
        ]
    }

    /// The squares of their half on which we outnumber them, our rammed pawns, and their pieces in pairs.
    #[inline(always)]
    pub fn space(&self) -> [usize; 3] {
        let (us, them) = (self.us, self.them);
        [
            count(us.outnumber(them) & half_of(THEM)),
            count(self.rammed),
            count(them.non_pawn_pieces()) / 2,
        ]
    }
}

/// The index of the first kind whose squares include this one; the queen's if none up to the rook's do.
#[inline(always)]
fn cheapest_kind(square: Square, squares_of: impl Fn(PieceKind) -> Bitboard) -> usize {
    let (mut covered, mut index) = (Bitboard::EMPTY, 0);
    for kind in [Pawn, Knight, Bishop, Rook] {
        covered |= squares_of(kind);
        index += usize::from(!covered.contains(square));
    }
    index
}
