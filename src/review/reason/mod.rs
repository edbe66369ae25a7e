//! Why a move is bad, in a player's words.
//!
//! There are two lines to go by: the reply shows what the move *allows*, and the best line what it
//! *misses*. Each is played out, and a claim is made only if it comes true on the board in that
//! line and doesn't in the other. A wrong reason is worse than none.

mod gains;
mod material;
mod results;
mod sequence;
mod tactics;
#[cfg(test)]
mod tests;

use std::fmt;

use super::MoveReview;
use crate::chess::Game;
use sequence::Sequence;

/// A missed mate in up to so many moves is a better reason than any material.
const SHORT_MATE: i32 = 5;
/// So is a draw in up to so many plies.
const SHORT_DRAW: usize = 6;
/// A draw or a new queen later than this many plies is too far off to be a reason.
const LONGEST_RUN: usize = 15;

/// Why a move is bad. Its `Display` is a sentence about the move: "It allows a fork: …".
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Reason {
    /// What happens on the board.
    pub motif: Motif,
    /// Whether the player could have done it, rather than lets the opponent do it.
    pub is_missed: bool,
    sentence: String,
}

/// The kinds of [`Reason`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Motif {
    /// A forced mate.
    Mate,
    /// A piece or pawn that can simply be taken.
    HangingPiece,
    /// A capture that loses material, or taking back.
    Recapture,
    /// One piece attacks two.
    Fork,
    /// A piece can't move, or can't defend, for what stands behind it.
    Pin,
    /// A piece has to move, and what stands behind it is taken.
    Skewer,
    /// One piece moves out of another's way.
    DiscoveredAttack,
    /// An attacked piece has no safe square.
    TrappedPiece,
    /// A defender is captured or drawn away.
    RemovedDefender,
    /// A threat of mate that wins material.
    MateThreat,
    /// Material is won by force in some other way.
    Material,
    /// A pawn queens.
    Promotion,
    /// Stalemate, perpetual check or repetition.
    Draw,
    /// A won ending is no longer won, a level one is lost, or a trade leads to a worse one.
    Ending,
}

impl Reason {
    /// `past` is the game before the move.
    pub(super) fn find(past: &Game, review: &MoveReview) -> Option<Self> {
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
        let allowed = Case { review, line: &reply, other: &best, is_missed: false };
        let missed = Case { review, line: &best, other: &reply, is_missed: true };
        let either =
            |find: &dyn Fn(&Case) -> Option<Self>| find(&allowed).or_else(|| find(&missed));
        let (more, less) = if missed.stake() > allowed.stake() {
            (&missed, &allowed)
        } else {
            (&allowed, &missed)
        };
        allowed
            .mate(i32::MAX)
            .or_else(|| missed.mate(SHORT_MATE))
            .or_else(|| either(&|case| case.draw(SHORT_DRAW)))
            .or_else(|| more.material().or_else(|| less.material()))
            .or_else(|| missed.mate(i32::MAX))
            .or_else(|| either(&|case| case.draw(LONGEST_RUN)))
            .or_else(|| either(&|case| case.promotion()))
            .or_else(|| allowed.bad_trade())
            .or_else(|| allowed.ending())
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.sentence)
    }
}

/// One of the two lines as evidence against the move.
struct Case<'a> {
    review: &'a MoveReview,
    line: &'a Sequence<'a>,
    other: &'a Sequence<'a>,
    is_missed: bool,
}

impl Case<'_> {
    fn reason(&self, motif: Motif, sentence: String) -> Option<Reason> {
        Some(Reason { motif, is_missed: self.is_missed, sentence })
    }

    fn verb(&self) -> &'static str {
        if self.is_missed { "misses" } else { "allows" }
    }
}
