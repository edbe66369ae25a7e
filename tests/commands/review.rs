//! `banyan review`. The marks that are asked about are mates, which any network finds.

use super::{Folder, Run};

const FOOLS_MATE: &str = "[White \"A\"]\n[Black \"B\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n";
const OPERA_GAME: &str = "1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 \
    7. Qb3 Qe7 8. Nc3 c6 9. Bg5 b5 10. Nxb5 cxb5 11. Bxb5+ Nbd7 12. O-O-O Rd8 13. Rxd7 Rxd7 \
    14. Rd1 Qe6 15. Bxd7+ Nxd7 16. Qb8+ Nxb8 17. Rd8# 1-0\n\n";

fn with_games(games: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::new();
    folder.write("games.pgn", games);
    folder
}

fn review(folder: &Folder, options: &[&str]) -> Run {
    folder.run(&[&["review", "games.pgn", "--nodes", "4000"], options].concat(), "")
}

/// A file's words, however its lines are broken.
fn words(folder: &Folder, name: &str) -> String {
    String::from_utf8_lossy(&folder.read(name)).split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn the_terminal_gets_figures_and_reasons() {
    let run = review(&with_games(FOOLS_MATE.replace("\"A\"", "\"A\x1b]0;x\x07\"")), &[]);
    let reason = "to Black mates in 1). It allows mate in 1: 2... Qh4#.";
    run.expect(
        0,
        &["Game 1: A", " - B, 0-1", "Accuracy", "Blunders", "%", "2. g4?? Blunder", reason],
    );
    assert!(!run.output.contains(['\x1b', '\x07']));
}

#[test]
fn a_review_is_the_same_on_any_number_of_threads_and_in_any_company() {
    let folder = with_games([FOOLS_MATE, OPERA_GAME].concat());
    let written = |options: &[&str]| {
        review(&folder, &[options, &["--pgn", "out.pgn", "--force"]].concat()).expect(0, &[]);
        words(&folder, "out.pgn")
    };
    let both = written(&["--threads", "1"]);
    assert_eq!(written(&["--threads", "5"]), both);
    let second = written(&["--threads", "2", "--game", "2"]);
    assert!(both.ends_with(&second) && second.contains("Rd8#") && !second.contains("Qh4#"));
}

#[test]
fn the_users_notes_stay_and_a_second_review_adds_nothing() {
    let folder = with_games(
        "[Mine \"yes\"]\n\n{Before} 1. f3 {[%clk 0:03:00] [%eval 9.87] Hm} e5 $4 $13 \
         2. g4! {Bold} (2. e4 {Tame} Bc5) {After} Qh4# $3 0-1\n",
    );
    review(&folder, &["--pgn", "games.pgn"]).expect(0, &[]);
    let (once, text) = (folder.read("games.pgn"), words(&folder, "games.pgn"));
    for part in [
        "[Mine \"yes\"]",
        "{Before} 1. f3",
        "] [%clk 0:03:00] Hm",
        "2. g4 $1 { [%eval #-1] Bold Banyan: Blunder. It allows mate in 1: 2... Qh4#.",
        "was best. [%banyan 08b2] } (2. e4 {Tame} Bc5) {After} (2. ",
        "] }) 2... Qh4# $3 { Banyan: Good move. It punishes the blunder 2. g4.",
        "] } 0-1",
    ] {
        assert!(text.contains(part), "no {part:?} in {text}");
    }
    assert!(text.contains("e5 $4 $13") && !text.contains("9.87"), "{text}");
    review(&folder, &["--pgn", "games.pgn"]).expect(0, &[]);
    assert_eq!(String::from_utf8(folder.read("games.pgn")), String::from_utf8(once));
}

#[test]
fn a_line_that_the_user_has_added_to_is_the_users() {
    let folder = with_games(
        "1. f3 e5 2. g4 (2. h3 {Mine} d5 { Banyan's line }) (2. a3 { Banyan's line }) *",
    );
    review(&folder, &["--pgn", "games.pgn"]).expect(0, &[]);
    let text = words(&folder, "games.pgn");
    assert!(text.contains("(2. h3 {Mine} d5") && !text.contains("(2. a3 {"), "{text}");
}

#[test]
fn a_broken_game_is_named_and_keeps_its_bytes_while_the_rest_are_reviewed() {
    let broken = b"[White \"R\xe9ti\"]\r\n\r\n1.e4   e4 *\r\n\r\n";
    let folder = with_games([&broken[..], FOOLS_MATE.as_bytes()].concat());
    let errors = ["Game 2: A - B", "error: game 1: line 3", "1 of 2 games could not be reviewed"];
    review(&folder, &["--pgn", "./games.pgn"]).expect(1, &errors);
    assert!(folder.read("games.pgn").starts_with(broken));
    assert!(words(&folder, "games.pgn").contains("[%eval #-1]"));
}

#[test]
fn games_that_were_not_asked_for_keep_their_bytes() {
    let folder = with_games([OPERA_GAME, FOOLS_MATE, OPERA_GAME].concat());
    review(&folder, &["--game", "2", "--pgn", "games.pgn"]).expect(0, &["Game 2"]);
    let text = String::from_utf8(folder.read("games.pgn")).unwrap();
    assert!(text.starts_with(OPERA_GAME) && text.ends_with(OPERA_GAME) && text.contains("%eval"));
}

#[test]
fn what_cannot_be_done_is_refused_and_damages_nothing() {
    let folder = with_games(FOOLS_MATE);
    folder.write("old.pgn", "old");
    for (options, error) in [
        (&["--html", "./games.pgn", "--force"][..], "would overwrite the games"),
        (&["--html", "old.pgn", "--pgn", "./old.pgn", "--force"], "named for two outputs"),
        (&["absent.pgn", "--pgn", "old.pgn", "--force"], "can't read absent.pgn"),
        (&["--game", "2", "--pgn", "old.pgn", "--force"], "games.pgn has no game 2"),
        (&["--pgn", "nowhere/out.pgn"], "nowhere"),
        (&["--html", "."], "not an ordinary file"),
        (&["--syzygy", "."], "there are no tablebases in ."),
    ] {
        let run = review(&folder, options);
        run.expect(1, &[error]);
        assert_eq!(run.output, "");
    }
    assert_eq!(
        (folder.read("games.pgn"), folder.read("old.pgn")),
        (FOOLS_MATE.into(), "old".into())
    );
    review(&with_games("Dear friend,"), &[]).expect(1, &["games.pgn holds no games"]);
}

#[test]
fn games_without_moves_or_with_a_pass_are_reviewed() {
    let folder =
        with_games("[White \"A\"]\n\n*\n\n[White \"B\"]\n\n1. f3 e5 2. -- Nc6 3. g4 Qh4# 0-1\n");
    let run = review(&folder, &["--pgn", "out.pgn", "--html", "out.html"]);
    run.expect(0, &["Game 1", "Game 2", "3. g4??"]);
    assert!(words(&folder, "out.pgn").contains("2. -- Nc6"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_games_that_are_done() {
    use std::io::{BufRead, BufReader};
    // The first game has no search to wait for, and the second would never end.
    let done = "[FEN \"8/8/8/8/8/8/k7/7K w - - 0 1\"]\n\n1. Kg1 *\n\n";
    let folder = with_games([done, OPERA_GAME].concat());
    let options =
        ["review", "games.pgn", "--depth", "60", "--pgn", "games.pgn", "--html", "out.html"];
    let mut child = folder.command(&options).spawn().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(output.next().unwrap().unwrap().starts_with("Game 1"));
    let kill = format!("kill -INT {}", child.id());
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());

    let ended = child.wait_with_output().unwrap();
    assert_eq!(String::from_utf8_lossy(&ended.stderr), "error: stopped; games reviewed: 1\n");
    let text = String::from_utf8(folder.read("games.pgn")).unwrap();
    assert!(text.contains("1. Kg1 { [%eval 0.00] }") && text.ends_with(OPERA_GAME), "{text}");
    assert!(words(&folder, "out.html").ends_with("</html>"));
}

#[cfg(feature = "syzygy")]
#[test]
#[ignore = "reads BANYAN_TEST_DATA"]
fn tablebases_tell_a_won_ending_from_a_drawn_one() {
    let tables = std::env::var("BANYAN_TEST_DATA").expect("BANYAN_TEST_DATA is set") + "/syzygy";
    let folder = with_games("[FEN \"8/8/4k3/8/4K3/8/4P3/8 w - - 0 1\"]\n\n1. Ke3 *");
    let parts = ["1. Ke3?? Blunder (White wins to +0.00). It gives up a won ending."];
    review(&folder, &["--syzygy", &tables]).expect(0, &parts);
}
