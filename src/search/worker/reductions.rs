//! Reductions: unpromising moves and nodes are searched less deeply, until they prove otherwise.

use super::attempt::Attempt;
use super::node::{Evaluations, Node};
use super::{RootTask, Worker};
use crate::chess::Board;
use crate::eval::{Evaluator, Score};
use crate::search::history::Situation;
use crate::search::parameters as tuned;

/// Natural logarithms in 32nds, rounded: each number's is the count of the steps that it has passed.
static LOGARITHMS: [i32; 64] = {
    /// e to the power of 1/64.
    const HALF_STEP: f64 = 1.015_747_708_586_685_7;
    let (mut logarithms, mut number, mut next_step) = ([0; 64], 2, HALF_STEP);
    while number < 64 {
        logarithms[number] = logarithms[number - 1];
        while next_step < number as f64 {
            logarithms[number] += 1;
            next_step *= HALF_STEP * HALF_STEP;
        }
        number += 1;
    }
    logarithms
};

/// In 1024ths of a ply: it grows with both the depth and the move's place in the order.
#[inline(always)]
pub fn usual_reduction(depth: i32, number: usize) -> i32 {
    let product = LOGARITHMS[(depth as usize).min(63)] * LOGARITHMS[number.min(63)];
    tuned::reduction_base() + product * tuned::reduction_growth() / 1024
}

impl<E: Evaluator> Worker<'_, E> {
    /// The plies by which a move after the first is reduced. The move has been entered.
    #[inline(always)]
    pub(super) fn late_move_reduction<const PV: bool>(
        &self,
        node: &Node,
        attempt: &Attempt,
        child: &Board,
        alpha: Score,
    ) -> i32 {
        if !self.selective || node.depth < 2 {
            return 0;
        }
        let has_noisy_hash_move = node.hash_move.is_some_and(|mv| node.board.is_noisy(mv));
        let is_losing_capture =
            !attempt.is_quiet && attempt.is_contested && !node.board.see_at_least(attempt.mv, 0);
        let first_alpha = node.window.alpha;
        let has_raised_alpha = PV && alpha > first_alpha;
        let has_failed_low =
            node.was_pv && node.entry.is_some_and(|entry| entry.score <= first_alpha);
        let has_deep_entry = node.entry.is_some_and(|entry| entry.depth >= node.depth);
        let deficit = node.eval.map_or(0, |eval| (first_alpha - eval.corrected).clamp(-100, 200));
        let when = |condition: bool, amount: i32| i32::from(condition) * amount;
        let more = when(node.cut_node, tuned::reduction_cut_node())
            + when(node.cut_node && node.hash_move.is_none(), tuned::reduction_no_hash_move())
            + when(has_failed_low, tuned::reduction_failed_low())
            + when(has_raised_alpha, tuned::reduction_raised_alpha())
            + when(is_losing_capture, tuned::reduction_losing_capture())
            + deficit * tuned::reduction_per_deficit()
            + when(!node.improving, tuned::reduction_not_improving())
            + when(has_noisy_hash_move && attempt.is_quiet, tuned::reduction_noisy_hash_move())
            + when(self.stack.here().cutoffs > 2, tuned::reduction_many_cutoffs());
        let less = when(PV, tuned::reduction_on_pv())
            + when(node.was_pv, tuned::reduction_was_pv())
            + when(has_deep_entry, tuned::reduction_deep_entry())
            + when(!attempt.is_quiet, tuned::reduction_noisy())
            + when(child.is_check(), tuned::reduction_check())
            + when(attempt.is_killer, tuned::reduction_killer())
            + node.eval.map_or(0, Evaluations::doubt) * tuned::reduction_per_correction()
            + attempt.history / tuned::reduction_history_divisor();
        (usual_reduction(node.depth, attempt.number) + more - less) / 1024
    }

    /// The same for a root move that has so many scouted moves before it.
    pub(super) fn root_reduction(&self, task: &RootTask, child: &Board, lateness: usize) -> i32 {
        if !self.selective || task.depth < 3 || lateness == 0 {
            return 0;
        }
        let is_forcing = self.root.is_noisy(task.mv) || child.is_check();
        let history = self.history.quiet(&Situation::at_root(&self.root), task.mv);
        let less = tuned::reduction_on_pv()
            + i32::from(is_forcing) * tuned::reduction_noisy()
            + history / tuned::reduction_history_divisor();
        ((usual_reduction(task.depth, lateness + 2) - less) / 1024).clamp(0, task.depth - 2)
    }

    /// The re-search of a reduced move that has beaten alpha by `surplus`: a clear gain earns a ply,
    /// and a narrow one loses one.
    #[inline(always)]
    pub(super) fn re_search_adjustment(surplus: i32, depth: i32) -> i32 {
        i32::from(surplus > tuned::deeper_margin() + 2 * depth)
            - i32::from(surplus < tuned::shallower_margin())
    }

    /// Internal iterative reduction: without a hash move the order is poor, and a shallower search
    /// finds one for the next visit.
    #[inline(always)]
    pub(super) fn internal_iterative_reduction<const PV: bool>(node: &Node) -> i32 {
        i32::from(
            node.hash_move.is_none() && (PV || node.cut_node) && node.depth >= tuned::iir_depth(),
        )
    }

    /// Corrects the reduction of the move that led here, now that its evaluation is known.
    #[inline(always)]
    pub(super) fn hindsight<const PV: bool>(&self, node: &Node) -> i32 {
        let parent = self.stack.ancestor(1);
        let (Some(before), Some(after)) = (parent.eval, node.eval) else { return 0 };
        let mover_lost = after.corrected.0 + before.0;
        if parent.reduction >= tuned::hindsight_reduction() && mover_lost < 0 {
            1
        } else {
            -i32::from(
                !PV && parent.reduction > 0
                    && node.depth >= 2
                    && mover_lost > tuned::hindsight_margin(),
            )
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_logarithms_are_the_rounded_natural_ones() {
        for (number, logarithm) in (1..).zip(&super::LOGARITHMS[1..]) {
            assert_eq!(*logarithm, (f64::from(number).ln() * 32.0).round() as i32);
        }
    }
}
