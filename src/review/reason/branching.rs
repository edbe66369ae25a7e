//! The searches for `sidelines`: where a line is branched, and which moves count there.

use super::Reason;
use super::sidelines::{Branch, Claim};
use super::threats::THREAT_PLIES;
use crate::chess::{Board, Game, Move};
use crate::review::analyst::{Analyst, Effort, Finding, Searched, continued};
use crate::review::judgement::capped_centipawns;
use crate::review::{Judgement, MoveReview};
use crate::search::Assessment::Mate;

/// The moves that are compared at a branch.
const SIDELINES: u8 = 3;
/// The centipawns of a lead over the other line that a short search can be trusted with.
const LEAST_LEAD: i32 = 60;

/// A point of a line at which to look for sidelines.
pub struct Site {
    is_missed: bool,
    stem: Vec<Move>,
    /// Whether the sentence leaves the line there, so that any way on has to bear it out.
    is_end: bool,
}

impl Site {
    /// The first that hasn't been searched, of those that could spoil the reason or supply one.
    pub fn next(review: &MoveReview, reason: Option<&Reason>, done: &[Branch]) -> Option<Self> {
        let sites = match reason {
            Some(reason) => Self::of_claim(review, reason.claim?, reason.is_missed),
            None if review.judgement >= Some(Judgement::Mistake) => Self::of_threats(review),
            None => return None,
        };
        sites.into_iter().find(|site| {
            let mut searched = done.iter().filter(|branch| branch.is_missed == site.is_missed);
            searched.all(|branch| branch.stem != site.stem)
        })
    }

    /// Where the sentence ends, and wherever the defender has a choice before that. The last come
    /// first, so that the transposition table tells the other searches how the line goes on.
    fn of_claim(
        review: &MoveReview,
        Claim { quoted, is_comparison }: Claim,
        is_missed: bool,
    ) -> Vec<Self> {
        let line = line_of(review, is_missed);
        let plies = (1..=quoted).rev().filter(|&ply| ply == quoted || ply % 2 == 1);
        let own =
            plies.map(|ply| Self { is_missed, stem: line[..ply].to_vec(), is_end: ply == quoted });
        let rival = is_comparison.then(|| {
            let stem = review.best[..usize::from(!is_missed)].to_vec();
            Self { is_missed: !is_missed, stem, is_end: true }
        });
        own.chain(rival).collect()
    }

    /// After a line's first move, or its second if the first is forcing, and a pass.
    fn of_threats(review: &MoveReview) -> Vec<Self> {
        let site = |ply: usize, is_missed: bool| {
            let moves = line_of(review, is_missed).get(..=ply)?;
            let start = if is_missed { review.board } else { review.board.after(review.played) };
            let end: Board = moves.iter().fold(start, |board, &mv| board.after(mv));
            let is_direct =
                ply == 0 || start.is_noisy(moves[0]) || start.after(moves[0]).is_check();
            let stem = [moves, &[Move::NULL]].concat();
            (is_direct && !end.is_check() && end.has_legal_move()).then_some(Self {
                is_missed,
                stem,
                is_end: false,
            })
        };
        THREAT_PLIES
            .into_iter()
            .flat_map(|ply| [site(ply, false), site(ply, true)])
            .flatten()
            .collect()
    }
}

impl Analyst<'_> {
    /// Finds the moves that are about as good as the best one at a point of a line.
    pub(super) fn branch(
        &mut self,
        past: &Game,
        review: &MoveReview,
        site: Site,
    ) -> Searched<Branch> {
        let Site { is_missed, stem, is_end } = site;
        let game = continued(&start_of(past, review, is_missed), &stem);
        let effort = if is_end { Effort::Comparison } else { Effort::Check };
        let found = self.best_lines(&game, effort, Vec::new(), SIDELINES)?;
        let best = capped_centipawns(found[0].score);
        let sign = if stem.len().is_multiple_of(2) { 1 } else { -1 };
        let [expected, _] = scores_of(review, is_missed);
        let last_square = stem.last().filter(|mv| sign < 0 && !mv.is_null()).map(|mv| mv.to());
        let counts = |found: &&Finding| {
            let score = capped_centipawns(found.score);
            // On the way, a short search may miss the very tactic that the long one has found.
            let is_blind = !is_end && is_overstated(score * sign, expected);
            let is_mate = matches!(found.score, Mate(moves) if moves * sign > 0);
            // A claim that rests on not taking back needs a wider margin.
            let takes_back = found.moves.first().is_some_and(|mv| Some(mv.to()) == last_square);
            is_about_as_good(score, best, if takes_back { 2 } else { 1 })
                && !is_blind
                && (!is_mate || stem.ends_with(&[Move::NULL]))
        };
        let sidelines = found.iter().filter(counts).map(|found| [&stem[..], &found.moves].concat());
        let (sidelines, is_hollow) =
            (sidelines.collect(), is_end && is_hollow(review, is_missed, best * sign));
        Ok(Branch { is_missed, stem, sidelines, is_hollow })
    }
}

pub fn line_of(review: &MoveReview, is_best: bool) -> &[Move] {
    if is_best { &review.best } else { &review.reply }
}

/// The game up to the best line, or up to the reply.
pub fn start_of(past: &Game, review: &MoveReview, is_best: bool) -> Game {
    if is_best { past.clone() } else { continued(past, &[review.played]) }
}

/// What that line and the other one are worth to the side that begins it.
pub fn scores_of(review: &MoveReview, is_best: bool) -> [i32; 2] {
    let [best, played] = [review.best_score, review.score].map(capped_centipawns);
    if is_best { [best, played] } else { [-played, -best] }
}

/// Whether a line ends so much better than its score that the defence must have failed in it.
pub fn is_overstated(expected: i32, found: i32) -> bool {
    found - expected > 100 + expected.abs() / 3
}

/// Whether a longer search, or another engine, might well prefer the move with this score.
fn is_about_as_good(score: i32, best: i32, margins: i32) -> bool {
    best - score <= margins * (50 + best.abs() / 8)
}

/// Whether a line that is found to be worth this has lost most of its lead over the other.
pub fn is_hollow(review: &MoveReview, is_best: bool, found: i32) -> bool {
    let [expected, rival] = scores_of(review, is_best);
    // A small lead has to stay in good part, or it is lost in the search's own error.
    let least = ((expected - rival) / 2).min(LEAST_LEAD).max((expected - rival) / 5);
    review.judgement.is_some() && found - rival < least
}
