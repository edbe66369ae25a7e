//! Material as players count it: 1, 3, 3, 5 and 9 pawns.

use std::fmt;

use super::words::listed;
use crate::chess::PieceKind::{self, Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::{Board, Color, Move, Square};

/// A piece's worth in pawns. The king's outweighs everything.
pub fn worth(kind: PieceKind) -> i32 {
    [1, 3, 3, 5, 9, 100][kind.index()]
}

/// Whether so many pawns are at least two thirds of a whole.
pub fn is_most(part: i32, whole: i32) -> bool {
    3 * part >= 2 * whole
}

/// The pawns that a legal move wins if both sides go on capturing on its square while that pays.
/// Unlike the search's static exchange evaluation, this plays only legal moves.
pub fn exchange(board: &Board, mv: Move) -> i32 {
    let promotion = mv.promotion().map_or(0, |kind| worth(kind) - worth(Pawn));
    board.captured(mv).map_or(0, worth) + promotion - at_stake(&board.after(mv), mv.destination())
}

/// The pawns that the side to move can win by capturing on a square.
pub fn at_stake(board: &Board, square: Square) -> i32 {
    let moves = board.moves().into_iter();
    let captures =
        moves.filter(|&mv| board.captured(mv).is_some() && mv.capture_square() == square);
    let cheapest = captures.min_by_key(|&mv| board.mover(mv).kind());
    cheapest.map_or(0, |mv| exchange(board, mv).max(0))
}

/// How many pieces of each kind one side has gained on the other. Its `Display` is what a player
/// would say that side has won: "a rook for two pawns", "the exchange".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Material([i32; 5]);

impl Material {
    const KINDS: [PieceKind; 5] = [Pawn, Knight, Bishop, Rook, Queen];

    /// What one side has more than the other.
    pub fn lead(side: Color, board: &Board) -> Self {
        let count = |color, kind| board.pieces(color, kind).count() as i32;
        Self(Self::KINDS.map(|kind| count(side, kind) - count(!side, kind)))
    }

    pub fn gained(side: Color, from: &Board, to: &Board) -> Self {
        let (from, to) = (Self::lead(side, from), Self::lead(side, to));
        Self(std::array::from_fn(|kind| to.0[kind] - from.0[kind]))
    }

    /// Whether it is worth something, or is a piece for as many pawns.
    pub fn is_advantage(self) -> bool {
        (self.pawns(), self.pieces()) > (0, 0)
    }

    /// The number of pieces other than pawns.
    pub fn pieces(self) -> i32 {
        self.0[1..].iter().sum()
    }

    pub fn pawns(self) -> i32 {
        Self::KINDS.into_iter().zip(self.0).map(|(kind, count)| worth(kind) * count).sum()
    }

    /// Whether it is one pawn, beside trades such as a bishop for a knight.
    pub fn is_a_pawn(self) -> bool {
        (self.0[0], self.pawns(), self.pieces()) == (1, 1, 0)
    }

    /// The same, but with this minor piece for the other kind, since one was traded for the other.
    pub fn naming(self, minor: PieceKind) -> Self {
        let Self([pawns, knights, bishops, rooks, queens]) = self;
        match (minor, knights, bishops) {
            (Knight, 0, 1) | (Bishop, 1, 0) => Self([pawns, bishops, knights, rooks, queens]),
            _ => self,
        }
    }

    /// Whether it is one piece of this kind and nothing else.
    pub fn is_just(self, kind: PieceKind) -> bool {
        kind != King && self.0 == Self::KINDS.map(|other| i32::from(other == kind))
    }
}

impl fmt::Display for Material {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [pawns, mut knights, mut bishops, mut rooks, queens] = self.0;
        // A bishop for a knight is a trade, and not worth a mention.
        if knights * bishops < 0 {
            let traded = knights.abs().min(bishops.abs()) * knights.signum();
            (knights, bishops) = (knights - traded, bishops + traded);
        }
        let mut won = Vec::new();
        if (queens, rooks, knights + bishops) == (0, 1, -1) {
            won.push("the exchange".into());
            (rooks, knights, bishops) = (0, 0, 0);
        }
        let mut given = Vec::new();
        for (kind, count) in
            Self::KINDS.into_iter().zip([pawns, knights, bishops, rooks, queens]).rev()
        {
            let name = match count.abs() {
                0 => continue,
                1 if kind == Queen => "the queen".into(),
                1 => format!("a {kind}"),
                2 => format!("two {kind}s"),
                3 => format!("three {kind}s"),
                4 => format!("four {kind}s"),
                many => format!("{many} {kind}s"),
            };
            if count > 0 { &mut won } else { &mut given }.push(name);
        }
        formatter.write_str(&listed(&won))?;
        if given.is_empty() { Ok(()) } else { write!(formatter, " for {}", listed(&given)) }
    }
}
