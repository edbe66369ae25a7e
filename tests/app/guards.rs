//! What the server refuses.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::json;

use crate::client::{App, command, fresh};
use crate::fools_mate;

/// The host and the secret of an app's address.
fn parts(app: &App) -> (&str, &str) {
    app.address.trim_start_matches("http://").trim_end_matches('/').split_once('/').unwrap()
}

/// The whole answer to a request that has no body, whatever its head says.
fn answer(app: &App, line: &str, headers: &str) -> String {
    let mut stream = TcpStream::connect(parts(app).0).unwrap();
    stream
        .write_all(format!("{line} HTTP/1.1\r\n{headers}Connection: close\r\n\r\n").as_bytes())
        .unwrap();
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    text
}

#[test]
fn only_its_own_page_with_the_secret_is_let_in() {
    let (_folder, app) = fresh();
    app.import(fools_mate("A", "2025.01.01"));
    let (host, secret) = parts(&app);
    let port = host.strip_prefix("127.0.0.1:").unwrap();
    let own = format!("Host: {host}\r\n");
    let wrong = format!("{:032x}", u128::from_str_radix(secret, 16).unwrap() ^ 1);
    for (key, headers) in [
        (secret, String::new()),
        (secret, format!("Host: site.example:{port}\r\n")),
        (secret, format!("Host: localhost.site.example:{port}\r\n")),
        (secret, "Host: 127.0.0.1\r\n".into()),
        (secret, format!("{own}Origin: http://site.example\r\n")),
        (secret, format!("{own}Origin: http://127.0.0.1\r\n")),
        (secret, format!("{own}Origin: null\r\n")),
        (&wrong, own.clone()),
        (&secret[1..], own.clone()),
        ("", own.clone()),
    ] {
        for (method, path) in [("GET", "/"), ("GET", "/web/dom.js"), ("POST", "/api/games/delete")]
        {
            let text = answer(&app, &format!("{method} /{key}{path}").replace("//", "/"), &headers);
            assert!(text.starts_with("HTTP/1.1 403") && !text.contains(secret), "{headers}{text}");
        }
    }
    assert_eq!(app.get("status")["games"], 1);

    for name in [host, &format!("localhost:{port}")] {
        let headers = format!("Host: {name}\r\nOrigin: http://{name}\r\n");
        let text = answer(&app, &format!("GET /{secret}/web/dom.js"), &headers);
        assert!(text.starts_with("HTTP/1.1 200"), "{text}");
        assert!(text.contains("text/javascript") && text.contains("script-src 'self';"));
    }
    for path in ["cli.rs", "web/../review/page/main.js", "web/%2e%2e/review/page/main.js"] {
        assert!(answer(&app, &format!("GET /{secret}/{path}"), &own).starts_with("HTTP/1.1 404"));
    }
}

#[test]
fn each_start_has_a_new_secret() {
    let (folder, app) = fresh();
    assert_ne!(parts(&app).1, parts(&App::start(folder.path())).1);
}

#[test]
fn too_much_is_refused_before_it_is_sent() {
    let (_folder, app) = fresh();
    let (host, secret) = parts(&app);
    for (path, mebibytes) in [("import", 256), ("position", 2)] {
        let headers = format!("Host: {host}\r\nContent-Length: {}\r\n", (mebibytes << 20) + 1);
        let text = answer(&app, &format!("POST /{secret}/api/{path}"), &headers);
        assert!(text.starts_with("HTTP/1.1 413"), "{text}");
        assert!(text.contains(&format!("limit of {mebibytes} MiB")), "{text}");
    }
    assert_eq!(app.get("status")["limits"]["upload"], 256 << 20);
}

#[test]
fn bad_input_is_told_its_fault() {
    let (_folder, app) = fresh();
    let game = |more: serde_json::Value| {
        let mut wish = json!({ "color": "white", "opponent": { "kind": "classic" } });
        wish.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        wish
    };
    let mated = "R6k/8/6K1/8/8/8/8/8 b - -";
    for (path, body, status, cause) in [
        ("position", json!(5), 400, "can't be read"),
        ("position", json!({ "fen": "8/8/8 w - -" }), 400, "3 ranks"),
        ("position", json!({ "moves": ["e2e5"] }), 400, "'e2e5' is not a legal move"),
        ("position", json!({ "then": "Nf6" }), 400, "'Nf6' is not legal"),
        ("analysis", json!({ "fen": mated, "threat": true }), 400, "check"),
        ("hint", json!({ "fen": mated }), 400, "no legal move"),
        ("judge", json!({}), 400, "no move to judge"),
        ("people", json!({ "rating": 9 }), 400, "A rating is from"),
        ("pgn/read", json!({ "text": "" }), 400, "neither a FEN nor a game"),
        ("pgn/write", json!({ "nodes": [{}, { "parent": 1, "uci": "e2e4" }] }), 400, "parent"),
        ("play/new", game(json!({ "fen": mated })), 400, "White mates"),
        ("play/new", game(json!({ "chess960": 960 })), 400, "0 to 959"),
        ("play/new", game(json!({ "clock": { "initial": 0, "increment": 0 } })), 400, "a second"),
        ("play/undo", json!({ "revision": 0 }), 404, "no such game"),
        ("games/delete?ids=x", json!({}), 400, "ids"),
        ("train/answer", json!({ "game": 1, "ply": 0, "revision": 0 }), 404, "no such card"),
    ] {
        let refusal = app.refusal(path, body);
        assert!(refusal.0 == status && refusal.1.contains(cause), "{path}: {refusal:?}");
    }
}

#[test]
fn a_port_in_use_and_a_database_that_is_not_its_own_end_it_and_stay_untouched() {
    let error = |folder, arguments: &[&str]| {
        let output = command(folder).args(arguments).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        String::from_utf8(output.stderr).unwrap()
    };
    let (folder, app) = fresh();
    let (path, port) = (folder.path(), parts(&app).0.split_once(':').unwrap().1);
    assert!(error(path, &["--port", port]).contains(&format!("can't listen on port {port}")));
    drop(app);

    let file = path.join("banyan.sqlite");
    for (change, cause) in [
        ("PRAGMA user_version = 99", "a later Banyan (schema version 99)"),
        ("PRAGMA application_id = 7", "another program's"),
    ] {
        rusqlite::Connection::open(&file).unwrap().execute_batch(change).unwrap();
        let before = std::fs::read(&file).unwrap();
        assert!(error(path, &[]).contains(cause));
        assert!(std::fs::read(&file).unwrap() == before);
    }
    std::fs::write(&file, "My notes. ".repeat(100)).unwrap();
    assert!(error(path, &[]).contains("not a database"));
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "My notes. ".repeat(100));
}
