use super::*;

/// The position, and the same with the colours swapped.
fn for_both_colours(fen: &str) -> [Board; 2] {
    let (squares, rest) = fen.split_once(' ').unwrap();
    let swap =
        |c: char| if c.is_uppercase() { c.to_ascii_lowercase() } else { c.to_ascii_uppercase() };
    let squares = squares.rsplit('/').collect::<Vec<_>>().join("/");
    let squares: String = squares.chars().map(swap).collect();
    let side = if rest.starts_with('w') { 'b' } else { 'w' };
    [fen.parse().unwrap(), format!("{squares} {side} - -").parse().unwrap()]
}

#[test]
fn endings_against_a_bare_king_are_known() {
    let (won, drawn, lost) = (Some(1), Some(0), Some(-1));
    for (name, fen, result) in [
        ("bare kings", "4k3/8/8/8/8/8/8/4K3 w - - 0 1", drawn),
        ("rook", "4k3/8/8/8/8/8/8/R3K3 b - - 0 1", lost),
        ("stalemate", "k7/2Q5/8/8/8/8/8/4K3 b - - 0 1", drawn),
        ("bishop and knight", "4k3/8/8/8/8/8/8/1NB1K3 w - - 0 1", won),
        ("two knights", "4k3/8/8/8/8/8/8/1N2K1N1 w - - 0 1", drawn),
        ("bishops of one shade", "4k3/8/8/8/8/8/8/B1B1K3 w - - 0 1", drawn),
        ("with the opposition", "8/4k3/8/4K3/4P3/8/8/8 b - - 0 1", lost),
        ("without it", "8/4k3/8/4K3/4P3/8/8/8 w - - 0 1", drawn),
        ("wrong bishop", "7k/8/8/6KP/8/8/8/1B6 w - - 0 1", drawn),
        ("right bishop, left to the terms", "7k/8/8/6KP/8/8/8/2B5 w - - 0 1", None),
        ("doubled rook pawns", "k7/8/8/PK6/P7/8/8/8 w - - 0 1", drawn),
        ("no bare king", "4k3/4p3/8/8/8/8/8/R3K3 w - - 0 1", None),
    ] {
        for board in for_both_colours(fen) {
            assert_eq!(known_ending(&board).map(|score| score.0.signum()), result, "{name}");
        }
    }
}

#[test]
fn known_wins_are_on_the_scale_of_the_network() {
    let ladder = [
        ("4k3/8/4K3/4P3/8/8/8/8 w - -", 350..500),
        ("8/8/8/4k3/8/8/8/R3K3 w - -", 500..650),
        ("8/8/8/4k3/8/8/8/1Q2K3 w - -", 650..800),
        ("8/8/8/4k3/8/8/8/RQ2K3 w - -", 800..1000),
    ];
    for (fen, range) in ladder {
        let score = known_ending(&fen.parse().unwrap()).unwrap();
        assert!(range.contains(&score.0), "{fen}: {score:?}");
    }
}

#[test]
fn a_fortress_holds_only_with_its_defence_in_place() {
    for (name, fen, holds) in [
        ("lone knight", "8/8/3k4/6p1/8/8/8/1N2K3 w - -", true),
        ("knight against a cornered king", "8/8/8/8/8/p7/k1K5/2N5 b - -", false),
        ("wrong bishop", "7k/1p6/8/6KP/8/8/8/1B6 w - -", true),
        ("a pawn can be forced into the way", "7k/6p1/8/6KP/8/8/8/1B6 w - -", false),
        ("knight and pawn on the seventh", "k7/P7/2N5/8/8/8/8/6K1 w - -", true),
        ("on the sixth", "k7/8/P1N5/8/8/8/8/6K1 w - -", false),
        ("bishop pawn against queen", "7K/6Q1/8/8/8/8/2p5/1k6 w - -", true),
        ("centre pawn against queen", "7K/6Q1/8/8/8/8/3p4/2k5 w - -", false),
        ("bishops of one shade", "8/5p2/4k3/8/8/4B3/3B1K2/8 w - -", true),
        ("against a king on the edge", "4k3/5n2/8/8/8/4B3/3B1K2/8 w - -", true),
        ("with a pawn", "8/5p2/4k3/8/8/4B3/1P1B1K2/8 w - -", false),
        ("bishops of both shades", "8/5p2/4k3/8/8/3B4/3B1K2/8 w - -", false),
        ("opposite bishops that win", "b7/k7/p4B2/P1Kp4/1P1P2p1/6P1/8/8 w - -", false),
        ("opposite bishops, one free pawn", "1B3k2/8/p2KP3/Pp6/1P2b3/8/8/8 b - -", false),
        ("locked pawns", "8/4k3/8/1p1p1p1p/1P1P1P1P/8/8/K1B5 w - -", true),
        ("a bishop that can strike", "8/4k3/8/1p1p1p1p/1P1P1P1P/8/8/KB6 w - -", false),
        ("a gap for the king", "8/4k3/8/1p1p4/1P1P4/8/8/K1B5 w - -", false),
        ("a knight", "8/4k3/8/1p1p1p1p/1P1P1P1P/8/8/K1N5 w - -", false),
        ("a pawn break", "8/4k3/8/1p1p1p1p/1P1P1P1P/4P3/8/K1B5 w - -", false),
    ] {
        for (board, leader) in for_both_colours(fen).into_iter().zip(Color::ALL) {
            assert_eq!(fortress::holds(&board, leader), holds, "{name}");
        }
    }
}

#[test]
#[cfg(feature = "syzygy")]
#[ignore = "needs BANYAN_TEST_DATA"]
fn no_rule_calls_a_tablebase_win_drawn() {
    use rand::{RngExt, SeedableRng};

    use crate::chess::{Piece, Setup};
    use crate::lookup::{Tablebases, Wdl};

    let data = std::path::PathBuf::from(std::env::var_os("BANYAN_TEST_DATA").unwrap());
    let (tables, _) = Tablebases::open(&[data.join("syzygy")]);
    let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
    let mut wrong = Vec::new();
    let endings = [
        ("KPk KPkp KPkn KPkb KPkr KPkq KNkp KBkp KNkn KNkb KBkn", 30_000),
        ("KPPk KBPk KNPk KQkp", 600_000),
    ];
    for (ending, samples) in
        endings.iter().flat_map(|&(names, count)| names.split(' ').map(move |name| (name, count)))
    {
        let mut checked = 0;
        for sample in 0..samples {
            let mut setup = Setup { side_to_move: Color::ALL[sample % 2], ..Setup::empty() };
            for letter in ending.chars() {
                setup.squares[random.random_range(0..64)] = Piece::from_letter(letter);
            }
            let Ok(board) = Board::from_setup(&setup) else { continue };
            if is_dead_draw(&board) || fortress::holds(&board, Color::White) {
                let won = [Wdl::Win, Wdl::Loss][sample % 2];
                checked += usize::from(board.occupied().count() as usize == ending.len());
                wrong.extend((tables.wdl(&board).unwrap() == won).then(|| board.to_string()));
            }
        }
        println!("{ending}: {checked} draws checked");
        assert!(checked > 0, "{ending}");
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
