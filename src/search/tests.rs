//! The root split from the inside. The tests of what a search returns are in `tests/search`.

use std::collections::HashSet;
use std::sync::{Condvar, Mutex};
use std::time::Duration;

use super::budget::Budget;
use super::context::{Context, Teamwork};
use super::history::History;
use super::pool::WorkerPool;
use super::root::root_moves;
use super::round::{Demand, Plan};
use super::salt::Salt;
use super::window::Window;
use super::worker::{RootTask, Worker};
use super::*;
use crate::chess::{Board, Game, Move, Square};
use crate::eval::{Classical, Evaluation, Evaluator, Score, Simple};

/// Holds a worker up at its second later root move until the other worker has got as far. So each
/// finishes a move before anyone can help with it, however the system schedules them.
struct Rendezvous<'a> {
    first_move: Move,
    later_moves: HashSet<Move>,
    arrivals: &'a (Mutex<usize>, Condvar),
}

impl Evaluator for Rendezvous<'_> {
    fn evaluate(&mut self, board: &Board) -> Score {
        Simple.evaluate(board)
    }

    fn push(&mut self, board: &Board, mv: Move) {
        let is_later = *board == Board::default() && mv != self.first_move;
        if is_later && self.later_moves.insert(mv) && self.later_moves.len() == 2 {
            let (count, changed) = self.arrivals;
            let mut count = count.lock().unwrap();
            *count += 1;
            changed.notify_all();
            drop(changed.wait_timeout_while(count, Duration::from_secs(30), |count| *count < 2));
        }
    }
}

fn context<'a>(
    game: &'a Game,
    settings: &'a Settings,
    tt: &'a TranspositionTable,
    history: &'a History,
    signals: &'a Signals,
) -> Context<'a> {
    let budget = Budget::new(signals, &Limits::default(), settings);
    Context {
        game,
        settings,
        tt,
        history,
        budget,
        teamwork: None,
        tablebases: None,
        report: &|_| {},
    }
}

#[test]
fn different_workers_finish_different_root_moves_of_one_round() {
    let (game, settings, signals) = (Game::default(), Settings::default(), Signals::started());
    let tt = TranspositionTable::new(1).unwrap();
    let history = History::new();
    let context = context(&game, &settings, &tt, &history, &signals);
    let moves = root_moves(game.board(), &[], None, &history);
    let (first_move, arrivals) = (moves[0].mv, &Default::default());
    let workers = [(); 2].map(|()| {
        Mutex::new(Worker::new(
            &context,
            Rendezvous { first_move, later_moves: HashSet::new(), arrivals },
        ))
    });

    let plan = Plan { depth: 6, window: Window::FULL, demand: Demand { lines: 1, margin: None } };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    let results = pool
        .scope(|scope| WorkerPool { scope, workers: &workers, selective: true }.run(plan, &moves));

    assert!(!results.is_cut_short);
    let (mut finished, threads): (Vec<usize>, HashSet<_>) = results.finishers.into_iter().unzip();
    assert_eq!(finished[0], 0, "the first move is finished before any other");
    finished.sort_unstable();
    assert_eq!(finished, Vec::from_iter(0..20), "each move is finished once");
    assert_eq!(threads.len(), 2);
    let uncounted = context.budget.nodes() - results.nodes.iter().sum::<u64>();
    assert!(uncounted <= 384, "{uncounted} of the helper's nodes are credited to no move");
}

/// Checks that the line it is told of is the one being searched, and calls `on_move` for each move.
struct Follower<F> {
    evaluator: Classical,
    line: Vec<Board>,
    on_move: F,
}

impl<F: FnMut()> Evaluator for Follower<F> {
    fn evaluate(&mut self, board: &Board) -> Score {
        assert_eq!(self.line.last().unwrap().occupied(), board.occupied());
        self.evaluator.evaluate(board)
    }

    fn push(&mut self, board: &Board, mv: Move) {
        assert_eq!(self.line.last().unwrap().occupied(), board.occupied());
        self.line.push(board.after(mv));
        (self.on_move)();
    }

    fn pop(&mut self) {
        self.line.pop();
    }
}

/// The nodes that a worker needs to scout 1. e4, sharing nothing but the teamwork.
fn nodes_to_scout(teamwork: &Teamwork, on_node: &mut dyn FnMut(u32)) -> u32 {
    let (game, settings, signals) = (Game::default(), Settings::default(), Signals::started());
    let (tt, history) = (TranspositionTable::new(1).unwrap(), History::new());
    let context =
        Context { teamwork: Some(teamwork), ..context(&game, &settings, &tt, &history, &signals) };
    let mut nodes = 0;
    let on_move = || {
        nodes += 1;
        on_node(nodes);
    };
    let follower = Follower { evaluator: Classical::default(), line: vec![*game.board()], on_move };
    let mv = game.board().parse_coordinates("e2e4").unwrap();
    let task = RootTask { mv, depth: 24, status: &Default::default() };
    Worker::new(&context, follower).scout_root_move(&task, Score::DRAW, 0).unwrap();
    nodes
}

#[test]
fn a_worker_that_is_overtaken_steps_back_with_the_other_ones_scores() {
    let alone = nodes_to_scout(&bytemuck::zeroed_box(), &mut |_| {});
    let (mut left, mut searched) = (0, 0);
    for overtaken_at in (1..50).map(|percent| alone * percent / 100) {
        let teamwork = bytemuck::zeroed_box();
        let nodes = nodes_to_scout(&teamwork, &mut |node| {
            if node == overtaken_at {
                nodes_to_scout(&teamwork, &mut |_| {});
            }
        });
        left += alone - overtaken_at;
        searched += nodes - overtaken_at;
    }
    assert!(searched < left / 2, "{searched} of the {left} nodes left were searched");
}

#[test]
fn colliding_entries_never_yield_an_illegal_move() {
    let (game, signals) = (Game::default(), Signals::started());
    let settings = Settings { evaluation: Evaluation::Simple, ..Settings::default() };
    let (tt, salt) =
        (&TranspositionTable::new(1).unwrap(), Salt::new(&settings, &Board::default()));
    // Every position up to two plies deep gets another position's move and absurd scores.
    let next = |board: Board| board.moves().into_iter().map(move |mv| board.after(mv));
    for (index, board) in
        next(*game.board()).flat_map(|board| next(board).chain([board])).enumerate()
    {
        let best_move = Some(Move::new(Square::from_index(index), Square::from_index(index * 7)));
        let score = Score((index as i32 * 997) % 32_000 - 16_000);
        let entry = Entry {
            best_move,
            score,
            bound: Bound::Lower,
            eval: Score(i16::MIN.into()),
            depth: 3,
            was_pv: true,
        };
        tt.store(salt.key(&board), entry);
    }

    let history = History::new();
    let context = context(&game, &settings, tt, &history, &signals);
    let plan = Plan { depth: 8, window: Window::FULL, demand: Demand { lines: 20, margin: None } };
    let round = round::Round::new(plan, &root_moves(game.board(), &[], None, &history));
    round.work(&mut Worker::new(&context, Simple));

    let findings = round.take_results().findings;
    assert_eq!(findings.len(), 20);
    for finding in &findings {
        let mut game = game.clone();
        assert!(finding.moves.iter().all(|&mv| game.play(mv).is_ok()), "{:?}", finding.moves);
    }
}

#[test]
fn a_table_that_cannot_be_had_is_an_error_and_the_old_one_stays() {
    let mut searcher = Searcher::new().unwrap();
    let error = searcher.set_table_size(usize::MAX >> 22).unwrap_err().to_string();
    assert!(error.contains("MiB for the hash table: "), "{error}");
    let line = searcher.search(
        &Game::default(),
        &Limits::nodes(20_000),
        &Settings::default(),
        &Signals::started(),
        &|_| {},
    );
    assert_eq!(line.statistics.nodes, 20_000);
}
