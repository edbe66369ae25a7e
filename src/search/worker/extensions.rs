//! Extensions: forced play is searched more deeply.

use super::node::Node;
use super::{Searched, Worker};
use crate::chess::{Board, Move};
use crate::eval::{Evaluator, Score};
use crate::search::Bound;
use crate::search::parameters as tuned;
use crate::search::window::Window;

/// What a search without the hash move has shown.
pub enum Singularity {
    /// The plies to add to the move's depth; fewer than none if others are as good.
    Extend(i32),
    /// Multi-cut: another move beats beta too, so the node can fail high at once.
    MultiCut(Score),
}

impl<E: Evaluator> Worker<'_, E> {
    /// Singular extension: if every other move falls clearly short of the hash move, all depends on it.
    #[inline(always)]
    pub(super) fn singularity<const PV: bool>(
        &mut self,
        node: &Node,
        mv: Move,
    ) -> Searched<Singularity> {
        if Some(mv) != node.hash_move || !self.may_extend() {
            return Ok(Singularity::Extend(0));
        }
        let Some(entry) = node.entry.filter(|entry| {
            node.depth >= tuned::singular_depth()
                && entry.depth >= node.depth - 3
                && entry.bound != Bound::Upper
                && !entry.score.is_decisive()
        }) else {
            return Ok(Singularity::Extend(Self::has_hidden_strength(node).into()));
        };

        let margin = tuned::singular_margin_sixteenths()
            + i32::from(node.was_pv && !PV) * tuned::singular_was_pv_sixteenths();
        let goal = entry.score - node.depth * margin / 16;
        let rest = Node {
            window: Window::reaching(goal),
            depth: (node.depth - 1) / 2,
            excluded: Some(mv),
            ..*node
        };
        let rival = self.search_moves::<false>(&rest)?;
        let beta = node.window.beta;
        Ok(if rival < goal {
            Singularity::Extend(if PV { 1 } else { Self::singular_plies(node, mv, goal - rival) })
        } else if !PV && rival >= beta && !rival.is_decisive() {
            Singularity::MultiCut(rival)
        } else if entry.score >= beta || node.cut_node {
            Singularity::Extend(-2)
        } else {
            Singularity::Extend(0)
        })
    }

    /// The further its rivals fall short, the deeper a singular move is searched. A capture is often
    /// the only move for an obvious reason, so it needs a larger lead.
    #[inline(always)]
    fn singular_plies(node: &Node, mv: Move, lead: i32) -> i32 {
        let double = tuned::double_extension_margin();
        if node.board.is_noisy(mv) {
            1 + i32::from(lead > double + tuned::double_extension_noisy())
        } else {
            1 + i32::from(lead > double) + i32::from(lead > tuned::triple_extension_margin())
        }
    }

    /// A cheap guess at singularity: the position looks too poor for a cutoff, yet the hash move
    /// has caused one.
    #[inline(always)]
    fn has_hidden_strength(node: &Node) -> bool {
        let poor = node.window.alpha - tuned::hidden_strength_margin();
        node.cut_node
            && node.depth <= tuned::hidden_strength_depth()
            && node.entry.is_some_and(|entry| entry.bound == Bound::Lower)
            && node.eval.is_some_and(|eval| eval.corrected <= poor)
    }

    /// Check extension: a check that gives nothing away gets a full answer.
    #[inline(always)]
    pub(super) fn check_extension(&self, node: &Node, mv: Move, child: &Board) -> i32 {
        let is_check = child.is_check() && node.depth <= tuned::check_extension_depth();
        i32::from(is_check && self.may_extend() && node.board.see_at_least(mv, 0))
    }

    /// Extensions stop at twice the round's depth, or they could go on for ever.
    #[inline(always)]
    fn may_extend(&self) -> bool {
        self.selective && (self.stack.ply() as i32) < 2 * self.root_depth
    }
}
