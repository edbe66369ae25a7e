//! The counts in `perft/`.

use std::{fs, path::Path};

use banyan::Board;
use banyan::internals::perft;

use crate::reference::mailbox::Mailbox;

pub struct Case {
    fen: String,
    pub board: Board,
    /// The number of leaves at each depth, from 1.
    counts: Vec<u64>,
}

pub fn suite(name: &str) -> Vec<Case> {
    let text = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("perft").join(name));
    let read = |line: &str| {
        let (fen, fields) = line.split_once(" ;").unwrap();
        let count = |(depth, field): (u32, &str)| {
            field.strip_prefix(&format!("D{depth} ")).unwrap().parse().unwrap()
        };
        let counts = (1..).zip(fields.split(" ;")).map(count).collect();
        Case { fen: fen.into(), board: fen.parse().unwrap(), counts }
    };
    text.unwrap().lines().filter(|line| !line.starts_with('#')).map(read).collect()
}

fn check(name: &str, largest: u64, count: impl Fn(&Case, u32) -> u64) {
    let cases = suite(name);
    assert!(!cases.is_empty());
    for case in cases {
        for (depth, &expected) in (1..).zip(&case.counts).filter(|&(_, &leaves)| leaves <= largest)
        {
            assert_eq!(count(&case, depth), expected, "{} at depth {depth}", case.fen);
        }
    }
}

#[test]
fn the_engine_matches_every_count() {
    for name in ["published.epd", "special.epd"] {
        check(name, u64::MAX, |case, depth| perft(&case.board, depth));
    }
}

#[test]
fn the_oracle_matches_the_smaller_published_counts() {
    check("published.epd", 500_000, |case, depth| Mailbox::from_fen(&case.fen).perft(depth));
}

#[test]
fn the_special_counts_are_the_oracles() {
    check("special.epd", u64::MAX, |case, depth| Mailbox::from_fen(&case.fen).perft(depth));
}
