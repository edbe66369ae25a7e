//! Quiescence: at the horizon, captures and promotions are played out until the position is calm
//! enough to evaluate. A side in check has to answer it instead.

use super::attempt::Best;
use super::node::Node;
use super::{Searched, Worker};
use crate::chess::{Board, Move};
use crate::eval::{Evaluator, Score};
use crate::platform::cpu;
use crate::search::Bound;
use crate::search::history::Situation;
use crate::search::ordering::{Hints, MovePicker};
use crate::search::parameters as tuned;
use crate::search::window::Window;

impl<E: Evaluator> Worker<'_, E> {
    pub(super) fn quiesce<const PV: bool>(&mut self, board: &Board, window: Window) -> Searched {
        cpu::accelerated(
            #[inline(always)]
            move || self.quiescence_node::<PV>(board, window),
        )
    }

    #[inline(always)]
    fn quiescence_node<const PV: bool>(&mut self, board: &Board, window: Window) -> Searched {
        if PV {
            self.stack.clear_variation();
        }
        if let Some(score) = self.dead_end(board) {
            return Ok(score);
        }
        if let Some(score) = self.mate_distance(board, window) {
            return Ok(score);
        }
        if let Some(score) = self.known_draw(board) {
            return Ok(score);
        }
        if !PV && let Some(score) = self.upcoming_repetition(board, window) {
            return Ok(score);
        }
        self.evaluator.anticipate(board);
        let entry = self.probe(board);
        if !PV && let Some(score) = self.tt_cutoff(board, entry, window, 0) {
            return Ok(score);
        }
        if self.could_be_stalemate(board) && !board.has_legal_move() {
            return Ok(self.without_moves(board));
        }

        let node = self.assess::<PV>(board, window, 0, entry);
        // Standing pat: the side to move need not capture at all.
        let standing = node.eval.map_or(Score::mated_in(self.stack.ply()), |eval| eval.informed);
        if standing >= window.beta {
            let standing = window.tempered(standing, 0);
            if entry.is_none() {
                self.store(&node, standing, Bound::Lower, None);
            }
            return Ok(standing);
        }
        self.search_noisy_moves::<PV>(&node, standing)
    }

    #[inline(always)]
    fn search_noisy_moves<const PV: bool>(&mut self, node: &Node, standing: Score) -> Searched {
        let board = node.board;
        let hints = Hints {
            hash_move: node.hash_move,
            recapture: self.stack.ancestor(1).capture,
            ..Hints::default()
        };
        let situation =
            Situation { board, threats: hints.threats.all, earlier: self.stack.moves_before(0) };
        let mut picker = MovePicker::new(&hints);
        let window = Window { alpha: node.window.alpha.max(standing), ..node.window };
        let mut best = Best { score: standing, mv: None, window };
        let (mut searched, prefetch) = (0, self.prefetcher(board));

        loop {
            let may_prune = self.selective && !best.score.is_loss();
            if may_prune || !board.is_check() {
                picker.skip_quiet_moves();
            }
            let Some(mv) = picker.next(&situation, self.history, prefetch) else { break };
            if may_prune && picker.is_at_losing_captures() {
                break;
            }
            if may_prune && Self::is_late_capture(node, &hints, mv, searched) {
                continue;
            }
            prefetch(mv);
            if may_prune
                && hints.recapture != Some(mv.to())
                && let Some(most) = Self::futile_capture(node, mv, best.window.alpha)
            {
                best.score = best.score.max(most);
                continue;
            }

            searched += 1;
            self.count_node()?;
            let child = self.enter(board, mv);
            let score = -self.quiesce::<PV>(&child, best.window.flipped())?;
            self.leave();
            if self.note_score::<PV>(&mut best, mv, score) {
                break;
            }
        }
        let score = node.window.tempered(best.score, 0);
        // Never exact: such an entry would replace one from a real search.
        let bound = if score >= node.window.beta { Bound::Lower } else { Bound::Upper };
        self.store(node, score, bound, best.mv);
        Ok(score)
    }

    /// Looking for stalemate at every leaf costs too much, but it is likely with only king and pawns.
    #[inline(always)]
    fn could_be_stalemate(&self, board: &Board) -> bool {
        !self.selective || board.non_pawn_pieces(board.side_to_move()).is_empty()
    }

    /// After the most promising captures have failed, only a forcing one is worth a try.
    #[inline(always)]
    fn is_late_capture(node: &Node, hints: &Hints, mv: Move, searched: i32) -> bool {
        searched >= tuned::quiescence_moves()
            && hints.recapture != Some(mv.to())
            && mv.promotion().is_none()
            && !node.board.gives_direct_check(mv)
    }

    /// Well below alpha, an even exchange won't do, unless it checks. Returns the most that such a
    /// capture could score.
    #[inline(always)]
    fn futile_capture(node: &Node, mv: Move, alpha: Score) -> Option<Score> {
        let most = node.eval?.corrected + tuned::quiescence_futility_margin();
        (most <= alpha && !node.board.see_at_least(mv, 11) && !node.board.gives_direct_check(mv))
            .then_some(most)
    }
}
