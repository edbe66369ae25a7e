//! What a player did well. Only Banyan's own choice is praised, and never an obvious one.

use std::fmt;

use super::analyst::{Analyst, Effort, Searched, continued};
use super::judgement::capped_centipawns;
use super::reason::{Material, at_stake, exchange};
use super::{Judgement, MoveReview, win_share};
use crate::chess::{Board, Game, Move};

/// A move that leaves its player further behind than so many centipawns is no success.
const PLAYABLE: i32 = -75;
/// The points of win share that the next best move has to give away: a blunder's, and a margin.
const ONLY_MOVE_FALL: f64 = 20.0;
/// A move that stays more than so many centipawns ahead is a good one, whatever another wins.
const STILL_GOOD: i32 = 150;
/// The least that counts as a sacrifice, in pawns.
const SACRIFICE: i32 = 2;

/// Why a move deserves a `!`. Its `Display` is a sentence about the move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Praise {
    /// What is good about it.
    pub merit: Merit,
    /// The moves that show it, from the praised one on.
    pub line: Vec<Move>,
    sentence: String,
}

/// The kinds of [`Praise`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Merit {
    /// Every other move is much worse.
    OnlyMove,
    /// It gives up material, and is still the best.
    Sacrifice,
    /// It is the refutation of the opponent's mistake.
    Punishment,
}

impl Merit {
    /// A name for programs, which later releases keep: `only_move`, `sacrifice` or `punishment`.
    pub fn name(self) -> &'static str {
        ["only_move", "sacrifice", "punishment"][self as usize]
    }
}

impl Praise {
    fn of(review: &MoveReview, merit: Merit, sentence: String) -> Self {
        Self { merit, line: vec![review.played], sentence }
    }

    /// The move is the one that the reason for the opponent's mistake cites.
    pub(super) fn for_punishing(error: &MoveReview, review: &MoveReview) -> Option<Self> {
        let judgement = error.judgement.filter(|&mark| mark >= Judgement::Mistake)?;
        let reason = error.reason.as_ref().filter(|reason| reason.motif.is_tactical())?;
        let is_refutation = !reason.is_missed
            && error.ply + 1 == review.ply
            && reason.line.get(1) == Some(&review.played);
        let takes_back =
            error.board.captured(error.played).is_some() && error.played.to() == review.played.to();
        (is_refutation && !takes_back && is_success(review)).then(|| {
            let error = error.board.numbered_san(error.played);
            let mark = judgement.to_string().to_lowercase();
            let means = reason.motif.tactic().map_or(String::new(), |name| format!(" with {name}"));
            Self::of(review, Merit::Punishment, format!("It punishes the {mark} {error}{means}."))
        })
    }
}

impl fmt::Display for Praise {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.sentence)
    }
}

impl Analyst<'_> {
    /// The praise that a move earns by itself. `past` is the game before it.
    pub fn praise(&mut self, past: &Game, review: &MoveReview) -> Searched<Option<Praise>> {
        if !is_success(review) {
            return Ok(None);
        }
        match self.sacrifice(past, review)? {
            None => self.only_move(past, review),
            praise => Ok(praise),
        }
    }

    /// The move puts a piece where it can be won, and taking it neither helps nor is paid back
    /// at once.
    fn sacrifice(&mut self, past: &Game, review: &MoveReview) -> Searched<Option<Praise>> {
        let (board, mv) = (&review.board, review.played);
        if exchange(board, mv) > -SACRIFICE
            || is_under_duress(board, mv)
            || mv.promotion().is_some()
        {
            return Ok(None);
        }
        let (offered, square) = (continued(past, &[mv]), mv.destination());
        let mut captures = offered.board().legal_moves();
        captures.retain(|capture| capture.to() == square);
        let taken = self.search_among(&offered, Effort::Check, captures)?;
        let [accepted, answered] = [1, 2].map(|plies| {
            *continued(&offered, &taken.moves[..taken.moves.len().min(plies)]).board()
        });
        let gained = |later| Material::gained(review.player(), board, later).pawns();
        // The search may put off a capture that pays it back, for a check or a trade.
        let payback = accepted.moves().into_iter().map(|mv| exchange(&accepted, mv)).max();
        let balance = gained(&answered).max(gained(&accepted) + payback.unwrap_or(0).max(0));
        let is_sound = capped_centipawns(taken.score_of_last_move()) >= PLAYABLE
            && balance <= -SACRIFICE
            && self.study(past)?.moves.first() == Some(&mv);
        let sentence =
            format!("It is a sound sacrifice of the {} on {square}.", board.mover(mv).kind());
        Ok(is_sound.then(|| Praise::of(review, Merit::Sacrifice, sentence)))
    }

    fn only_move(&mut self, past: &Game, review: &MoveReview) -> Searched<Option<Praise>> {
        let (board, mv) = (&review.board, review.played);
        let is_recapture = past.moves().last().is_some_and(|last| last.to() == mv.to());
        if is_under_duress(board, mv)
            || is_recapture
            || exchange(board, mv) > 0
            || review.reply.is_empty()
        {
            return Ok(None);
        }
        let share = win_share(review.score).min(win_share(review.best_score));
        let is_good = |score| {
            share - win_share(score) < ONLY_MOVE_FALL || capped_centipawns(score) > STILL_GOOD
        };
        for effort in [Effort::Peek, Effort::Check, Effort::Study] {
            if self.second_best(past, effort, mv)?.is_none_or(|second| is_good(second.score)) {
                return Ok(None);
            }
        }
        Ok(Some(Praise::of(review, Merit::OnlyMove, "It is the only good move.".into())))
    }
}

fn is_success(review: &MoveReview) -> bool {
    review.is_best() && capped_centipawns(review.score) >= PLAYABLE
}

/// Whether the move answers a check, or is made by a piece that would otherwise be won.
fn is_under_duress(board: &Board, mv: Move) -> bool {
    board.is_check() || at_stake(&board.after_pass(), mv.from()) > 0
}
