//! With `Selective` off, the score is that of minimax on any number of threads.

use std::cmp::Reverse;
use std::sync::Mutex;

use banyan::{Bound, Event, Game, Limits};

use crate::reference::minimax::{assessment, move_scores};
use crate::reference::samples::{game, play_on, random_game, scattered};
use crate::{PLAIN, Settings, best, engine, score_of, search, start_afresh};

fn check(cases: impl IntoIterator<Item = (Game, u32)>) {
    let mut engines = [1, 4].map(|threads| (threads, engine(threads)));
    let mut checked = 0;
    for (game, depth) in cases.into_iter().filter(|(game, _)| game.outcome().is_none()) {
        let scores = move_scores(&game, depth);
        for (threads, engine) in &mut engines {
            let line = search(engine, &game, &Limits::depth(depth), &PLAIN);
            let case =
                format!("{} {:?}, depth {depth}, {threads} threads", game.start(), game.moves());
            assert_eq!(line.score, assessment(best(&scores)), "{case}: {line:?} {scores:?}");
            assert_eq!(score_of(&line, &scores), best(&scores), "{case}: {line:?} {scores:?}");
        }
        checked += 1;
    }
    assert!(checked > 0);
}

/// Random middlegames leave so much hanging that unpruned quiescence takes minutes at any real depth.
#[test]
fn in_random_games() {
    let openings = (0..2).map(|seed| (random_game(seed, 3), 3));
    let early = (10..22).map(|seed| (random_game(seed, 8), 2));
    let middlegames = (22..34).map(|seed| (random_game(seed, 16), 1));
    let late = (40..60).map(|seed| (random_game(seed, 220), 2));
    check(openings.chain(early).chain(middlegames).chain(late));
}

#[test]
fn in_random_endings() {
    let ending = |seed, pieces| play_on(scattered(seed, pieces), seed, seed as usize % 8);
    let shallow = (0..120).map(|seed| (ending(seed, 4), 1 + seed as u32 % 3));
    check(shallow.chain((200..220).map(|seed| (ending(seed, 2), 4))));
}

/// Only these are deep enough for transpositions to meet the table and for helpers to join in.
#[test]
fn in_deep_pawn_endings() {
    let cases = [
        ("8/5k2/3p4/3P1p2/5P2/8/4K3/8 w - - 0 1", 7),
        ("8/8/1p6/k7/2P5/K7/8/8 b - - 0 1", 7),
        ("k7/8/1K6/P7/8/8/7p/8 w - - 0 1", 6),
    ];
    check(cases.map(|(fen, depth)| (game(fen, ""), depth)));
}

#[test]
fn where_a_draw_decides() {
    let outgunned = "7k/8/8/8/8/q7/8/6NK w - - 0 1";
    let cases = [
        // The position after Nf3 has occurred once, which is no draw yet, and twice.
        (outgunned, "g1f3 h8g8 f3g1 g8h8"),
        (outgunned, "g1f3 h8g8 f3g1 g8h8 g1f3 h8g8 f3g1"),
        // Perpetual check.
        ("6k1/6p1/8/7Q/8/8/qr6/7K w - - 0 1", ""),
        ("6k1/6p1/8/7Q/8/8/qr6/7K w - - 0 1", "h5e8 g8h7"),
        // The hundredth ply draws, unless it mates.
        ("6k1/8/6K1/8/8/8/8/R7 w - - 99 80", ""),
        ("6k1/8/5K2/8/8/8/8/R7 w - - 98 80", ""),
        // A capture stalemates, or leaves too little to mate with.
        ("k7/2n5/1K6/8/8/8/8/2Q5 w - - 0 1", ""),
        ("8/8/3k4/8/3n4/8/2P5/2K1B3 b - - 0 1", ""),
    ];
    check(
        cases.into_iter().flat_map(|(fen, moves)| (1..=4).map(|depth| (game(fen, moves), depth))),
    );
}

#[test]
fn for_each_of_several_lines() {
    let settings = Settings { lines: 4, ..PLAIN };
    let mut engines = [1, 4].map(engine);
    for game in (0..8).map(|seed| random_game(seed, 4)) {
        let mut scores = move_scores(&game, 2);
        scores.sort_by_key(|&(_, score)| Reverse(score));
        let expected: Vec<_> = scores.iter().take(4).map(|&(_, score)| assessment(score)).collect();
        for engine in &mut engines {
            let found = Mutex::new(vec![None; expected.len()]);
            let note = |event| match event {
                Event::Line(line) if line.depth == 2 && line.bound == Bound::Exact => {
                    assert_eq!(line.score, assessment(score_of(&line, &scores)));
                    found.lock().unwrap()[line.rank - 1] = Some(line.score);
                }
                _ => {}
            };
            start_afresh(engine, &settings);
            engine.search(&game, &Limits::depth(2), note).unwrap();
            let found: Vec<_> = found.into_inner().unwrap().into_iter().flatten().collect();
            assert_eq!(found, expected, "{}", game.board());
        }
    }
}
