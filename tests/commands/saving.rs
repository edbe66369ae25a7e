//! Saving and resuming games.

use std::io::{BufRead, BufReader, Write};
use std::process::Child;

use crate::Folder;

/// After Kb6 Black's only move is Kb8, and then Rh8 mates.
const FEN: &str = "k7/8/2K5/8/8/8/8/7R w - - 0 1";

fn text(folder: &Folder, name: &str) -> String {
    String::from_utf8(folder.read(name)).unwrap()
}

fn movetexts(folder: &Folder, name: &str) -> Vec<String> {
    text(folder, name).lines().filter(|line| line.starts_with("1.")).map(Into::into).collect()
}

/// Starts `banyan play` with no delay, and returns when it first asks for a move.
fn start(folder: &Folder, arguments: &[&str]) -> Child {
    let arguments = [&["play", "--delay", "0", "--depth", "1"], arguments].concat();
    let mut child = folder.command(&arguments).spawn().unwrap();
    let mut output = BufReader::new(child.stdout.as_mut().unwrap()).split(b':');
    assert!(output.any(|part| part.unwrap().ends_with(b"Your move")));
    child
}

fn type_in(child: &Child, input: &str) {
    child.stdin.as_ref().unwrap().write_all(input.as_bytes()).unwrap();
}

fn finish(child: Child) {
    let ended = child.wait_with_output().unwrap();
    assert!(ended.status.success(), "{ended:?}");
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

#[test]
fn three_writers_on_one_file_lose_no_game() {
    let folder = Folder::new();
    let others = "[White \"Other\"]\n\n1. d4 d5 *\n\n".repeat(2000);
    folder.write("a.pgn", &others);
    // Their games are the same, so only its place tells each writer which is its own.
    let writers = [(); 3].map(|()| start(&folder, &["--fen", FEN, "--pgn", "a.pgn"]));
    writers.iter().for_each(|writer| type_in(writer, &"Kb6\nRh8\nnew\n".repeat(4)));
    writers.into_iter().for_each(finish);
    assert!(text(&folder, "a.pgn").starts_with(&others));
    assert_eq!(movetexts(&folder, "a.pgn")[2000..], ["1. Kb6 Kb8 2. Rh8# 1-0"; 12]);
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_save_waits_for_the_lock() {
    let folder = Folder::new();
    let writer = start(&folder, &["--fen", FEN, "--pgn", "a.pgn"]);
    let lock = std::fs::File::open(folder.0.path()).unwrap();
    lock.lock().unwrap();
    type_in(&writer, "Kb6\n");
    std::thread::sleep(std::time::Duration::from_millis(2500));
    assert!(!folder.0.path().join("a.pgn").exists());
    folder.write("a.pgn", "1. d4 *");
    drop(lock);
    finish(writer);
    assert_eq!(movetexts(&folder, "a.pgn"), ["1. d4 *", "1. Kb6 Kb8 *"]);
}

#[test]
fn a_file_of_more_than_64_mib_is_resumed_and_saved() {
    let folder = Folder::new();
    let others = format!("[Event \"a\"]\n\n{{{}}} *\n\n", "x".repeat(1 << 20)).repeat(65);
    folder.write("a.pgn", format!("{others}[FEN \"{FEN}\"]\n\n1. Kb6 Kb8 *\n"));
    folder.play(&["--resume", "a.pgn"], "Rh8\nsave a.pgn\n").expect(0, &["Saved to"]);
    let saved = text(&folder, "a.pgn");
    let game = saved.strip_prefix(&others).unwrap();
    assert!(game.starts_with("[Event") && game.ends_with("2. Rh8# 1-0\n"), "{game}");
}

#[test]
fn of_two_equal_games_only_the_resumed_one_changes() {
    let game = format!("[FEN \"{FEN}\"]\n\n1. Kb6 Kb8 *\n\n");
    let (open, won) = ("1. Kb6 Kb8 *", "1. Kb6 Kb8 2. Rh8# 1-0");
    let folder = Folder::new();
    folder.write("a.pgn", format!("{game}1. d4 *\n\n{game}"));
    let arguments = ["--resume", "a.pgn", "--game", "1", "--pgn", "a.pgn"];
    let late = start(&folder, &arguments);
    folder.play(&arguments, "Rh8\n").expect(0, &[]);
    assert_eq!(movetexts(&folder, "a.pgn"), [won, "1. d4 *", open]);
    // The other player's game is gone, and its twin is not taken for it.
    type_in(&late, "Rh8\n");
    finish(late);
    assert_eq!(movetexts(&folder, "a.pgn"), [won, "1. d4 *", open, won]);
}

#[test]
fn a_game_is_followed_when_others_are_put_before_it() {
    let folder = Folder::new();
    folder.write("a.pgn", format!("[FEN \"{FEN}\"]\n\n1. Kb6 Kb8 *\n"));
    let player = start(&folder, &["--resume", "a.pgn", "--pgn", "a.pgn"]);
    folder.write("a.pgn", format!("1. d4 *\n\n{}", text(&folder, "a.pgn")));
    type_in(&player, "Rh8\n");
    finish(player);
    assert_eq!(movetexts(&folder, "a.pgn"), ["1. d4 *", "1. Kb6 Kb8 2. Rh8# 1-0"]);
}

#[test]
fn a_save_keeps_the_names_of_an_entry_without_moves_and_the_encoding_of_the_game() {
    let folder = Folder::new();
    let entry: &[u8] = b"[White \"M\xfcller\"]\n[Black \"Tal\"]\n\n";
    let game = format!("[White \"Réti\"]\n[Black \"Euwe\"]\n[FEN \"{FEN}\"]\n\n1. Kb6 Kb8 *\n");
    folder.write("a.pgn", [entry, game.as_bytes()].concat());
    folder.play(&["--resume", "a.pgn", "--pgn", "a.pgn"], "Rh8\n").expect(0, &["you win"]);
    let saved = folder.read("a.pgn");
    let game = str::from_utf8(saved.strip_prefix(entry).unwrap()).unwrap();
    assert!(game.contains("[White \"Réti\"]\n[Black \"Euwe\"]\n[Result \"1-0\"]"), "{game}");
}

#[test]
fn a_game_with_null_moves_is_resumed_and_saved() {
    let folder = Folder::new();
    folder.write("a.pgn", format!("[FEN \"{FEN}\"]\n\n1. Rh2 Z0 2. -- -- 3. Kb6 -- *"));
    let run = folder.play(&["--resume", "a.pgn", "--pgn", "a.pgn"], "hint\nRh8\n");
    run.expect(0, &["2. -- --", "Try Rh8#.", "you win"]);
    assert_eq!(movetexts(&folder, "a.pgn"), ["1. Rh2 -- 2. -- -- 3. Kb6 -- 4. Rh8# 1-0"]);
}

#[cfg(unix)]
#[test]
fn a_save_keeps_the_owner_and_group() {
    use std::os::unix::fs::{MetadataExt, chown};
    let folder = Folder::new();
    let path = folder.0.path().join("a.pgn");
    folder.write("a.pgn", "");
    // Only root can give a file away. For anyone else the owner simply stays.
    _ = chown(&path, Some(4321), Some(4322));
    let owners = || path.metadata().map(|file| (file.uid(), file.gid())).unwrap();
    let before = owners();
    folder.play(&["--fen", FEN, "--pgn", "a.pgn"], "Kb6\n").expect(0, &[]);
    assert_eq!((owners(), movetexts(&folder, "a.pgn").len()), (before, 1));
}

#[cfg(unix)]
#[test]
fn ctrl_c_during_a_save_leaves_no_other_file() {
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Command, Stdio};
    let folder = Folder::new();
    let others = format!("[Event \"a\"]\n\n{{{}}} *\n\n", "x".repeat(1 << 20)).repeat(4);
    folder.write("a.pgn", &others);
    let count = || folder.0.path().read_dir().unwrap().count();
    let mut player = start(&folder, &["--fen", FEN, "--pgn", "a.pgn"]);
    let mut output = player.stdout.take().unwrap();
    std::thread::spawn(move || std::io::copy(&mut output, &mut std::io::sink()));
    // The shell is already running, so that the signal follows at once.
    let script = format!("read now; kill -INT {}", player.id());
    let mut shell = Command::new("sh").args(["-c", &script]).stdin(Stdio::piped()).spawn().unwrap();
    type_in(&player, &("Kb6\nundo\n".repeat(1000) + "quit\n"));
    while count() == 1 {
        assert_eq!(player.try_wait().unwrap(), None, "no save was seen");
    }
    type_in(&shell, "\n");
    assert!(shell.wait().unwrap().success());
    assert_eq!((player.wait().unwrap().signal(), count()), (Some(2), 1));
    assert!(text(&folder, "a.pgn").starts_with(&others));
}

#[test]
fn games_that_another_program_appends_during_saves_stay() {
    let folder = Folder::new();
    folder.write("a.pgn", "1. c4 *\n\n".repeat(500));
    let mut player = start(&folder, &["--fen", FEN, "--pgn", "a.pgn"]);
    let mut output = player.stdout.take().unwrap();
    std::thread::spawn(move || std::io::copy(&mut output, &mut std::io::sink()));
    type_in(&player, &("Kb6\nundo\n".repeat(10) + "Kb6\nquit\n"));
    let mut appended = 0;
    while player.try_wait().unwrap().is_none() {
        let file = std::fs::File::options().append(true).open(folder.0.path().join("a.pgn"));
        file.unwrap().write_all(b"1. d4 *\n\n").unwrap();
        appended += 1;
        std::thread::sleep(std::time::Duration::from_millis(3));
    }
    let count = |game| movetexts(&folder, "a.pgn").iter().filter(|&line| line == game).count();
    assert_eq!(["1. c4 *", "1. d4 *", "1. Kb6 Kb8 *"].map(count), [500, appended, 1]);
}

#[test]
fn a_game_whose_file_is_spoilt_goes_to_one_other_that_is_named() {
    let folder = Folder::new();
    let player = start(&folder, &["--fen", FEN, "--pgn", "a.pgn"]);
    folder.write("a.pgn", "Dear friend,");
    type_in(&player, "Kb6\nRh8\n");
    let ended = player.wait_with_output().unwrap();
    let errors = String::from_utf8(ended.stderr).unwrap();
    let (_, spare) = errors.trim_end().split_once("is not PGN; the work is kept in ").unwrap();
    assert_eq!(movetexts(&folder, spare), ["1. Kb6 Kb8 2. Rh8# 1-0"]);
    assert_eq!((ended.status.code(), &*text(&folder, "a.pgn")), (Some(1), "Dear friend,"));
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 2);
}
