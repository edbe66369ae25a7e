//! Generating data, training on it and playing with the result, as a user does.
#![cfg(feature = "train")]

use std::path::Path;
use std::process::{Command, Output};

use banyan::{Assessment, Engine, Game, Limits};

fn banyan(folder: &Path, arguments: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_banyan"));
    command.current_dir(folder).args(arguments.split(' ')).output().unwrap()
}

fn succeeds(folder: &Path, arguments: &str) -> String {
    let output = banyan(folder, arguments);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn generate_train_load_and_play() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let generate = |name: &str, positions: u32| {
        let settings = "--depth 1 --lines 2 --skip 6 --seed 1 --threads 1 --option Variety=0";
        succeeds(folder, &format!("generate {name} --positions {positions} {settings}"));
        std::fs::read(folder.join(name)).unwrap()
    };
    let first_run = generate("games.bin", 500);
    assert!(generate("again.bin", 500) == first_run, "a seed repeats a run");
    let second_run = generate("games.bin", 6000);
    let added = second_run.strip_prefix(&first_run[..]).expect("the first run's games are kept");
    assert!(second_run.len() > 6000 * 32 && !added.starts_with(&first_run[32..64]));

    let train = "train games.bin --output tiny.nnue --rate 0.015 --threads 2 --positions";
    succeeds(folder, &format!("{train} 100000"));
    let resumed = succeeds(folder, &format!("{train} 500000"));
    assert!(resumed.starts_with("500000 positions: loss 0.0"), "{resumed}");

    let mut engine = Engine::new().unwrap();
    engine.set_option("EvalFile", folder.join("tiny.nnue").to_str().unwrap()).unwrap();
    let mut game =
        Game::new("rnb1kbn1/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQq -".parse().unwrap());
    let ahead = engine.search(&game, &Limits::depth(2), |_| {}).unwrap().score;
    assert!(matches!(ahead, Assessment::Centipawns(50..)), "a queen and a rook up is {ahead:?}");
    while game.outcome().is_none() && game.moves().len() < 60 {
        let line = engine.search(&game, &Limits::depth(2), |_| {}).unwrap();
        game.play(line.moves[0]).unwrap();
    }
}

#[test]
fn bad_input_names_its_cause_and_destroys_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let precious = "[Event \"A game that is no data and no network\"]";
    std::fs::write(folder.join("game.pgn"), precious).unwrap();
    succeeds(folder, "generate games.bin --positions 1 --depth 1");
    let cases = [
        ("generate game.pgn --positions 10", "not a file of Banyan positions"),
        ("generate new.bin --positions 10 --teacher no-such-engine", "no-such-engine"),
        ("train missing.bin --output net.nnue --positions 10", "missing.bin"),
        ("train new.bin --output net.nnue --positions 10", "no positions"),
        ("train games.bin --output game.pgn --positions 10", "choose another name"),
    ];
    for (arguments, cause) in cases {
        let output = banyan(folder, arguments);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && message.contains(cause), "{arguments}: {message}");
    }
    assert_eq!(std::fs::read_to_string(folder.join("game.pgn")).unwrap(), precious);
}
