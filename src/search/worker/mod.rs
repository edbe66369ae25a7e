//! One thread's search of the tree under a root move.

mod attempt;
mod extensions;
mod learning;
mod negamax;
mod node;
mod pruning;
mod quiescence;
mod reductions;
mod shortcuts;
mod stack;
mod teamwork;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use super::TranspositionTable;
use super::context::Context;
use super::history::History;
use super::meter::{Halt, Meter};
use super::salt::Salt;
use super::scoreboard::Job;
use super::window::Window;
use crate::chess::{Board, Move};
use crate::eval::{Evaluator, Score};
use stack::SearchStack;

type Searched<T = Score> = Result<T, Halt>;

/// A root move to search.
pub struct RootTask<'a> {
    pub mv: Move,
    pub depth: i32,
    pub status: &'a Arc<MoveStatus>,
}

/// What the workers on one root move share.
#[derive(Default)]
pub struct MoveStatus {
    /// Set once the move needs no more work. Its workers look at this in every node.
    pub settled: AtomicBool,
    pub nodes: AtomicU64,
}

/// Aligned so that no two workers write to the same cache line.
#[repr(align(128))]
pub struct Worker<'a, E> {
    context: &'a Context<'a>,
    history: &'a History,
    tt: &'a TranspositionTable,
    evaluator: E,
    /// The worker's own copy of the root position.
    root: Board,
    stack: SearchStack,

    root_depth: i32,
    /// From this depth, a node tells the other workers of its moves.
    teamwork_depth: i32,
    selective: bool,
    salt: Salt,
    status: Arc<MoveStatus>,
    /// No side passes before this ply, while a null move is being verified.
    first_ply_to_pass: usize,
    /// The moves on the path that another worker may finish first.
    jobs: Vec<Job<'a>>,

    meter: Meter,
    /// The nodes that have been credited to root moves.
    credited: u64,
}

impl<'a, E: Evaluator> Worker<'a, E> {
    pub fn new(context: &'a Context<'a>, mut evaluator: E) -> Self {
        let (root, settings) = (*context.game.board(), context.settings);
        evaluator.start(&root);
        Self {
            context,
            history: context.history,
            tt: context.tt,
            evaluator,
            root,
            stack: SearchStack::new(context.game),
            root_depth: 0,
            teamwork_depth: i32::MAX,
            selective: settings.selective,
            salt: Salt::new(settings, &root),
            status: Arc::default(),
            first_ply_to_pass: 0,
            jobs: Vec::new(),
            meter: Meter::default(),
            credited: 0,
        }
    }

    /// Whether a root move scores above `alpha`. The later it is, the shallower the first look.
    pub fn scout_root_move(
        &mut self,
        task: &RootTask,
        alpha: Score,
        lateness: usize,
    ) -> Searched<bool> {
        let child = self.enter_root_move(task)?;
        let reduction = self.root_reduction(task, &child, lateness);
        let (window, depth) = (Window::above(alpha).flipped(), task.depth - 1);
        if reduction > 0 && -self.search::<false>(&child, window, depth - reduction, true)? <= alpha
        {
            return Ok(false);
        }
        Ok(-self.search::<false>(&child, window, depth, true)? > alpha)
    }

    /// The score of a root move. If it is inside the window, [`Self::line_after`] has its line.
    pub fn search_root_move(&mut self, task: &RootTask, window: Window) -> Searched {
        let child = self.enter_root_move(task)?;
        let score = -self.search::<true>(&child, window.flipped(), task.depth - 1, false)?;
        if score > window.alpha {
            self.credit_root_quiet(task.mv, task.depth);
        }
        Ok(score)
    }

    pub fn line_after(&self, root_move: Move) -> Vec<Move> {
        [&[root_move], self.stack.variation()].concat()
    }

    /// The longest line under the last root move.
    pub fn selective_depth(&self) -> usize {
        self.stack.deepest()
    }

    /// Adds this worker's latest nodes to those of the root move that it is on.
    pub fn credit_root_move(&mut self) {
        self.status.nodes.fetch_add(self.meter.nodes() - self.credited, Ordering::Relaxed);
        self.credited = self.meter.nodes();
    }

    pub fn context(&self) -> &'a Context<'a> {
        self.context
    }

    /// Adds this worker's latest nodes to the shared count.
    pub fn settle_accounts(&mut self) {
        self.meter.settle(self.context);
    }

    fn enter_root_move(&mut self, task: &RootTask) -> Searched<Board> {
        // The last search may have been abandoned anywhere in the tree.
        self.retreat_to(0);
        self.stack.forget_deepest();
        self.first_ply_to_pass = 0;
        (self.root_depth, self.status) = (task.depth, Arc::clone(task.status));
        self.teamwork_depth = self.shallowest_teamwork();

        let root = self.root;
        if self.stack.here().eval.is_none() && !root.is_check() {
            self.stack.here_mut().eval = Some(self.raw_eval(&root, None));
        }
        self.count_node()?;
        Ok(self.enter(&root, task.mv))
    }

    /// Steps down the tree; [`Self::leave`] steps back up.
    #[inline(always)]
    fn enter(&mut self, board: &Board, mv: Move) -> Board {
        self.evaluator.push(board, mv);
        self.stack.push(board, Some(mv));
        let next = board.after(mv);
        self.history.prefetch_correction(&next, self.stack.moves_before(0));
        next
    }

    #[inline(always)]
    fn leave(&mut self) {
        self.evaluator.pop();
        self.stack.pop();
    }

    /// Steps back up from wherever a search was abandoned.
    fn retreat_to(&mut self, ply: usize) {
        while self.stack.ply() > ply {
            // The evaluator is not told of a pass.
            if self.stack.ancestor(1).arrival.is_some() { self.leave() } else { self.stack.pop() }
        }
    }

    /// Counts the move that is about to be made, if the search may go on.
    #[inline(always)]
    fn count_node(&mut self) -> Searched<()> {
        if self.status.settled.load(Ordering::Relaxed) {
            return Err(Halt::CalledOff);
        }
        if self.meter.is_used_up() {
            self.credit_root_move();
        }
        self.meter.count(self.context)
    }
}
