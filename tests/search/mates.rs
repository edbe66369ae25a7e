//! A mate limit finds the shortest mate. Brute force proves each length and theme of the set.

use banyan::{Assessment, Limits, Outcome};
use cozy_chess::Piece;

use self::Theme::*;
use crate::reference::mate::{after, can_mate, keys};
use crate::reference::samples::game;
use crate::{FULL_STRENGTH, Settings, engine, search};

#[derive(Clone, Copy)]
enum Theme {
    Plain,
    /// The first move threatens nothing: the defender would be safe for longer if it could pass.
    Zugzwang,
    /// The first move promotes to less than a queen.
    Underpromotion,
}

const MATES: &[(u32, Theme, &str)] = &[
    (1, Plain, "2k5/P7/3K4/8/8/8/8/8 w - - 0 1"),
    (1, Underpromotion, "6nb/5Ppk/7p/5K2/8/8/8/8 w - - 0 1"),
    (2, Plain, "8/k1P5/8/1pK5/3N4/8/8/8 w - - 0 1"),
    (2, Underpromotion, "3B1n2/6Pk/5K2/8/8/8/4B3/8 w - - 0 1"),
    (2, Underpromotion, "8/8/8/8/8/n1k5/K1p5/8 b - - 0 1"),
    (2, Underpromotion, "8/5P1k/5K2/8/8/8/8/8 w - - 0 1"),
    (2, Zugzwang, "8/1P6/k7/8/2K5/8/8/8 w - - 0 1"),
    (2, Zugzwang, "8/8/8/8/5k2/8/7K/1r6 b - - 0 1"),
    (3, Plain, "6k1/2R1K1P1/8/8/8/8/8/8 w - - 0 1"),
    (3, Underpromotion, "2K5/1P1N4/k7/8/1B6/8/8/8 w - - 0 1"),
    (3, Zugzwang, "4B2k/8/5K2/8/8/6B1/8/8 w - - 0 1"),
    (3, Zugzwang, "8/8/1b6/8/8/8/2k5/K4b2 b - - 0 1"),
    (4, Plain, "4RK1k/7b/8/8/8/8/8/8 w - - 0 1"),
    (4, Zugzwang, "8/6Bk/8/7K/8/8/8/5B2 w - - 0 1"),
    (4, Zugzwang, "8/8/8/8/8/1r6/4k1pN/6K1 b - - 0 1"),
    (4, Plain, "8/k1P5/8/Kp6/8/8/8/8 w - - 0 1"),
    (5, Zugzwang, "1k6/1P6/1K6/8/8/8/8/8 w - - 0 1"),
    (5, Zugzwang, "8/3b4/8/5b2/5k2/8/2p5/2K5 b - - 0 1"),
];

fn mate_limit(moves: u32) -> Limits {
    let mut limits = Limits::default();
    limits.mate = Some(moves);
    limits
}

#[test]
fn the_shortest_mate_is_found() {
    let settings = Settings { variety: 200, ..FULL_STRENGTH };
    let mut engines = [1, 4].map(engine);
    for &(moves, theme, fen) in MATES {
        let board = fen.parse().unwrap();
        assert!(!can_mate(&board, moves - 1), "{fen} has a shorter mate");
        let [key] = keys(&board, moves).collect::<Vec<_>>()[..] else {
            panic!("{fen} has no single first move");
        };
        let has_theme = match theme {
            Plain => true,
            Zugzwang => !can_mate(&after(&board, key).null_move().unwrap(), moves - 1),
            Underpromotion => key.promotion.is_some_and(|piece| piece != Piece::Queen),
        };
        assert!(has_theme, "{fen} lacks its theme");

        for engine in &mut engines {
            for limit in [moves, moves + 2] {
                let mut game = game(fen, "");
                let line = search(engine, &game, &mate_limit(limit), &settings);
                assert_eq!(line.score, Assessment::Mate(moves as i32), "{fen}: {line:?}");
                assert_eq!(format!("{:?}", line.moves[0]), key.to_string(), "{fen}");
                assert_eq!(line.moves.len() as u32, 2 * moves - 1, "{fen}: {line:?}");
                line.moves.iter().for_each(|&mv| game.play(mv).unwrap());
                assert!(matches!(game.outcome(), Some(Outcome::Checkmate(_))), "{fen}: {line:?}");
            }
        }
    }
}

#[test]
fn a_limit_that_is_too_short_ends_with_a_move_and_no_false_mate() {
    let mut engine = engine(1);
    for &(moves, _, fen) in MATES.iter().filter(|&&(moves, ..)| moves > 1) {
        let game = game(fen, "");
        let line = search(&mut engine, &game, &mate_limit(moves - 1), &FULL_STRENGTH);
        assert!(game.board().is_legal(line.moves[0]));
        assert!(!matches!(line.score, Assessment::Mate(found) if found < moves as i32), "{fen}");
    }
}

#[test]
fn a_long_mate_is_found_long_before_it_is_proven_shortest() {
    // Edward Lasker against Thomas, London 1912.
    let mut game = game("rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ - 6 11", "");
    let mut limits = mate_limit(7);
    limits.nodes = Some(50_000);
    let line = search(&mut engine(1), &game, &limits, &FULL_STRENGTH);
    assert_eq!((line.score, line.moves.len()), (Assessment::Mate(7), 13));
    line.moves.iter().for_each(|&mv| game.play(mv).unwrap());
    assert!(matches!(game.outcome(), Some(Outcome::Checkmate(_))));
}

#[test]
fn a_generous_limit_gives_the_shortest_mate_with_the_best_defence() {
    let mut engine = engine(1);
    for &(moves, _, fen) in MATES.iter().filter(|&&(moves, ..)| moves < 5) {
        let mut game = game(fen, "");
        let line = search(&mut engine, &game, &mate_limit(255), &FULL_STRENGTH);
        assert_eq!(line.score, Assessment::Mate(moves as i32), "{fen}");
        for (pair, left) in line.moves.chunks_exact(2).zip((1..moves).rev()) {
            pair.iter().for_each(|&mv| game.play(mv).unwrap());
            assert!(!can_mate(&game.board().to_string().parse().unwrap(), left - 1), "{line:?}");
        }
    }
}

#[test]
fn a_mate_has_to_come_before_the_draw() {
    let mut engine = engine(1);
    let mut mates = |fen, moves| {
        let line = search(&mut engine, &game(fen, moves), &mate_limit(2), &FULL_STRENGTH);
        line.score == Assessment::Mate(2)
    };
    assert!(mates("7k/8/5K2/8/8/8/8/R7 w - - 97 80", ""));
    assert!(!mates("7k/8/5K2/8/8/8/8/R7 w - - 98 80", ""));
    // Both first moves that mate, Kf7 and Kg6, would repeat a position for the third time.
    let twice = |there, back| format!("{there} {back} ").repeat(2);
    let played = twice("f6g6 h8g8", "g6f6 g8h8") + &twice("f6f7 h8h7", "f7f6 h7h8");
    assert!(!mates("7k/8/5K2/8/8/8/8/R7 w - - 0 80", played.trim()));
}
