//! Each way in which vampirc-uci would mislead on its own, and what the adapter makes of it.

use std::time::Duration;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::adapter;
use super::command::{Command, Go, Refusal};
use crate::chess::Board;
use crate::frontend::protocol::LONGEST_GAME;
use crate::notation::Input;
use crate::search::{Clock, Limits};

fn parse(line: &str) -> Result<Command, Refusal> {
    adapter::parse(&Input::Line(line.into()))
}

fn go(words: &str) -> Go {
    let Ok(Command::Go(go)) = parse(&format!("go {words}")) else { panic!("not a go: {words}") };
    go
}

/// The FEN that a `position` leads to, or why it is refused.
fn position(words: &str) -> String {
    let Ok(Command::Position(game)) = parse(&format!("position {words}")) else { panic!() };
    game.map_or_else(|refusal| refusal.to_string(), |game| game.board().to_string())
}

fn clock(remaining: u64, increment: u64, moves_to_go: Option<u32>) -> Limits {
    let [remaining, increment] = [remaining, increment].map(Duration::from_millis);
    Limits { clock: Some(Clock { remaining, increment, moves_to_go }), ..Limits::default() }
}

#[test]
fn numbers_that_would_panic_or_cut_the_line_are_clamped() {
    let depth_3 = |limits| Limits { depth: Some(3), ..limits };
    for (words, expected) in [
        ("depth 500", Limits::depth(255)),
        ("depth 0", Limits::depth(1)),
        ("depth 3 ", Limits::depth(3)),
        ("", Limits::default()),
        ("mate 256", Limits { mate: Some(255), ..Limits::default() }),
        ("wtime 5 movestogo 999", clock(5, 0, Some(255))),
        ("wtime 5 movestogo -1 depth 3", depth_3(clock(5, 0, None))),
        ("wtime 7.9 winc 2.5 depth 3", depth_3(clock(7, 2, None))),
        ("wtime -40 btime 900 winc 10 binc 20", clock(0, 10, None)),
        ("btime 900", clock(900, 0, None)),
        ("nodes 18446744073709551616 depth 3", depth_3(Limits::nodes(999_999_999_999))),
    ] {
        assert_eq!(go(words).limits(&Board::default()), expected, "{words}");
    }
}

#[test]
fn ponder_infinite_and_movetime_survive_clocks() {
    let go = go("ponder infinite movetime 50 wtime 100 btime 100");
    let expected = Limits { move_time: Some(Duration::from_millis(50)), ..clock(100, 0, None) };
    assert_eq!((go.ponder, go.infinite, go.limits(&Board::default())), (true, true, expected));
}

#[test]
fn searchmoves_keeps_each_legal_move_once_and_the_words_after_it() {
    let limits = go("searchmoves 0000 a2a3 e2e5 A2A3 depth 4").limits(&Board::default());
    assert_eq!((format!("{:?}", limits.search_moves), limits.depth), ("[a2a3]".into(), Some(4)));
}

#[test]
fn a_flawed_go_is_still_a_go() {
    let go = go("depth deep nodes 5");
    assert_eq!((go.limits.depth, go.limits.nodes), (Some(1), Some(5)));
    assert_eq!(go.flaws, [Refusal::MissingNumber("depth"), Refusal::StrayWord("deep".into())]);
}

#[test]
fn positions_are_read_whole_or_refused_with_the_cause() {
    const AFTER_D5: &str = "rnbqkbnr/ppp1pppp/8/3p4/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2";
    for (words, expected) in [
        ("startpos  moves  e2e4 \t d7d5", AFTER_D5),
        ("fen 4k3/8/8/8/8/8/8/6KR w H - 0 1 moves", "4k3/8/8/8/8/8/8/6KR w K - 0 1"),
        ("fen 4k3/8/8/8/8/8/8/RR2K3 w B - 0 1", "4k3/8/8/8/8/8/8/RR2K3 w B - 0 1"),
        ("fen 8/1P4k1/8/8/8/8/8/4K3 w - - moves B7b8R", "1R6/6k1/8/8/8/8/8/4K3 b - - 0 1"),
        ("startpos moves e2e4 0000 0000 d7d5", &AFTER_D5.replace("0 2", "0 3")),
        (
            "fen 4k3/8/8/8/8/8/8/r3K3 w - - moves 0000",
            "half-move 1: '0000' is not legal: you can't pass while in check",
        ),
        ("startpos moves e2e4moves e7e5x", "half-move 1: 'e2e4moves' is not a move"),
        ("startpos moves e2e4 e7e4", "half-move 2: 'e7e4' is not a legal move"),
        ("fen 8/8/8/8/8/8/8/4K3 w - -", "bad FEN: Black has no king"),
        ("startpos e2e4", "write it as 'position startpos|fen FEN [moves MOVE...]'"),
    ] {
        assert_eq!(position(words), expected, "{words}");
    }
}

#[test]
fn a_game_may_reach_the_limit_but_not_pass_it() {
    let longest = format!("startpos moves {}", "g1f3 g8f6 f3g1 f6g8 ".repeat(LONGEST_GAME / 4));
    assert!(position(&longest).ends_with(&format!(" {}", LONGEST_GAME / 2 + 1)));
    assert_eq!(position(&(longest + "e2e4")), Refusal::GameTooLong.to_string());
}

#[test]
fn other_commands_are_read_leniently() {
    let option =
        |name: &str, value: &str| Ok(Command::SetOption { name: name.into(), value: value.into() });
    for (line, expected) in [
        ("joho isready", Ok(Command::IsReady)),
        ("stop now", Ok(Command::Stop)),
        ("go perft 3", Ok(Command::Perft(3))),
        ("debug on", Ok(Command::Nothing)),
        ("uciok", Err(Refusal::UnknownCommand("uciok".into()))),
        ("setoption name Clear \t Hash", option("Clear Hash", "")),
        ("setoption name BookFile value", option("BookFile", "")),
        ("setoption name BookFile value  C:\\a  value b \t", option("BookFile", "C:\\a  value b")),
    ] {
        assert_eq!(parse(line), expected, "{line}");
    }
}

#[test]
fn random_lines_never_panic_and_a_go_is_never_lost() {
    let pieces: Vec<&str> = "go position setoption name value startpos fen moves searchmoves \
        ponder infinite wtime btime winc binc movestogo movetime depth nodes mate bench info id \
        bestmove option 0 -1 256 999 1e400 NaN 2.5 99999999999999999999 e2e4 E7E8Q 0000 é \0 \
        4k3/8/8/8/8/8/8/4K2R w K -"
        .split(' ')
        .collect();
    let mut chance = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..5000 {
        let mut words = String::new();
        for _ in 0..chance.random_range(0..9) {
            words += pieces.choose(&mut chance).unwrap();
            words += [" ", " ", " ", "\t ", "\r", ""].choose(&mut chance).unwrap();
        }
        go(&words).limits(&Board::default());
        position(&words);
        let said = parse(&words).err().map(|refusal| refusal.to_string()).unwrap_or_default();
        assert!(!said.contains(char::is_control), "{words:?}");
    }
}
