//! Tests of FEN and coordinates, and of all readers together.

use rand::prelude::*;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::*;
use crate::chess::{Board, Game, Move, Outcome};

pub const ANNOTATED: &str = r#"[Event "Casual \"blitz\""]
[White "Réti"]
[Result "1-0"]
[WhiteElo "1500"]
[Termination "Time forfeit"]

1. e4 { [%clk 0:03:00] } 1... e5?! (1... c5 2. Nf3 (2. c3)) 2. Nf3 $1 {Develops.} 1-0
"#;

/// Games of random moves, every other one from a Chess960 position.
pub fn random_games(count: usize) -> impl Iterator<Item = Game> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    (0..count).map(move |index| {
        let number = if index % 2 == 0 { 518 } else { rng.random_range(0..960) };
        let mut game = Game::new(Board::chess960(number).unwrap());
        while game.outcome().is_none() {
            game.play(*game.board().moves().choose(&mut rng).unwrap()).unwrap();
        }
        game
    })
}

#[test]
fn a_loose_fen_is_written_strictly() {
    let rooks = "r3k2r/8/8/8/8/8/8/R3K2R";
    let cases = [
        (rooks, "w KQkq -", "w KQkq - 0 1"),
        (rooks, " B  qK\t- 7 ", "b Kq - 7 1"),
        (rooks, "w HAha - 120 0", "w KQkq - 120 1"),
        (rooks, "w - - 99999999 3", "w - - 65535 3"),
        ("4k3/8/8/8/8/8/8/4K2R", "w KQkq e6", "w K - 0 1"),
        ("4k3/8/8/8/8/8/8/4K1RR", "w G -", "w G - 0 1"),
        ("4k3/8/8/3pP3/8/8/8/4K3", "w - d6", "w - d6 0 1"),
        // Taking en passant would expose the king.
        ("4k3/8/8/K2pP2r/8/8/8/8", "w - d6", "w - - 0 1"),
    ];
    for (pieces, loose, strict) in cases {
        let board: Board = format!("{pieces} {loose}").parse().unwrap();
        assert_eq!(board.to_string(), format!("{pieces} {strict}"));
    }
}

#[test]
fn a_bad_fen_names_its_fault() {
    let cases = [
        ("", "a FEN has 4 to 6 fields, not 0"),
        ("k7/8/8/8/8/8/8/K7 w - - 0 1 2", "a FEN has 4 to 6 fields, not 7"),
        ("k7/8/K7 w - -", "the board has 3 ranks, not 8"),
        ("k7/8/8/8/8/8/9/K7 w - -", "rank 2 does not have 8 squares"),
        ("k7/8/8/8/8/8/8/K6é w - -", "'é' is not a piece"),
        ("k7/8/8/8/8/8/8/K7 x - -", "'x' is not a side to move (w or b)"),
        ("k7/8/8/8/8/8/8/K7 w Z -", "'Z' is not a set of castling rights"),
        ("k7/8/8/8/8/8/8/K7 w - e9", "'e9' is not an en passant square"),
        ("k7/8/8/8/8/8/8/K7 w - - -1", "'-1' is not a halfmove clock"),
        ("8/8/8/8/8/8/8/K7 w - -", "Black has no king"),
        ("k7/8/8/8/8/8/8/K6K w - -", "White has more than one king"),
        ("k6P/8/8/8/8/8/8/K7 w - -", "the pawn on h8 stands on the first or last rank"),
        ("k6R/8/8/8/8/8/8/K7 w - -", "Black is in check but is not to move"),
        ("k7/8/8/8/8/PPPPPPPP/PPPPPPPP/K7 w - -", "White has more than 16 pieces"),
    ];
    for (fen, message) in cases {
        assert_eq!(fen.parse::<Board>().unwrap_err().to_string(), message);
    }
}

#[test]
fn coordinates_have_two_styles_of_castling() {
    let board: Board = "4k3/P7/8/8/8/8/8/1R2K2R w HB -".parse().unwrap();
    let cases = [
        ("e1g1", "e1g1", "e1h1"),
        ("e1h1", "e1g1", "e1h1"),
        ("e1b1", "e1b1", "e1b1"),
        ("a7a8N", "a7a8n", "a7a8n"),
    ];
    for (text, standard, chess960) in cases {
        let mv = board.parse_coordinates(text).unwrap();
        assert_eq!(mv.to_coordinates(CastlingStyle::Standard), standard);
        assert_eq!(mv.to_coordinates(CastlingStyle::Chess960), chess960);
    }
    for text in ["a7a8", "a7a8k", "e1c1", "e8e7"] {
        assert_eq!(board.parse_coordinates(text), Err(MoveError::Illegal(text.into())));
    }
    for text in ["", "e1", "0000", "e1é1", "a7a8qq"] {
        assert_eq!(board.parse_coordinates(text), Err(MoveError::Unreadable(text.into())));
    }
}

#[test]
fn a_null_move_passes_the_turn_but_not_in_check_and_repeats_nothing() {
    let played = |moves: &str| {
        moves.split(' ').try_fold(Game::default(), |mut game, text| {
            let mv = game.board().parse_coordinates_or_null(text)?;
            assert_eq!((mv.to_string(), game.play(mv)), (text.into(), Ok(())));
            Ok::<_, MoveError>(game)
        })
    };
    let game = played("e2e4 a7a6 e4e5 d7d5 0000").unwrap();
    let fen = "rnbqkbnr/1pp1pppp/p7/3pP3/8/8/PPPP1PPP/RNBQKBNR b KQkq - 1 3";
    assert_eq!(*game.board(), fen.parse().unwrap());
    assert!(!game.start().is_legal(Move::NULL));
    let refusal = played("e2e4 f7f6 d1h5 0000").unwrap_err().to_string();
    assert_eq!(refusal, "'0000' is not legal: you can't pass while in check");

    let shuffle = "g1f3 g8f6 f3g1 f6g8";
    let outcome = |moves: String| played(&moves).unwrap().outcome();
    assert_eq!(outcome(format!("{shuffle} 0000 0000 {shuffle}")), None);
    assert_eq!(outcome(format!("0000 0000 {shuffle} {shuffle}")), Some(Outcome::Repetition));
}

#[test]
fn positions_and_coordinates_are_read_back() {
    for game in random_games(30) {
        for (board, &mv) in game.boards().iter().zip(game.moves()) {
            assert_eq!(board.to_string().parse(), Ok(*board));
            for style in [CastlingStyle::Standard, CastlingStyle::Chess960] {
                assert_eq!(board.parse_coordinates(&mv.to_coordinates(style)), Ok(mv));
            }
        }
    }
}

fn damage(sample: &str, rng: &mut impl Rng) -> Vec<u8> {
    let signs = "[]{}()\"\\;%$*.-=+#/ \n\r\0x018abhBKOQé♘".as_bytes();
    let mut bytes = sample.as_bytes().to_vec();
    for _ in 0..rng.random_range(1..4) {
        let start = rng.random_range(0..=bytes.len());
        let end = bytes.len().min(start + rng.random_range(0..3));
        let byte = if rng.random_bool(0.8) { *signs.choose(rng).unwrap() } else { rng.random() };
        bytes.splice(start..end, vec![byte; rng.random_range(0..3)]);
    }
    bytes
}

#[test]
fn damaged_text_is_refused_or_read_as_something_valid() {
    let fen = "r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 9";
    let epd = format!("{fen} bm bxa8=Q+ O-O; id \"a;b\"; hmvc 3;");
    let samples = [fen, &epd, ANNOTATED, "bxa8=Q+", "e5d6", "O-O-O", "♖a1-a7"];
    let board: Board = fen.parse().unwrap();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    for sample in samples.iter().cycle().take(20_000) {
        let bytes = damage(sample, &mut rng);
        let file = TextFile::decode(bytes.clone());
        let text = file.text();
        if let Ok(board) = text.parse::<Board>() {
            assert_eq!(board.to_string().parse(), Ok(board), "{text}");
        }
        let mut moves =
            [board.parse_san(text), board.parse_coordinates(text)].into_iter().flatten();
        assert!(moves.all(|mv| board.is_legal(mv)), "{text}");
        for epd in Epd::lines(text).flat_map(|(_, epd)| epd) {
            assert!(epd.moves("bm").iter().flatten().all(|&mv| epd.board.is_legal(mv)), "{text}");
        }
        for game in PgnReader::new(&bytes[..]).flatten() {
            let written = game.to_string();
            let again = PgnReader::new(written.as_bytes()).map(|game| game.unwrap().to_string());
            assert_eq!(again.collect::<Vec<_>>(), [written.as_str()], "{text}");
        }
    }
}

#[test]
#[ignore = "reads the suites in the folder BANYAN_TEST_DATA"]
fn the_public_suites_are_read_as_they_stand() {
    let data = std::path::PathBuf::from(std::env::var_os("BANYAN_TEST_DATA").unwrap());
    let (mut positions, mut games) = (0, 0);
    for folder in ["perft", "tactics", "openings", "syzygy"] {
        for path in data.join(folder).read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            let extension = path.extension().unwrap_or_default();
            if extension == "epd" {
                for (number, epd) in Epd::lines(TextFile::read(&path).unwrap().text()) {
                    let goals = epd.and_then(|epd| {
                        Ok(epd.moves("bm")?.len()
                            + epd.moves("am")?.len()
                            + epd.mate()?.iter().len())
                    });
                    let goals = goals.unwrap_or_else(|error| panic!("{path:?}:{number}: {error}"));
                    assert_eq!(goals == 0, folder != "tactics");
                    positions += 1;
                }
            } else if extension == "pgn" {
                for game in PgnReader::new(std::fs::File::open(&path).unwrap()) {
                    assert_eq!(game.unwrap().game().moves().len(), 16);
                    games += 1;
                }
            }
        }
    }
    assert!(positions > 49_000 && games == 1000, "{positions} positions, {games} games");
}
