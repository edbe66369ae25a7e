use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::options::{DECLARATIONS, Kind};
use super::*;
use crate::chess::{Game, Move};
use crate::search::{Assessment, Clock, Limits};

fn engine_with(options: &[(&str, &str)]) -> Engine {
    let mut engine = Engine::new().unwrap();
    for (name, value) in [("Hash", "1")].iter().chain(options) {
        engine.set_option(name, value).unwrap();
    }
    engine
}

/// The first moves of a new game against itself, and the seeds that it announced.
fn opening(engine: &mut Engine, plies: usize, depth: u32) -> (Game, Vec<u32>) {
    let (mut game, seeds) = (Game::default(), Mutex::new(Vec::new()));
    engine.new_game();
    for _ in 0..plies {
        let line = engine.search(&game, &Limits::depth(depth), |event| {
            if let Event::Notice(Notice::Seed(seed)) = event {
                seeds.lock().unwrap().push(seed);
            }
        });
        game.play(line.unwrap().moves[0]).unwrap();
    }
    (game, seeds.into_inner().unwrap())
}

fn first_moves(engine: &mut Engine) -> HashSet<Move> {
    (0..30).map(|_| opening(engine, 1, 2).0.moves()[0]).collect()
}

#[test]
fn a_drawn_seed_is_announced_once_and_replays_the_game() {
    let mut engine = engine_with(&[("Variety", "100")]);
    let (game, seeds) = opening(&mut engine, 12, 3);
    let [seed] = seeds[..] else { panic!("announced {seeds:?}") };
    assert_ne!(opening(&mut engine, 1, 1).1, seeds);
    engine.set_option("Seed", &seed.to_string()).unwrap();
    assert_eq!(opening(&mut engine, 12, 3), (game, Vec::new()));
}

#[test]
fn analysis_leaves_nothing_to_chance() {
    assert!(first_moves(&mut engine_with(&[("Variety", "200")])).len() > 1);
    for option in [("UCI_AnalyseMode", "true"), ("MultiPV", "2"), ("Variety", "0")] {
        let mut engine = engine_with(&[("Variety", "200"), option]);
        assert_eq!(first_moves(&mut engine).len(), 1, "{option:?}");
    }
}

#[test]
fn the_book_is_used_in_play_only() {
    // One entry: the start position's key, h2h4, weight 1.
    let entry = [&0x463b_9618_1691_fc9c_u64.to_be_bytes()[..], &[0x03, 0xdf, 0, 1, 0, 0, 0, 0]];
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, entry.concat()).unwrap();
    let path = format!("\"{}\"", file.path().display());
    for (option, is_used) in [
        (("Variety", "0"), true),
        (("OwnBook", "false"), false),
        (("BookFile", "<empty>"), false),
        (("UCI_AnalyseMode", "true"), false),
        (("MultiPV", "2"), false),
    ] {
        // Left to itself, the simple evaluation would never open like that.
        let simple = ("Evaluation", "Simple");
        let mut engine = engine_with(&[simple, ("OwnBook", "true"), ("BookFile", &path), option]);
        let played = opening(&mut engine, 1, 5).0.moves()[0];
        assert_eq!(format!("{played:?}") == "h2h4", is_used, "{option:?}");
    }
}

#[test]
fn options_say_what_was_wrong() {
    let mut engine = engine_with(&[]);
    for (name, value, expected) in [
        ("move overhead", "30", ""),
        ("MoveOverhead", " 30.4 ", ""),
        ("evaluation", "SIMPLE", ""),
        ("Variety", "-3", "Variety is set to 0, the nearest in its range"),
        ("Seed", "99999999999999999999", "Seed is set to 2147483647, the nearest in its range"),
        ("Hash", "lots", "Hash takes a number, not 'lots'"),
        ("Hash", "NaN", "Hash takes a number, not 'NaN'"),
        ("Ponder", "", "Ponder takes true or false, not ''"),
        ("Evaluation", "x\ny", "Evaluation takes Neural or Classical or Simple, not 'x?y'"),
        ("Courage", "1", "there is no option 'Courage'"),
    ] {
        let said: String = match engine.set_option(name, value) {
            Ok(notices) => notices.iter().map(Notice::to_string).collect(),
            Err(error) => error.to_string(),
        };
        assert_eq!(said, expected);
    }
}

#[test]
fn declarations_suit_the_clients_that_split_them() {
    const RESERVED: [&str; 7] = ["name", "type", "default", "min", "max", "var", "value"];
    for option in DECLARATIONS.iter() {
        let name = option.name.to_lowercase();
        assert!(!name.split(' ').any(|word| RESERVED.contains(&word)), "{name}");
        assert_eq!(DECLARATIONS.iter().filter(|other| other.is_named(&name)).count(), 1, "{name}");
        if let Kind::Spin { default, min, max } = option.kind {
            assert!((min..=max).contains(&default), "{name}");
        }
    }
}

#[test]
fn the_minimum_time_is_waited_out_unless_the_clock_forbids() {
    let mut engine = engine_with(&[("Minimum Thinking Time", "80")]);
    let started = Instant::now();
    opening(&mut engine, 1, 1);
    assert!(started.elapsed() >= Duration::from_millis(80));

    let short = Duration::from_millis(60);
    let on_clock = Limits { clock: Some(Clock::new(short, Duration::ZERO)), ..Limits::default() };
    assert!(engine.minimum_time(&on_clock) < short / 10);
    assert!(engine.minimum_time(&Limits::move_time(short)) < short);
}

#[test]
fn a_search_that_panics_says_why_and_still_answers_with_a_legal_move() {
    let (mut engine, game) = (engine_with(&[("Threads", "3")]), Game::default());
    let (has_panicked, was_told) = (AtomicBool::new(false), AtomicBool::new(false));
    let control = Control::new(Hold::default());
    let line = engine.answer(&game, &Limits::depth(7), &control, |event| match event {
        // By this depth the helpers are at work.
        Event::Line(line) if line.depth == 5 => {
            assert!(has_panicked.swap(true, Ordering::Relaxed), "on purpose");
        }
        Event::Notice(Notice::Fault(error)) => {
            was_told.store(error.to_string().contains("on purpose"), Ordering::Relaxed);
        }
        _ => {}
    });
    assert!(was_told.into_inner() && game.board().is_legal(line.moves[0]));
    assert_eq!(engine.search(&game, &Limits::depth(7), |_| {}).unwrap().depth, 7);
}

#[test]
fn analyse_returns_the_last_lines_whatever_the_options_for_play() {
    let (game, limits) = (Game::default(), Limits::nodes(5000));
    let found = |options: &[(&str, &str)]| {
        let lines = engine_with(options).analyse(&game, &limits, |_| {}).unwrap();
        Vec::from_iter(lines.into_iter().map(|line| (line.rank, line.score, line.moves)))
    };
    let weak = [("UCI_LimitStrength", "true"), ("UCI_Elo", "800"), ("Variety", "200")];
    assert_eq!(found(&weak), found(&[("Variety", "0")]));

    let lines = found(&[("MultiPV", "218")]);
    assert!(lines.iter().map(|line| line.0).eq(1..=20));
    assert!(lines.iter().rev().is_sorted_by_key(|line| line.1));
    assert_eq!(lines.iter().map(|line| line.2[0]).collect::<HashSet<_>>().len(), 20);
}

#[test]
fn a_finished_game_has_its_exact_value() {
    let mut engine = engine_with(&[("MultiPV", "3")]);
    for (fen, expected) in [
        ("R5k1/5ppp/8/8/8/8/8/4K3 b - -", Assessment::Mate(0)),
        ("7k/5Q2/8/8/8/8/8/4K3 b - -", Assessment::Centipawns(0)),
    ] {
        let game = Game::new(fen.parse().unwrap());
        let lines = engine.analyse(&game, &Limits::depth(3), |_| {}).unwrap();
        assert_eq!((lines.len(), lines[0].score, lines[0].moves.len()), (1, expected, 0));
        assert_eq!(engine.evaluate(game.board()), expected);
    }
}

#[test]
fn a_handle_stops_its_own_searches_whenever_it_is_used() {
    let mut engine = engine_with(&[("MultiPV", "2"), ("Threads", "2")]);
    let (game, stop) = (Game::default(), StopHandle::new());
    let (deep_enough, news) = std::sync::mpsc::channel();
    let remote = stop.clone();
    std::thread::spawn(move || news.recv().map(|()| remote.stop()));
    let lines = engine.analyse_until(&game, &Limits::default(), &stop, |event| {
        if matches!(event, Event::Line(line) if line.depth >= 4) {
            _ = deep_enough.send(());
        }
    });
    assert!(matches!(&lines.unwrap()[..], [first, _] if first.depth >= 4));

    engine.set_option("Minimum Thinking Time", "60000").unwrap();
    let line = engine.search_until(&game, &Limits::depth(99), &stop, |_| {}).unwrap();
    assert!(game.board().is_legal(line.moves[0]) && line.depth < 4);
    assert_eq!(engine.analyse(&game, &Limits::depth(5), |_| {}).unwrap()[0].depth, 5);
}
