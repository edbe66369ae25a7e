//! Saving and resuming games.

use std::io::{BufRead, BufReader, Write};

use crate::Folder;

/// After Kb6 Black's only move is Kb8, and then Rh8 mates.
const FEN: &str = "k7/8/2K5/8/8/8/8/7R w - - 0 1";

fn text(folder: &Folder, name: &str) -> String {
    String::from_utf8(folder.read(name)).unwrap()
}

fn movetexts(folder: &Folder, name: &str) -> Vec<String> {
    text(folder, name).lines().filter(|line| line.starts_with("1.")).map(Into::into).collect()
}

#[test]
fn a_saved_game_is_resumed_and_updated_in_place() {
    let folder = Folder::new();
    folder.play(&["--fen", FEN], "save a.pgn\nKb6\nsave ./a.pgn\n").expect(0, &["Saved to a.pgn."]);
    assert_eq!(movetexts(&folder, "a.pgn"), ["1. Kb6 Kb8 *"]);

    folder.play(&["--resume", "a.pgn"], "Rh8\n").expect(0, &["1. Kb6 Kb8", "you win"]);
    assert_eq!(movetexts(&folder, "a.pgn"), ["1. Kb6 Kb8 *"]);

    folder.play(&["--resume", "a.pgn", "--pgn", "a.pgn"], "Rh8\n").expect(0, &["you win"]);
    assert_eq!(movetexts(&folder, "a.pgn"), ["1. Kb6 Kb8 2. Rh8# 1-0"]);
    assert!(text(&folder, "a.pgn").contains("[Result \"1-0\"]"));
}

#[test]
fn a_resumed_game_keeps_its_sides_and_level() {
    let folder = Folder::new();
    folder.play(&["--black", "--depth", "2", "--pgn", "a.pgn"], "").expect(0, &[]);
    let run = folder.play(&["--resume", "a.pgn"], "");
    run.expect(0, &["You play Black against Banyan (depth 2)"]);
    assert!(!run.output.contains("Banyan plays"));
    folder.play(&["--resume", "a.pgn", "--depth", "1"], "save a.pgn").expect(0, &[]);
    folder.play(&["--resume", "a.pgn"], "").expect(0, &["Banyan (depth 1)"]);
}

#[test]
fn a_mate_is_a_result_even_if_the_file_gives_none() {
    let folder = Folder::new();
    folder.write("a.pgn", "1. f3 e5 2. g4 Qh4");
    folder.play(&["--resume", "a.pgn"], "save b.pgn").expect(0, &["Banyan wins (0-1)."]);
    assert_eq!(movetexts(&folder, "b.pgn"), ["1. f3 e5 2. g4 Qh4# 0-1"]);
}

#[test]
fn each_game_of_a_session_and_of_the_next_is_kept() {
    let folder = Folder::new();
    folder
        .play(&["--fen", FEN, "--pgn", "a.pgn"], "Kb6\nRh8\nnew\nKb6\nresign\nnew\n")
        .expect(0, &[]);
    folder.play(&["--fen", FEN, "--pgn", "a.pgn"], "Kb6\nRh8\nundo\n").expect(0, &[]);
    let games = ["1. Kb6 Kb8 2. Rh8# 1-0", "1. Kb6 Kb8 0-1", "1. Kb6 Kb8 *"];
    assert_eq!(movetexts(&folder, "a.pgn"), games);
}

#[test]
fn a_move_is_saved_even_if_the_program_is_killed_before_the_reply() {
    let folder = Folder::new();
    let mut child = folder.command(&["play", "--delay", "600", "--pgn", "a.pgn"]).spawn().unwrap();
    writeln!(child.stdin.as_ref().unwrap(), "e4").unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line == "You play 1. e4"));
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(movetexts(&folder, "a.pgn"), ["1. e4 *"]);
    folder.play(&["--resume", "a.pgn"], "").expect(0, &["Banyan plays 1... "]);
}

#[test]
fn a_foreign_game_keeps_its_notes_and_its_neighbours_their_bytes() {
    let before: &[u8] =
        b"\xef\xbb\xbf[White \"R\xe9ti\"]\r\n[Variant \"Atomic\"]\r\n\r\n1.e4 1-0\r\n\r\n";
    let after: &[u8] = b"\r\n\r\n; remark\r\n[White \"?\"]\r\n\r\n1. Zz9 *";
    let game = format!(
        "[Opening \"None\"]\r\n[FEN \"{FEN}\"]\r\n\r\n\
         1. Kb6! {{ [%clk 0:01:00] }} (1. Kc7 Ka7) Kb8 2. Rh2? {{slow}} Ka8 *"
    );
    let folder = Folder::new();
    folder.write("a.pgn", [before, b"[White \"M\xfcller\"]\r\n", game.as_bytes(), after].concat());
    let arguments = ["--resume", "a.pgn", "--game", "2", "--pgn", "a.pgn"];
    folder.play(&arguments, "undo\nRh8\nsave b.pgn\n").expect(0, &["you win"]);

    let copy = text(&folder, "b.pgn");
    assert!(copy.contains("[White \"Müller\"]") && copy.contains("[Opening \"None\"]"));
    assert!(copy.contains("1. Kb6 $1 { [%clk 0:01:00] } (1. Kc7 Ka7) 1... Kb8 2. Rh8# 1-0"));
    let latin1: Vec<u8> = copy.trim_end().replace('\n', "\r\n").chars().map(|c| c as u8).collect();
    assert_eq!(folder.read("a.pgn"), [before, &latin1, after].concat());
}

#[test]
fn playing_on_after_a_recorded_result_leaves_that_game_alone() {
    let folder = Folder::new();
    folder.write("a.pgn", format!("[FEN \"{FEN}\"]\n\n1. Kb6 Kb8 1/2-1/2"));
    folder.play(&["--resume", "a.pgn", "--pgn", "a.pgn"], "Rh8\n").expect(0, &["ended 1/2-1/2"]);
    assert_eq!(movetexts(&folder, "a.pgn"), ["1. Kb6 Kb8 1/2-1/2", "1. Kb6 Kb8 2. Rh8# 1-0"]);
}

#[test]
fn a_file_that_is_not_pgn_is_left_untouched() {
    let cases: [(&[u8], &str); 5] = [
        (b"1. buy milk\n", "from line 1 is not PGN"),
        (b"{\"games\": []}", "is not PGN"),
        (b"[remote \"origin\"]\nurl = x\n", "is not PGN"),
        (b"[Event \"a\"]\n1. e4 {open", "never closed"),
        (b"PK\x03\x04\x14\x08\x01\x02", "not a text file"),
    ];
    for (contents, cause) in cases {
        let folder = Folder::new();
        folder.write("a", contents);
        folder.play(&["--pgn", "a"], "e4\n").expect(1, &["can't save to a", cause]);
        folder.play(&[], "save a\ne4\n").expect(0, &[cause, "You play 1. e4"]);
        assert_eq!(folder.read("a"), contents);
    }
}

#[test]
fn a_place_that_takes_no_file_is_refused_before_the_game() {
    for path in [".", "absent/a.pgn"] {
        let run = Folder::new().play(&["--pgn", path], "e4\n");
        run.expect(1, &["can't save to"]);
        assert_eq!(run.output, "");
    }
}

#[test]
fn what_cannot_be_resumed_is_refused_with_the_cause() {
    let cases = [
        ("", "1", "a.pgn holds no game in PGN"),
        ("1. e4 *", "2", "the last game in a.pgn is number 1"),
        ("1. e4 *\n1. d4 d4 *", "2", "a.pgn, line 2: move 1: 'd4' is not legal"),
    ];
    for (contents, number, cause) in cases {
        let folder = Folder::new();
        folder.write("a.pgn", contents);
        folder.play(&["--resume", "a.pgn", "--game", number], "").expect(1, &[cause]);
    }
}
