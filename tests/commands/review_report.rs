//! `banyan review --player` and `--json`. The marks that are asked about are mates.

use serde_json::{Value, json};

use super::{Folder, Run};

const FOOLS_MATE: &str = "[White \"Doe, Jo\"]\n[Black \"B\"]\n[Site \"https://example.org/1\"]\n\n\
    1. f3 e5 2. g4 {[%clk 0:00:09]} Qh4# 0-1\n\n";
const STRANGERS: &str = "[White \"B\"]\n[Black \"C\"]\n\n1. e4 e5 *\n\n";
const SCHOLARS_MATE: &str =
    "[White \"C\"]\n[Black \"jo99\"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n";

fn with_games() -> Folder {
    let folder = Folder::new();
    folder.write("one.pgn", [FOOLS_MATE, STRANGERS].concat());
    folder.write("two.pgn", SCHOLARS_MATE);
    folder
}

fn review(folder: &Folder, options: &[&str]) -> Run {
    folder.run(&[&["review", "one.pgn", "two.pgn", "--nodes", "4000"], options].concat(), "")
}

fn document(folder: &Folder) -> Value {
    serde_json::from_slice(&folder.read("out.json")).unwrap()
}

#[test]
fn a_report_covers_all_files_and_names_and_only_the_players_games() {
    let folder = with_games();
    let run = review(&folder, &["--player", "jo doe", "--player", "JO99", "--json", "out.json"]);
    let parts = [
        "Report on Doe, Jo / jo99",
        "Game 1, 2. g4?? It allows mate in 1: 2... Qh4#.",
        "was best. https://example.org/1\n",
        "Game 3, 3... Nf6??",
        "Games: 2 (0 won, 0 drawn, 2 lost)",
        "Allowing mate",
        "Under 15 seconds",
        "1. e4 e5",
    ];
    run.expect(0, &parts);
    assert!(!run.output.contains("Game 2"), "{}", run.output);

    let Value::Object(document) = document(&folder) else { panic!("no object") };
    let (games, report) = (document["games"].as_array().unwrap(), &document["report"]);
    assert_eq!(games.iter().map(|game| &game["id"]).collect::<Vec<_>>(), [1, 3]);
    assert_eq!(
        report["games"],
        json!([{"game": 1, "color": "white"}, {"game": 3, "color": "black"}])
    );
    let kinds = report["by"]["kind"].as_array().unwrap();
    let mates = kinds.iter().find(|group| group["name"] == "Allowing mate").unwrap();
    let san = |index: &Value| &report["errors"][index.as_u64().unwrap() as usize]["san"];
    assert_eq!(
        mates["errors"].as_array().unwrap().iter().map(san).collect::<Vec<_>>(),
        ["g4", "Nf6"]
    );
}

#[test]
fn a_name_in_no_game_is_refused_before_any_work() {
    let folder = with_games();
    folder.write("two.pgn", [SCHOLARS_MATE, "[White \"Broken\"]\n\n1. e5 *\n"].concat());
    for (name, error) in [
        ("nobody", "no game has a player named \"nobody\" as White or Black"),
        ("doe", "named \"doe\"; did you mean \"Doe, Jo\"?"),
        ("broken", "named \"broken\", unless it is one that can't be read: line"),
    ] {
        let run = review(&folder, &["--player", "jo99", "--player", name, "--json", "out.json"]);
        run.expect(1, &[error]);
        assert_eq!(run.output, "");
    }
}

#[test]
fn a_players_games_may_come_from_standard_input() {
    let options = ["review", "-", "--nodes", "4000", "--player", "jo99"];
    let run = Folder::new().run(&options, [STRANGERS, SCHOLARS_MATE].concat());
    run.expect(0, &["Game 2: C - jo99", "Report on jo99"]);
}

#[test]
fn in_place_the_games_of_others_keep_their_bytes() {
    let folder = with_games();
    let options =
        ["review", "one.pgn", "--nodes", "4000", "--player", "Jo Doe", "--pgn", "one.pgn"];
    folder.run(&options, "").expect(0, &[]);
    let text = String::from_utf8(folder.read("one.pgn")).unwrap();
    assert!(text.contains("[%eval #-1]") && text.ends_with(STRANGERS), "{text}");
}

#[test]
fn json_replaces_only_its_own_earlier_self() {
    let folder = with_games();
    for _ in 0..2 {
        review(&folder, &["--json", "out.json"]).expect(0, &[]);
        assert_eq!(document(&folder)["format"], 1);
        assert_eq!(document(&folder)["games"].as_array().unwrap().len(), 3);
    }
    folder.write("mine.json", "{}");
    let before = ["out.json", "mine.json", "two.pgn"].map(|name| folder.read(name));
    for (options, error) in [
        (&["--json", "out.json", "--game", "1"][..], "it holds other games"),
        (&["--json", "mine.json"], "--force"),
        (&["--json", "two.pgn"], "the games that are being reviewed"),
        (&["--json", "new", "--html", "new"], "two outputs"),
    ] {
        review(&folder, options).expect(1, &[error]);
    }
    assert_eq!(["out.json", "mine.json", "two.pgn"].map(|name| folder.read(name)), before);
}
