//! Move generation and `is_legal`, position by position.

use banyan::internals::{key, move_from_bits, noisy_moves, quiet_moves};
use banyan::{Board, Move};

use crate::perft::suite;
use crate::reference::mailbox::Mailbox;
use crate::reference::samples::{boards, play_on, random_game, scattered};

/// Positions of standard and Chess960 games, positions that no game reaches, and what follows the
/// special cases of `perft/`.
fn positions() -> impl Iterator<Item = Board> {
    let played = (0..60).map(|seed| random_game(seed, 200));
    let strange = (0..1500).map(|seed| play_on(scattered(seed, seed as usize % 29), seed, 4));
    let special = suite("special.epd").into_iter();
    let special = special.flat_map(|case| (0..8).map(move |seed| play_on(case.board, seed, 3)));
    played
        .chain(strange)
        .chain(special)
        .flat_map(|game| std::iter::once(*game.start()).chain(boards(&game)).collect::<Vec<_>>())
}

fn sorted(names: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut names = Vec::from_iter(names);
    names.sort();
    names
}

fn names(moves: impl IntoIterator<Item = Move>) -> Vec<String> {
    sorted(moves.into_iter().map(|mv| format!("{mv:?}")))
}

/// The oracle's legal moves that pass a test of whether they capture or promote.
fn expected(board: &Board, wanted: fn(bool) -> bool) -> Vec<String> {
    let oracle = Mailbox::from_fen(&board.to_string());
    let moves = oracle.legal_moves().into_iter().filter(|&mv| wanted(oracle.is_noisy(mv)));
    sorted(moves.map(|mv| mv.to_string()))
}

#[test]
fn legal_moves_equal_the_oracles() {
    for board in positions() {
        assert_eq!(names(board.legal_moves()), expected(&board, |_| true), "{board}");
    }
}

#[test]
fn noisy_and_quiet_moves_split_the_legal_ones() {
    for board in positions() {
        assert_eq!(names(noisy_moves(&board)), expected(&board, |noisy| noisy), "{board}");
        assert_eq!(names(quiet_moves(&board)), expected(&board, |noisy| !noisy), "{board}");
    }
}

#[test]
fn is_legal_accepts_exactly_the_legal_moves_of_all_encodings() {
    let special = suite("special.epd").into_iter().map(|case| case.board);
    for board in positions().step_by(23).chain(special) {
        let encodings = (0..=u16::MAX).filter_map(move_from_bits);
        let accepted: Vec<Move> = encodings.filter(|&mv| board.is_legal(mv)).collect();
        assert!(board.legal_moves().iter().all(|mv| accepted.contains(mv)), "{board}");
        assert_eq!(names(accepted), expected(&board, |_| true), "{board}");
    }
}

/// A board holds its hashes, checks and pins, so equality covers all that a move updates.
#[test]
fn fen_round_trips_to_a_board_with_the_same_hashes() {
    for board in positions() {
        let fresh: Board = board.to_string().parse().unwrap();
        assert_eq!(key(&board), key(&fresh), "{board}");
        assert_eq!(board, fresh);
    }
}
