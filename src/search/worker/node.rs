//! A node of the tree: what is asked of it, and what is known before its moves are searched.

use super::Worker;
use crate::chess::{Board, Move};
use crate::eval::{Evaluator, Score};
use crate::search::parameters as tuned;
use crate::search::window::Window;
use crate::search::{Bound, Entry};

#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub board: &'a Board,
    pub window: Window,
    /// Where the score is known to lie. Only tablebases narrow it.
    pub proven: Window,
    pub depth: i32,
    /// Whether the parent expects this node to fail high.
    pub cut_node: bool,
    /// Whether the position is, or has been, on a principal variation.
    pub was_pv: bool,
    pub entry: Option<Entry>,
    /// The entry's move, if it is legal.
    pub hash_move: Option<Move>,
    /// A move to leave out, while testing whether it is the only good one.
    pub excluded: Option<Move>,
    /// None in check, where standing still is no option.
    pub eval: Option<Evaluations>,
    /// Whether the side to move is better off than on its last turn, or well above beta anyway.
    pub improving: bool,
}

/// The static evaluation, at three degrees of refinement.
#[derive(Clone, Copy)]
pub struct Evaluations {
    /// As the evaluator gave it.
    pub raw: Score,
    /// With what the search has learnt about similar positions.
    pub corrected: Score,
    /// With what the table knows about this very position.
    pub informed: Score,
}

impl Evaluations {
    /// Where the evaluation has needed much correcting, it says less.
    pub fn doubt(self) -> i32 {
        (self.corrected - self.raw).abs().min(128)
    }
}

impl<'a, E: Evaluator> Worker<'a, E> {
    #[inline(always)]
    pub(super) fn probe(&self, board: &Board) -> Option<Entry> {
        let entry = self.tt.probe(self.salt.key(board))?;
        Some(Entry { score: entry.score.relative_to_root(self.stack.ply()), ..entry })
    }

    /// Starts loading the entry after a move. Memory takes longer to answer than a move to be made.
    #[inline(always)]
    pub(super) fn prefetcher<'b>(&self, board: &'b Board) -> impl Fn(Move) + Copy + use<'a, 'b, E> {
        let (tt, forecast) = (self.tt, self.salt.forecast(board));
        #[inline(always)]
        move |mv| tt.prefetch(forecast.key_after(board, mv))
    }

    #[inline(always)]
    pub(super) fn assess<'b, const PV: bool>(
        &mut self,
        board: &'b Board,
        window: Window,
        depth: i32,
        entry: Option<Entry>,
    ) -> Node<'b> {
        let eval = if board.is_check() { None } else { Some(self.evaluations(board, entry)) };
        let corrected = eval.map(|eval| eval.corrected);
        self.stack.here_mut().eval = corrected;
        let before = self.stack.ancestor(2).eval.or(self.stack.ancestor(4).eval);
        Node {
            board,
            window,
            proven: Window::FULL,
            depth,
            cut_node: false,
            was_pv: PV || entry.is_some_and(|entry| entry.was_pv),
            entry,
            hash_move: entry.and_then(|entry| entry.legal_move(board)),
            excluded: None,
            eval,
            improving: corrected > before
                || corrected.is_some_and(|eval| eval - window.beta >= tuned::improving_margin()),
        }
    }

    #[inline(always)]
    pub(super) fn raw_eval(&mut self, board: &Board, entry: Option<Entry>) -> Score {
        match entry {
            Some(entry) => Score::eval(entry.eval.0),
            None => self.evaluator.evaluate(board),
        }
    }

    #[inline(always)]
    fn evaluations(&mut self, board: &Board, entry: Option<Entry>) -> Evaluations {
        let raw = self.raw_eval(board, entry);
        if !self.selective {
            return Evaluations { raw, corrected: raw, informed: raw };
        }
        // An advantage fades as the fiftieth move nears, which makes the side ahead get on with it.
        let faded = raw.0 - raw.0 * i32::from(board.halfmove_clock()) / tuned::fade_plies();
        let corrected =
            Score::eval(faded + self.history.correction(board, self.stack.moves_before(0)));
        let is_better_guess = |entry: &Entry| {
            let wrong_side = if entry.score > corrected { Bound::Upper } else { Bound::Lower };
            entry.bound != wrong_side && !entry.score.is_decisive()
        };
        Evaluations {
            raw,
            corrected,
            informed: entry.filter(is_better_guess).map_or(corrected, |entry| entry.score),
        }
    }

    #[inline(always)]
    pub(super) fn store(&self, node: &Node, score: Score, bound: Bound, best_move: Option<Move>) {
        let entry = Entry {
            best_move,
            score: score.relative_to_node(self.stack.ply()),
            bound,
            eval: node.eval.map_or(Score::DRAW, |eval| eval.raw),
            depth: node.depth,
            was_pv: node.was_pv,
        };
        self.tt.store(self.salt.key(node.board), entry);
    }
}
