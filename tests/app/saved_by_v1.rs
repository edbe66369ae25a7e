//! A database of schema version 1 opens whole. The fixture is never made anew.

use serde_json::json;

use crate::client::App;
use crate::games::counts;
use crate::play::act;
use crate::training::{MATES, answer};
use crate::{column, fools_mate};

#[test]
fn its_games_reviews_training_and_game_in_play_are_all_there() {
    let folder = tempfile::tempdir().unwrap();
    let bytes = include_bytes!("../fixtures/app-v1/banyan.sqlite");
    std::fs::write(folder.path().join("banyan.sqlite"), bytes).unwrap();
    let app = App::start(folder.path());

    let list = app.get("games")["games"].take();
    assert_eq!(column(&list, "/black/name"), json!(["Ёж", "B", "A"]));
    assert_eq!(column(&list, "/review"), json!(["none", "done", "done"]));
    assert_eq!(counts(&app.import(fools_mate("A", "2024.12.05"))), [0, 1, 0]);
    let blunder = app.get("games/1")["game"]["moves"][2].take();
    assert_eq!(
        (&blunder["comments"], &blunder["review"]["judgement"]),
        (&json!(["Oh"]), &json!("blunder"))
    );
    assert!(app.text("api/games.pgn?ids=1&annotated=true").contains("g4 $4"));

    let report = app.get("report");
    assert_eq!(
        (&report["wins"], &report["losses"], &report["moves"]),
        (&json!(1), &json!(1), &json!(5))
    );
    assert_eq!(
        column(&report["by"]["time_left"], "/name"),
        json!(["Under 15 seconds", "No clock"])
    );
    assert_eq!(app.get("report/errors?by=kind&name=Allowing+mate")["errors"][0]["san"], "g4");

    let card = app.get(MATES)["card"].take();
    assert_eq!((&card["revision"], &app.get("status")["due"]), (&json!(1), &json!(1)));
    assert_eq!(answer(&app, &card, Some("g4"))["tried"]["line"]["san"], "g4 Qh4#");

    assert_eq!(
        (&app.get("players")["me"], app.get("state/theme")),
        (&json!(["Jo Doe"]), json!("dark"))
    );
    let play = app.get("play");
    assert_eq!(
        (&play["name"], &play["clock"]["initial"]),
        (&json!("Banyan (Elo 800)"), &json!(600_000))
    );
    assert_eq!(act(&app, "reply", &play, "")["moves"][1]["san"], "Kb8");
}
