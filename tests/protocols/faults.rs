//! Bad input, bad files, scarce resources and a client that dies.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::client::{Client, PATIENCE, PROGRAM, starting};

const ERROR: &str = "info string error: ";

#[test]
fn a_refused_position_is_never_searched() {
    let too_long = format!("position startpos{}moves", " ".repeat(1 << 20));
    for (command, cause) in [
        ("position fen 8/8/8/8/8/8/4P3/4K3 w - -", "bad FEN: Black has no king"),
        ("position startpos moves e2e5", "half-move 1: 'e2e5' is not a legal move"),
        (&too_long, "the line is longer than 1 MiB"),
    ] {
        let mut client = Client::start();
        let lines = client.send(&format!("{command}; ucinewgame; go infinite")).until("bestmove");
        assert_eq!(starting(ERROR, &lines), [cause, cause]);
        assert_eq!(lines.last().unwrap(), "bestmove 0000");
        assert_ne!(client.send("position startpos; go depth 1").best_move(), "0000");
    }
}

#[test]
fn echoed_text_is_short_and_harmless() {
    let junk = [&b"caf\xe9\x1b[2J\rbestmove"[..], &[b'x'; 5000], b"\r\n"].concat();
    let lines = Client::start().write(&junk).finish();
    let [line] = &starting(ERROR, &lines)[..] else { panic!("{lines:?}") };
    assert!(line.starts_with("unknown command 'café?[2J?bestmove") && line.len() < 100, "{line}");
}

#[test]
fn a_bad_file_is_named_once_and_play_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("empty"), "").unwrap();
    std::fs::write(folder.path().join("foreign"), "[Event \"a game, not a book\"]").unwrap();
    for (option, file) in [
        ("BookFile", "missing"),
        ("BookFile", "empty"),
        ("BookFile", "foreign"),
        ("EvalFile", "missing"),
        ("EvalFile", "foreign"),
        ("Debug Log File", "missing/log"),
        #[cfg(feature = "syzygy")]
        ("SyzygyPath", "missing"),
    ] {
        let mut client = Client::of(Command::new(PROGRAM).current_dir(&folder));
        client.send(&format!("setoption name {option} value {file}"));
        let lines =
            client.send("setoption name OwnBook value true; go depth 2; go depth 2").finish();
        let [error] = starting(ERROR, &lines)[..] else { panic!("{option}: {lines:#?}") };
        assert!(error.contains(file), "{error}");
        assert!(lines.last().unwrap().contains(" ponder "), "{lines:#?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn memory_or_threads_that_cannot_be_had_leave_the_old_ones() {
    for option in ["Hash value 100000", "Threads value 512"] {
        let mut client =
            Client::of(Command::new("sh").args(["-c", "ulimit -v 1000000; exec \"$0\"", PROGRAM]));
        let lines = client.send(&format!("setoption name {option}; go depth 5")).finish();
        assert_eq!(starting(ERROR, &lines).len(), 1, "{option}: {lines:#?}");
        assert!(!starting("info depth 5 ", &lines).is_empty(), "{option}: {lines:#?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_ends_only_the_log() {
    let mut client = Client::start();
    let lines =
        client.send("setoption name Debug Log File value /dev/full; isready; isready").finish();
    assert_eq!((starting(ERROR, &lines).len(), starting("readyok", &lines).len()), (1, 2));
}

#[cfg(target_os = "linux")]
#[test]
fn a_named_pipe_never_blocks_the_engine() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("KQvK.rtbw");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let start = || Client::of(Command::new(PROGRAM).current_dir(&folder));
    for (option, value) in [
        ("Debug Log File", "KQvK.rtbw"),
        ("BookFile", "KQvK.rtbw"),
        ("EvalFile", "KQvK.rtbw"),
        ("SyzygyPath", "KQvK.rtbw"),
        #[cfg(feature = "syzygy")]
        ("SyzygyPath", "."),
    ] {
        let lines =
            start().send(&format!("setoption name {option} value {value}; go depth 2")).finish();
        assert!(starting(ERROR, &lines)[0].contains("KQvK.rtbw"), "{option}: {lines:#?}");
        assert_eq!(starting("bestmove", &lines).len(), 1, "{option}");
    }

    // A reader that takes nothing: the log fills the pipe, and ends.
    let _reader = std::fs::File::options().read(true).write(true).open(&pipe).unwrap();
    let mut client = start();
    client.send("setoption name Debug Log File value KQvK.rtbw");
    let lines = client.send(&format!("isready {}; ", "x".repeat(1 << 16)).repeat(20)).finish();
    let [error] = starting(ERROR, &lines)[..] else { panic!("{lines:#?}") };
    assert!(error.starts_with("the log file ends here"), "{error}");
    assert_eq!(starting("readyok", &lines).len(), 20);
}

#[test]
fn the_program_ends_quietly_when_its_client_dies() {
    for lines in ["go depth 99\n", "go infinite\n", "xboard\nanalyze\n", "xboard\nst 9999\ngo\n"] {
        let mut command = Command::new(PROGRAM);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut process = command.spawn().unwrap();
        process.stdin.as_mut().unwrap().write_all(lines.as_bytes()).unwrap();
        BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        drop(process.stdin.take());
        let deadline = Instant::now() + PATIENCE;
        while process.try_wait().unwrap().is_none() && Instant::now() < deadline {
            sleep(Duration::from_millis(10));
        }
        _ = process.kill();
        let output = process.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{lines}: {output:?}");
    }
}
