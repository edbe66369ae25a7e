//! Spending the search where it matters: a glance at every position, and the full limit only on
//! both sides of a move that may deserve a mark. A position is known by the half-moves before it.

use std::ops::Range;

use super::analyst::{Analyst, Effort, Finding, Searched, recent_past};
use super::{Judgement, win_share};
use crate::chess::{Game, Move};

/// A glance that sees the win share fall by so much may have seen a mark's 5 points too dimly.
const SUSPICIOUS_FALL: f64 = 3.5;

impl Analyst<'_> {
    /// Searches these positions from the last backwards, so that the transposition table tells
    /// each glance how the game went on. Nothing that the engine did before has any effect.
    pub fn stretch(&mut self, game: &Game, plies: Range<usize>) -> Searched<Vec<Finding>> {
        self.forget();
        let mut findings = Vec::new();
        for ply in plies.rev() {
            findings.insert(0, self.search(&recent_past(game, ply), Effort::Glance)?);
            self.settle(game, ply, &mut findings)?;
        }
        Ok(findings)
    }

    /// Studies positions until no move between them is in doubt. A new score can cast doubt on
    /// the move at its other side.
    pub fn settle(&mut self, game: &Game, first: usize, findings: &mut [Finding]) -> Searched<()> {
        loop {
            let moves = game.moves()[first..].iter().zip(findings.windows(2));
            let doubtful = moves.enumerate().rev().find_map(|(index, (&mv, pair))| {
                let shallow = pair.iter().rposition(|finding| finding.effort != Effort::Study)?;
                is_suspicious(mv, &pair[0], &pair[1]).then_some(index + shallow)
            });
            let Some(index) = doubtful else { return Ok(()) };
            findings[index] = self.study(&recent_past(game, first + index))?;
        }
    }
}

/// Whether the move may deserve a mark, or the scores on its two sides contradict each other.
fn is_suspicious(mv: Move, before: &Finding, after: &Finding) -> bool {
    let score = after.score_of_last_move();
    let fall = win_share(before.score) - win_share(score);
    let may_be_marked = fall >= SUSPICIOUS_FALL || Judgement::of(before.score, score).is_some();
    !mv.is_null()
        && (fall.abs() >= Judgement::Inaccuracy.least_fall()
            || (may_be_marked && before.moves.first() != Some(&mv)))
}
