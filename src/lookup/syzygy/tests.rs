use std::{env, fs, path::Path};

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use shakmaty_syzygy::Syzygy;
use tempfile::TempDir;

use super::*;
use crate::chess::{Game, Outcome};
use crate::lookup::{RankedMove, Tablebases};

const KING_AND_ROOK: &str = "8/8/8/4k3/8/8/8/R3K3 w - - 0 1";

fn real_folder() -> PathBuf {
    Path::new(&env::var_os("BANYAN_TEST_DATA").expect("BANYAN_TEST_DATA is set")).join("syzygy")
}

fn real_tables() -> Tablebases {
    let (tables, errors) = Tablebases::open(&[real_folder()]);
    assert!(errors.is_empty(), "{errors:?}");
    tables
}

fn open(files: &[(&str, &[u8])]) -> (Tablebases, Vec<String>, TempDir) {
    let folder = TempDir::new().unwrap();
    for (name, bytes) in files {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let (tables, errors) = Tablebases::open(&[folder.path().to_owned()]);
    (tables, errors.iter().map(ToString::to_string).collect(), folder)
}

/// A file of this size with a table's signature and nothing behind it.
fn hollow_table(size: usize) -> Vec<u8> {
    Chess::TBW.magic.into_iter().chain(std::iter::repeat(0)).take(size).collect()
}

fn best_moves(tables: &Tablebases, game: &Game) -> Vec<RankedMove> {
    let mut moves = tables.rank_root(game, &game.board().moves()).unwrap().moves;
    let highest = moves.iter().map(|ranked| ranked.rank).max();
    moves.retain(|ranked| Some(ranked.rank) == highest);
    moves
}

#[test]
fn a_bad_table_is_named_with_its_cause() {
    let cases: [(_, &[u8], _); 5] = [
        ("KRvK.rtbw", b"", "the file is empty"),
        ("KRvK.rtbw", &hollow_table(2), "the file is cut short"),
        ("KRvK.rtbw", &hollow_table(100), "the file is cut short"),
        ("KRvK.rtbz", &hollow_table(80), "it is not a Syzygy table"),
        ("KRvK (1).rtbw", &hollow_table(80), "it is not a name that a Syzygy table has"),
    ];
    for (name, bytes, cause) in cases {
        let (tables, errors, _folder) =
            open(&[(name, bytes), ("notes.txt", b""), ("._K.rtbw", b"")]);
        assert_eq!((tables.count(), tables.max_pieces(), errors.len()), (0, 0, 1));
        assert!(errors[0].ends_with(&format!("{name}': {cause}")), "{errors:?}");
    }
    let (_, errors) = Tablebases::open(&["no such folder".into()]);
    assert_eq!(errors[0].to_string(), "cannot use 'no such folder': it does not exist");
}

#[test]
fn damage_met_while_probing_is_reported_once() {
    let (tables, errors, folder) = open(&[("KRvK.rtbw", &hollow_table(80))]);
    assert_eq!((tables.count(), errors.len()), (1, 0));
    let path = folder.path().join("KRvK.rtbw");
    let message = format!("cannot use '{}': the table is damaged", path.display());
    for expected in [vec![message], vec![]] {
        assert_eq!(tables.wdl(&KING_AND_ROOK.parse().unwrap()), None);
        let errors: Vec<_> = tables.take_errors().iter().map(ToString::to_string).collect();
        assert_eq!(errors, expected);
    }
}

#[test]
fn a_missing_table_is_named_once() {
    let (tables, _, _folder) = open(&[("KQvK.rtbw", &hollow_table(80))]);
    for expected in [vec!["cannot use 'KRvK.rtbw': it does not exist"], vec![]] {
        for fen in [KING_AND_ROOK, "r3k3/8/8/8/4K3/8/8/8 b - -"] {
            assert_eq!(tables.wdl(&fen.parse().unwrap()), None);
        }
        let errors: Vec<_> = tables.take_errors().iter().map(ToString::to_string).collect();
        assert_eq!(errors, expected);
    }
}

#[test]
#[ignore = "needs BANYAN_TEST_DATA"]
fn every_covered_position_gets_its_listed_result() {
    let (tables, mut covered) = (real_tables(), 0);
    for line in fs::read_to_string(real_folder().join("endgame.epd")).unwrap().lines() {
        let board: Board = line.split_once("wdl_table").unwrap().0.parse().unwrap();
        let expected = match line.split_once("; wdl ").unwrap().1.split_once(';').unwrap().0 {
            "2" => Wdl::Win,
            "-2" => Wdl::Loss,
            "1" => Wdl::CursedWin,
            "-1" => Wdl::BlessedLoss,
            _ => Wdl::Draw,
        };
        let is_covered = board.occupied().count() <= 4;
        assert_eq!(tables.wdl(&board), is_covered.then_some(expected), "{line}");
        if is_covered && board.has_legal_move() {
            assert_eq!(best_moves(&tables, &Game::new(board))[0].rank.wdl, expected, "{line}");
        }
        covered += usize::from(is_covered);
    }
    println!("{covered} positions are covered");
    assert!(covered > 0 && tables.take_errors().is_empty());
}

#[test]
#[ignore = "needs BANYAN_TEST_DATA"]
fn any_move_of_the_highest_rank_keeps_the_result() {
    let cases = [
        (KING_AND_ROOK, Some(Color::White)),
        ("8/8/8/4k3/8/8/8/R3K3 w - - 68 90", Some(Color::White)),
        ("8/8/8/4k3/8/8/8/R3K3 w - - 85 90", None),
        ("8/8/8/4k3/8/8/8/KBN5 w - - 0 1", Some(Color::White)),
        ("kq6/8/8/8/3K4/2R5/8/8 b - - 0 1", Some(Color::Black)),
        ("4k3/8/8/8/8/8/4P3/4K3 w - - 0 1", Some(Color::White)),
        ("4k3/8/8/8/8/8/4P3/4K3 b - - 0 1", None),
    ];
    let (tables, mut rng) = (real_tables(), Xoshiro256PlusPlus::seed_from_u64(1));
    for (fen, winner) in cases.repeat(10) {
        let mut game = Game::new(fen.parse().unwrap());
        while game.outcome().is_none() {
            game.play(best_moves(&tables, &game).choose(&mut rng).unwrap().mv).unwrap();
        }
        assert_eq!(game.outcome().and_then(Outcome::winner), winner, "{fen} {:?}", game.moves());
    }
}

#[test]
#[ignore = "needs BANYAN_TEST_DATA"]
fn tables_with_changed_bytes_are_survived() {
    let read = |name| fs::read(real_folder().join(name)).unwrap();
    let sound = [read("KRvK.rtbw"), read("KRvK.rtbz")];
    let (game, mut errors) = (Game::new(KING_AND_ROOK.parse().unwrap()), 0);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    for round in 0..2000 {
        let mut files = sound.clone();
        files[round % 2][rng.random_range(4..200)] = rng.random();
        let (tables, _, _folder) = open(&[("KRvK.rtbw", &files[0]), ("KRvK.rtbz", &files[1])]);
        let ranked = tables.rank_root(&game, &game.board().moves());
        let reported = tables.take_errors().len();
        let is_whole = ranked.is_some_and(|ranking| ranking.has_distances);
        assert_eq!(!is_whole, reported > 0, "round {round}");
        errors += reported;
    }
    assert!(errors > 0);
}
