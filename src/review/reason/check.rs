//! Checking a claim with searches of its own.
//!
//! The further a move is down a line, the less search has gone into it, and the last ones may be
//! plain blunders. So a line is searched anew on the way and where the claim ends, the new moves
//! replace the old, and the reason is looked for again until it rests on checked moves alone.
//! A claim to material then goes through `branching`.

use super::branching::{Site, is_hollow, is_overstated, line_of, scores_of, start_of};
use super::priority::Tier;
use super::sidelines::Branch;
use super::{Motif, Reason};
use crate::chess::Game;
use crate::review::analyst::{Analyst, Effort, Searched, continued};
use crate::review::judgement::capped_centipawns;
use crate::review::{Judgement, MoveReview};

/// So many half-moves at the start of a search's line can be relied on.
const FIRM: usize = 4;
/// A claim that still changes after so many searches is dropped.
const MOST_SEARCHES: usize = 20;
/// A shorter line doesn't show whether a gain lasts.
const SHORTEST_SEQUEL: usize = 5;

/// How far one of a move's two lines has been checked.
#[derive(Default)]
struct Checks {
    /// The half-moves after which it has been searched, in rising order.
    plies: Vec<usize>,
}

impl Checks {
    /// Where to search next for a claim that ends after so many half-moves, unless it is checked.
    fn next(&self, end: usize) -> Option<usize> {
        let last = self.plies.iter().copied().rfind(|&ply| ply <= end).unwrap_or(0);
        (last < end).then(|| end.min(last + FIRM))
    }

    /// Later checks were of moves that have now been replaced.
    fn note(&mut self, ply: usize) {
        self.plies.retain(|&earlier| earlier < ply);
        self.plies.push(ply);
    }
}

impl Analyst<'_> {
    /// Gives the move a reason if one stands up, and mends its lines on the way.
    pub fn explain(&mut self, past: &Game, review: &mut MoveReview) -> Searched<()> {
        self.seek_reason(Tier::First, past, review)?;
        if review.reason.is_none() && review.judgement >= Some(Judgement::Mistake) {
            // A grave error has a cause, which the lines may show once both go a move deeper.
            self.deepen(past, review, false)?;
            self.deepen(past, review, true)?;
            self.seek_reason(Tier::First, past, review)?;
        }
        if review.reason.is_none() && review.judgement.is_some() {
            self.seek_reason(Tier::Second, past, review)?;
        }
        Ok(())
    }

    /// Replaces a line from its second half-move on.
    fn deepen(&mut self, past: &Game, review: &mut MoveReview, is_best: bool) -> Searched<()> {
        let start = start_of(past, review, is_best);
        let line = if is_best { &mut review.best } else { &mut review.reply };
        if let Some(first) = line.get(..1) {
            let sequel = self.study(&continued(&start, first))?;
            line.splice(1.., sequel.reply());
        }
        Ok(())
    }

    fn seek_reason(&mut self, tier: Tier, past: &Game, review: &mut MoveReview) -> Searched<()> {
        // The reply comes first in each pair, and the best line second.
        let mut checks = [Checks::default(), Checks::default()];
        let mut branches = Vec::new();
        for _ in 0..=MOST_SEARCHES {
            let reason = Reason::find(tier, past, review, &branches);
            let ends = match &reason {
                Some(reason) => reason.plies_to_check(),
                None if tier == Tier::Second => break,
                // A poor tail may also hide a reason.
                None if review.judgement == Some(Judgement::Blunder) => [2 * FIRM; 2],
                None if review.judgement == Some(Judgement::Mistake) => [FIRM; 2],
                None => [0; 2],
            };
            let lengths = [review.reply.len(), review.best.len()];
            let open =
                |side: usize| Some((side, checks[side].next(ends[side].min(lengths[side]))?));
            if let Some((side, ply)) = (0..2).find_map(open) {
                let is_missed = side == 1;
                let (ply, score) = self.mend(past, review, is_missed, ply)?;
                checks[side].note(ply);
                if reason.is_some() && ply == ends[side] && is_hollow(review, is_missed, score) {
                    let stem = line_of(review, is_missed)[..ply].to_vec();
                    branches.push(Branch {
                        is_missed,
                        stem,
                        sidelines: Vec::new(),
                        is_hollow: true,
                    });
                }
            } else if let Some(site) = Site::next(review, reason.as_ref(), &branches) {
                branches.push(self.branch(past, review, site)?);
            } else {
                review.reason = reason;
                break;
            }
        }
        Ok(())
    }

    /// Replaces a line from this half-move on, or from an earlier one if the side that suffers in
    /// it has gone wrong by then. Returns from which, and what the line is worth there.
    fn mend(
        &mut self,
        past: &Game,
        review: &mut MoveReview,
        is_best: bool,
        mut ply: usize,
    ) -> Searched<(usize, i32)> {
        let (start, [expected, _]) = (start_of(past, review, is_best), scores_of(review, is_best));
        let line = if is_best { &mut review.best } else { &mut review.reply };
        loop {
            let game = continued(&start, &line[..ply]);
            let mut found = self.search(&game, Effort::Check)?;
            let score = capped_centipawns(found.score) * if ply.is_multiple_of(2) { 1 } else { -1 };
            if ply > 1 && is_overstated(expected, score) {
                // Back to the defender's last choice.
                ply -= 1 + ply % 2;
                continue;
            }
            if found.moves.len() < SHORTEST_SEQUEL {
                self.lengthen(&game, &mut found.moves)?;
            }
            line.splice(ply.., found.reply());
            return Ok((ply, score));
        }
    }
}

impl Reason {
    /// The half-moves of the reply and of the best line on which it rests.
    fn plies_to_check(&self) -> [usize; 2] {
        match self.motif {
            // The search has proved these to the end.
            Motif::Mate | Motif::Draw => [0, 0],
            _ if self.is_missed => [self.compared_plies, self.line.len()],
            _ => [self.line.len() - 1, self.compared_plies],
        }
    }
}
