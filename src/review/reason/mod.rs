//! Why a move is bad, in a player's words.
//!
//! There are two lines to go by: the reply shows what the move *allows*, and the best line what it
//! *misses*. Each is played out, and a claim is made only if it comes true on the board in that
//! line and doesn't in the other. A wrong reason is worse than none.

mod material;
mod sequence;
mod tactics;
#[cfg(test)]
mod tests;

use std::fmt;

use super::judgement::{capped_centipawns, is_tablebase_score};
use super::{MoveReview, Phase};
use crate::chess::{Game, PieceKind};
use crate::search::Assessment::{Centipawns, Mate};
use material::{Material, exchange, worth};
use sequence::{Gain, Sequence};
use tactics::{Tactic, defenders, name};

/// A mate in up to so many moves is a better reason than any material.
const SHORT_MATE: i32 = 5;
/// A pawn that queens later than this many plies is too far off to be a reason.
const LONGEST_RUN: usize = 15;
/// The centipawns from which a draw is a loss to one side and a rescue to the other.
const CLEAR_LEAD: i32 = 150;
/// The centipawns from which an ending counts as won, and those up to which it doesn't any more.
const WON_ENDING: (i32, i32) = (400, 60);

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
    /// A won ending is no longer won, or a drawn one is lost.
    Ending,
}

impl Reason {
    /// `past` is the game before the move.
    pub(super) fn find(past: &Game, review: &MoveReview) -> Option<Self> {
        let mut present = past.clone();
        present.play(review.played).ok()?;
        let reply = Sequence::new(&present, &review.reply).with_debt();
        let mut best = Sequence::new(past, &review.best);
        let captures_on = |ply| best.victim(ply).map(|_| best.moves[ply].to());
        if [0, 2].map(captures_on).contains(&best.last_capture()) {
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
        either(&|case| case.mate(SHORT_MATE))
            .or_else(|| either(&|case| case.draw()))
            .or_else(|| more.material().or_else(|| less.material()))
            .or_else(|| either(&|case| case.mate(i32::MAX)))
            .or_else(|| either(&|case| case.promotion()))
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

    fn mate(&self, most_moves: i32) -> Option<Reason> {
        let moves = match (self.is_missed, self.review.best_score, self.review.score) {
            (true, Mate(moves @ 1..), _) => moves,
            (false, _, Mate(moves @ ..0)) => -moves,
            _ => return None,
        };
        let plies = self.line.moves.len();
        if moves > most_moves || plies != 2 * moves as usize - 1 || !self.line.end().is_checkmate()
        {
            return None;
        }
        let shown = self.line.text(if moves <= SHORT_MATE { plies } else { 1 });
        let link = if moves <= SHORT_MATE { ":" } else { ", starting with" };
        self.reason(Motif::Mate, format!("It {} mate in {moves}{link} {shown}.", self.verb()))
    }

    /// The side that is behind gets away with a draw.
    fn draw(&self) -> Option<Reason> {
        let (line, MoveReview { best_score, score, .. }) = (self.line, self.review);
        let (drawn, lead) = match self.is_missed {
            true => (best_score, -capped_centipawns(*score)),
            false => (score, capped_centipawns(*best_score)),
        };
        let plies = line.moves.len();
        if *drawn != Centipawns(0) || lead < CLEAR_LEAD || plies > LONGEST_RUN {
            return None;
        }
        let is_stalemate = !line.end().has_legal_move();
        let is_perpetual = plies >= 4 && (2..plies).step_by(2).all(|ply| line.gives_check(ply));
        let draw = match (is_stalemate, line.ends_in_repetition()) {
            (true, _) if plies == 0 => return self.reason(Motif::Draw, "It stalemates.".into()),
            (true, _) => "stalemate",
            (_, true) if is_perpetual => "perpetual check",
            (_, true) if plies <= 2 => "a draw by repetition",
            _ => return None,
        };
        let shown = if plies == 0 { String::new() } else { format!(": {}", line.text(plies)) };
        self.reason(Motif::Draw, format!("It {} {draw}{shown}.", self.verb()))
    }

    /// The pawns that the line takes, whether or not they were owed.
    fn stake(&self) -> i32 {
        let gain = self.line.gain().map(|gain| gain.material.pawns());
        gain.or_else(|| self.debt_repaid()).unwrap_or(0)
    }

    /// The pawns that the line regains, if it takes back at once and the move that was played doesn't.
    fn debt_repaid(&self) -> Option<i32> {
        let square = self.line.last_capture().filter(|&square| square != self.review.played.to());
        let first = *self.line.moves.first().filter(|mv| Some(mv.to()) == square)?;
        let regained = self.line.lasting(1)? - self.line.material(0).pawns();
        Some(regained.min(exchange(&self.line.boards[0], first)))
            .filter(|&pawns| self.is_missed && pawns > 0)
    }

    /// Whether pawns that the line wins in so many plies are why the move is bad: the other line
    /// has to do better by most of them, and they have to be a fair part of what the score loses.
    fn is_explained_by(&self, pawns: i32, plies: usize) -> bool {
        let side = self.line.attacker();
        let lead = |line: &Sequence, plies| {
            Material::gained(side, &self.review.board, line.settled(plies)).pawns()
        };
        let holds = |plies| 2 * (lead(self.line, plies) - lead(self.other, plies)) >= pawns;
        let is_enough = pawns >= 3 || 300 * pawns >= self.review.centipawn_loss();
        is_enough && holds(plies + 2) && holds(plies + 6)
    }

    fn material(&self) -> Option<Reason> {
        let Some(gain) = self.line.gain() else { return self.missed_recapture() };
        if !self.is_explained_by(gain.material.pawns(), gain.plies) {
            return self.missed_recapture();
        }
        let moves = &self.line.moves[..gain.plies];
        if moves.iter().any(|mv| mv.promotion().is_some()) {
            return self.promotion();
        }
        self.hanging_piece(gain).or_else(|| match tactics::find(self.line, gain) {
            Some(tactic) => self.tactic(tactic, gain),
            None => {
                let verb = if self.is_missed { "misses a way to win" } else { "loses" };
                let (material, shown) = (gain.material, self.line.text(gain.plies));
                self.reason(Motif::Material, format!("It {verb} {material}: {shown}."))
            }
        })
    }

    fn missed_recapture(&self) -> Option<Reason> {
        self.debt_repaid().filter(|&pawns| self.is_explained_by(pawns, 1))?;
        let piece = name(&self.line.boards[0], self.line.moves[0].capture_square());
        self.reason(
            Motif::Recapture,
            format!("It fails to take back: {} takes {piece}.", self.line.text(1)),
        )
    }

    /// The line's first move wins most of the material by itself.
    fn hanging_piece(&self, Gain { material, .. }: Gain) -> Option<Reason> {
        let (board, capture, victim) =
            (&self.line.boards[0], self.line.moves[0], self.line.victim(0)?);
        let won = exchange(board, capture) + self.line.material(0).pawns();
        if 3 * won < 2 * material.pawns() {
            return None;
        }
        let (square, taker) = (capture.capture_square(), board.mover(capture).kind());
        let (piece, shown) = (name(board, square), self.line.text(1));
        let guards = defenders(board, square, capture.from());
        let can_take_back = self.line.boards[1].moves().iter().any(|mv| mv.to() == capture.to());
        let state = if guards.is_empty() && !can_take_back {
            "undefended".into()
        } else if worth(taker) < worth(victim) {
            format!("attacked by a {taker}")
        } else if can_take_back || guards == board.pieces(!self.line.attacker(), PieceKind::King) {
            "short of defenders".into()
        } else {
            return None;
        };
        let prize = if material.is_just(victim) { "it".into() } else { material.to_string() };
        let sentence = if self.is_missed {
            format!("It misses that {piece} is {state}: {shown} wins {prize}.")
        } else if square != self.review.played.destination() {
            format!("It leaves {piece} {state}: {shown} wins {prize}.")
        } else if self.line.last_capture().is_none() {
            format!("It puts {piece}, where {shown} wins {prize}.")
        } else {
            return self
                .reason(Motif::Recapture, format!("It loses {material}: {shown} takes back."));
        };
        self.reason(Motif::HangingPiece, sentence)
    }

    fn tactic(&self, Tactic { motif, ply, deed }: Tactic, gain: Gain) -> Option<Reason> {
        let what = match motif {
            Motif::Fork => "a fork",
            Motif::Pin => "a pin",
            Motif::Skewer => "a skewer",
            Motif::DiscoveredAttack => "a discovered attack",
            Motif::TrappedPiece => "a trap",
            Motif::RemovedDefender => "the removal of a defender",
            _ => "a threat of mate",
        };
        let prelude =
            if ply == 0 { String::new() } else { format!("after {}, ", self.line.text(ply)) };
        let blow = self.line.boards[ply].numbered_san(self.line.moves[ply]);
        let (verb, material) = (self.verb(), gain.material);
        self.reason(motif, format!("It {verb} {what}: {prelude}{blow} {deed} and wins {material}."))
    }

    /// A pawn queens, and either stays or costs a piece.
    fn promotion(&self) -> Option<Reason> {
        let side = self.line.attacker();
        let ply = self.line.promotion(side).filter(|&ply| ply < LONGEST_RUN)?;
        let pawns = self.line.lasting(ply + 1)? - self.line.material(ply).pawns().max(0);
        if pawns < 2
            || self.other.promotion(side).is_some()
            || !self.is_explained_by(pawns, ply + 1)
        {
            return None;
        }
        let (square, shown) = (self.line.first_square(ply), self.line.text(ply + 1));
        self.reason(
            Motif::Promotion,
            match self.is_missed {
                true => format!("It misses a way to queen the pawn on {square}: {shown}."),
                false => format!("It lets the pawn on {square} queen: {shown}."),
            },
        )
    }

    fn ending(&self) -> Option<Reason> {
        let MoveReview { best_score, score, .. } = *self.review;
        let is_lost_for_sure = matches!(score, Centipawns(lead @ ..0) if is_tablebase_score(lead));
        let sentence = if self.review.phase() != Phase::Endgame {
            return None;
        } else if capped_centipawns(best_score) >= WON_ENDING.0
            && capped_centipawns(score) <= WON_ENDING.1
        {
            "It gives up a won ending."
        } else if best_score == Centipawns(0) && is_lost_for_sure {
            "It turns a drawn ending into a lost one."
        } else {
            return None;
        };
        self.reason(Motif::Ending, sentence.into())
    }
}
