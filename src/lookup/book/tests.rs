use std::collections::HashSet;
use std::fs;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use tempfile::TempDir;

use super::*;

const CASTLES_AND_PROMOTES: &str = "4k3/1P6/8/8/8/8/8/R3K2R w KQ - 0 1";
const E2E4: u16 = 0o1434;
const D2D4: u16 = 0o1333;

fn book_bytes(mut entries: Vec<(u64, u16, u16)>) -> Vec<u8> {
    entries.sort_by_key(|&(key, ..)| key);
    let pack = |(key, code, weight): (u64, u16, u16)| {
        u128::from(key) << 64 | u128::from(code) << 48 | u128::from(weight) << 32
    };
    entries.into_iter().flat_map(|entry| pack(entry).to_be_bytes()).collect()
}

fn open(bytes: &[u8]) -> (Result<Book, LookupError>, TempDir) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("my böok.bin");
    fs::write(&path, bytes).unwrap();
    (Book::open(&path), folder)
}

#[test]
fn castling_and_promotions_are_read_and_illegal_entries_skipped() {
    let board: Board = CASTLES_AND_PROMOTES.parse().unwrap();
    let key = key::key(&board);
    let codes = [0o0407, 0o0400, 0o0406, 0o0402, 0o16171, 0o46171, 0o6171, 0o76171, E2E4, 0];
    let mut entries = codes.map(|code| (key, code, 1)).to_vec();
    entries.extend([(key - 1, 0o0010, 1), (key + 1, 0o0010, 1)]);

    let (book, _folder) = open(&book_bytes(entries));
    let moves = book.unwrap().moves(&board).unwrap();
    let expected = ["e1g1", "e1c1", "e1g1", "e1c1", "b7b8n", "b7b8q"];
    assert_eq!(moves, expected.map(|text| (board.parse_coordinates(text).unwrap(), 1)));
}

#[test]
fn moves_are_drawn_by_weight() {
    let board = Board::default();
    let key = key::key(&board);
    let entries = vec![(key, E2E4, 60_000), (key, D2D4, 20_000), (key, 0o1020, 0)];
    let (book, _folder) = open(&book_bytes(entries));
    let (book, mut rng) = (book.unwrap(), Xoshiro256PlusPlus::seed_from_u64(1));

    let drawn: Vec<_> = (0..2000).map(|_| book.choose(&board, &mut rng).unwrap()).collect();
    let times = |code| drawn.iter().filter(|&&mv| encode(mv, mv.to()) == code).count();
    assert!((1420..1580).contains(&times(E2E4)), "{}", times(E2E4));
    assert_eq!(times(E2E4) + times(D2D4), 2000);
    assert_eq!(book.choose(&CASTLES_AND_PROMOTES.parse().unwrap(), &mut rng), None);
}

#[test]
fn a_bad_file_is_named_with_its_cause() {
    let good = book_bytes((1..100).map(|key| (key, E2E4, 1)).collect());
    let games = "[Event \"A match\"]\n\n1. e4 e5 2. Nf3 Nc6 *\n\n".repeat(40);
    let cases: [(&[u8], _); 5] = [
        (b"", "the file is empty"),
        (&good[..7], "the file is cut short"),
        (&good[..good.len() - 3], "the file is cut short"),
        (games.as_bytes(), "it is not a Polyglot book"),
        (&[0; 4096], "it is not a Polyglot book"),
    ];
    for (bytes, cause) in cases {
        let message = open(bytes).0.unwrap_err().to_string();
        assert!(message.ends_with(&format!("my böok.bin': {cause}")), "{message}");
    }

    let folder = TempDir::new().unwrap();
    let message = |path: &Path| Book::open(path).unwrap_err().to_string();
    assert!(message(&folder.path().join("a.bin")).ends_with("a.bin': it does not exist"));
    assert!(message(folder.path()).ends_with("it is not a file"));
}

#[test]
fn a_damaged_book_gives_legal_moves_or_none() {
    let (board, mut rng) = (Board::default(), Xoshiro256PlusPlus::seed_from_u64(2));
    let key = key::key(&board);
    let good = book_bytes((0..24).map(|index| (key + index / 8 - 1, E2E4, 9)).collect());
    let mut answers = 0;
    for _ in 0..200 {
        let mut bytes = good.clone();
        for _ in 0..3 {
            bytes[rng.random_range(0..good.len())] = rng.random();
        }
        if let (Ok(book), _folder) = open(&bytes) {
            let mv = book.choose(&board, &mut rng);
            assert!(mv.is_none_or(|mv| board.is_legal(mv)));
            answers += usize::from(mv.is_some());
        }
    }
    assert!(answers > 10, "only {answers} damaged books were read");
}

/// The expected figures are python-chess's, for the same walk through `find_all`.
#[test]
#[ignore = "needs BANYAN_TEST_DATA"]
fn a_real_book_holds_the_moves_that_python_chess_finds() {
    let data = std::env::var_os("BANYAN_TEST_DATA").expect("BANYAN_TEST_DATA is set");
    let book = Book::open(&Path::new(&data).join("books/small.bin")).unwrap();
    let (mut waiting, mut seen) = (vec![Board::default()], HashSet::new());
    let (mut rows, mut castlings) = (Vec::new(), 0);
    while let Some(board) = waiting.pop() {
        let key = key::key(&board);
        if !seen.insert(key) {
            continue;
        }
        for (mv, weight) in book.moves(&board).unwrap() {
            rows.push(format!("{key:016x} {} {weight}\n", mv.to_coordinates(Default::default())));
            castlings += usize::from(mv.is_castling());
            waiting.push(board.after(mv));
        }
    }
    rows.sort();
    let checksum = crc32fast::hash(rows.concat().as_bytes());
    assert_eq!((rows.len(), castlings, checksum), (27463, 1713, 0x3f933b13));
}
