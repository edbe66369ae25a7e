use std::process::Command;
use std::thread::sleep;
use std::time::Duration;

use crate::client::{Client, MATE_IN_ONE, PROGRAM, field, piped, starting};

#[test]
fn every_option_that_is_offered_takes_its_default() {
    let mut client = Client::start();
    let lines = client.send("uci").until("uciok");
    assert_eq!(lines[0], concat!("id name Banyan ", env!("CARGO_PKG_VERSION")));
    let options = starting("option name ", &lines);
    for expected in [
        "Hash type spin default 16 min 1 max 1048576",
        "Clear Hash type button",
        "Evaluation type combo default Neural var Neural var Classical var Simple",
        "Selective type check default true",
        "Debug Log File type string default <empty>",
    ] {
        assert!(options.contains(&expected), "{expected}");
    }
    for option in options {
        let (name, kind) = option.split_once(" type ").unwrap();
        let value = if kind == "button" { "" } else { field(kind, "default") };
        client.send(&format!("setoption name {name} value {value}"));
    }
    assert_eq!(client.send("isready").finish(), ["readyok"]);
}

#[test]
fn the_last_line_before_bestmove_is_its_line() {
    let lines = piped("setoption name UCI_ShowWDL value true; go depth 6");
    let [.., info, answer] = &lines[..] else { panic!("{lines:?}") };
    let (head, moves) = info.split_once(" pv ").unwrap();
    let names = head.split(' ').filter(|word| word.parse::<i64>().is_err());
    let expected = "info depth seldepth multipv score cp wdl nodes nps hashfull time";
    assert_eq!(Vec::from_iter(names).join(" "), expected);
    assert_eq!(field(info, "depth"), "6");
    let moves: Vec<_> = moves.split(' ').collect();
    assert_eq!(*answer, format!("bestmove {} ponder {}", moves[0], moves[1]));
}

#[test]
fn multipv_lists_the_best_moves_in_order() {
    let lines = piped("setoption name MultiPV value 3; setoption name Threads value 2; go depth 5");
    let last = starting("info depth 5 ", &lines);
    assert_eq!(Vec::from_iter(last.iter().map(|line| field(line, "multipv"))), ["1", "2", "3"]);
    let scores = last.iter().map(|line| field(line, "cp").parse::<i32>().unwrap());
    assert!(scores.rev().is_sorted(), "{last:#?}");
    assert_eq!(field(lines.last().unwrap(), "bestmove"), field(last[0], "pv"));
}

#[test]
fn an_answer_is_held_until_it_is_asked_for() {
    for (go, ignored, release) in [
        ("go", "ponderhit", "stop"),
        ("go infinite depth 1", "ponderhit", "stop"),
        ("go ponder wtime 1 btime 1", "ucinewgame", "ponderhit"),
        ("go ponder movetime 1", "setoption name Hash value 2", "stop"),
        ("go infinite", "position startpos", "go depth 1"),
        ("setoption name Minimum Thinking Time value 60000; go depth 1", "ponderhit", "stop"),
    ] {
        let mut client = Client::start();
        client.send(&format!("position fen {MATE_IN_ONE}; {go}; {ignored}")).until("info depth");
        sleep(Duration::from_millis(50));
        assert!(starting("bestmove", &client.send("isready").until("readyok")).is_empty(), "{go}");
        assert_eq!(client.send(release).best_move(), "a1a8", "{go}");
    }
}

#[test]
fn a_search_that_ends_while_pondering_repeats_its_line_after_the_hit() {
    let mut client = Client::start();
    client.send(&format!("position fen {MATE_IN_ONE}; go ponder depth 1")).until("info depth 1");
    let lines = client.send("ponderhit").until("bestmove");
    let [info, _answer] = &lines[..] else { panic!("{lines:?}") };
    assert_eq!([field(info, "mate"), field(info, "pv")], ["1", "a1a8"]);
}

#[test]
fn searches_with_a_limit_wait_their_turn_and_outlast_the_input() {
    let lines = piped("stop; ponderhit; go depth 7; go depth 6; go infinite");
    let mut searches = lines.split_inclusive(|line| line.starts_with("bestmove"));
    for depth in ["7", "6"] {
        let search = searches.next().unwrap();
        assert_eq!(field(&search[search.len() - 2], "depth"), depth);
    }
    assert_eq!(starting("bestmove", &lines).len(), 3);
}

#[test]
fn stop_and_quit_end_waiting_searches_too() {
    let mut client = Client::start();
    let lines = client.send("go depth 99; go depth 99; stop; isready").until("readyok");
    assert_eq!(starting("bestmove", &lines).len(), 2);
    client.send("go depth 99; go perft 30; bench 99; quit").until_exit();
}

#[test]
fn castling_is_written_as_the_variant_asks() {
    let search = "position fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1; go depth 2 searchmoves e1h1";
    for (chess960, expected) in [(false, "e1g1"), (true, "e1h1")] {
        let lines = piped(&format!("setoption name UCI_Chess960 value {chess960}; {search}"));
        assert_eq!(field(lines.last().unwrap(), "bestmove"), expected);
    }
}

#[test]
fn a_position_without_a_move_gets_the_null_move() {
    for (fen, score) in
        [("R5k1/5ppp/8/8/8/8/8/4K3 b - -", "mate 0"), ("7k/5Q2/8/8/8/8/8/4K3 b - -", "cp 0")]
    {
        let lines = piped(&format!("setoption name Seed value 1; position fen {fen}; go depth 3"));
        assert_eq!(lines, [&format!("info depth 0 score {score}"), "bestmove 0000"]);
    }
}

#[test]
fn the_extra_commands_show_the_position() {
    let lines = piped("position startpos moves e2e4; d; eval; go perft 3; quit");
    let fen = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1";
    assert_eq!(starting("Fen: ", &lines), [fen]);
    assert_eq!(starting("4 | ", &lines), [". . . . P . . ."]);
    assert_eq!(starting("Neural evaluation: ", &lines).len(), 1);
    assert_eq!(starting("e7e5: ", &lines), ["835"]);
    assert_eq!(starting("Nodes searched: ", &lines), ["13160"]);
}

#[test]
fn bench_counts_the_same_nodes_however_it_is_started() {
    let output = Command::new(PROGRAM).args(["bench", "4"]).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    let summary: Vec<_> = text.lines().last().unwrap().split(' ').collect();
    let [nodes, "nodes", _, "nps"] = summary[..] else { panic!("{summary:?}") };
    let lines = piped("setoption name Evaluation value Simple; go depth 3; bench 4");
    assert!(lines.last().unwrap().starts_with(&format!("{nodes} nodes ")), "{lines:?}");
}

#[test]
fn the_log_gains_every_line_in_both_directions() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("journal d'été.txt");
    std::fs::write(&file, "earlier - kept\n").unwrap();
    piped(&format!("setoption name Debug Log File value \"{}\"; isready", file.display()));
    let log = std::fs::read_to_string(file).unwrap();
    let untimed = log.lines().map(|line| line.split_once(' ').unwrap().1);
    assert_eq!(Vec::from_iter(untimed), ["- kept", "< isready", "> readyok"]);
}
