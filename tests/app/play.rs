//! The game against Banyan.

use serde_json::{Value, json};

use crate::client::{App, fresh};
use crate::column;

/// After Kb6 Black's only move is Kb8, and then Rh8 mates.
const MATE_IN_TWO: &str = "k7/8/2K5/8/8/8/8/7R w - - 0 1";

pub fn begin(app: &App, fen: Option<&str>, clock: Value) -> Value {
    let opponent = json!({ "kind": "level", "rating": 800 });
    app.post(
        "play/new",
        json!({ "color": "white", "opponent": opponent, "fen": fen, "clock": clock }),
    )
}

pub fn act(app: &App, action: &str, play: &Value, mv: &str) -> Value {
    app.post(&format!("play/{action}"), json!({ "revision": play["revision"], "move": mv }))
}

#[test]
fn a_game_ends_in_its_review() {
    let (_folder, app) = fresh();
    assert_eq!(app.get("play"), Value::Null);
    let play = act(&app, "move", &begin(&app, Some(MATE_IN_TWO), Value::Null), "kb6");
    assert_eq!(play["waiting"], true);
    let early = app.refusal("play/move", json!({ "revision": play["revision"], "move": "Kb8" }));
    assert_eq!(early, (400, "It is not your turn.".into()));
    let play = act(&app, "move", &act(&app, "reply", &play, ""), "h1h8");
    assert_eq!(
        play["end"],
        json!({ "result": "1-0", "text": "Checkmate: you win (1-0).", "game": 1 })
    );
    app.until(|status| status["reviewed"] == 1);
    let stored = app.get("games/1");
    assert_eq!(
        (&stored["me"], &stored["game"]["black"]["name"]),
        (&json!("white"), &json!("Banyan (Elo 800)"))
    );
    assert_eq!(stored["game"]["moves"][2]["review"]["score"]["mate"], 0);
    assert_eq!(app.get("report")["wins"], 1);
}

#[test]
fn a_move_that_is_taken_back_gets_no_reply_and_a_stale_tab_changes_nothing() {
    let (_folder, app) = fresh();
    let start = begin(&app, None, Value::Null);
    let moved = act(&app, "move", &start, "e4");
    let undone = act(&app, "undo", &moved, "");
    assert_eq!(act(&app, "reply", &moved, ""), undone);
    assert_eq!(
        app.refusal("play/move", json!({ "revision": start["revision"], "move": "d4" })).0,
        409
    );
    assert_eq!(app.get("play")["moves"], json!([]));

    let moved = act(&app, "move", &undone, "c4");
    std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| {
                assert_eq!(column(&act(&app, "reply", &moved, "")["moves"], "/ply"), json!([1, 2]))
            });
        }
    });
}

#[test]
fn an_abandoned_game_is_kept_and_a_resigned_one_only_once() {
    let (_folder, app) = fresh();
    begin(&app, None, Value::Null);
    act(&app, "move", &begin(&app, None, Value::Null), "e4");
    let play = act(&app, "move", &begin(&app, None, Value::Null), "d4");
    let play = act(&app, "undo", &act(&app, "resign", &play, ""), "");
    assert_eq!(act(&app, "resign", &play, "")["end"]["text"], "You resign: Banyan wins (0-1).");
    assert_eq!(column(&app.get("games")["games"], "/result"), json!(["0-1", "*"]));
}

#[test]
fn a_game_counts_once_however_often_its_end_is_taken_back() {
    let (_folder, app) = fresh();
    let results = || column(&app.get("games")["games"], "/result");
    let reopened = || {
        let play = act(&app, "move", &begin(&app, Some(MATE_IN_TWO), Value::Null), "Kb6");
        act(&app, "undo", &act(&app, "resign", &play, ""), "")
    };
    let play = act(&app, "reply", &reopened(), "");
    assert_eq!(results(), json!(["0-1"]));
    let play = act(&app, "move", &play, "Rh8");
    assert_eq!(results(), json!(["1-0"]));

    // A look back loses no finished game, and moves that were played on aren't lost either.
    let play = act(&app, "undo", &play, "");
    assert_eq!(play["end"], Value::Null);
    act(&app, "reply", &reopened(), "");
    let play = act(&app, "move", &begin(&app, None, Value::Null), "e4");
    assert_eq!(results(), json!(["*", "1-0"]));

    let game = act(&app, "resign", &play, "")["end"]["game"].take();
    assert_eq!(app.post(&format!("games/delete?ids={game}"), json!({}))["count"], 1);
    assert_eq!(
        app.get("play")["end"],
        json!({ "result": "0-1", "text": "You resign: Banyan wins (0-1)." })
    );
}

#[test]
fn the_flag_falls() {
    let (_folder, app) = fresh();
    let play = begin(&app, None, json!({ "initial": 1000, "increment": 0 }));
    assert_eq!(
        play["clock"],
        json!({ "initial": 1000, "increment": 0, "white": 1000, "black": 1000 })
    );
    assert_eq!(
        act(&app, "reply", &act(&app, "move", &play, "e4"), "")["clock"]["running"],
        "white"
    );
    std::thread::sleep(std::time::Duration::from_secs(1));
    let play = app.get("play");
    assert_eq!(
        (&play["end"]["text"], &play["clock"]["white"]),
        (&json!("Time is up: Banyan wins (0-1)."), &json!(0))
    );
    assert!(app.text("api/games.pgn").contains("[Termination \"Time forfeit\"]"));
}

#[test]
fn banyan_opens_a_game_of_chess960_at_any_strength() {
    let (_folder, app) = fresh();
    for kind in ["classic", "full"] {
        let clock = json!({ "initial": 3000, "increment": 0 });
        let wish = json!({ "color": "black", "opponent": { "kind": kind }, "chess960": 0, "clock": clock });
        let play = act(&app, "reply", &app.post("play/new", wish), "");
        assert_eq!((&play["chess960"], &play["opponent"]["kind"]), (&json!(true), &json!(kind)));
        assert_eq!(
            (&play["fen"], &play["position"]["turn"]),
            (&app.get("chess960/0")["fen"], &json!("black"))
        );
    }
}
