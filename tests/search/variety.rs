//! The random choice among near-best moves.

use std::collections::BTreeMap;

use banyan::{Assessment, Game, Limits};

use crate::reference::minimax::{assessment, move_scores};
use crate::reference::samples::{game, random_game};
use crate::{FULL_STRENGTH, PLAIN, Settings, best, engine, score_of, search};

#[test]
fn the_choice_is_never_more_than_variety_below_the_best() {
    let mut engines = [1, 4].map(engine);
    let mut below_best = 0;
    let games =
        (0..24).map(|seed| random_game(seed, if seed < 16 { seed as usize / 2 } else { 220 }));
    for game in games.filter(|game| game.outcome().is_none()) {
        let scores = move_scores(&game, 2);
        for (seed, variety) in (0..24).zip([1, 10, 200].into_iter().cycle()) {
            let settings = Settings { variety, seed, ..PLAIN };
            let engine = &mut engines[seed as usize % 2];
            let line = search(engine, &game, &Limits::depth(2), &settings);
            let score = score_of(&line, &scores);
            assert!(score >= best(&scores) - variety, "{}: {line:?} {scores:?}", game.board());
            assert_eq!(line.score, assessment(score), "{}: {line:?}", game.board());
            below_best += usize::from(score < best(&scores));
        }
    }
    assert!(below_best > 50, "only {below_best} choices were not the best");
}

#[test]
fn every_move_within_variety_is_drawn_about_equally_often() {
    const EACH: usize = 100;
    for (game, threads) in [(Game::default(), 1), (random_game(1, 2), 1), (random_game(2, 3), 4)] {
        let scores = move_scores(&game, 2);
        // A margin that ends exactly on a move's score shows that the edge is included.
        let mut gaps: Vec<_> = scores.iter().map(|(_, score)| best(&scores) - score).collect();
        gaps.sort();
        let variety = gaps[4].max(1);
        let within = scores.iter().filter(|(_, score)| best(&scores) - score <= variety);
        let mut times: BTreeMap<_, _> = within.map(|(name, _)| (name.clone(), 0)).collect();

        let mut engine = engine(threads);
        for seed in 0..(EACH * times.len()) as u64 {
            let settings = Settings { variety, seed, ..PLAIN };
            let line = search(&mut engine, &game, &Limits::depth(2), &settings);
            *times.get_mut(&format!("{:?}", line.moves[0])).expect("it is within the margin") += 1;
        }
        // The standard deviation is below 10.
        assert!(times.values().all(|&drawn| EACH.abs_diff(drawn) < 45), "{times:?}");
    }
}

#[test]
fn the_random_choice_never_picks_a_slower_mate() {
    let cases = [
        ("6k1/8/6K1/8/8/8/8/RQ6 w - - 0 1", 1),
        ("7k/8/8/8/8/8/R7/1R2K3 w - - 0 1", 2),
        ("8/8/8/8/5k2/8/7K/1r6 b - - 0 1", 2),
    ];
    let bonus = Settings { evaluation: "Classical", ..FULL_STRENGTH };
    let mut engines = [1, 4].map(engine);
    for (fen, moves) in cases {
        let game = game(fen, "");
        let scores = move_scores(&game, 2 * moves as u32);
        for (settings, depth) in [(&bonus, 8), (&PLAIN, 4)] {
            for seed in 0..12 {
                let settings = Settings { variety: 200, seed, ..*settings };
                let engine = &mut engines[seed as usize % 2];
                let line = search(engine, &game, &Limits::depth(depth), &settings);
                assert_eq!(line.score, Assessment::Mate(moves), "{fen}: {line:?}");
                assert_eq!(score_of(&line, &scores), best(&scores), "{fen}: {line:?}");
            }
        }
    }
}
