//! Fetching games from a stand-in for Lichess and Chess.com.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::mpsc::{self, Receiver};

use serde_json::{Value, json};

use crate::client::{App, command};
use crate::games::counts;
use crate::{column, fools_mate};

struct Scene {
    app: App,
    /// The head of each request that the stand-in has had.
    requests: Receiver<String>,
    _folder: tempfile::TempDir,
}

fn whole(status: u16, body: &str) -> String {
    format!(
        "HTTP/1.1 {status} X\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    )
}

/// A stream that lacks its last chunk.
fn broken_off(body: &str) -> String {
    format!("HTTP/1.1 200 X\r\nTransfer-Encoding: chunked\r\n\r\n{:x}\r\n{body}\r\n", body.len())
}

/// The stand-in answers by a part of the path, and else with 404.
fn scene(answers: Vec<(&'static str, String)>) -> Scene {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (address, (sender, requests)) =
        (format!("http://{}", listener.local_addr().unwrap()), mpsc::channel());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let head = Vec::from_iter(lines.take_while(|line| !line.is_empty())).join("\n");
            let answer = answers.iter().find(|(path, _)| head.contains(path));
            _ = sender.send(head);
            _ = stream
                .write_all(answer.map_or(whole(404, "<html>"), |one| one.1.clone()).as_bytes());
        }
    });
    let folder = tempfile::tempdir().unwrap();
    let sites = [("BANYAN_LICHESS", &address), ("BANYAN_CHESS_COM", &address)];
    Scene { app: App::of(command(folder.path()).envs(sites)), requests, _folder: folder }
}

impl Scene {
    fn fetch(&self, site: &str, name: &str, max: Option<u32>) -> Value {
        self.app.post("fetch", json!({ "site": site, "name": name, "max": max, "review": false }))
    }

    fn paths(&self) -> Vec<String> {
        self.requests.try_iter().map(|head| head.split(' ').nth(1).unwrap().into()).collect()
    }

    fn opponents(&self) -> Value {
        column(&self.app.get("games")["games"], "/black/name")
    }
}

fn months(months: &[&str]) -> String {
    let address = |month| format!("https://months.example/pub/player/jo/games/{month}");
    whole(200, &json!({ "archives": Vec::from_iter(months.iter().map(address)) }).to_string())
}

#[test]
fn lichess_is_asked_by_its_rules_and_only_when_the_user_wants() {
    let games = fools_mate("B", "2025.01.02") + &fools_mate("A", "2025.01.01");
    let scene = scene(vec![("/user/Jo_1?", whole(200, &games)), ("/user/idle?", whole(200, ""))]);
    for name in ["", "../admin", "jo?max=1", "jö"] {
        let (status, error) =
            scene.app.refusal("fetch", json!({ "site": "lichess", "name": name }));
        assert!(status == 400 && error.contains("not a user name"), "{error}");
    }
    assert!(scene.paths().is_empty());

    assert_eq!(counts(&scene.fetch("lichess", " @Jo_1 ", Some(2))), [2, 0, 0]);
    let head = scene.requests.recv().unwrap().to_lowercase();
    for part in
        ["get /api/games/user/jo_1?", "clocks=true", "max=2", "user-agent: banyan/", "x-chess-pgn"]
    {
        assert!(head.contains(part), "{head}");
    }
    assert_eq!(counts(&scene.fetch("lichess", "Jo_1", None)), [0, 2, 0]);
    assert_eq!(scene.fetch("lichess", "idle", None)["error"], Value::Null);
    assert_eq!(scene.fetch("lichess", "typo", None)["error"], "Lichess has no player named typo.");
    assert_eq!(scene.app.get("players")["me"], json!(["Jo_1"]));
}

#[test]
fn a_stream_that_breaks_off_keeps_its_whole_games_and_not_the_torn_one() {
    let torn = fools_mate("B", "2025.01.01").replace(" 2. g4 Qh4# 0-1", "");
    let scene = scene(vec![
        ("/user/jo?", broken_off(&(fools_mate("A", "2025.01.02") + &torn))),
        ("/archives", months(&["2025/01"])),
        ("/2025/01/pgn", broken_off(&(fools_mate("C", "2025.01.03") + &torn))),
    ]);
    for site in ["lichess", "chess.com"] {
        let progress = scene.fetch(site, "jo", None);
        assert_eq!(counts(&progress), [1, 0, 0]);
        assert!(progress["error"].as_str().unwrap().starts_with("Can't read all "), "{progress}");
    }
    assert_eq!(scene.opponents(), json!(["C", "A"]));
}

#[test]
fn after_a_429_the_site_is_left_alone_and_what_came_before_stays() {
    let scene = scene(vec![
        ("/user/jo?", whole(429, "")),
        ("/archives", months(&["2025/01", "2025/02", "2025/03"])),
        ("/2025/03/pgn", whole(200, &fools_mate("A", "2025.03.01"))),
        ("/2025/02/pgn", whole(429, "")),
    ]);
    for (site, requests) in [("lichess", 1), ("chess.com", 3), ("lichess", 0), ("chess.com", 0)] {
        let progress = scene.fetch(site, "jo", None);
        assert!(progress["error"].as_str().unwrap().ends_with("try again in a minute."));
        assert_eq!(scene.paths().len(), requests);
    }
    assert_eq!(scene.opponents(), json!(["A"]));
}

#[test]
fn chess_com_is_read_from_the_newest_month_past_empty_and_missing_ones() {
    let february = fools_mate("B", "2025.02.01") + &fools_mate("C", "2025.02.02");
    let scene = scene(vec![
        ("/jo/games/archives", months(&["2024/12", "2025/02", "2025/03", "2025/04", "2025/05"])),
        ("/odd/games/archives", whole(200, "<html>")),
        ("/down/games/archives", whole(503, "")),
        ("/2025/05/pgn", whole(200, &fools_mate("D", "2025.05.01"))),
        ("/2025/04/pgn", whole(200, "")),
        ("/2025/02/pgn", whole(200, &february)),
        ("/2024/12/pgn", whole(200, &fools_mate("A", "2024.12.01"))),
    ]);
    let progress = scene.fetch("chess.com", "Jo", Some(2));
    assert_eq!((counts(&progress), &progress["error"]), ([2, 0, 0], &Value::Null));
    assert_eq!(scene.opponents(), json!(["D", "C"]));
    assert_eq!(scene.paths().last().unwrap(), "/pub/player/jo/games/2025/02/pgn");
    assert_eq!(counts(&scene.fetch("chess.com", "jo", None)), [2, 2, 0]);
    for (name, cause) in
        [("typo", "no player named typo"), ("odd", "no list of months"), ("down", "503")]
    {
        assert!(scene.fetch("chess.com", name, None)["error"].as_str().unwrap().contains(cause));
    }
}
