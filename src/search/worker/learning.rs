//! What a finished node leaves behind for later ones.

use arrayvec::ArrayVec;

use super::Worker;
use super::attempt::Best;
use super::node::Node;
use crate::chess::{Board, Move};
use crate::eval::{Evaluator, Score};
use crate::search::history::{History, Situation};
use crate::search::parameters as tuned;
use crate::search::{Bound, Entry};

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
                self.credit_best_move(situation, mv, tried, node.depth + i32::from(is_clear));
            }
            None => self.credit_refutation(node, best.score),
        }
        self.stack.here_mut().cutoffs += u32::from(bound == Bound::Lower);
        // Without one of its moves, the node's score is not the position's.
        if node.excluded.is_none() {
            self.store(node, best.score, bound, best.mv);
            self.learn_evaluation_error(node, situation, best, bound);
        }
    }

    /// A quiet move that has raised its player's evaluation is worth trying early elsewhere.
    #[inline(always)]
    pub(super) fn learn_from_evaluation(&self, node: &Node) {
        let parent = self.stack.ancestor(1);
        if let (Some(slot), Some(before), Some(after)) = (parent.quiet, parent.eval, node.eval) {
            let (gain, limit) = (-after.corrected - before, tuned::history_eval_limit());
            let bonus = (gain + TEMPO) * tuned::history_eval_slope();
            self.history.reward_slot(slot, bonus.clamp(-limit, limit));
        }
    }

    /// The table has ended a node with its move, which earns what a search would have given it.
    #[inline(always)]
    pub(super) fn learn_from_tt_cutoff(&self, board: &Board, entry: Option<Entry>, depth: i32) {
        let hash_move = entry.and_then(|entry| entry.legal_move(board));
        if let Some(mv) = hash_move.filter(|&mv| !board.is_noisy(mv)) {
            let situation = Situation::new(board, self.stack.moves_before(0));
            self.history.reward_quiet(&situation, mv, History::bonus(depth) * 3 / 4);
        }
        // The move that led here was expected to be good.
        if self.stack.ancestor(1).move_number <= 3 {
            self.credit_last_move(-History::malus(depth + 1, 0));
        }
    }

    /// A reduced quiet move, which has been entered, was searched again and held up or didn't.
    pub(super) fn learn_from_re_search(&self, held_up: bool, depth: i32) {
        let bonus = History::bonus(depth);
        self.credit_last_move(if held_up { bonus } else { -bonus });
    }

    /// A quiet root move has beaten alpha, so it is worth trying two plies later too.
    pub(super) fn credit_root_quiet(&self, mv: Move, depth: i32) {
        if self.selective && !self.root.is_noisy(mv) {
            self.history.reward_quiet(&Situation::at_root(&self.root), mv, History::bonus(depth));
        }
    }

    /// Rewards the best move, and blames those that were tried in vain.
    fn credit_best_move(&mut self, situation: &Situation, best: Move, tried: &Tried, depth: i32) {
        let (board, bonus) = (situation.board, History::bonus(depth));
        let is_quiet = !board.is_noisy(best);
        if is_quiet {
            // Near the leaves, almost any first move would have done as well.
            if !tried.is_empty() || depth > tuned::history_easy_depth() {
                self.history.reward_quiet(situation, best, bonus);
            }
            let killers = &mut self.stack.here_mut().killers;
            if killers[0] != Some(best) {
                *killers = [Some(best), killers[0]];
            }
        } else {
            self.history.reward_noisy(board, best, bonus);
        }
        for (lateness, &mv) in tried.iter().filter(|&&mv| mv != best).enumerate() {
            let malus = History::malus(depth, lateness);
            if board.is_noisy(mv) {
                self.history.reward_noisy(board, mv, -malus);
            } else if is_quiet {
                self.history.reward_quiet(situation, mv, -malus);
            }
        }
    }

    /// Rewards the move that led here, to which no good answer was found. The less that was
    /// expected, by the order of the moves and by either side's evaluation, the more there is to learn.
    fn credit_refutation(&self, node: &Node, score: Score) {
        let (parent, margin) = (self.stack.ancestor(1), tuned::history_surprise_margin());
        let surprises = [
            parent.move_number > 8,
            node.eval.is_some_and(|eval| eval.corrected - score > margin),
            parent.eval.is_some_and(|eval| -score - eval > margin),
        ];
        let surprises: i32 = surprises.into_iter().map(i32::from).sum();
        let share =
            tuned::history_refutation_share() * (2 + 2 * surprises + i32::from(node.cut_node));
        let bonus = History::bonus(node.depth) * share / 64;
        self.credit_last_move(bonus);
        if let Some(slot) = self.stack.ancestor(1).quiet {
            self.history.reward_slot(slot, bonus / 2);
        }
    }

    /// Rewards the move that led here as an answer to the earlier ones, if it was quiet.
    fn credit_last_move(&self, bonus: i32) {
        let parent = self.stack.ancestor(1);
        if let (Some(arrival), None) = (parent.arrival, parent.capture) {
            self.history.reward_continuation(self.stack.moves_before(1), arrival, bonus);
        }
    }

    /// Correction history. A gain by capture is no fault of the evaluation, and a bound shows an
    /// error only if the evaluation lies on its wrong side.
    #[inline(always)]
    fn learn_evaluation_error(
        &self,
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
