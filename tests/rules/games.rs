//! Whole games, played on the board and in the oracle side by side.

use std::collections::BTreeSet;

use banyan::internals::key;
use banyan::{Board, Color, Game, Outcome};

use crate::reference::mailbox::Mailbox;
use crate::reference::samples::{boards, game, play_on, random_game, replay, scattered};

fn games() -> impl Iterator<Item = Game> {
    let endings = (0..300).map(|seed| play_on(scattered(seed, 1 + seed as usize % 4), seed, 60));
    let stalemate = game("7k/8/6K1/8/8/8/8/5Q2 w - - 0 1", "f1f7");
    (0..60).map(|seed| random_game(seed, 300)).chain(endings).chain([stalemate])
}

fn expected_outcome(line: &[Mailbox], board: &Board) -> Option<Outcome> {
    let position = line.last().unwrap();
    let times = line.iter().filter(|other| other.repeats(position)).count();
    let is_stuck = !position.has_legal_move();
    let endings = [
        (is_stuck && position.is_check(), Outcome::Checkmate(!board.side_to_move())),
        (is_stuck, Outcome::Stalemate),
        (position.has_insufficient_material(), Outcome::InsufficientMaterial),
        (position.halfmove_clock >= 100, Outcome::FiftyMoves),
        (times >= 3, Outcome::Repetition),
    ];
    endings.into_iter().find_map(|(applies, outcome)| applies.then_some(outcome))
}

#[test]
fn every_move_leads_to_the_oracles_position() {
    for game in games() {
        for (board, position) in boards(&game).zip(&replay(&game)[1..]) {
            assert_eq!(board, position.to_fen().parse().unwrap(), "{game:?}");
        }
    }
}

#[test]
fn hashes_are_equal_exactly_for_repeated_positions() {
    for game in games() {
        let line: Vec<_> = boards(&game).zip(replay(&game).into_iter().skip(1)).collect();
        for (index, (board, position)) in line.iter().enumerate() {
            for (earlier, other) in &line[..index] {
                assert_eq!(key(board) == key(earlier), position.repeats(other), "{board}");
            }
        }
    }
}

#[test]
fn outcomes_equal_the_oracles() {
    let mut seen = BTreeSet::new();
    for mut game in games() {
        seen.extend(game.outcome().map(|outcome| outcome.to_string()));
        let mut line = replay(&game);
        while !line.is_empty() {
            assert_eq!(game.outcome(), expected_outcome(&line, game.board()), "{game:?}");
            game.undo();
            line.pop();
        }
    }
    assert_eq!(seen.len(), 6, "some ending never occurred: {seen:?}");
}

#[test]
fn the_fine_points_of_the_draws_hold() {
    let shuffle = "e8d8 e1d1 d8e8 d1e1 ".repeat(2);
    let after_double_step = format!("c2c4 {shuffle}");
    let cases = [
        // Mate on the hundredth ply wins.
        ("6k1/8/6K1/8/8/8/8/R7 w - - 99 80", "a1a8", Some(Outcome::Checkmate(Color::White))),
        ("6k1/8/6K1/8/8/8/8/R7 w - - 99 80", "a1a7", Some(Outcome::FiftyMoves)),
        // A right that was lost makes it another position, but one that can't be used does not.
        ("4k3/8/8/8/8/8/8/4K2R b K - 0 1", &shuffle, None),
        ("4k3/8/8/8/1p6/8/2P5/4K3 w - - 0 1", &after_double_step, None),
        ("4k3/8/8/8/p7/8/2P5/4K3 w - - 0 1", &after_double_step, Some(Outcome::Repetition)),
        // Bishops of one colour can't mate; other pairs of minor pieces can.
        ("4kb2/8/8/8/8/8/8/2B1K3 w - - 0 1", "", Some(Outcome::InsufficientMaterial)),
        ("2b1k3/8/8/8/8/8/8/2B1K3 w - - 0 1", "", None),
        ("4k3/8/8/8/8/8/8/1N2K1N1 w - - 0 1", "", None),
    ];
    for (fen, moves, outcome) in cases {
        assert_eq!(game(fen, moves).outcome(), outcome, "{fen} {moves}");
    }
}
