//! Being killed, and sharing a folder.

use serde_json::{Value, json};

use crate::client::{App, command, fresh};
use crate::games::counts;
use crate::play::{act, begin};
use crate::training::{MATES, answer};
use crate::{column, fools_mate};

fn many(count: usize) -> String {
    (0..count).map(|number| fools_mate(&format!("P{number}"), "2025.01.01")).collect()
}

#[test]
fn a_kill_loses_no_move_no_answer_and_no_setting() {
    let (folder, app) = fresh();
    app.import(many(2));
    app.review_all();
    let due = answer(&app, &app.get(MATES)["card"], None)["due"].take();
    app.put("state/tree", json!({ "a": [null] }));
    let play = begin(&app, None, json!({ "initial": 600_000, "increment": 5000 }));
    let play = act(&app, "reply", &act(&app, "move", &play, "e4"), "");
    let play = act(&app, "move", &play, "Nf3");
    drop(app);

    let app = App::start(folder.path());
    let resumed = app.get("play");
    assert_eq!(
        (&resumed["moves"], &resumed["clock"]["white"]),
        (&play["moves"], &play["clock"]["white"])
    );
    assert_eq!(act(&app, "reply", &resumed, "")["position"]["number"], 3);
    assert_eq!(
        (&app.get(MATES)["next_due"], app.get("state/tree")),
        (&due, json!({ "a": [null] }))
    );
}

#[test]
fn a_kill_during_an_import_keeps_what_was_reported_and_a_second_try_adds_the_rest() {
    let (folder, app) = fresh();
    let games = many(3000);
    let mut progress = app.lines("POST", "import?review=false", games.as_bytes());
    let reported = progress.next().unwrap()["added"].as_u64().unwrap();
    drop(app);
    let app = App::start(folder.path());
    let kept = app.get("games")["total"].as_u64().unwrap();
    assert!(reported > 0 && kept >= reported);
    assert_eq!(counts(&app.import(games)), [3000 - kept, kept, 0]);
}

#[test]
fn reviews_are_cancelled_overtaken_and_taken_up_after_a_kill() {
    let folder = tempfile::tempdir().unwrap();
    // No review can end in the test's lifetime, but it has to notice.
    let app = App::of(command(folder.path()).args(["--nodes", "1000000000000"]));
    app.lines("POST", "import", many(3).as_bytes()).last();
    app.until(|status| status["reviewing"]["game"] == 3);
    app.post("reviews/start?ids=1", json!({}));
    app.until(|status| status["reviewing"]["game"] == 1);
    assert_eq!(app.post("reviews/cancel?ids=1", json!({}))["count"], 1);
    app.until(|status| status["reviewing"]["game"] == 3);
    drop(app);

    let app = App::start(folder.path());
    app.until(|status| status["queued"] == 0);
    assert_eq!(column(&app.get("games")["games"], "/review"), json!(["done", "done", "none"]));
}

#[test]
fn two_programs_share_a_folder() {
    let folder = tempfile::tempdir().unwrap();
    let games = many(1200);
    let [(one, first), (other, second)] = std::thread::scope(|scope| {
        let start = || {
            let app = App::start(folder.path());
            let added = counts(&app.import(&games))[0];
            (app, added)
        };
        [scope.spawn(start), scope.spawn(start)].map(|thread| thread.join().unwrap())
    });
    assert_eq!((first + second, &one.get("games")["total"]), (1200, &json!(1200)));

    let start = begin(&one, None, Value::Null);
    assert_eq!(other.get("play"), start);
    let moved = act(&one, "move", &start, "e4");
    assert_eq!(
        other.refusal("play/move", json!({ "revision": start["revision"], "move": "d4" })).0,
        409
    );
    assert_eq!(act(&other, "reply", &moved, ""), one.get("play"));

    // Whichever was reviewing, the one that is left does it.
    drop(one);
    other.post("reviews/start?ids=1", json!({}));
    other.until(|status| status["reviewed"] == 1);
}
