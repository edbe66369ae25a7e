//! One depth with one aspiration window, its root moves split among the workers.
//!
//! 1. Everyone searches the first move, sharing work through the table. The first to finish calls
//!    the others off.
//! 2. The other moves are claimed one at a time.
//! 3. A worker with nothing left to claim helps on the oldest unfinished move.
//!
//! Nobody waits for anybody, and the round is over when its moves are. So a thread that the system
//! has put aside holds nothing up.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::meter::Halt;
use super::root::{Finding, RootMove};
use super::window::Window;
use super::worker::{MoveStatus, RootTask, Worker};
use super::{Bound, Progress};
use crate::eval::{Evaluator, Score};

/// A search names the move it is on only once it has run long enough for anyone to read that.
pub const LONG_SEARCH: Duration = Duration::from_secs(3);

/// Which moves need an exact score.
#[derive(Clone, Copy, Debug)]
pub struct Demand {
    /// The best so many.
    pub lines: usize,
    /// And all that are within this margin of the best.
    pub margin: Option<i32>,
}

impl Demand {
    /// The merit that a further move has to exceed to matter, given findings sorted best first.
    pub fn floor(self, findings: &[Finding]) -> Score {
        match (findings.get(self.lines - 1), self.margin) {
            (None, _) => Window::FULL.alpha,
            (Some(last), Some(margin)) if !last.merit.is_decisive() => last.merit - margin - 1,
            (Some(last), _) => last.merit,
        }
    }
}

/// What a round is to find out.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub depth: i32,
    /// On the merits of moves, which include their bonus.
    pub window: Window,
    pub demand: Demand,
}

/// What the workers have found so far.
#[derive(Clone, Debug, Default)]
pub struct Results {
    /// The moves that ended above alpha, best first.
    pub findings: Vec<Finding>,
    /// For each move of the round's list, the nodes of all workers that searched it.
    pub nodes: Vec<u64>,
    /// The moves' places in that list as they were finished, and by whom.
    #[cfg(test)]
    pub finishers: Vec<(usize, std::thread::ThreadId)>,
    /// Whether a limit ended the round early.
    pub is_cut_short: bool,
}

pub struct Round {
    plan: Plan,
    moves: Vec<RootMove>,
    statuses: Vec<Arc<MoveStatus>>,
    next_unclaimed: AtomicUsize,
    results: Mutex<Results>,
}

impl Round {
    pub fn new(plan: Plan, moves: &[RootMove]) -> Self {
        Self {
            plan,
            moves: moves.to_vec(),
            statuses: moves.iter().map(|_| Arc::default()).collect(),
            next_unclaimed: AtomicUsize::new(1),
            results: Mutex::default(),
        }
    }

    /// Works on the round until it is over. Any number of workers may, each starting at any time.
    pub fn work<E: Evaluator>(&self, worker: &mut Worker<E>) {
        while let Some(index) = self.next_task(worker) {
            let outcome = self.search_move(worker, index);
            worker.credit_root_move();
            match outcome {
                Ok(finding) => self.publish(index, finding),
                Err(Halt::CalledOff) => {}
                Err(Halt::LimitReached) => self.cut_short(),
            }
        }
        worker.settle_accounts();
    }

    /// Ends the round for all of its workers, unless it is over already.
    pub fn cut_short(&self) {
        let mut results = self.results();
        if self.oldest_unsettled().is_some() {
            results.is_cut_short = true;
            self.settle_all();
        }
    }

    /// Once the round is over. A helper that is still at work has at most an instalment uncounted.
    pub fn take_results(&self) -> Results {
        let nodes =
            self.statuses.iter().map(|status| status.nodes.load(Ordering::Relaxed)).collect();
        Results { nodes, ..std::mem::take(&mut self.results()) }
    }

    fn results(&self) -> MutexGuard<'_, Results> {
        self.results.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn next_task<E: Evaluator>(&self, worker: &Worker<E>) -> Option<usize> {
        if !self.is_settled(0) {
            return Some(0);
        }
        let claimed = self.next_unclaimed.fetch_add(1, Ordering::Relaxed);
        if claimed >= self.moves.len() || self.is_settled(claimed) {
            return self.oldest_unsettled();
        }
        let context = worker.context();
        if self.plan.depth > 1 && context.budget.elapsed() > LONG_SEARCH {
            let (depth, mv) = (self.plan.depth as u32, self.moves[claimed].mv);
            (context.report)(Progress::CurrentMove { depth, mv, number: claimed + 1 });
        }
        Some(claimed)
    }

    /// NegaScout: a later move gets the full window only after a null window shows that it matters.
    fn search_move<E: Evaluator>(
        &self,
        worker: &mut Worker<E>,
        index: usize,
    ) -> Result<Option<Finding>, Halt> {
        let root = self.moves[index];
        let task = RootTask { mv: root.mv, depth: self.plan.depth, status: &self.statuses[index] };
        if index >= self.plan.demand.lines {
            let lateness = index - self.plan.demand.lines;
            if !worker.scout_root_move(&task, root.window(self.window()).alpha, lateness)? {
                return Ok(None);
            }
        }
        let window = root.window(self.window());
        let score = worker.search_root_move(&task, window)?;
        let bound = window.bound_of(score);
        // Beyond beta the line is incomplete, so it can't back a claim of more, such as a mate.
        let score = score.min(window.beta);
        Ok((bound != Bound::Upper).then(|| Finding {
            moves: worker.line_after(root.mv),
            score,
            merit: root.merit(score),
            bound,
            selective_depth: worker.selective_depth(),
        }))
    }

    /// Compares under the lock, since alpha may have risen while the move was searched.
    fn publish(&self, index: usize, finding: Option<Finding>) {
        let mut results = self.results();
        if self.statuses[index].settled.swap(true, Ordering::AcqRel) {
            return;
        }
        #[cfg(test)]
        results.finishers.push((index, std::thread::current().id()));
        if let Some(finding) = finding {
            if finding.bound == Bound::Lower {
                self.settle_all();
            }
            results.findings.push(finding);
            results.findings.sort_by_key(|finding| Reverse(finding.merit));
        }
    }

    /// The round's window, with alpha raised by what has been found.
    fn window(&self) -> Window {
        let floor = self.plan.demand.floor(&self.results().findings);
        let Window { alpha, beta } = self.plan.window;
        Window { alpha: alpha.max(floor).min(beta - 1), beta }
    }

    fn is_settled(&self, index: usize) -> bool {
        self.statuses[index].settled.load(Ordering::Acquire)
    }

    fn oldest_unsettled(&self) -> Option<usize> {
        (0..self.moves.len()).find(|&index| !self.is_settled(index))
    }

    fn settle_all(&self) {
        self.statuses.iter().for_each(|status| status.settled.store(true, Ordering::Release));
    }
}
