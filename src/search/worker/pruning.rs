//! Forward pruning: nodes and moves that are very unlikely to change the result are left out.

use super::attempt::{Attempt, Best};
use super::node::{Evaluations, Node};
use super::reductions::usual_reduction;
use super::{Searched, Worker};
use crate::chess::{Board, attacks};
use crate::eval::{Evaluator, Score};
use crate::platform::cpu;
use crate::search::Bound;
use crate::search::history::Situation;
use crate::search::ordering::{Hints, MovePicker};
use crate::search::parameters as tuned;
use crate::search::window::Window;

/// What to do with a move.
pub enum Verdict {
    Search,
    Skip,
    /// Skip this move and all later quiet ones that give no check.
    SkipQuietMoves,
}

impl<E: Evaluator> Worker<'_, E> {
    /// A score for a null-window node whose moves need no full search.
    #[inline(always)]
    pub(super) fn prune_node(&mut self, node: &Node) -> Searched<Option<Score>> {
        // Margins in centipawns say nothing about a check or about the length of a mate.
        let Some(eval) = node.eval.filter(|_| !node.window.beta.is_decisive()) else {
            return Ok(None);
        };
        if Self::risks_zugzwang(node.board) {
            return Ok(None);
        }
        if let Some(score) = Self::reverse_futility(node, eval) {
            // This keeps the evaluation, which is what the node has cost.
            if node.entry.is_none() {
                self.store(&Node { depth: 0, ..*node }, score, Bound::Lower, None);
            }
            return Ok(Some(score));
        }
        if let Some(score) = self.razoring(node, eval)? {
            return Ok(Some(score));
        }
        if let Some(score) = self.null_move(node, eval)? {
            return Ok(Some(score));
        }
        self.probcut(node, eval)
    }

    /// With its king unable to move and few pieces to move instead, a side may have to let in a
    /// mate. Neither its evaluation nor a null move shows that.
    #[inline(always)]
    fn risks_zugzwang(board: &Board) -> bool {
        let us = board.side_to_move();
        let flights = attacks::king(board.king(us)) & !board.by_color(us);
        board.non_pawn_pieces(us).count() <= 2
            && flights.into_iter().all(|square| board.is_attacked(square, !us, board.occupied()))
    }

    /// So far above beta that no reply within the remaining depth should bring it back.
    #[inline(always)]
    fn reverse_futility(node: &Node, eval: Evaluations) -> Option<Score> {
        let margin = tuned::reverse_futility_margin() * (node.depth - i32::from(node.improving))
            + node.depth * node.depth
            + eval.doubt() * 3 / 8;
        let surplus = eval.informed - node.window.beta;
        (!node.was_pv && node.depth <= tuned::reverse_futility_depth() && surplus >= margin)
            .then(|| node.window.beta + surplus / 2)
    }

    /// So far below alpha that only a capture could help, and none does.
    #[inline(always)]
    fn razoring(&mut self, node: &Node, eval: Evaluations) -> Searched<Option<Score>> {
        let alpha = node.window.alpha;
        let margin = tuned::razoring_base() + tuned::razoring_margin() * node.depth * node.depth;
        if node.depth > tuned::razoring_depth() || alpha - eval.informed < margin {
            return Ok(None);
        }
        Ok(Some(self.quiesce::<false>(node.board, node.window)?).filter(|&score| score <= alpha))
    }

    /// Still above beta after passing, so a real move will be too. That is false in zugzwang, so a
    /// side with only pawns never passes, and a deep cutoff is verified by a search without passes.
    #[inline(always)]
    fn null_move(&mut self, node: &Node, eval: Evaluations) -> Searched<Option<Score>> {
        let (board, beta) = (node.board, node.window.beta);
        let may_pass = self.stack.ancestor(1).arrival.is_some()
            && self.stack.ply() >= self.first_ply_to_pass
            && board.non_pawn_pieces(board.side_to_move()).any();
        if !Self::could_afford_to_pass(node, eval) || !may_pass {
            return Ok(None);
        }
        let surplus = ((eval.informed - beta) / tuned::null_move_margin()).min(3);
        let depth = node.depth
            - tuned::null_move_reduction()
            - node.depth / tuned::null_move_depth_divisor()
            - surplus;

        self.count_node()?;
        let passed = board.after_pass();
        self.tt.prefetch(self.salt.key(&passed));
        self.stack.push(board, None);
        let score = -self.search::<false>(&passed, node.window.flipped(), depth, false)?;
        self.stack.pop();
        if score < beta {
            return Ok(None);
        }
        let is_sure = node.depth < tuned::null_move_verify_depth()
            || self.holds_without_passing(node, depth)?;
        // A mate that follows a pass proves nothing.
        Ok(is_sure.then_some(if score.is_win() { beta } else { score }))
    }

    /// A pass is worth its search where a cutoff is expected, and the evaluation has a move to spare.
    #[inline(always)]
    fn could_afford_to_pass(node: &Node, eval: Evaluations) -> bool {
        let lead = tuned::null_move_lead() - tuned::null_move_lead_fall() * node.depth;
        node.cut_node
            && node.depth >= tuned::null_move_depth()
            && eval.informed >= node.window.beta
            && eval.corrected - node.window.beta >= lead
    }

    fn holds_without_passing(&mut self, node: &Node, depth: i32) -> Searched<bool> {
        let depth = depth.max(1);
        let before =
            std::mem::replace(&mut self.first_ply_to_pass, self.stack.ply() + depth as usize);
        let score = self.search_moves::<false>(&Node { depth, ..*node })?;
        self.first_ply_to_pass = before;
        Ok(score >= node.window.beta)
    }

    /// A capture that beats beta by a wide margin in a shallow search would beat it in a deep one.
    #[inline(always)]
    fn probcut(&mut self, node: &Node, eval: Evaluations) -> Searched<Option<Score>> {
        let goal = node.window.beta + tuned::probcut_margin()
            - i32::from(node.improving) * tuned::probcut_improving();
        let is_hopeless =
            node.entry.is_some_and(|entry| entry.depth >= node.depth - 3 && entry.score < goal);
        if node.depth < tuned::probcut_depth() || is_hopeless {
            return Ok(None);
        }
        cpu::accelerated(
            #[inline(always)]
            move || self.find_overwhelming_capture(node, goal, goal - eval.corrected),
        )
    }

    #[inline(always)]
    fn find_overwhelming_capture(
        &mut self,
        node: &Node,
        goal: Score,
        least_gain: i32,
    ) -> Searched<Option<Score>> {
        let (board, window) = (node.board, Window::reaching(goal).flipped());
        let hints = Hints { hash_move: node.hash_move, ..Hints::default() };
        let situation = Situation { board, threats: hints.threats.all, earlier: [None; 3] };
        let mut picker = MovePicker::new(&hints);
        picker.skip_quiet_moves();
        while let Some(mv) = picker.next(&situation, self.history, self.prefetcher(board)) {
            if !board.see_at_least(mv, least_gain) {
                continue;
            }
            self.count_node()?;
            let child = self.enter(board, mv);
            let mut score = -self.quiesce::<false>(&child, window)?;
            if score >= goal {
                score = -self.search::<false>(&child, window, node.depth - 4, !node.cut_node)?;
            }
            self.leave();
            if score >= goal {
                self.store(&Node { depth: node.depth - 3, ..*node }, score, Bound::Lower, Some(mv));
                return Ok(Some(if score.is_decisive() {
                    score
                } else {
                    score - (goal - node.window.beta)
                }));
            }
        }
        Ok(None)
    }

    #[inline(always)]
    pub(super) fn prune_move(&self, node: &Node, attempt: &Attempt, best: &Best) -> Verdict {
        // Until a move escapes mate, leaving one out could claim a mate that isn't there.
        if !self.selective || best.score.is_loss() {
            return Verdict::Search;
        }
        if !attempt.is_quiet {
            let affordable = tuned::noisy_see_margin() * node.depth + attempt.history / 128;
            return Self::see_pruning(node, attempt, affordable.max(0));
        }
        // Judge a quiet move by the depth that it would really be searched to.
        let reduction = usual_reduction(node.depth, attempt.number)
            - attempt.history / tuned::reduction_history_divisor();
        let depth = (node.depth - reduction / 1024).max(0);
        let is_pointless = Self::is_too_late(node, attempt)
            || Self::is_futile(node, attempt, depth, best.window.alpha);
        if (is_pointless || Self::has_bad_history(node, attempt))
            && !node.board.gives_direct_check(attempt.mv)
        {
            return if is_pointless { Verdict::SkipQuietMoves } else { Verdict::Skip };
        }
        Self::see_pruning(node, attempt, tuned::quiet_see_margin() * depth * depth)
    }

    /// Late move pruning: near the leaves, a quiet move this far down the order is hardly ever best.
    #[inline(always)]
    fn is_too_late(node: &Node, attempt: &Attempt) -> bool {
        let limit = ((tuned::late_move_base() + node.depth * node.depth)
            >> u8::from(!node.improving))
            + attempt.history / tuned::late_move_history_divisor();
        attempt.number as i32 > limit
    }

    /// Futility, extended to several plies: too far below alpha for a quiet move to catch up.
    #[inline(always)]
    fn is_futile(node: &Node, attempt: &Attempt, depth: i32, alpha: Score) -> bool {
        let margin = tuned::futility_base()
            + tuned::futility_margin() * depth
            + attempt.history / tuned::futility_history_divisor();
        let is_far_below = node.eval.is_some_and(|eval| eval.corrected + margin <= alpha);
        depth <= tuned::futility_depth() && is_far_below && !alpha.is_decisive()
    }

    /// The move has failed again and again in similar positions.
    #[inline(always)]
    fn has_bad_history(node: &Node, attempt: &Attempt) -> bool {
        node.depth <= tuned::history_pruning_depth()
            && attempt.history < -tuned::history_pruning_margin() * node.depth
    }

    /// SEE pruning: the remaining depth is too short to win back that much material.
    #[inline(always)]
    fn see_pruning(node: &Node, attempt: &Attempt, affordable: i32) -> Verdict {
        if !attempt.is_contested || node.board.see_at_least(attempt.mv, -affordable) {
            Verdict::Search
        } else {
            Verdict::Skip
        }
    }
}
