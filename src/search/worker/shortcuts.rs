//! Scores that are known without searching a node's moves.

use super::Worker;
use super::node::Node;
use crate::chess::Board;
use crate::eval::{Evaluator, MAX_PLY, Score, endings};
use crate::search::parameters as tuned;
use crate::search::window::Window;
use crate::search::{Bound, Entry};

/// A tablebase result is stored as if searched this much deeper, so that it stays in use.
const TABLEBASE_DEPTH: i32 = 6;

impl<E: Evaluator> Worker<'_, E> {
    /// The line ends here: in a draw by rule, or at the end of the stack.
    #[inline(always)]
    pub(super) fn dead_end(&mut self, board: &Board) -> Option<Score> {
        if board.is_drawn_by_rule() || self.stack.is_repetition(board) {
            return Some(self.draw());
        }
        (self.stack.ply() >= MAX_PLY).then(|| self.raw_eval(board, None))
    }

    /// Theory says that the position is drawn. Searching on would find nothing, at great length.
    #[inline(always)]
    pub(super) fn known_draw(&self, board: &Board) -> Option<Score> {
        (self.selective && endings::is_dead_draw(board)).then(|| self.draw())
    }

    /// Upcoming repetition: a draw is good enough, and one move makes it.
    #[inline(always)]
    pub(super) fn upcoming_repetition(&self, board: &Board, window: Window) -> Option<Score> {
        let draw = self.draw();
        (self.selective && draw >= window.beta && self.stack.can_repeat(board)).then_some(draw)
    }

    /// No mate from here is fast enough to matter, for either side.
    #[inline(always)]
    pub(super) fn mate_distance(&self, board: &Board, window: Window) -> Option<Score> {
        let ply = self.stack.ply();
        let worst = Score::mated_in(if board.is_check() { ply } else { ply + 2 });
        let best = Score::mate_in(ply + 1);
        if worst >= window.beta { Some(worst) } else { (best <= window.alpha).then_some(best) }
    }

    /// An earlier search of the position answers the question. Without selectivity a deeper one
    /// won't do, since its score is not that of minimax at this depth.
    #[inline(always)]
    pub(super) fn tt_cutoff(
        &self,
        board: &Board,
        entry: Option<Entry>,
        window: Window,
        depth: i32,
    ) -> Option<Score> {
        let entry = entry?;
        let is_deep_enough =
            if self.selective { entry.depth >= depth } else { entry.depth == depth };
        // The mate may have been found with more time left before the fiftieth move.
        let time_left = usize::from(Board::FIFTY_MOVES.saturating_sub(board.halfmove_clock()));
        let is_in_time =
            entry.score.mate_plies().is_none_or(|plies| plies <= self.stack.ply() + time_left);
        let is_trusted = is_deep_enough && is_in_time;
        (is_trusted && window.is_settled_by(entry.score, entry.bound)).then_some(entry.score)
    }

    /// A shallow node that the table would end against its parent's expectation is searched again.
    #[inline(always)]
    pub(super) fn is_surprising_cutoff(
        &self,
        fails_high: bool,
        cut_node: bool,
        depth: i32,
    ) -> bool {
        self.selective && fails_high != cut_node && depth <= tuned::tt_surprise_depth()
    }

    /// A tablebase win is only a lower bound, as the node may hold a mate, and a loss only an upper
    /// one. If that doesn't settle the node, its search goes on beyond the bound.
    #[inline(always)]
    pub(super) fn tablebase_cutoff(&self, node: &mut Node) -> Option<Score> {
        let tablebases = self.context.tablebases.as_ref()?;
        let wdl = tablebases.probe(node.board, node.depth)?;
        self.context.budget.note_tablebase_hits(1);
        let (score, bound) = match self.context.settings.probing.score(wdl, self.stack.ply()) {
            None => (self.draw(), Bound::Exact),
            Some(score) if tablebases.is_needless_sacrifice(node.board, score) => return None,
            Some(score) if score.is_win() => (score, Bound::Lower),
            Some(_) if node.board.is_checkmate() => return Some(self.without_moves(node.board)),
            Some(score) => (score, Bound::Upper),
        };
        if node.window.is_settled_by(score, bound) {
            self.store(&Node { depth: node.depth + TABLEBASE_DEPTH, ..*node }, score, bound, None);
            return Some(score);
        }
        node.proven = match bound {
            Bound::Lower => Window { alpha: score, ..Window::FULL },
            _ => Window { beta: score, ..Window::FULL },
        };
        node.window = Window {
            alpha: node.proven.clamp(node.window.alpha),
            beta: node.proven.clamp(node.window.beta),
        };
        None
    }

    /// Mate or stalemate.
    pub(super) fn without_moves(&self, board: &Board) -> Score {
        if board.is_check() { Score::mated_in(self.stack.ply()) } else { self.draw() }
    }

    /// What a draw is worth to the side to move, given the root side's contempt.
    #[inline(always)]
    fn draw(&self) -> Score {
        let contempt = self.context.settings.contempt;
        Score::DRAW + if self.stack.ply() % 2 == 1 { contempt } else { -contempt }
    }
}
