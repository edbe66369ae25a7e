//! Reading PGN beside the crate pgn-reader, for which shakmaty plays the moves.

use std::hint::black_box;
use std::ops::ControlFlow;

use banyan::{Pgn, PgnReader};
use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use pgn_reader::shakmaty::{Chess, Position};
use pgn_reader::{Reader, SanPlus, Visitor};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

const GAMES: u64 = 1000;
/// About the length of a game between people.
const PLIES: usize = 80;

/// Games of random moves with ten tags each, and a clock after every move if that is wanted.
fn file(has_clocks: bool) -> String {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let game = |number| {
        let mut pgn = Pgn::default();
        for name in ["Event", "Site", "White", "Black", "WhiteElo", "BlackElo", "ECO"] {
            pgn.set_tag(name, &format!("{name} {number}"));
        }
        for ply in 1..=PLIES {
            let Some(&mv) = pgn.game().board().legal_moves().choose(&mut random) else { break };
            pgn.play(mv).unwrap();
            let clock = banyan::Annotation::Comment(" [%clk 0:03:00] ".into());
            pgn.annotations_mut(ply).extend(has_clocks.then_some(clock));
        }
        format!("{pgn}\n\n")
    };
    (0..GAMES).map(game).collect()
}

/// Counts the moves that it plays. Unlike Banyan, it keeps no tags, comments or positions.
struct Player;

impl Visitor for Player {
    type Tags = ();
    type Movetext = (Chess, usize);
    type Output = usize;

    fn begin_tags(&mut self) -> ControlFlow<usize> {
        ControlFlow::Continue(())
    }

    fn begin_movetext(&mut self, (): ()) -> ControlFlow<usize, Self::Movetext> {
        ControlFlow::Continue(Default::default())
    }

    fn san(&mut self, (position, plies): &mut Self::Movetext, mv: SanPlus) -> ControlFlow<usize> {
        position.play_unchecked(mv.san.to_move(position).unwrap());
        *plies += 1;
        ControlFlow::Continue(())
    }

    fn end_game(&mut self, game: Self::Movetext) -> usize {
        black_box(game).1
    }
}

#[inline(never)]
fn with_banyan(file: &[u8]) -> usize {
    PgnReader::new(file).map(|pgn| pgn.unwrap().game().moves().len()).sum()
}

#[inline(never)]
fn with_pgn_reader(file: &[u8]) -> usize {
    let mut reader = Reader::new(file);
    std::iter::from_fn(|| reader.read_game(&mut Player).unwrap()).sum()
}

fn reading(criterion: &mut Criterion) {
    for (name, has_clocks) in [("read games", false), ("read games with clocks", true)] {
        let file = file(has_clocks).into_bytes();
        assert_eq!(with_banyan(&file), with_pgn_reader(&file));
        let mut group = criterion.benchmark_group(name);
        group.throughput(Throughput::Elements(GAMES)).sampling_mode(SamplingMode::Flat);
        group.bench_function("banyan", |bencher| bencher.iter(|| with_banyan(black_box(&file))));
        group.bench_function("pgn-reader", |bencher| {
            bencher.iter(|| with_pgn_reader(black_box(&file)))
        });
    }
}

criterion_group!(benches, reading);
criterion_main!(benches);
