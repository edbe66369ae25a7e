//! What a finished node leaves behind for later ones.

use arrayvec::ArrayVec;

use super::Worker;
use super::attempt::Best;
use super::node::Node;
use crate::chess::Move;
use crate::eval::Evaluator;
use crate::search::Bound;
use crate::search::history::{History, Situation};
use crate::search::parameters as tuned;

/// What handing over the move usually costs in the evaluation, in centipawns.
const TEMPO: i32 = 20;

/// The moves of a node that were searched without causing a cutoff.
pub type Tried = ArrayVec<Move, 32>;

impl<E: Evaluator> Worker<'_, E> {
    #[inline(always)]
    pub(super) fn learn(&mut self, node: &Node, situation: &Situation, best: &Best, tried: &Tried) {
        let bound = node.window.bound_of(best.score);
        match best.mv {
            Some(mv) => {
                let is_clear = best.score - node.window.beta > tuned::history_surprise_margin();
                let bonus = History::bonus(node.depth + i32::from(is_clear));
                self.credit_best_move(situation, mv, tried, bonus);
            }
            None => self.credit_refutation(History::bonus(node.depth) / 2),
        }
        self.path.frame_mut().cutoffs += u32::from(bound == Bound::Lower);
        // Without one of its moves, the node's score is not the position's.
        if node.excluded.is_none() {
            self.store(node, best.score, bound, best.mv);
            self.learn_evaluation_error(node, situation, best, bound);
        }
    }

    /// A quiet move that has raised its player's evaluation is worth trying early elsewhere.
    #[inline(always)]
    pub(super) fn learn_from_evaluation(&mut self, node: &Node) {
        let parent = self.path.ancestor(1);
        if let (Some(slot), Some(before), Some(after)) = (parent.quiet, parent.eval, node.eval) {
            let (gain, limit) = (-after.corrected - before, tuned::history_eval_limit());
            let bonus = (gain + TEMPO) * tuned::history_eval_slope();
            self.history.reward_slot(slot, bonus.clamp(-limit, limit));
        }
    }

    /// A reduced quiet move, which has been entered, was searched again and held up or didn't.
    pub(super) fn learn_from_re_search(&mut self, held_up: bool, depth: i32) {
        let bonus = History::bonus(depth);
        self.credit_last_move(if held_up { bonus } else { -bonus });
    }

    /// Rewards the best move, and blames those that were tried in vain.
    fn credit_best_move(&mut self, situation: &Situation, best: Move, tried: &Tried, bonus: i32) {
        let board = situation.board;
        let is_quiet = !board.is_noisy(best);
        if is_quiet {
            self.history.reward_quiet(situation, best, bonus);
            let killers = &mut self.path.frame_mut().killers;
            if killers[0] != Some(best) {
                *killers = [Some(best), killers[0]];
            }
        } else {
            self.history.reward_noisy(board, best, bonus);
        }
        for &mv in tried.iter().filter(|&&mv| mv != best) {
            if board.is_noisy(mv) {
                self.history.reward_noisy(board, mv, -bonus);
            } else if is_quiet {
                self.history.reward_quiet(situation, mv, -bonus);
            }
        }
    }

    /// Rewards the move that led here, to which no good answer was found.
    fn credit_refutation(&mut self, bonus: i32) {
        self.credit_last_move(bonus);
        if let Some(slot) = self.path.ancestor(1).quiet {
            self.history.reward_slot(slot, bonus / 2);
        }
    }

    /// Rewards the move that led here as an answer to the earlier ones, if it was quiet.
    fn credit_last_move(&mut self, bonus: i32) {
        let parent = self.path.ancestor(1);
        if let (Some(arrival), None) = (parent.arrival, parent.capture) {
            self.history.reward_continuation(self.path.moves_before(1), arrival, bonus);
        }
    }

    /// Correction history. A gain by capture is no fault of the evaluation, and a bound shows an
    /// error only if the evaluation lies on its wrong side.
    #[inline(always)]
    fn learn_evaluation_error(
        &mut self,
        node: &Node,
        situation: &Situation,
        best: &Best,
        bound: Bound,
    ) {
        let Some(eval) = node.eval.filter(|_| self.selective) else { return };
        let error = best.score - eval.corrected;
        let proves_nothing = bound == if error > 0 { Bound::Upper } else { Bound::Lower };
        if !proves_nothing && !best.mv.is_some_and(|mv| node.board.is_noisy(mv)) {
            self.history.learn_error(node.board, situation.earlier, error, node.depth);
        }
    }
}
