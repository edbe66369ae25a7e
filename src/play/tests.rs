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
        let reply = table.turn().think().unwrap();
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

#[test]
fn clocks_run_from_the_second_moves_and_are_saved_and_taken_back_with_the_game() {
    let seconds = Duration::from_secs;
    let plan = Plan { start: Start::Position(Default::default()), ..*table().plan() };
    let mut pgn = plan.new_game(1);
    TimeControl { initial: seconds(60), increment: seconds(2) }.write_into(&mut pgn);
    let mut table = Table::reopen(plan, pgn).unwrap();
    for (san, spent) in [("e4", 99_000), ("e5", 99_000), ("Nf3", 10_500), ("Nc6", 1000)] {
        let mv = table.game().board().parse_san(san).unwrap();
        table.play_in(mv, Duration::from_millis(spent)).unwrap();
    }
    let reopened = |table: &Table| Table::reopen(plan, table.pgn().to_string().parse().unwrap());
    let clocks = |table: &Table| {
        Color::ALL.map(|side| table.time_left(side, seconds(1)).unwrap().as_millis())
    };
    let mut table = reopened(&table).unwrap();
    assert_eq!(clocks(&table), [50_500, 61_000]);

    assert!(!table.check_flag(seconds(51)));
    table.play_in(table.game().board().parse_san("d4").unwrap(), seconds(52)).unwrap();
    let mut table = reopened(&table).unwrap();
    assert_eq!(table.ending().unwrap(), "Time is up: Banyan wins (0-1).");
    assert_eq!((table.game().moves().len(), clocks(&table)), (4, [0, 61_000]));
    assert!(table.undo() && table.undo());
    assert_eq!((table.ending(), clocks(&table)), (None, [59_000, 60_000]));
}

#[test]
fn the_opponents_pause_shrinks_with_its_clock() {
    let plan = Plan { human: Color::Black, delay: Duration::from_secs(2), ..*table().plan() };
    let pause = |initial| {
        let mut pgn = plan.new_game(1);
        TimeControl { initial: Duration::from_secs(initial), increment: Duration::ZERO }
            .write_into(&mut pgn);
        Table::reopen(plan, pgn).unwrap().turn().delay.as_millis()
    };
    assert_eq!([300, 15].map(pause), [2000, 500]);
}
