//! What lasts from one search to the next: the threads, the transposition table and the history.

use std::sync::Mutex;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::budget::Budget;
use super::context::{Context, Teamwork};
use super::deepening::Deepening;
use super::history::History;
use super::pool::WorkerPool;
use super::root::root_moves;
use super::salt::Salt;
use super::tablebases::{Prober, RootRanks};
use super::worker::Worker;
use super::{
    Assessment, Bound, Limits, Line, Progress, SearchError, Settings, Signals, Statistics,
    TranspositionTable,
};
use crate::chess::{Board, Game};
use crate::eval::{Classical, Evaluation, Evaluator, Nnue, Score, Simple};
use crate::platform::Pages;

/// Several times what the deepest line needs. The system's default is too small on Windows.
pub const STACK_BYTES: usize = 8 << 20;

pub struct Searcher {
    pool: ThreadPool,
    tt: TranspositionTable,
    /// Just one, in pages of its own.
    history: Pages<History>,
    /// Whether the calling thread is the first worker.
    is_in_place: bool,
}

impl Searcher {
    pub const DEFAULT_MEBIBYTES: usize = 16;

    /// One thread and a transposition table of the default size.
    pub fn new() -> Result<Self, SearchError> {
        Ok(Self {
            pool: pool(1)?,
            tt: TranspositionTable::new(Self::DEFAULT_MEBIBYTES)?,
            history: Pages::zeroed(1)
                .map_err(|error| SearchError::Threads(1, error.to_string()))?,
            is_in_place: false,
        })
    }

    /// The same for a caller with a stack of [`STACK_BYTES`], whose searches are so short that
    /// waking another thread would cost a good part of them.
    #[cfg(feature = "train")]
    pub(crate) fn in_place() -> Result<Self, SearchError> {
        Ok(Self { is_in_place: true, ..Self::new()? })
    }

    /// On failure the old threads stay.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), SearchError> {
        let threads = threads.max(1);
        if threads != self.pool.current_num_threads() {
            self.pool = pool(threads)?;
        }
        Ok(())
    }

    /// On failure the old table stays.
    pub fn set_table_size(&mut self, mebibytes: usize) -> Result<(), SearchError> {
        self.tt = TranspositionTable::new(mebibytes)?;
        // Touching every page now keeps that cost off the clock.
        self.pool.install(|| self.tt.clear());
        Ok(())
    }

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {
        self.pool.install(|| self.tt.clear());
        self.history[0].clear();
    }

    /// Searches until a limit is reached or nothing is left to find, and returns the line to play,
    /// which is also the last first-ranked line reported.
    pub fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        settings: &Settings,
        signals: &Signals,
        report: &(dyn Fn(Progress) + Sync),
    ) -> Line {
        match settings.evaluation {
            Evaluation::Neural => {
                let nnue = || Nnue::new(&settings.network);
                self.search_with(nnue, game, limits, settings, signals, report)
            }
            Evaluation::Classical => {
                self.search_with(Classical::default, game, limits, settings, signals, report)
            }
            Evaluation::Simple => {
                self.search_with(|| Simple, game, limits, settings, signals, report)
            }
        }
    }

    /// The same with an evaluator for each worker. The search is compiled for each kind of them.
    pub fn search_with<E: Evaluator + Send>(
        &mut self,
        evaluator: impl Fn() -> E,
        game: &Game,
        limits: &Limits,
        settings: &Settings,
        signals: &Signals,
        report: &(dyn Fn(Progress) + Sync),
    ) -> Line {
        if !game.board().has_legal_move() {
            let line = line_without_moves(game.board());
            report(Progress::Line(line.clone()));
            return line;
        }
        self.tt.start_search();
        self.history[0].age();
        let (tt, history) = (&self.tt, &self.history[0]);
        let budget = Budget::new(signals, limits, settings);

        let entry = tt.probe(Salt::new(settings, game.board()).key(game.board()));
        let hash_move = entry.and_then(|entry| entry.legal_move(game.board()));
        let mut moves = root_moves(game.board(), &limits.search_moves, hash_move, history);
        // The tables know no distance to mate, and would prefer moves that don't give the shortest.
        let tablebases = Prober::new(settings, game.board()).filter(|_| limits.mate.is_none());
        let ranks = tablebases.map_or_else(RootRanks::default, |tablebases| {
            tablebases.rank_root(game, &mut moves, settings.lines)
        });
        budget.note_tablebase_hits(ranks.moves.len() as u64);
        let tablebases = tablebases.filter(|_| !ranks.ends_probing);

        let threads = if settings.is_isolated { 1 } else { self.pool.current_num_threads() };
        let teamwork = (threads > 1).then(bytemuck::zeroed_box::<Teamwork>);
        let teamwork = teamwork.as_deref();
        let context = Context { game, settings, tt, history, budget, teamwork, tablebases, report };
        let mut deepening = Deepening::new(&context, limits, moves, &ranks);
        let new_worker = |_| Mutex::new(Worker::new(&context, evaluator()));
        let workers: Vec<_> = (0..threads).map(new_worker).collect();
        let mut deepen = || {
            self.pool.in_place_scope(|scope| {
                let pool = WorkerPool { scope, workers: &workers, selective: settings.selective };
                deepening.search(&|plan, moves| pool.run(plan, moves));
            });
        };
        if self.is_in_place {
            deepen()
        } else {
            self.pool.install(deepen)
        }
        deepening.conclude()
    }
}

fn pool(threads: usize) -> Result<ThreadPool, SearchError> {
    let builder = ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES);
    let named = builder.thread_name(|index| format!("search-{index}"));
    named.build().map_err(|error| SearchError::Threads(threads, error.to_string()))
}

fn line_without_moves(board: &Board) -> Line {
    Line {
        depth: 0,
        selective_depth: 0,
        rank: 1,
        score: Assessment::of(if board.is_check() { Score::mated_in(0) } else { Score::DRAW }),
        bound: Bound::Exact,
        moves: Vec::new(),
        statistics: Statistics::default(),
    }
}
