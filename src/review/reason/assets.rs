//! What a side can gain besides material, as it shows on one board against an earlier one.

use super::Motif;
use super::weight::Weight::{self, Decisive, Dynamic, Large, Small};
use super::words::{Cast, cast, listed_squares};
use crate::chess::PieceKind::{Bishop, Knight, Pawn, Queen, Rook};
use crate::chess::{Bitboard, Board, Color, Square, attacks};
use crate::eval::geometry::{ahead, beside, files_from_edge, rank_for, shade_of, widened};
use crate::review::Phase;

/// Something that one side has gained.
pub struct Asset {
    pub motif: Motif,
    pub weight: Weight,
    pub pieces: Cast,
    /// What a move does that concedes it: "gives Black a passed pawn on d4".
    pub conceded: String,
    /// What a move misses that passes it by: "a passed pawn on d4".
    pub missed: String,
}

/// Two positions of one line, and the side whose gains are looked for.
pub struct Change<'a> {
    pub side: Color,
    pub start: &'a Board,
    pub end: &'a Board,
}

/// Finds one kind of asset.
pub type Detector = fn(&Change) -> Option<Asset>;

/// The more telling ones come first.
pub const DETECTORS: [Detector; 13] = [
    far_passed_pawn,
    lost_castling,
    broken_shelter,
    passed_pawn,
    protected_passed_pawn,
    seventh_rank,
    outpost,
    doubled_pawns,
    isolated_pawn,
    bishop_pair,
    active_king,
    open_file,
    backward_pawn,
];

impl Change<'_> {
    /// The members of a set at the end on files where it had none, if it has grown.
    fn new_files(&self, set: impl Fn(&Board) -> Bitboard) -> Bitboard {
        let (old, new) = (set(self.start), set(self.end));
        if new.count() > old.count() { new & !files(old) } else { Bitboard::EMPTY }
    }

    fn asset(
        &self,
        (motif, weight): (Motif, Weight),
        squares: impl IntoIterator<Item = Square>,
        [conceded, missed]: [String; 2],
    ) -> Option<Asset> {
        Some(Asset { motif, weight, pieces: cast(self.end, squares), conceded, missed })
    }

    /// Words for something good that the side gets.
    fn gain(&self, what: String) -> [String; 2] {
        [format!("gives {} {what}", self.side), what]
    }

    /// Words for something bad that the other side is left with.
    fn damage(&self, what: String) -> [String; 2] {
        let other = !self.side;
        [format!("leaves {other} with {what}"), format!("a chance to leave {other} with {what}")]
    }

    /// Whether the side has the pieces to attack a king.
    fn can_attack(&self) -> bool {
        self.end.pieces(self.side, Queen).any() && self.end.non_pawn_pieces(self.side).count() >= 3
    }
}

fn far_passed_pawn(change: &Change) -> Option<Asset> {
    let rank = |&pawn: &Square| rank_for(change.side, pawn);
    let foremost = |board| passed_pawns(board, change.side).into_iter().max_by_key(rank);
    let earlier = foremost(change.start).map_or(0, |pawn| rank(&pawn));
    let pawn = foremost(change.end).filter(|pawn| rank(pawn) >= 5 && rank(pawn) > earlier)?;
    let words = [
        format!("lets {} get a passed pawn to {pawn}", change.side),
        format!("a way to get a passed pawn to {pawn}"),
    ];
    change.asset((Motif::PassedPawn, Decisive), [pawn], words)
}

fn passed_pawn(change: &Change) -> Option<Asset> {
    let pawn = change.new_files(|board| passed_pawns(board, change.side)).first()?;
    let is_at_home = rank_for(change.side, pawn) == 1;
    let weight = match Phase::of(change.end) {
        _ if is_at_home && change.end.by_kind(Queen).any() => Small,
        Phase::Endgame => Decisive,
        _ => Large,
    };
    change.asset(
        (Motif::PassedPawn, weight),
        [pawn],
        change.gain(format!("a passed pawn on {pawn}")),
    )
}

/// In an ending it ties a piece or the king down for good.
fn protected_passed_pawn(change: &Change) -> Option<Asset> {
    let side = change.side;
    let protected =
        |board: &Board| passed_pawns(board, side) & attacks::pawns(side, board.pieces(side, Pawn));
    let pawn = change.new_files(protected).into_iter().find(|&pawn| rank_for(side, pawn) >= 3)?;
    let words = change.gain(format!("a protected passed pawn on {pawn}"));
    change
        .asset((Motif::PassedPawn, Decisive), [pawn], words)
        .filter(|_| Phase::of(change.end) == Phase::Endgame)
}

fn lost_castling(change: &Change) -> Option<Asset> {
    let (other, king) = (!change.side, change.end.king(!change.side));
    let may_castle = |board: &Board| (board.castling_rooks() & board.by_color(other)).any();
    let is_stuck =
        may_castle(change.start) && !may_castle(change.end) && (3..=5).contains(&king.file());
    let words = change.damage(format!("a king on {king} that can no longer castle"));
    change
        .asset((Motif::KingSafety, Large), [king], words)
        .filter(|_| is_stuck && change.can_attack())
}

/// A king on a wing has lost the pawn on one of its three files, or has pushed it far.
fn broken_shelter(change: &Change) -> Option<Asset> {
    let (other, king) = (!change.side, change.end.king(!change.side));
    let cover = |board: &Board| cover(board, other, king);
    let gap = (cover(change.start) & !cover(change.end)).first()?;
    let is_weaker = cover(change.end).count() < cover(change.start).count()
        && change.start.king(other).distance(king) <= 1
        && rank_for(other, king) <= 1
        && !(3..=5).contains(&king.file());
    let what = format!("the pawn cover of the king on {king}, on the {}-file", gap.file_letter());
    let words = [format!("weakens {what}"), format!("a chance to weaken {what}")];
    let is_inner = gap.file() == 5 || gap.file() == 3;
    // There, a pawn that only advances fights for the centre, as pawns do in many sound plans.
    let is_advance = is_inner && files(change.end.pieces(other, Pawn)).contains(gap);
    change
        .asset((Motif::KingSafety, if is_inner { Small } else { Decisive }), [king], words)
        .filter(|_| is_weaker && !is_advance && change.can_attack())
}

/// Of the three squares before a king, those on whose file a pawn is near enough to shield it.
fn cover(board: &Board, side: Color, king: Square) -> Bitboard {
    let step = widened(king.bitboard()).forward(side);
    files(board.pieces(side, Pawn) & (widened(king.bitboard()) | step | step.forward(side))) & step
}

/// The squares before a castled king that no pawn shields, on the three outer files.
pub fn open_flank(board: &Board, side: Color) -> impl Iterator<Item = Square> {
    let king = board.king(side);
    let gaps = widened(king.bitboard()).forward(side) & !cover(board, side, king);
    gaps.into_iter().filter(|&gap| gap.file() != 3 && gap.file() != 5)
}

/// It counts where it has pawns to attack there, or the king behind it.
fn seventh_rank(change: &Change) -> Option<Asset> {
    let (side, rank) = (change.side, Bitboard::relative_rank(change.side, 6));
    let rook = change.new_files(|board| board.pieces(side, Rook) & rank).first()?;
    let has_targets = (change.end.pieces(!side, Pawn) & rank).any()
        || rank_for(side, change.end.king(!side)) == 7;
    let words = [
        format!("lets a rook in to {rook}, on the seventh rank"),
        format!("a way to get a rook to {rook}, on the seventh rank"),
    ];
    change.asset((Motif::OpenFile, Large), [rook], words).filter(|_| has_targets)
}

/// A knight in the other half, guarded by a pawn, where no pawn can ever attack it.
fn outpost(change: &Change) -> Option<Asset> {
    let side = change.side;
    let ranks = Bitboard::relative_rank(side, 4) | Bitboard::relative_rank(side, 5);
    let posted = |board: &Board| {
        let guarded = attacks::pawns(side, board.pieces(side, Pawn));
        board.pieces(side, Knight)
            & ranks
            & guarded
            & !beside(ahead(!side, board.pieces(!side, Pawn)))
    };
    let knight =
        change.new_files(posted).into_iter().find(|&knight| files_from_edge(knight) > 0)?;
    let words = change.gain(format!("an outpost on {knight}, where no pawn can attack the knight"));
    change.asset((Motif::Outpost, Large), [knight], words)
}

fn doubled_pawns(change: &Change) -> Option<Asset> {
    let other = !change.side;
    let front = |board: &Board| board.pieces(other, Pawn) & ahead(other, board.pieces(other, Pawn));
    let file = Bitboard::file(change.new_files(front).first()?.file());
    let pawns = change.end.pieces(other, Pawn) & file;
    let is_isolated = (isolated_pawns(change.end, other) & file).any();
    let (kind, weight) = match (pawns.count(), is_isolated) {
        (2, false) => ("doubled", Small),
        (2, true) => ("doubled, isolated", Large),
        (3, _) => ("tripled", Large),
        _ => return None,
    };
    let words = change.damage(format!("{kind} pawns on {}", listed_squares(pawns)));
    change.asset((Motif::WeakPawn, weight), pawns, words)
}

/// One that is passed is no mere weakness.
fn isolated_pawn(change: &Change) -> Option<Asset> {
    let other = !change.side;
    let new = change.new_files(|board| isolated_pawns(board, other));
    let pawn = (new & !passed_pawns(change.end, other))
        .into_iter()
        .max_by_key(|&pawn| files_from_edge(pawn))?;
    let words = change.damage(format!("an isolated pawn on {pawn}"));
    change.asset((Motif::WeakPawn, Small), [pawn], words)
}

/// Its neighbours have gone past it, a pawn keeps it from following, and its file is open to attack.
fn backward_pawn(change: &Change) -> Option<Asset> {
    let (side, other) = (change.side, !change.side);
    let backward = |board: &Board| {
        let (pawns, enemies) = (board.pieces(other, Pawn), board.pieces(side, Pawn));
        let supportable = beside(pawns | ahead(other, pawns));
        let stopped = attacks::pawns(side, enemies).forward(side);
        pawns & stopped & !supportable & !isolated_pawns(board, other) & !files(enemies)
    };
    let pawn = change.new_files(backward).first()?;
    let words = change.damage(format!("a backward pawn on {pawn}"));
    change.asset((Motif::WeakPawn, Small), [pawn], words)
}

/// The other side has given one of two bishops for a knight.
fn bishop_pair(change: &Change) -> Option<Asset> {
    let (side, other) = (change.side, !change.side);
    let lost = |color, kind| {
        change.start.pieces(color, kind).count() as i32
            - change.end.pieces(color, kind).count() as i32
    };
    let kept = change.end.pieces(other, Bishop).first()?;
    let bishop = (change.start.pieces(other, Bishop) & !shade_of(kept)).first()?;
    let is_traded = (lost(other, Bishop), lost(side, Bishop)) == (1, 0)
        && change.end.pieces(other, Bishop).count() == 1
        && lost(side, Knight) - lost(other, Knight) == 1;
    is_traded.then(|| Asset {
        motif: Motif::BishopPair,
        weight: Small,
        pieces: cast(change.start, [bishop]),
        conceded: format!("gives up the bishop pair, as the bishop on {bishop} goes for a knight"),
        missed: format!(
            "a chance to take the bishop pair from {other}, by a knight for the bishop on {bishop}"
        ),
    })
}

/// With at most a piece each, the king has come two ranks forward, at least to the middle.
fn active_king(change: &Change) -> Option<Asset> {
    let (side, king) = (change.side, change.end.king(change.side));
    let is_active =
        Color::ALL.into_iter().all(|color| !change.start.non_pawn_pieces(color).has_many())
            && change.start.by_kind(Queen).is_empty()
            && change.end.by_kind(Pawn).any()
            && rank_for(side, king) >= (rank_for(side, change.start.king(side)) + 2).max(3);
    let words = [
        format!("lets {side}'s king advance to {king}"),
        format!("a way to bring the king up to {king}"),
    ];
    change.asset((Motif::Activity, Large), [king], words).filter(|_| is_active)
}

/// A rook holds a file without pawns, and no rook or queen contests it.
fn open_file(change: &Change) -> Option<Asset> {
    let side = change.side;
    let holders = |board: &Board| {
        let obstacles = board.by_kind(Pawn) | board.straight_sliders() & board.by_color(!side);
        board.pieces(side, Rook) & !files(obstacles)
    };
    // One that has eaten its way along its own file has won a pawn, not the file.
    let earlier = change.start.pieces(side, Rook);
    let rook = (change.new_files(holders) & (earlier | !files(earlier))).first()?;
    let words = change.gain(format!("the open {}-file for the rook on {rook}", rook.file_letter()));
    // In an ending there are ways in everywhere, unless many pawns are left. Then one may decide.
    let weight = match Phase::of(change.end) {
        Phase::Endgame if change.end.by_kind(Pawn).count() < 8 => return None,
        Phase::Endgame => Dynamic,
        _ => Small,
    };
    change.asset((Motif::OpenFile, weight), [rook], words)
}

/// The whole files of these squares.
fn files(squares: Bitboard) -> Bitboard {
    squares | ahead(Color::White, squares) | ahead(Color::Black, squares)
}

pub fn passed_pawns(board: &Board, side: Color) -> Bitboard {
    let pawns = board.pieces(side, Pawn);
    pawns & !widened(ahead(!side, board.pieces(!side, Pawn))) & !ahead(!side, pawns)
}

fn isolated_pawns(board: &Board, side: Color) -> Bitboard {
    let pawns = board.pieces(side, Pawn);
    pawns & !beside(files(pawns))
}
