use std::time::Duration;

use super::*;
use crate::chess::Color;

/// After Kb6 Black's only move is Kb8, and then Rh8 mates.
fn table() -> Table {
    let start = Start::Position("k7/8/2K5/8/8/8/8/7R w - -".parse().unwrap());
    let level = Strength::Classic(1);
    Table::new(
        Plan { human: Color::White, level, start, delay: Duration::ZERO, seed: Some(1) },
        None,
    )
    .unwrap()
}

fn play(table: &mut Table, san: &str) {
    table.play(table.game().board().parse_san(san).unwrap()).unwrap();
    if table.is_opponents_turn() {
        let reply = table.think().unwrap();
        table.play(reply).unwrap();
    }
}

fn moves(table: &Table) -> String {
    table.pgn().to_string().lines().last().unwrap().into()
}

#[test]
fn undo_goes_back_to_the_persons_turn_and_redo_retraces_it() {
    let mut table = table();
    assert!(!table.undo() && !table.redo());
    play(&mut table, "Kb6");
    play(&mut table, "Rh8");
    assert!(table.is_over());
    for expected in ["1. Kb6 Kb8 *", "*"] {
        assert!(table.undo());
        assert_eq!(moves(&table), expected);
    }
    for expected in ["1. Kb6 Kb8 *", "1. Kb6 Kb8 2. Rh8# 1-0"] {
        assert!(table.redo());
        assert_eq!(moves(&table), expected);
    }
    assert!(table.undo());
    table.resign();
    assert!(table.is_over() && !table.redo());
}

#[test]
fn a_new_level_is_named_only_in_a_game_that_goes_on() {
    let mut table = table();
    table.resign();
    table.set_level(Strength::Classic(2)).unwrap();
    assert_eq!(table.pgn().tag("Black"), Some("Banyan (depth 1)"));
    assert!(table.undo() && !table.is_over());
    assert_eq!(table.pgn().tag("Black"), Some("Banyan (depth 2)"));
    table.new_game().unwrap();
    assert_eq!(table.pgn().tag("Black"), Some("Banyan (depth 2)"));
}
