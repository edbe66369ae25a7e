use crate::chess::Board;
use crate::notation::tests::random_games;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";
const CASTLES: &str = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq -";
const PROMOTES: &str = "3r3k/4P3/8/8/8/8/8/K7 w - -";
const PAWN_OR_BISHOP: &str = "7k/8/8/8/2p5/1P6/8/KN2BB2 w - -";
const THREE_QUEENS: &str = "8/7k/8/8/Q2Q4/8/8/Q3K3 w - -";
const EN_PASSANT: &str = "7k/8/8/3pP3/8/8/8/K7 w - d6";

fn read(fen: &str, text: &str) -> String {
    let board: Board = fen.parse().unwrap();
    board.parse_san(text).map_or_else(|error| error.to_string(), |mv| board.san(mv))
}

#[test]
fn moves_are_read_as_people_type_them() {
    let cases: &[(&str, &str, &[&str])] = &[
        (START, "e4", &["e4", "E4", "e2e4", "e2-e4", "E2 E4", "Pe4", " e4!? "]),
        (START, "b4", &["b4", "B4", "b2b4", "B2B4"]),
        (START, "Nf3", &["Nf3", "nf3", "NF3", "Ng1-f3", "g1f3", "Ngf3+", "♘f3"]),
        (CASTLES, "O-O", &["O-O", "0-0", "o-o", "OO", "O–O", "e1g1", "e1h1", "Kg1"]),
        (CASTLES, "O-O-O", &["O-O-O", "0-0-0+", "e1c1", "e1a1"]),
        (PROMOTES, "e8=Q+", &["e8=Q", "e8q", "e8Q+", "e7e8q", "e8(Q)"]),
        (PROMOTES, "exd8=B", &["exd8=B", "ed8b", "e7xd8b"]),
        (PAWN_OR_BISHOP, "bxc4", &["bxc4", "b3c4"]),
        (PAWN_OR_BISHOP, "Bxc4", &["Bxc4", "Bc4", "f1c4"]),
        (PAWN_OR_BISHOP, "Bd3", &["bd3"]),
        (PAWN_OR_BISHOP, "Nc3", &["b1c3"]),
        (THREE_QUEENS, "Qa4d1", &["a4d1"]),
        (THREE_QUEENS, "Q1d1", &["a1d1"]),
        (THREE_QUEENS, "Qdd1", &["d4d1"]),
        (EN_PASSANT, "exd6", &["exd6", "exd6 e.p.", "ed6ep", "e5:d6"]),
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - -", "Ra8#", &["ra8", "Ra8++"]),
        // A pinned knight is no rival.
        ("4r2k/8/8/8/8/8/4N3/1N2K3 w - -", "Nc3", &["Nc3"]),
        // In Chess960 the king's step to g1 and castling are two moves.
        ("k7/8/8/8/8/8/8/5K1R w H -", "Kg1", &["Kg1", "f1g1"]),
        ("k7/8/8/8/8/8/8/5K1R w H -", "O-O", &["O-O", "f1h1"]),
    ];
    for (fen, san, texts) in cases {
        for text in *texts {
            assert_eq!(read(fen, text), *san, "{text} in {fen}");
        }
    }
}

#[test]
fn a_refusal_gives_the_reason_and_the_candidates() {
    let in_check = "4r1k1/8/8/8/8/8/P2P1P2/4K2R w K -";
    let cases = [
        (START, "", "'' is not a move"),
        (START, "e9", "'e9' is not a move"),
        (START, "é4\x1b", "'é4?' is not a move"),
        (START, "Dd4", "D is none of the English piece letters K, Q, R, B and N"),
        (START, "DD4", "D is none of the English piece letters K, Q, R, B and N"),
        (START, "dd4", "'dd4' is not a move"),
        (START, "e5", "your pawn on e2 can't reach e5 (try e3 or e4)"),
        (START, "Nd4", "none of your knights can reach d4 (try Na3, Nc3, Nf3 or Nh3)"),
        (START, "Qd2", "'Qd2' is not legal: your own pawn is on d2"),
        (START, "e3e4", "you have no piece on e3 (try e4)"),
        (START, "Ncf3", "you have no knight on the c-file (try Nf3 or f3)"),
        (START, "e4q", "to a queen, rook, bishop or knight (try e3 or e4)"),
        (START, "O-O", "a piece is in the way"),
        (PROMOTES, "e8", "'e8' could be e8=B, e8=N, e8=Q+ or e8=R+"),
        (PROMOTES, "O-O", "you have lost the right to castle on that side"),
        (PAWN_OR_BISHOP, "bc4", "'bc4' could be Bxc4 or bxc4"),
        (PAWN_OR_BISHOP, "c4", "you have no pawn on the c-file (try Bxc4 or bxc4)"),
        ("7k/8/8/8/2p5/1P6/8/K7 w - -", "Bc4", "you have no bishop (try bxc4)"),
        (THREE_QUEENS, "Qad1", "'Qad1' could be Q1d1 or Qa4d1"),
        (in_check, "a4", "that leaves your king in check (try Kd1 or Kf1)"),
        (in_check, "O-O", "you can't castle out of check (try Kd1 or Kf1)"),
        ("5r1k/8/8/8/8/8/7P/R3K2R w KQ -", "O-O", "through or into check (try O-O-O)"),
        ("4r2k/8/8/8/8/8/4B3/4K3 w - -", "bc4", "that leaves your king in check"),
    ];
    for (fen, text, ending) in cases {
        let message = read(fen, text);
        assert!(message.ends_with(ending), "{text} in {fen}: {message}");
    }
}

#[test]
fn every_legal_move_is_read_back_from_its_name() {
    for game in random_games(10) {
        for board in game.boards() {
            for mv in board.moves() {
                assert_eq!(board.parse_san(&board.san(mv)), Ok(mv), "{board}");
            }
        }
    }
}

#[test]
fn a_move_from_another_position_is_named_by_its_squares() {
    let mv = Board::default().parse_san("Nf3").unwrap();
    assert_eq!(PROMOTES.parse::<Board>().unwrap().san(mv), "g1f3");
}
