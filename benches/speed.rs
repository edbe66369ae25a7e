//! How fast the engine's parts are. Compare figures only within one run on one quiet machine.

use std::hint::black_box;
use std::thread::available_parallelism;
use std::time::{Duration, Instant};

use banyan::{Board, Engine, Game, Limits, internals};
use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

const POSITIONS: [&str; 4] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
];

fn boards() -> [Board; 4] {
    POSITIONS.map(|fen| fen.parse().unwrap())
}

fn cozy_boards() -> [cozy_chess::Board; 4] {
    POSITIONS.map(|fen| fen.parse().unwrap())
}

fn moves_in_all() -> Throughput {
    Throughput::Elements(boards().iter().map(|board| internals::perft(board, 1)).sum())
}

fn cozy_moves(board: &cozy_chess::Board, mut visit: impl FnMut(cozy_chess::Move)) {
    board.generate_moves(|moves| {
        moves.into_iter().for_each(&mut visit);
        false
    });
}

/// Like Banyan's, it counts the moves of the last ply without playing them.
fn cozy_perft(board: &cozy_chess::Board, depth: u32) -> u64 {
    let mut leaves = 0;
    if depth == 1 {
        board.generate_moves(|moves| {
            leaves += moves.len() as u64;
            false
        });
    } else {
        cozy_moves(board, |mv| {
            let mut next = board.clone();
            next.play_unchecked(mv);
            leaves += cozy_perft(&next, depth - 1);
        });
    }
    leaves
}

fn perft(criterion: &mut Criterion) {
    const DEPTH: u32 = 4;
    let (boards, cozy_boards) = (boards(), cozy_boards());
    let ours = || black_box(&boards).iter().map(|board| internals::perft(board, DEPTH)).sum();
    let theirs = || black_box(&cozy_boards).iter().map(|board| cozy_perft(board, DEPTH)).sum();
    let (leaves, cozy_leaves): (u64, u64) = (ours(), theirs());
    assert_eq!(leaves, cozy_leaves);

    let mut group = criterion.benchmark_group("perft");
    group.throughput(Throughput::Elements(leaves));
    group.bench_function("banyan", |bencher| bencher.iter(ours));
    group.bench_function("cozy-chess", |bencher| bencher.iter(theirs));
}

fn generation(criterion: &mut Criterion) {
    let (boards, cozy_boards) = (boards(), cozy_boards());
    let mut group = criterion.benchmark_group("generate");
    group.throughput(moves_in_all());
    group.bench_function("banyan", |bencher| {
        bencher.iter(|| black_box(&boards).iter().map(internals::generate_moves).sum::<usize>());
    });
    group.bench_function("cozy-chess", |bencher| {
        let mut moves = Vec::with_capacity(256);
        bencher.iter(|| {
            for board in black_box(&cozy_boards) {
                moves.clear();
                cozy_moves(board, |mv| moves.push(mv));
                black_box(&moves);
            }
        });
    });
}

fn playing(criterion: &mut Criterion) {
    let choices = boards().map(|board| (board, board.legal_moves()));
    criterion.benchmark_group("play").throughput(moves_in_all()).bench_function(
        "move",
        |bencher| {
            bencher.iter(|| {
                for (board, moves) in black_box(&choices) {
                    for &mv in moves {
                        black_box(internals::play_unchecked(board, mv));
                    }
                }
            });
        },
    );
}

fn evaluation(criterion: &mut Criterion) {
    let boards = boards();
    let mut group = criterion.benchmark_group("evaluate");
    group.throughput(moves_in_all());
    internals::for_each_evaluation(|name, evaluate| {
        group.bench_function(name, |bencher| {
            bencher.iter(|| black_box(&boards).iter().map(&mut *evaluate).sum::<i32>());
        });
    });
}

/// One table fits the processor's cache, and the other is far larger.
fn table(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("table");
    let mut keys = Xoshiro256PlusPlus::seed_from_u64(1);
    for mebibytes in [1, 256] {
        let table = internals::TranspositionTable::new(mebibytes).unwrap();
        (0..mebibytes << 16).for_each(|_| table.store(keys.random()));
        group.bench_function(format!("store, {mebibytes} MiB"), |bencher| {
            bencher.iter(|| table.store(keys.random()));
        });
        group.bench_function(format!("probe, {mebibytes} MiB"), |bencher| {
            bencher.iter(|| table.contains(keys.random()));
        });
    }
}

/// Times searches of all positions for each value of an option. Clearing the table is not timed.
fn searches(
    criterion: &mut Criterion,
    name: &str,
    limits: Limits,
    option: &str,
    values: &[String],
) {
    let mut engine = Engine::new().unwrap();
    engine.set_option("Variety", "0").unwrap();
    let mut group = criterion.benchmark_group(name);
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    if let Some(nodes) = limits.nodes {
        group.throughput(Throughput::Elements(nodes * POSITIONS.len() as u64));
    }
    for value in values {
        engine.set_option(option, value).unwrap();
        let mut time = |board| -> Duration {
            engine.new_game();
            let start = Instant::now();
            engine.search(&Game::new(board), &limits, |_| {}).unwrap();
            start.elapsed()
        };
        group.bench_function(format!("{option} {value}"), |bencher| {
            bencher.iter_custom(|passes| (0..passes).flat_map(|_| boards()).map(&mut time).sum());
        });
    }
}

fn search(criterion: &mut Criterion) {
    let evaluations = ["Neural", "Classical", "Simple"].map(String::from);
    searches(criterion, "depth 11", Limits::depth(11), "Evaluation", &evaluations);
}

/// Nodes a second count duplicated work too; the time to a depth does not.
fn scaling(criterion: &mut Criterion) {
    let doublings = available_parallelism().map_or(0, |cores| cores.ilog2());
    let threads: Vec<_> = (0..=doublings).map(|power| (1 << power).to_string()).collect();
    searches(criterion, "scaling of nodes", Limits::nodes(500_000), "Threads", &threads);
    searches(criterion, "scaling to depth 15", Limits::depth(15), "Threads", &threads);
}

criterion_group!(benches, perft, generation, playing, evaluation, table, search, scaling);
criterion_main!(benches);
