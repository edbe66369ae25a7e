//! Games in and out, and the list.

use std::io::Write;

use serde_json::{Value, json};

use crate::client::{App, fresh};
use crate::{column, fools_mate, scholars_mate};

pub fn counts(progress: &Value) -> [u64; 3] {
    assert_eq!(progress["done"], true);
    ["added", "duplicates", "broken"].map(|name| progress[name].as_u64().unwrap())
}

fn opponents(app: &App, filter: &str) -> Value {
    column(&app.get(&format!("games?{filter}"))["games"], "/black/name")
}

#[test]
fn a_broken_game_is_named_and_the_rest_come_in() {
    let (_folder, app) = fresh();
    let broken = fools_mate("B", "2025.01.02").replace("g4", "g5");
    let progress =
        app.import([fools_mate("A", "2025.01.01"), broken, fools_mate("C", "2025.01.03")].concat());
    assert_eq!(counts(&progress), [2, 0, 1]);
    let fault = progress["faults"][0].as_str().unwrap();
    assert!(fault.starts_with("Game 2 (Doe, Jo - B), line 15: move 2: 'g5'"), "{fault}");
    assert_eq!(opponents(&app, ""), json!(["C", "A"]));

    assert_eq!(app.import("Milk and eggs")["error"], "games.pgn holds no game in PGN.");
    assert_eq!(app.import([1; 99])["error"], "games.pgn is not a text file.");
}

#[test]
fn a_game_is_the_same_however_it_was_saved() {
    let (_folder, app) = fresh();
    let text = fools_mate("Müller, Jürgen", "2025.01.01");
    assert_eq!(counts(&app.import(text.repeat(2))), [1, 1, 0]);
    app.review_all();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    gzip.write_all(text.as_bytes()).unwrap();
    let forms: [Vec<u8>; 8] = [
        format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        encoding_rs::WINDOWS_1252.encode(&text).0.into(),
        gzip.finish().unwrap(),
        text.replace("Qh4#", "Dh4 {Matt!}").into(),
        text.replace("Doe, Jo", "jo doe").replace("[WhiteElo \"900\"]", "[Event \"Cup\"]").into(),
        app.text("api/games.pgn").into(),
        app.text("api/games.pgn?annotated=true").into(),
    ];
    for (index, bytes) in forms.iter().enumerate() {
        assert_eq!(counts(&app.import(bytes)), [0, 1, 0], "form {index}");
    }
    assert!(String::from_utf8_lossy(&forms[7]).contains("g4 $4"));
    assert_eq!(counts(&app.import(text.replace("01.01", "01.02"))), [1, 0, 0]);
}

#[test]
fn the_list_is_filtered_and_what_is_searched_for_stays_text() {
    let (_folder, app) = fresh();
    let odd = "<b>'); DROP TABLE games; --%";
    let as_black = "[White \"Z\"] [Black \"Doe, Jo\"] [Date \"2024.12.31\"]\n\
                    [ECO \"A40\"] [Opening \"Queen's Pawn Game\"]\n\n1. d4 1/2-1/2\n";
    app.import(
        [fools_mate("Ёж", "2025.01.01"), scholars_mate(odd, "2025.03.01"), as_black.into()]
            .concat(),
    );
    for (filter, expected) in [
        ("", json!([odd, "Ёж", "Doe, Jo"])),
        ("offset=1&limit=1", json!(["Ёж"])),
        ("search=%D1%91%D0%B6+DOE", json!(["Ёж"])),
        ("search=d%C3%B6e+j%C3%B3+a40", json!(["Doe, Jo"])),
        ("search=iozh", json!(["Ёж"])),
        ("search=%25", json!([odd])),
        ("search=%27%29%3B", json!([odd])),
        ("search=2025-01", json!(["Ёж"])),
        ("search=a40+pawn", json!(["Doe, Jo"])),
        ("color=black", json!(["Doe, Jo"])),
        ("outcome=win", json!([odd])),
        ("outcome=loss&color=white", json!(["Ёж"])),
        ("outcome=draw", json!(["Doe, Jo"])),
        ("from=2025-01-01&to=2025-02-28", json!(["Ёж"])),
        ("ids=1,3", json!(["Ёж", "Doe, Jo"])),
        ("ids=", json!([])),
        ("review=done", json!([])),
    ] {
        assert_eq!(opponents(&app, filter), expected, "{filter}");
    }
    assert_eq!(column(&app.get("games")["games"], "/me"), json!(["white", "white", "black"]));
    assert_eq!(app.get("players")["guessed"], true);
    assert_eq!(app.put("players", json!({ "me": ["ёж"] }))["guessed"], false);
    assert_eq!(opponents(&app, "outcome=win"), json!(["Ёж"]));
}

#[test]
fn a_deletion_is_undone_with_its_reviews_and_makes_no_game_twice() {
    let (_folder, app) = fresh();
    let games = ["A", "B", "C"].map(|opponent| fools_mate(opponent, "2025.01.01"));
    app.import(games.concat());
    app.review_all();
    let cards = app.get("train")["total"].clone();
    let first = app.post("games/delete?ids=1", json!({}));
    let rest = app.post("games/delete", json!({}));
    assert_eq!((&first["count"], &rest["count"]), (&json!(1), &json!(2)));
    assert_eq!((&app.get("train")["total"], app.get("report")), (&json!(0), Value::Null));
    assert_eq!(app.post("games/restore", rest)["count"], 2);
    assert_eq!(opponents(&app, "review=done"), json!(["C", "B"]));
    assert_eq!(counts(&app.import(&games[0])), [1, 0, 0]);
    assert_eq!(
        (&app.post("games/restore", first)["count"], &app.get("train")["total"]),
        (&json!(0), &cards)
    );

    let deletion = app.post("games/delete?ids=2", json!({}));
    assert_eq!(counts(&app.import(games[1].replace("e5", "e5 {Mine}"))), [1, 0, 0]);
    assert_eq!(app.post("games/restore", deletion)["count"], 0);
    assert_eq!(app.get("games/4")["game"]["moves"][1]["comments"], json!(["Mine"]));
    assert_eq!(app.get("games")["total"], 3);
}
