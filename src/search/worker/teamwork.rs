//! Several workers on one move: the first to finish it does so for all.

use super::attempt::Attempt;
use super::node::Node;
use super::{Searched, Worker};
use crate::chess::Move;
use crate::eval::Evaluator;
use crate::platform::cpu;
use crate::search::context::Teamwork;
use crate::search::meter::Halt;
use crate::search::parameters as tuned;
use crate::search::scoreboard::Job;
use crate::search::window::Window;

impl<'a, E: Evaluator> Worker<'a, E> {
    /// None for a worker that is alone, and where a move costs less than telling others about it.
    #[inline(always)]
    pub(super) fn teamwork_at(&self, node: &Node) -> Option<&'a Teamwork> {
        if node.depth < self.teamwork_depth { None } else { self.context.teamwork }
    }

    /// The deeper the round, the smaller the share of shallow moves that two workers meet on.
    pub(super) fn shallowest_teamwork(&self) -> i32 {
        let depth = self.root_depth / tuned::teamwork_depth_divisor() + 1;
        self.context.teamwork.map_or(i32::MAX, |_| depth.max(tuned::teamwork_depth()))
    }

    /// Searches a move, unless or until another worker posts its score.
    ///
    /// A worker that is alone comes this way too: a second copy of the move's search would crowd the
    /// processor's caches for code and branches.
    #[inline(always)]
    pub(super) fn race_for_move<const PV: bool>(
        &mut self,
        teamwork: Option<&'a Teamwork>,
        node: &Node,
        attempt: &Attempt,
        window: Window,
        extension: i32,
    ) -> Searched {
        let (ply, first_ply_to_pass) = (self.stack.ply(), self.first_ply_to_pass);
        if let Some(team) = teamwork {
            let job = self.job_for::<PV>(team, node, attempt.mv, window, extension);
            if let Some(score) = job.score() {
                return Ok(score);
            }
            if self.jobs.iter().any(|job| job.score().is_some()) {
                return Err(Halt::CalledOff);
            }
            self.jobs.push(job);
        }
        let outcome = self.search_move::<PV>(node, attempt, window, extension);
        let Some(job) = teamwork.and_then(|_| self.jobs.pop()) else { return outcome };

        match outcome {
            // A move that raises alpha on the principal variation needs its line too.
            Ok(score) if !PV || score <= window.alpha => job.post(score),
            Err(Halt::CalledOff) => {
                let score = job.score().ok_or(Halt::CalledOff)?;
                self.retreat_to(ply);
                self.first_ply_to_pass = first_ply_to_pass;
                return Ok(score);
            }
            _ => {}
        }
        outcome
    }

    /// Few nodes come back to a deferred move, so this stays out of their loop.
    #[inline(never)]
    pub(super) fn race_for_deferred_move<const PV: bool>(
        &mut self,
        node: &Node,
        attempt: &Attempt,
        window: Window,
    ) -> Searched {
        cpu::accelerated(
            #[inline(always)]
            || self.race_for_move::<PV>(self.context.teamwork, node, attempt, window, 0),
        )
    }

    #[inline(always)]
    fn job_for<const PV: bool>(
        &self,
        Teamwork { scoreboard, .. }: &'a Teamwork,
        node: &Node,
        mv: Move,
        window: Window,
        extension: i32,
    ) -> Job<'a> {
        let terms = [
            mv.bits().into(),
            window.alpha.0 as u64,
            PV.into(),
            node.board.halfmove_clock().into(),
            self.stack.ply() as u64,
            self.root_depth as u64,
        ];
        scoreboard.job(node.board.likely_key_after(mv), terms, node.depth + extension)
    }
}
