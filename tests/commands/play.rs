//! The computer's moves in these games are forced, or mate at once, or don't matter.

use std::io::{BufRead, BufReader, Write};

use banyan::{Board, Game};

use crate::Folder;

#[test]
fn every_end_of_a_game_is_told_with_its_reason() {
    let cases = [
        ("k7/8/2K5/8/8/8/8/7R w - -", "Kb6\nRh8", "Checkmate: you win (1-0)."),
        ("r5k1/8/8/8/8/8/1P3PPP/6K1 w - -", "b3", "Checkmate: Banyan wins (0-1)."),
        ("7k/8/8/8/8/8/8/K5Q1 w - -", "Qg6", "Draw by stalemate (1/2-1/2)."),
        ("7k/8/8/8/8/8/1r6/K7 w - -", "Kxb2", "Draw by insufficient material (1/2-1/2)."),
        ("7k/8/8/8/8/8/8/KR6 w - - 98 80", "Rb2", "Draw by the fifty-move rule (1/2-1/2)."),
        ("7k/5K2/8/8/8/8/P7/8 w - -", "resign", "You resign: Banyan wins (0-1)."),
        (
            "7k/5K2/8/6P1/8/8/8/1N6 w - -",
            "Nc3\nNb1\nNc3\nNb1",
            "Draw by threefold repetition (1/2-1/2).",
        ),
    ];
    for (fen, moves, ending) in cases {
        let run = Folder::new().play(&["--fen", fen], format!("{moves}\na3\nhint\nquit\n"));
        run.expect(0, &[ending, "The game is over.", "The game is over."]);
    }
}

/// Answers each prompt with the first legal move, and follows the game on a board of its own.
fn play_through(arguments: &[&str], start: Board) -> Game {
    let folder = Folder::new();
    let arguments = [&["play", "--delay", "0"], arguments].concat();
    let mut child = folder.command(&arguments).spawn().unwrap();
    let mut input = child.stdin.take();
    let mut game = Game::new(start);
    let mut last_words = String::new();
    for line in BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap) {
        if let Some(numbered) = line.strip_prefix("Banyan plays ") {
            game.play(game.board().parse_san(numbered.split_once(' ').unwrap().1).unwrap())
                .unwrap();
            if game.outcome().is_none() {
                let mv = game.board().legal_moves()[0];
                writeln!(input.as_ref().unwrap(), "{}", game.board().san(mv)).unwrap();
                game.play(mv).unwrap();
            }
            input = input.filter(|_| game.outcome().is_none());
        } else if line.ends_with(").") {
            last_words = line;
        }
    }
    assert!(child.wait().unwrap().success());
    let outcome = game.outcome().unwrap();
    let reason = outcome.winner().map_or(outcome.to_string(), |_| "Checkmate".into());
    assert!(last_words.starts_with(&reason), "{last_words}");
    game
}

#[test]
fn whole_games_are_played_and_a_seed_repeats_them() {
    let classic = |seed| play_through(&["--black", "--seed", seed], Board::default());
    let games = ["1", "1", "2", "3", "4"].map(classic);
    assert_eq!(games[0], games[1]);
    assert!(games.iter().any(|game| *game != games[0]));
    play_through(&["--black", "--elo", "1000", "--chess960", "0"], Board::chess960(0).unwrap());
}

#[test]
fn the_full_strength_opponent_mates() {
    let run = Folder::new().play(&["--full", "--black", "--fen", "k7/8/1K6/8/8/8/8/7R w - -"], "");
    run.expect(0, &["You play Black against Banyan (full strength)", "Banyan plays 1. Rh8#"]);
}

#[test]
fn a_promotion_without_its_piece_is_asked_about() {
    let run = Folder::new().play(&["--fen", "8/4P3/7k/8/8/8/P7/K7 w - -"], "e8\ne8n\n");
    run.expect(0, &["e8=N, e8=Q or e8=R. Which one?", "You play 1. e8=N", "[N]", "Banyan plays"]);
}

#[test]
fn undo_takes_back_the_move_and_the_reply() {
    let fen = "k7/8/2K5/8/8/8/8/7R w - - 0 1";
    let input = "undo\nKb6\nRh8\nundo\nhistory\nresign\nundo\nhistory\nundo\nfen\n";
    let parts = ["no move to take back", "you win", "1. Kb6 Kb8\nYour", "1. Kb6 Kb8\nYour", fen];
    Folder::new().play(&["--fen", fen], input).expect(0, &parts);
    Folder::new().play(&["--black"], "undo\n").expect(0, &["Banyan plays", "no move to take back"]);
}

#[test]
fn redo_puts_back_each_takeback_until_another_move_is_made() {
    let folder = Folder::new();
    folder.write("old.pgn", "1. e4 {king's pawn} e5 2. Nf3 $1 Nc6 (2... d6) *\n");
    let input = "redo\nresign\nundo\nundo\nundo\nredo\nhistory\nredo\nhistory\nredo\nredo\n";
    let run = folder.play(&["--resume", "old.pgn", "--pgn", "new.pgn"], input);
    let steps = ["Nothing has", "You resign", "1. e4 e5\nYour", "2. Nf3 Nc6\nYour", "You resign"];
    run.expect(0, &[&steps[..], &["Nothing has"]].concat());
    let saved = String::from_utf8(folder.read("new.pgn")).unwrap();
    assert!(["king's pawn", "$1", "d6", "0-1"].iter().all(|part| saved.contains(part)), "{saved}");
    folder.play(&[], "e4\nundo\nd4\nredo\nundo\nnew\nredo\n").expect(0, &["Nothing has"; 2]);
}

#[test]
fn a_change_of_level_plays_as_that_level_and_is_saved() {
    let folder = Folder::new();
    let replies = |arguments: &[&str], first: &str| {
        let arguments = [&["--seed", "3"], arguments].concat();
        let output =
            folder.play(&arguments, format!("{first}\na3\nh3\nRa2\nRh2\nhistory\n")).output;
        output.split_once("history\n").unwrap().1.to_owned()
    };
    assert_eq!(replies(&[], "level 400"), replies(&["--elo", "400"], ""));
    assert_ne!(replies(&[], "level 400"), replies(&[], ""));

    let input = "level\nlevel 399\nlevel 2801\nlevel x\nlevel 900\nresign\nlevel full\n";
    let refusal = "against Banyan (depth 3).\nGive a rating from 400 to 2800";
    let parts = [refusal, refusal, refusal, refusal, "now play against Banyan (Elo 900)", "full"];
    folder.play(&["--pgn", "game.pgn"], input).expect(0, &parts);
    assert!(String::from_utf8(folder.read("game.pgn")).unwrap().contains("Banyan (Elo 900)"));
}

#[test]
fn why_judges_either_sides_move_and_review_the_finished_game() {
    let input = "why\nwhy banyan\nreview\nQg3\nwhy\nwhy banyan\nreview\n";
    let run = Folder::new().play(&["--fen", "r5k1/5ppp/8/8/8/1Q6/1P3PPP/6K1 w - -"], input);
    let before = ["You have made no move", "Banyan has made no move", "has to wait", "Type review"];
    let after = ["1. Qg3??", "mate", "1... Ra1#", "Accuracy", "Player", "Banyan", "1. Qg3??"];
    run.expect(0, &[&before[..], &after].concat());
}

#[test]
fn commands_answer_and_leave_the_game_as_it_is() {
    let fen = "k7/8/1K6/8/8/8/8/7R w - - 0 1";
    let input = "help\nmoves\nhint\neval\nflip\nhistory\nfen\nRh7\nnew\nfen\nquit\nhelp\n";
    let run = Folder::new().play(&["--fen", fen], input);
    let parts = ["resign", "Ka5  Ka6", "Try Rh8#.", "White can mate in 1.", "h  g  f", "No move"];
    run.expect(0, &[&parts[..], &[fen, "Banyan plays", "You play White", fen]].concat());
    assert!(run.output.ends_with("quit\n"));
}

#[test]
fn bad_input_is_explained_and_its_end_ends_the_game_quietly() {
    let input =
        [b"\xef\xbb\xbfe5\r\n\xff\x1b[A\n", &vec![b'x'; (1 << 20) + 1][..], b"\n\nnf3"].concat();
    let run = Folder::new().play(&[], input);
    let parts = ["can't reach e5", "is not a move or a command", "longer than", "You play 1. Nf3"];
    run.expect(0, &parts);
    assert!(run.output.ends_with("Your move: \n") && run.errors.is_empty());
    assert!(!run.output.contains('\x1b'));
}

#[test]
fn the_board_is_plain_ascii_unless_colour_is_wanted() {
    let output = |variables: &[(&str, &str)]| {
        let folder = Folder::new();
        let mut command = folder.command(&["play"]);
        command.env_remove("NO_COLOR").envs(variables.iter().copied());
        String::from_utf8(command.output().unwrap().stdout).unwrap()
    };
    let is_plain = |text: String| text.is_ascii() && !text.contains('\x1b');
    assert!(is_plain(output(&[])));
    assert!(output(&[("CLICOLOR_FORCE", "1")]).contains('♞'));
    assert!(is_plain(output(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")])));
}

#[test]
fn bad_options_are_refused() {
    let cases: [(&[&str], &str); 5] = [
        (&["--delay", "nan"], "number of seconds"),
        (&["--depth", "0"], "1..=12"),
        (&["--elo", "1500", "--full"], "cannot be used with"),
        (&["--chess960", "960"], "0..960"),
        (&["--fen", "8/8/8/8/8/8/8/8 w - -"], "White has no king"),
    ];
    for (options, cause) in cases {
        Folder::new().run(&[&["play"], options].concat(), "").expect(2, &[cause]);
    }
}
