//! The workers of one search, one for each thread of the thread pool.

use std::sync::{Arc, Mutex, PoisonError};

use rayon::Scope;

use super::root::RootMove;
use super::round::{Plan, Results, Round};
use super::worker::Worker;
use crate::eval::Evaluator;

/// Shallower rounds are over before another thread could wake up.
const SHALLOWEST_SPLIT: i32 = 4;

/// Runs rounds from a thread of the pool, with the other threads as helpers.
pub struct WorkerPool<'a, 'scope, 'search, E> {
    pub scope: &'a Scope<'scope>,
    /// Each is locked only by the thread with its index, so nobody ever waits for one.
    pub workers: &'scope [Mutex<Worker<'search, E>>],
    pub selective: bool,
}

impl<E: Evaluator + Send> WorkerPool<'_, '_, '_, E> {
    /// Returns when the round is over, without waiting for helpers to notice.
    pub fn run(&self, plan: Plan, moves: &[RootMove]) -> Results {
        let round = Arc::new(Round::new(plan, moves));
        // Without pruning, even a shallow round is worth splitting.
        if plan.depth >= if self.selective { SHALLOWEST_SPLIT } else { 2 } {
            for _ in 1..self.workers.len() {
                let (round, workers) = (Arc::clone(&round), self.workers);
                self.scope.spawn(move |_| join_in(&round, workers));
            }
        }
        join_in(&round, self.workers);
        round.take_results()
    }
}

fn join_in<E: Evaluator>(round: &Round, workers: &[Mutex<Worker<E>>]) {
    let _dismissal = Dismissal(round);
    let own = &workers[rayon::current_thread_index().unwrap_or(0) % workers.len()];
    round.work(&mut own.lock().unwrap_or_else(PoisonError::into_inner));
}

/// Ends the round if a worker panics, so that the failure is reported at once.
struct Dismissal<'a>(&'a Round);

impl Drop for Dismissal<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.cut_short();
        }
    }
}
