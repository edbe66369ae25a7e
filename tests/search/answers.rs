//! Positions and limits under which an analyst would notice a wrong answer.

use std::time::Duration;

use banyan::Assessment::{Centipawns, Mate};
use banyan::{Bound, Clock, Engine, Game, Limits, Line};

use crate::reference::samples::game;
use crate::{FULL_STRENGTH, Settings, engine, search};

fn analyse(fen: &str, limits: &Limits, settings: &Settings) -> Line {
    search(&mut engine(1), &Game::new(fen.parse().unwrap()), limits, settings)
}

fn engine_with(options: &[(&str, &str)]) -> Engine {
    let mut engine = engine(1);
    for (name, value) in [("Variety", "0")].iter().chain(options) {
        engine.set_option(name, value).unwrap();
    }
    engine
}

#[test]
fn a_search_that_is_stopped_while_failing_high_says_so() {
    let settings = Settings { evaluation: "Simple", ..FULL_STRENGTH };
    let stop = |nodes| analyse("R7/P4k2/8/8/8/8/r7/6K1 w - -", &Limits::nodes(nodes), &settings);
    let (bounds, exact): (Vec<Line>, _) =
        (500..12_000).step_by(250).map(stop).partition(|line| line.bound == Bound::Lower);
    assert!(!bounds.is_empty());
    assert!(
        exact.iter().all(|line| line.bound == Bound::Exact && line.moves.len() > 1),
        "{exact:?}"
    );
}

#[test]
fn the_search_goes_as_deep_as_the_protocols_can_ask() {
    let line = analyse("7k/8/8/8/8/8/R7/1R2K3 w - -", &Limits::depth(255), &FULL_STRENGTH);
    assert_eq!((line.depth, line.score), (255, Mate(2)));
}

#[test]
fn contempt_prices_a_draw_for_the_side_to_move_except_in_analysis() {
    let perpetual_checks = [
        game("6k1/6p1/8/7Q/8/8/qr6/7K w - - 0 1", ""),
        game("6k1/6p1/8/7Q/8/8/qr6/7K w - - 0 1", "h5e8"),
    ];
    let mut engine = engine_with(&[("Evaluation", "Simple")]);
    for (contempt, analysis, expected) in
        [("30", "false", -30), ("-40", "false", 40), ("30", "true", 0)]
    {
        engine.set_option("Contempt", contempt).unwrap();
        engine.set_option("UCI_AnalyseMode", analysis).unwrap();
        for game in &perpetual_checks {
            let line = engine.search(game, &Limits::depth(10), |_| {}).unwrap();
            assert_eq!(line.score, Centipawns(expected), "{}", game.board());
        }
    }
}

#[test]
fn a_game_under_nodestime_owes_nothing_to_the_real_clock() {
    let play = |later_clock: u64| {
        let (mut engine, mut game) = (engine_with(&[("nodestime", "20")]), Game::default());
        let clocks = [2000, 2000].into_iter().chain([later_clock; 6]);
        Vec::from_iter(clocks.map(|remaining| {
            let mut limits = Limits::default();
            limits.clock = Some(Clock::new(Duration::from_millis(remaining), Duration::ZERO));
            let line = engine.search(&game, &limits, |_| {}).unwrap();
            game.play(line.moves[0]).unwrap();
            line.statistics.nodes
        }))
    };
    let nodes = play(1);
    assert_eq!(nodes, play(1_000_000));
    assert!(nodes.iter().all(|nodes| (300..10_000).contains(nodes)), "{nodes:?}");
}

#[test]
fn a_mate_by_zugzwang_is_seen_early() {
    for fen in ["kbK5/pp6/1P6/8/8/8/8/R7 w - -", "7r/8/8/8/8/6p1/6PP/5kBK b - -"] {
        assert_eq!(analyse(fen, &Limits::depth(8), &FULL_STRENGTH).score, Mate(2), "{fen}");
    }
}

#[test]
fn drawn_endings_score_as_draws_and_are_searched_deeply() {
    for fen in [
        "7k/8/7K/7P/7P/8/4B3/8 w - - 0 1",
        "8/8/8/8/p1k5/8/1K2b3/8 b - - 0 1",
        "8/4k3/4b3/8/3P1P2/4K3/3B4/8 w - - 0 1",
        "8/8/k7/p1p1p1p1/P1P1P1P1/8/8/K2B4 w - - 0 1",
        "8/8/4k3/8/8/4K3/8/R7 w - - 90 100",
    ] {
        let mut limits = Limits::depth(14);
        limits.nodes = Some(1_500_000);
        let line = analyse(fen, &limits, &Settings { evaluation: "Classical", ..FULL_STRENGTH });
        assert!(matches!(line.score, Centipawns(-99..=99)) && line.depth == 14, "{fen}: {line:?}");
    }
}
