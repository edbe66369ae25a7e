//! Why a move is bad, in a player's words.
//!
//! There are two lines to go by: the reply shows what the move *allows*, and the best line what it
//! *misses*. Each is played out, and a claim is made only if it comes true on the board in that
//! line and doesn't in the other. A wrong reason is worse than none, so `check` has the search go
//! over the moves that a claim rests on, and over the `sidelines` that could spoil it.

mod assets;
mod attack;
mod branching;
mod captures;
mod check;
mod gains;
mod guards;
mod initiative;
mod material;
mod motif;
mod placement;
mod positional;
mod pressure;
mod priority;
mod promotion;
mod results;
mod sequence;
mod sidelines;
mod tactics;
#[cfg(test)]
mod tests;
mod threats;
mod trades;
mod weight;
mod words;

use std::fmt;

use super::MoveReview;
use crate::chess::{Game, Move, Piece, Square};
pub(super) use material::{Material, at_stake, exchange};
pub use motif::Motif;
use priority::{Cases, Tier};
use sequence::Sequence;
use sidelines::{Branch, Claim};
use words::Cast;

/// A missed mate in up to so many moves is a better reason than any material.
const SHORT_MATE: i32 = 5;
/// A draw or a new queen later than this many plies is too far off to be a reason.
const LONGEST_RUN: usize = 15;
/// Where a move loses so many centipawns, material that a defender gives up was lost anyway.
const ROUT: i32 = 500;

/// Why a move is bad. Its `Display` is a sentence about the move: "It allows a fork: …".
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Reason {
    /// What happens on the board.
    pub motif: Motif,
    /// Whether the player could have done it, rather than lets the opponent do it.
    pub is_missed: bool,
    /// The moves that show it, from the position before the marked move. They are the start of
    /// [`MoveReview::better_line`] if it is missed, and else of [`MoveReview::played_line`].
    pub line: Vec<Move>,
    /// The pieces that it is about, each on the square where the line has it when it matters.
    pub pieces: Vec<(Square, Piece)>,
    /// The squares to point at: those of the pieces, and any that one of them aims for.
    pub squares: Vec<Square>,
    /// The half-moves of the other line with which the sentence makes a comparison.
    compared_plies: usize,
    claim: Option<Claim>,
    sentence: String,
}

impl Reason {
    /// `past` is the game before the move.
    fn find(tier: Tier, past: &Game, review: &MoveReview, branches: &[Branch]) -> Option<Self> {
        let mut present = past.clone();
        present.play(review.played).ok()?;
        let mut reply = Sequence::new(&present, &review.reply);
        let mut best = Sequence::new(past, &review.best);
        // What the move captures is to its credit, unless the best move captures the same.
        if reply.takes_back() || best.moves.first()?.to() != review.played.to() {
            reply = reply.with_debt();
        }
        if best.takes_back() {
            best = best.with_debt();
        }
        if review.centipawn_loss() >= ROUT {
            (reply, best) = (reply.in_despair(), best.in_despair());
        }
        let allowed = Case { tier, review, branches, line: &reply, other: &best, is_missed: false };
        let missed = Case { tier, review, branches, line: &best, other: &reply, is_missed: true };
        let cases = Cases { allowed, missed };
        match tier {
            Tier::First => cases.first_tier(),
            Tier::Second => cases.second_tier(),
        }
    }

    fn pointing_at(mut self, square: Square) -> Self {
        if !self.squares.contains(&square) {
            self.squares.push(square);
        }
        self
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.sentence)
    }
}

/// One of the two lines as evidence against the move.
struct Case<'a> {
    tier: Tier,
    review: &'a MoveReview,
    branches: &'a [Branch],
    line: &'a Sequence<'a>,
    other: &'a Sequence<'a>,
    is_missed: bool,
}

impl Case<'_> {
    /// A reason that so many plies of the line show, unless a search has found that they lead nowhere.
    fn reason(&self, motif: Motif, plies: usize, pieces: Cast, sentence: String) -> Option<Reason> {
        if self.branches_within(plies).any(|branch| branch.is_hollow) {
            return None;
        }
        let played = (!self.is_missed).then_some(self.review.played);
        let line = played.into_iter().chain(self.line.moves[..plies].iter().copied()).collect();
        let (is_missed, squares) = (self.is_missed, Vec::new());
        let reason = Reason {
            motif,
            is_missed,
            line,
            pieces: pieces.clone(),
            squares,
            compared_plies: 0,
            claim: None,
            sentence,
        };
        Some(pieces.into_iter().fold(reason, |reason, (square, _)| reason.pointing_at(square)))
    }

    fn verb(&self) -> &'static str {
        if self.is_missed { "misses" } else { "allows" }
    }
}
