//! Generating data, training on it and playing with the result, as a user does.
#![cfg(feature = "train")]

use std::collections::{HashMap, HashSet};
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
        let settings = "--depth 1 --lines 2 --skip 6 --seed 1 --threads 1";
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
fn static_labels_repeat_and_a_stage_goes_on_from_the_built_in_network() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let [first, again] = ["first.bin", "again.bin"].map(|name| {
        let settings = "--positions 4000 --eval --lines 3 --seed 1 --threads 1";
        succeeds(folder, &format!("generate {name} {settings}"));
        std::fs::read(folder.join(name)).unwrap()
    });
    assert!(first == again, "a seed repeats a run");

    // The labels are that network's own but for the ending rules, so it has little to learn.
    let stage =
        "train first.bin --output stage.nnue --from built-in --rate 0.00001 --positions 4000";
    let report = succeeds(folder, stage);
    assert!(report.starts_with("4000 positions: loss 0.00"), "{report}");
}

#[test]
fn most_static_labels_are_of_close_positions_and_some_of_lopsided_ones() {
    let folder = tempfile::tempdir().unwrap();
    let settings = "--positions 30000 --eval --lines 10 --skip 1 --seed 1 --threads 1";
    succeeds(folder.path(), &format!("generate games.bin {settings}"));
    let file = std::fs::read(folder.path().join("games.bin")).unwrap();
    let lead = |record: &[u8]| i16::from_le_bytes([record[24], record[25]]).abs();
    let mut leads: Vec<i16> = file.chunks(32).skip(1).map(lead).collect();
    leads.sort_unstable();
    let percentile = |percent| leads[leads.len() * percent / 100];
    assert!(percentile(70) < 200 && percentile(98) > 400, "{:?}", [70, 98].map(percentile));
}

#[test]
fn static_labels_are_spread_over_many_games() {
    let folder = tempfile::tempdir().unwrap();
    succeeds(
        folder.path(),
        "generate games.bin --positions 8000 --eval --skip 1 --seed 1 --threads 1",
    );
    let file = std::fs::read(folder.path().join("games.bin")).unwrap();
    let games: HashSet<_> = file.chunks(32).skip(1).map(|record| &record[28..]).collect();
    assert!((15..40).contains(&(file.len() / 32 / games.len())), "{} games", games.len());
}

#[test]
fn most_games_branch_off_a_real_one_for_the_plies_given() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("real.pgn"), "1. e4 *\n\n1. d4 d4 *\n").unwrap();
    for (plies, fewest_pieces) in [(2, 24..32), (200, 2..16)] {
        let settings = "--games real.pgn --positions 4000 --eval --seed 1 --threads 1";
        let report =
            succeeds(folder.path(), &format!("generate {plies}.bin --plies {plies} {settings}"));
        assert!(report.starts_with("games read: 1; broken, empty or repeated: 1\n"), "{report}");

        let file = std::fs::read(folder.path().join(format!("{plies}.bin"))).unwrap();
        let mut games = HashMap::<_, Vec<_>>::new();
        file.chunks(32)
            .skip(1)
            .for_each(|record| games.entry(&record[28..]).or_default().push(record));
        let branches = games.values().max_by_key(|records| records.len()).unwrap();
        assert!(branches.len() > 400 && games.len() > 1, "{} of branches", branches.len());
        let pieces = |record: &[u8]| record[..8].iter().map(|rank| rank.count_ones()).sum::<u32>();
        let fewest = branches.iter().copied().map(pieces).min().unwrap();
        assert!(fewest_pieces.contains(&fewest), "{fewest} pieces after {plies} plies");
    }
}

#[test]
fn a_search_gives_many_labels_for_one_ply_and_a_seed_repeats_them() {
    let folder = tempfile::tempdir().unwrap();
    let game = "[FEN \"r1bq1rk1/pp2bppp/2n2n2/3p4/3N4/2N3P1/PP2PPBP/R1BQ1RK1 w - -\"] 1. Bg5 *";
    std::fs::write(folder.path().join("real.pgn"), game).unwrap();
    let [first, again] = ["first.bin", "again.bin"].map(|name| {
        let settings = "--games real.pgn --plies 1 --nodes 2000 --eval --seed 1 --threads 1";
        succeeds(folder.path(), &format!("generate {name} --positions 1 {settings}"));
        std::fs::read(folder.path().join(name)).unwrap()
    });
    assert!(first == again, "a seed repeats a run");

    // Without the search, a branch of one ply would give one label at most.
    let records: Vec<_> = first.chunks(32).skip(1).collect();
    let branches = records.chunk_by(|left, right| left[28..] == right[28..]);
    let largest = branches.max_by_key(|records| records.len()).unwrap();
    let positions: HashSet<_> = largest.iter().map(|record| &record[..24]).collect();
    assert!(positions.len() > 500, "{} different positions", positions.len());
}

#[cfg(target_os = "linux")]
#[test]
fn a_report_that_cannot_be_written_is_an_error_after_the_work_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let runs = [
        ("generate games.bin --positions 100 --eval --threads 1", "games.bin"),
        ("train games.bin --output net.nnue --positions 100", "net.nnue"),
    ];
    for (arguments, saved) in runs {
        let mut command = Command::new(env!("CARGO_BIN_EXE_banyan"));
        command.current_dir(&folder).args(arguments.split(' '));
        let output = command.stdout(std::fs::File::create("/dev/full").unwrap()).output().unwrap();
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && error.starts_with("error: "), "{error}");
        assert!(folder.path().join(saved).exists());
    }
}

/// A checkpoint as release 0.1 writes it, after 1,000 positions. This function is frozen.
fn version_one_checkpoint() -> Vec<u8> {
    let (slices, rows) = (6, 3073 + 768 + 16 + 1);
    let header = [1, slices * rows * 64, 1000, 7_u64];
    let mut bytes = [b"Banyan training\n", header.map(u64::to_le_bytes).as_flattened()].concat();
    for slice in 0..slices {
        // The weights, the momentum and the variance.
        for (scale, shift) in [(1.0, 0.0), (0.5, 0.0), (0.25, 1.0)] {
            for index in slice * rows * 64..(slice + 1) * rows * 64 {
                let weight = ((index * 7919 % 61) as f32 - 30.0) / 255.0;
                bytes.extend((weight * scale + shift).to_le_bytes());
            }
        }
    }
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

#[test]
fn a_version_one_checkpoint_trains_on_in_its_own_shape() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let read = |name| std::fs::read(folder.join(name)).unwrap();
    std::fs::write(folder.join("games.bin"), include_bytes!("fixtures/v1/positions.bin")).unwrap();
    std::fs::write(folder.join("old.nnue.checkpoint"), version_one_checkpoint()).unwrap();

    succeeds(folder, "train games.bin --output old.nnue --positions 1000");
    let network = read("old.nnue");
    assert_eq!(crc32fast::hash(&network), 4_013_249_673, "release 0.1 makes this network of it");
    let migrated = read("old.nnue.checkpoint");
    let numbers = migrated[48..migrated.len() - 4].as_chunks().0.iter().copied();
    let numbers: Vec<f32> = numbers.map(f32::from_le_bytes).collect();
    let (weights, averages) = numbers.split_at(numbers.len() / 3);
    let (momentum, variance) = averages.split_at(weights.len());
    let belong_together = |&index: &usize| {
        (momentum[index], variance[index]) == (weights[index] * 0.5, weights[index] * 0.25 + 1.0)
    };
    // All but the outputs' biases, which were kept in parts.
    assert_eq!((0..weights.len()).filter(belong_together).count(), (3073 + 768 + 16) * 384);

    let report = succeeds(folder, "train games.bin --output old.nnue --positions 1600 --rate 0.02");
    assert!(report.starts_with("1600 positions"), "{report}");
    let trained = read("old.nnue");
    assert!(trained[..24] == network[..24] && trained != network);
    Engine::new()
        .unwrap()
        .set_option("EvalFile", folder.join("old.nnue").to_str().unwrap())
        .unwrap();
}

/// A checkpoint of version 2, of a version 5 network after 1,000 positions. This function is frozen.
fn version_two_checkpoint() -> Vec<u8> {
    let weights = (7681 + 768 + 18_074) * 128 + 8 * 3184_u64;
    let header = [2, 5 << 32 | 128, 1000, 7_u64];
    let mut bytes = [b"Banyan training\n", header.map(u64::to_le_bytes).as_flattened()].concat();
    // The weights, the momentum and the variance.
    for (scale, shift) in [(1.0, 0.0), (0.5, 0.0), (0.25, 1.0)] {
        for index in 0..weights {
            let weight = ((index * 7919 % 61) as f32 - 30.0) / 255.0;
            bytes.extend((weight * scale + shift).to_le_bytes());
        }
    }
    assert_eq!(crc32fast::hash(&bytes), 3_431_704_476, "the release has resumed these bytes");
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

#[test]
fn a_version_two_checkpoint_yields_its_network_and_trains_on() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let read = |name| std::fs::read(folder.join(name)).unwrap();
    std::fs::write(folder.join("games.bin"), include_bytes!("fixtures/v1/positions.bin")).unwrap();
    std::fs::write(folder.join("old.nnue.checkpoint"), version_two_checkpoint()).unwrap();

    succeeds(folder, "train games.bin --output old.nnue --positions 1000");
    let network = read("old.nnue");
    assert_eq!(crc32fast::hash(&network), 4_121_514_089, "the release makes this network of it");

    let report = succeeds(folder, "train games.bin --output old.nnue --positions 1600 --rate 0.02");
    assert!(report.starts_with("1600 positions"), "{report}");
    assert!(read("old.nnue") != network);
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
        ("generate new.bin --positions 10 --games missing.pgn", "missing.pgn"),
        ("generate new.bin --positions 10 --games game.pgn", "no readable game with a move"),
        ("generate new.bin --positions 10 --plies 4", "--games"),
        ("generate new.bin --positions 10 --games game.pgn --nodes 500", "--eval"),
        ("train missing.bin --output net.nnue --positions 10", "missing.bin"),
        ("train new.bin --output net.nnue --positions 10", "no positions"),
        ("train games.bin --output game.pgn --positions 10", "choose another name"),
        (
            "train games.bin --output net.nnue --positions 10 --from game.pgn",
            "not a Banyan network",
        ),
        ("train games.bin --output net.nnue --positions 10 --neurons 100", "multiple of 128"),
        (
            "train games.bin --output net.nnue --positions 10 --from built-in --neurons 128",
            "shrink",
        ),
    ];
    for (arguments, cause) in cases {
        let output = banyan(folder, arguments);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && message.contains(cause), "{arguments}: {message}");
    }
    assert_eq!(std::fs::read_to_string(folder.join("game.pgn")).unwrap(), precious);
}

/// Runs `generate` with a teacher that does something on `eval`, where `$fen` is the last position.
#[cfg(unix)]
fn generate_with_teacher(folder: &Path, on_eval: &str) -> Output {
    let script = format!(
        "#!/bin/sh\nwhile read word rest; do case $word in uci) echo uciok;; position) fen=$rest;; \
         isready) echo readyok;; go) echo bestmove e2e4;; eval) {on_eval};; esac; done\n"
    );
    // Written by another process: a file that a thread of this one has open can't be run.
    let write = "printf %s \"$0\" > teacher && chmod +x teacher";
    let written = Command::new("sh").current_dir(folder).args(["-c", write, &script]).status();
    assert!(written.unwrap().success());
    banyan(
        folder,
        "generate games.bin --positions 10 --eval --teacher ./teacher --seed 1 --threads 1",
    )
}

#[cfg(unix)]
#[test]
fn a_teacher_that_cannot_evaluate_is_an_error_and_no_hang() {
    let cases = [
        (":", "gives no static score"),
        ("[ $asked ] && exit; asked=1; echo Final evaluation 0.1", "ended before it answered"),
        ("echo Final evaluation ${asked:-0.1}; asked=none", "without a number"),
        ("asked=$((asked + 1)); [ $asked = 9 ] || echo Final evaluation 0.1", "each 'eval' once"),
        ("echo Final evaluation 0.1; echo Final evaluation 0.1", "each 'eval' once"),
    ];
    for (on_eval, cause) in cases {
        let output = generate_with_teacher(tempfile::tempdir().unwrap().path(), on_eval);
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(message.contains(cause), "{on_eval}: {message}");
    }
}

#[cfg(unix)]
#[test]
fn a_teacher_that_ends_on_a_position_costs_only_that_one() {
    // Each position's score tells its side to move, so a label that slipped would show.
    let answer =
        "case $fen in *' b '*) echo Final evaluation -0.2;; *) echo Final evaluation 0.1;; esac";
    let choosy = format!("asked=$((asked + 1)); [ $asked = 1002 ] && exit; {answer}");
    let [all, most] = [answer, &choosy].map(|on_eval| {
        let folder = tempfile::tempdir().unwrap();
        assert!(generate_with_teacher(folder.path(), on_eval).status.success());
        std::fs::read(folder.path().join("games.bin")).unwrap()
    });
    let kept = all.chunks(32).skip(1).enumerate().filter(|(index, _)| index % 1001 != 1000);
    assert!(all.len() > 4000 * 32 && kept.map(|(_, record)| record).eq(most.chunks(32).skip(1)));
}
