//! The questions about one side whose answers are its inputs of activity.
//!
//! They are part of the network's format: a changed answer needs a new version. They are rough, and
//! combined without branches, since they are asked in every evaluation.
//!
//! A piece here is a knight, bishop, rook or queen.

use super::army::{Army, NonPawnPiece, THEM, US};
use crate::chess::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::{Bitboard, Square, attacks};

pub struct Survey<'a> {
    us: &'a Army,
    them: &'a Army,
    occupied: Bitboard,
    /// For each kind of our pieces, where a cheaper one attacks it.
    chased: [Bitboard; 6],
    /// Our pieces that would be lost, or lost for less, if it were their move.
    hanging: Bitboard,
    /// Their pieces that we attack more often than they guard them.
    prey: Bitboard,
    /// Where their pieces can go without being taken for nothing.
    safe_for_them: Bitboard,
    /// The pieces that alone shield our king from a slider, and our queens from a cheaper one.
    king_blockers: Bitboard,
    queen_blockers: Bitboard,
    /// Where our king can go.
    flights: Bitboard,
}

impl<'a> Survey<'a> {
    #[inline(always)]
    pub fn new(us: &'a Army, them: &'a Army) -> Self {
        let (occupied, chased) = (us.squares | them.squares, them.attacks_by_cheaper());
        let cheaper_sliders = them.pieces(Bishop) | them.pieces(Rook);
        let mut queen_blockers = Bitboard::EMPTY;
        for queen in us.pieces(Queen) {
            queen_blockers |= them.blockers(cheaper_sliders, queen, occupied);
        }
        let badly_guarded = !us.twice & (us.attacks(King) | us.attacks(Queen));
        Self {
            us,
            them,
            occupied,
            chased,
            hanging: us.non_pawn_pieces() & them.once & !us.once
                | us.minors() & chased[Knight.index()]
                | us.pieces(Rook) & chased[Rook.index()]
                | us.pieces(Queen) & chased[Queen.index()],
            prey: them.squares & us.outnumber(them),
            safe_for_them: !them.squares & (!us.once | them.twice & badly_guarded),
            king_blockers: them.blockers(cheaper_sliders | them.pieces(Queen), us.king, occupied),
            queen_blockers,
            flights: us.attacks(King) & !us.squares & !them.once,
        }
    }

    #[inline(always)]
    pub fn safe_moves(&self, piece: &NonPawnPiece) -> usize {
        let unguarded = self.them.once & !self.us.twice;
        count(piece.attacks & !(self.us.squares | unguarded | self.chased[piece.kind.index()]))
    }

    #[inline(always)]
    pub fn is_trapped(&self, piece: &NonPawnPiece, safe_moves: usize) -> bool {
        (safe_moves == 0) & self.hanging.contains(piece.square)
    }

    /// A piece's kind, its square as its side sees the board, and its safe moves in steps.
    #[inline(always)]
    pub fn mobility(&self, piece: &NonPawnPiece, safe_moves: usize) -> [usize; 3] {
        const STEPS: [[u8; 14]; 2] = [
            [0, 1, 2, 3, 4, 5, 6, 6, 7, 7, 7, 7, 7, 7],
            [0, 1, 2, 3, 3, 4, 4, 5, 5, 5, 6, 6, 6, 7],
        ];
        [
            piece.kind.index() - Knight.index(),
            self.us.view(piece.square),
            STEPS[usize::from(piece.kind == Queen)][safe_moves.min(13)].into(),
        ]
    }

    /// A piece's kind; whether it is guarded, loose, attacked or hanging; whether it is pinned;
    /// the best piece that it attacks; whether it preys on a pawn, and on more; and how many
    /// squares near their king it attacks.
    #[inline(always)]
    pub fn contacts(&self, &NonPawnPiece { kind, square, attacks }: &NonPawnPiece) -> [usize; 7] {
        let (us, them) = (self.us, self.them);
        let at = |squares: Bitboard| usize::from(squares.contains(square));
        let king_zone = them.attacks(King) | them.attacks(King).forward(THEM);
        [
            kind.index() - Knight.index(),
            2 * at(them.once) + at(self.hanging | !us.once),
            at(self.king_blockers | self.queen_blockers),
            best_piece(them, attacks),
            any(attacks & self.prey & them.pieces(Pawn)),
            any(attacks & self.prey & !them.pieces(Pawn)),
            count(attacks & king_zone),
        ]
    }

    /// A passed pawn's rank; whether they occupy the next square, attack it, and we do; whether they
    /// hold any of its way; whether it outruns their king; and whether ours is the nearer one.
    #[inline(always)]
    pub fn passed_pawn(&self, pawn: Square) -> [usize; 7] {
        let (us, them) = (self.us, self.them);
        let (next, last) = (pawn.forward(US), Square::at(pawn.file(), THEM.back_rank()));
        let way = attacks::between(pawn, last) | last.bitboard();
        [
            pawn.rank().into(),
            them.squares.contains(next).into(),
            them.once.contains(next).into(),
            us.once.contains(next).into(),
            any(way & (them.squares | them.once)),
            (them.king.distance(last) > pawn.distance(last)).into(),
            (them.king.distance(next) > us.king.distance(next)).into(),
        ]
    }

    /// Of the squares around our king: how many they attack, how many of those only the king guards,
    /// and how many are flights; whether all flights lie on its rank; whether they have a queen; and
    /// whether that can come next to the king with support.
    #[inline(always)]
    pub fn king_ring(&self) -> [usize; 6] {
        let (us, them) = (self.us, self.them);
        let attacked = us.attacks(King) & them.once;
        [
            count(attacked),
            count(attacked & !us.twice),
            count(self.flights),
            any(self.flights & !Bitboard::rank(us.king.rank())),
            any(them.pieces(Queen)),
            any(attacked & them.attacks(Queen) & self.safe_for_them),
        ]
    }

    /// For their knights, bishops, rooks and queens: no check, an unsafe one or a safe one. Then our
    /// king's flights, and whether they have a discovered check.
    #[inline(always)]
    pub fn checks(&self) -> [usize; 6] {
        let (us, them) = (self.us, self.them);
        let diagonal = attacks::bishop(us.king, self.occupied);
        let straight = attacks::rook(us.king, self.occupied);
        let grade = |checks| any(checks & !them.squares) + any(checks & self.safe_for_them);
        [
            grade(attacks::knight(us.king) & them.attacks(Knight)),
            grade(diagonal & them.attacks(Bishop)),
            grade(straight & them.attacks(Rook)),
            grade((diagonal | straight) & them.attacks(Queen) & !us.attacks(Queen)),
            count(self.flights),
            any(self.king_blockers & them.squares),
        ]
    }

    /// What their next move can attack: how many pieces with a pawn; nothing, one piece or two with
    /// a knight; a queen with a cheaper slider; and a queen by discovery. Then whether they attack a
    /// pinned piece, and how many pieces hang already.
    #[inline(always)]
    pub fn coming_threats(&self) -> [usize; 6] {
        let (us, them) = (self.us, self.them);
        let (mut hits, mut forks) = (attacks::knight(us.king), Bitboard::EMPTY);
        for target in us.pieces(Rook) | us.pieces(Queen) | us.pieces(Bishop) & !us.once {
            forks |= hits & attacks::knight(target);
            hits |= attacks::knight(target);
        }
        let mut at_queen = Bitboard::EMPTY;
        for queen in us.pieces(Queen) {
            at_queen |= attacks::bishop(queen, self.occupied) & them.attacks(Bishop)
                | attacks::rook(queen, self.occupied) & them.attacks(Rook);
        }
        let jumps = them.attacks(Knight) & self.safe_for_them;
        [
            count(attacks::pawns(THEM, self.their_safe_pushes()) & us.non_pawn_pieces()),
            any(jumps & hits) + any(jumps & forks),
            any(at_queen & self.safe_for_them),
            any(self.queen_blockers & them.squares),
            any(self.king_blockers & us.squares & them.once),
            count(self.hanging),
        ]
    }

    #[inline(always)]
    fn their_safe_pushes(&self) -> Bitboard {
        let (us, them) = (self.us, self.them);
        let single = them.pieces(Pawn).forward(THEM) & !self.occupied;
        let double = (single & Bitboard::relative_rank(THEM, 2)).forward(THEM);
        (single | double & !self.occupied) & !us.attacks(Pawn) & (them.once | !us.once)
    }

    /// Our best hanging piece; whether several hang; whether one has nowhere to go; how many are
    /// unguarded; how many pawns they outnumber us on; and whether a pawn attacks one of ours.
    #[inline(always)]
    pub fn loose_pieces(&self, is_any_trapped: bool) -> [usize; 6] {
        let (us, them) = (self.us, self.them);
        [
            best_piece(us, self.hanging),
            self.hanging.has_many().into(),
            is_any_trapped.into(),
            count(us.non_pawn_pieces() & !us.once),
            count(us.pieces(Pawn) & them.outnumber(us)),
            any(us.pieces(Pawn) & them.attacks(Pawn)),
        ]
    }
}

/// Of an army's pieces on some squares: none, a minor piece, a rook or a queen.
#[inline(always)]
fn best_piece(army: &Army, squares: Bitboard) -> usize {
    any(squares & army.non_pawn_pieces())
        + any(squares & army.majors())
        + any(squares & army.pieces(Queen))
}

#[inline(always)]
pub fn any(squares: Bitboard) -> usize {
    squares.any().into()
}

#[inline(always)]
pub fn count(squares: Bitboard) -> usize {
    squares.count() as usize
}
