//! Scores that are known without searching a node's moves.

use super::Worker;
use crate::chess::Board;
use crate::eval::{Evaluator, MAX_PLY, Score};
use crate::search::Entry;
use crate::search::root::tablebase_score;
use crate::search::window::Window;

/// From this halfmove clock on, a score from another path to the position can't be trusted.
const NEAR_FIFTY_MOVES: u16 = 90;

impl<E: Evaluator> Worker<'_, E> {
    /// The line ends here: in a draw by rule, or at the end of the stack.
    #[inline(always)]
    pub(super) fn dead_end(&mut self, board: &Board) -> Option<Score> {
        if board.is_drawn_by_rule() || self.path.is_repetition(board) {
            return Some(Score::DRAW);
        }
        (self.path.ply() >= MAX_PLY).then(|| self.raw_eval(board, None))
    }

    /// No mate from here is fast enough to matter, for either side.
    #[inline(always)]
    pub(super) fn mate_distance(&self, board: &Board, window: Window) -> Option<Score> {
        let ply = self.path.ply();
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
        let is_trusted = is_deep_enough && board.halfmove_clock() < NEAR_FIFTY_MOVES;
        (is_trusted && window.is_settled_by(entry.score, entry.bound)).then_some(entry.score)
    }

    /// The tablebases assume a fresh halfmove clock, so they are asked right after a capture or a
    /// pawn move.
    #[inline(always)]
    pub(super) fn tablebase_result(&self, board: &Board) -> Option<Score> {
        let tablebases = self.context.tablebases?;
        if board.halfmove_clock() > 0 || board.occupied().count() > tablebases.max_pieces() {
            return None;
        }
        let wdl = tablebases.probe(board)?;
        self.context.budget.note_tablebase_hits(1);
        Some(if board.is_checkmate() {
            self.without_moves(board)
        } else {
            tablebase_score(wdl, self.path.ply())
        })
    }

    /// Mate or stalemate.
    pub(super) fn without_moves(&self, board: &Board) -> Score {
        if board.is_check() { Score::mated_in(self.path.ply()) } else { Score::DRAW }
    }
}
