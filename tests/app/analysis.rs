//! Live lines, advice, and PGN as a tree.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::{Value, json};

use crate::client::{App, fresh};
use crate::{column, scholars_mate};

fn analysis(app: &App, wish: Value) -> impl Iterator<Item = Value> + use<> {
    app.lines("POST", "analysis", wish.to_string().as_bytes())
}

#[test]
fn lines_are_whites_and_the_threat_is_the_other_sides_move() {
    let (_folder, app) = fresh();
    let until_mate = |wish| {
        let mut pictures = analysis(&app, wish);
        pictures.find(|picture| picture["lines"][0]["score"]["mate"].is_i64()).unwrap()["lines"]
            .take()
    };
    let lines = until_mate(json!({ "moves": ["f2f3", "e7e5", "g2g4"], "lines": 2 }));
    assert_eq!((&lines[0]["score"]["mate"], &lines[0]["wdl"]), (&json!(-1), &json!([0, 0, 1000])));
    assert_eq!((lines.as_array().unwrap().len(), &lines[0]["line"]["san"]), (2, &json!("Qh4#")));
    let lines =
        until_mate(json!({ "moves": ["e2e4", "e7e5", "f1c4", "b8c6", "d1h5"], "threat": true }));
    assert_eq!(
        (&lines[0]["score"]["mate"], &lines[0]["line"]["san"]),
        (&json!(1), &json!("Qxf7#"))
    );
    let mated = app.post("analysis", json!({ "moves": ["f2f3", "e7e5", "g2g4", "d8h4"] }));
    assert_eq!((&mated["lines"], &mated["done"]), (&json!([]), &json!(true)));
}

#[test]
fn reviews_wait_for_an_analysis_which_ends_with_the_next_or_with_its_reader() {
    let (_folder, app) = fresh();
    let mut first = analysis(&app, json!({}));
    first.next().unwrap();
    let mut second = analysis(&app, json!({ "moves": ["e2e4"] }));
    second.next().unwrap();
    assert_eq!(first.last().unwrap()["done"], true);

    app.import(scholars_mate("A", "2025.01.01"));
    app.post("reviews/start", json!({}));
    std::thread::sleep(std::time::Duration::from_secs(1));
    assert_eq!(app.get("status")["reviewed"], 0);
    drop(second);
    app.until(|status| status["reviewed"] == 1);
}

#[test]
fn any_move_is_judged_and_so_are_those_that_people_would_try() {
    let (_folder, app) = fresh();
    let judged = app.post("judge", json!({ "moves": ["f2f3", "e7e5", "g2g4"] }));
    assert_eq!((&judged["san"], &judged["review"]["judgement"]), (&json!("g4"), &json!("blunder")));
    assert_eq!(
        app.post("hint", json!({ "moves": ["f2f3", "e7e5", "g2g4"] }))["move"]["san"],
        "Qh4#"
    );

    let moves = app.post("people", json!({ "rating": 1200 }))["moves"].take();
    let shares: Vec<f64> = serde_json::from_value(column(&moves, "/share")).unwrap();
    assert_eq!(column(&moves, "/san").as_array().unwrap()[..2], ["e4", "d4"]);
    assert!((0.7..=1.001).contains(&shares.iter().sum::<f64>()), "{shares:?}");
    assert!(moves.as_array().unwrap().iter().all(|one| one["review"]["text"].is_string()));
}

#[test]
fn pgn_becomes_a_tree_and_comes_back_whole() {
    let (_folder, app) = fresh();
    let moves = "{Start} 1. e4 $1 {Best} ({Or} 1. d4 d5 (1... -- 2. c4) 2. c4) 1... e5 1-0";
    let text = format!("[White \"A \\\"B\\\"\"]\n[Termination \"Normal\"]\n\n{moves}");
    let tree = app.post("pgn/read", json!({ "text": text.replace("e5", "e5 (1... e4)") }));
    assert_eq!(
        column(&tree["nodes"], "/san"),
        json!([null, "e4", "e5", "d4", "d5", "c4", "--", "c4"])
    );
    assert_eq!(column(&tree["nodes"], "/parent"), json!([null, 0, 1, 0, 3, 4, 3, 6]));
    assert!(tree["warnings"][0].as_str().unwrap().starts_with("A variation at move 1 is left out"));
    let written = app.post("pgn/write", tree)["pgn"].take();
    assert_eq!(written, format!("{}\n", text.parse::<banyan::Pgn>().unwrap()));

    let warnings = |text: &str| app.post("pgn/read", json!({ "text": text }))["warnings"].take();
    assert_eq!(warnings(&format!("{text}\n\n")), json!([]));
    assert_eq!(
        warnings(&format!("{text}\n\n{text}")),
        json!(["Only the first game was loaded. Games takes them all."])
    );

    let fen = "4k3/8/8/8/8/8/8/4K2R w K - 0 1";
    assert_eq!(
        app.post("pgn/read", json!({ "text": format!(" {fen}\n") }))["nodes"][0]["fen"],
        fen
    );
    assert_eq!(
        app.post("position", json!({ "fen": fen, "then": "0-0" }))["last"],
        json!({ "san": "O-O", "uci": "e1g1" })
    );
}

#[test]
fn any_tree_survives_pgn() {
    /// Each node's children in their order, whatever their places in the list.
    fn shape(nodes: &[Value], index: usize) -> Value {
        let children = (0..nodes.len()).filter(|&child| nodes[child]["parent"] == index);
        let children = Vec::from_iter(children.map(|child| shape(nodes, child)));
        json!([nodes[index]["uci"], nodes[index]["comments"], children])
    }
    let (_folder, app) = fresh();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..20 {
        let (mut boards, mut nodes) =
            (vec![banyan::Board::default()], vec![json!({ "comments": [] })]);
        while nodes.len() < 30 {
            let parent = random.random_range(nodes.len().saturating_sub(4)..nodes.len());
            let mv = *boards[parent].legal_moves().choose(&mut random).unwrap();
            let comments = Vec::from_iter(random.random_bool(0.3).then_some("(1-0) <i> ;"));
            boards.push(boards[parent].play(mv).unwrap());
            nodes.push(json!({ "parent": parent, "uci": mv.to_string(), "comments": comments }));
        }
        let text = app.post("pgn/write", json!({ "nodes": nodes }))["pgn"].take();
        let read = app.post("pgn/read", json!({ "text": text }))["nodes"].take();
        assert_eq!(
            shape(read.as_array().unwrap(), 0).to_string().replace("\\n", " "),
            shape(&nodes, 0).to_string()
        );
    }
}

#[test]
#[cfg(feature = "syzygy")]
#[ignore = "needs BANYAN_TEST_DATA"]
fn tablebases_rank_the_moves_and_score_the_lines() {
    let (folder, app) = fresh();
    let path = json!({ "fen": "8/4k3/4P3/4K3/8/8/8/8 b - -", "lines": 1 });
    assert_eq!(app.post("tablebase", path.clone()), Value::Null);
    let empty = json!({ "folders": folder.path() }).to_string();
    assert_eq!(app.send("PUT", "api/tablebases", empty.as_bytes()).status(), 400);
    app.put(
        "tablebases",
        json!({ "folders": std::env::var("BANYAN_TEST_DATA").unwrap() + "/syzygy" }),
    );
    let verdict = app.post("tablebase", path);
    let results = column(&verdict["moves"], "/result");
    assert_eq!(
        (&verdict["result"], results.as_array().unwrap().last().unwrap()),
        (&json!("draw"), &json!("loss"))
    );
    let won = analysis(&app, json!({ "fen": "8/8/8/3k4/8/8/8/KBN5 w - -" })).next().unwrap();
    assert_eq!(won["lines"][0]["score"]["text"], "White wins");
}
