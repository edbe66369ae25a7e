//! Cards and the report, which both come from the reviews.

use serde_json::{Value, json};

use crate::client::{App, command, fresh};
use crate::{column, fools_mate, scholars_mate};

pub const MATES: &str = "train?kind=Allowing+mate";

fn games() -> String {
    [fools_mate("A", "2024.12.05"), scholars_mate("B", "2025.04.01"), fools_mate("C", "2025.04.30")]
        .concat()
}

pub fn answer(app: &App, card: &Value, mv: Option<&str>) -> Value {
    let mut answer = card.clone();
    answer["move"] = json!(mv);
    app.post("train/answer", answer)
}

#[test]
fn own_mistakes_are_posed_refuted_and_scheduled() {
    let (_folder, app) = fresh();
    app.import(games());
    app.review_all();
    let deck = app.get(MATES);
    let card = &deck["card"];
    assert_eq!((&deck["total"], &deck["fresh"]), (&json!(2), &json!(2)));
    assert_eq!(
        (&card["opponent"], &card["move"]["san"], &card["previous"]["san"]),
        (&json!("C"), &json!("g4"), &json!("e5"))
    );
    assert_eq!(app.get(&format!("{MATES}&skip=3.3"))["card"]["opponent"], "A");

    let wrong = answer(&app, card, Some("g4"));
    assert_eq!(
        (&wrong["right"], &wrong["tried"]["line"]["san"]),
        (&json!(false), &json!("g4 Qh4#"))
    );
    assert_eq!(app.refusal("train/answer", json!({ "game": 3, "ply": 3, "revision": 0 })).0, 409);
    let card = &app.get(MATES)["card"];
    let best = card["move"]["review"]["best"]["uci"].as_str().unwrap().split(' ').next();
    let right = answer(&app, card, best);
    assert!(
        right["right"] == true
            && right["due"].as_i64() > wrong["due"].as_i64().map(|due| due + 8 * 60_000)
    );
    let deck = app.get(MATES);
    assert_eq!(
        (&deck["fresh"], &deck["card"], &deck["next_due"]),
        (&json!(0), &Value::Null, &wrong["due"])
    );

    let text = app.text("api/train.pgn?kind=Allowing+mate");
    let exported: Vec<_> = banyan::PgnReader::new(text.as_bytes()).map(Result::unwrap).collect();
    assert_eq!((exported.len(), exported[1].tag("Black")), (2, Some("A")));
    assert_eq!(Some(&*exported[1].game().moves()[0].to_string()), best);
    assert!(text.contains("(2. g4 $4 {Played."), "{text}");

    app.put("players", json!({ "me": ["B"] }));
    assert_eq!(app.get(MATES)["card"]["move"]["san"], "Nf6");
}

#[test]
fn the_report_is_that_of_the_review_command_and_each_figure_leads_to_its_positions() {
    let (folder, app) = fresh();
    app.import(games());
    app.review_all();
    std::fs::write(folder.path().join("in.pgn"), games()).unwrap();
    let mut review = std::process::Command::new(command(folder.path()).get_program());
    review
        .args(["review", "in.pgn", "--nodes", "3000", "--player", "Jo Doe", "--json", "out.json"]);
    assert!(review.current_dir(folder.path()).output().unwrap().status.success());
    let offline: Value =
        serde_json::from_slice(&std::fs::read(folder.path().join("out.json")).unwrap()).unwrap();
    let (offline, report) = (&offline["report"], app.get("report"));
    for figure in ["wins", "draws", "losses", "accuracy", "moves", "decided_moves"] {
        assert!(report[figure].is_number() && report[figure] == offline[figure], "{figure}");
    }
    for (breakdown, groups) in offline["by"].as_object().unwrap() {
        assert_eq!(column(&report["by"][breakdown], "/name"), column(groups, "/name"));
        for group in report["by"][breakdown].as_array().unwrap() {
            let name = group["name"].as_str().unwrap().replace(' ', "+");
            let page = app.get(&format!("report/errors?by={breakdown}&name={name}"));
            assert_eq!(page["errors"].as_array().unwrap().len(), group["errors"]);
        }
    }
    let periods = &report["periods"];
    assert_eq!(column(periods, "/to"), json!(["2024-12-31", "2025-04-30"]));
    assert_eq!(
        (column(periods, "/games"), column(periods, "/rating")),
        (json!([1, 2]), json!([900, 900]))
    );
    let december = app.get("report/errors?to=2024-12-31&by=kind&name=Allowing+mate");
    assert_eq!(column(&december["errors"], "/opponent"), json!(["A"]));
    assert_eq!(
        (&app.get("report?player=b")["losses"], app.get("report?player=Z")),
        (&json!(1), Value::Null)
    );
}
