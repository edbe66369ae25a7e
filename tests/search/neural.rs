//! The built-in network, as a user meets it.

use banyan::{Assessment, Engine, Game, Limits};

fn score(fen: &str, depth: u32) -> Assessment {
    let game = Game::new(fen.parse().unwrap());
    let mut engine = Engine::new().unwrap();
    engine.set_option("Variety", "0").unwrap();
    engine.search(&game, &Limits::depth(depth), |_| {}).unwrap().score
}

#[test]
fn a_clean_extra_pawn_is_worth_what_the_teacher_makes_of_it() {
    // Symmetrical positions from which one black pawn is missing.
    let fens = [
        "rnbqkbnr/pp1ppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -",
        "r1bq1rk1/p1p1bppp/2np1n2/4p3/4P3/2NP1N2/PPP1BPPP/R1BQ1RK1 w - -",
        "2r2rk1/p3qppp/4pn2/3p4/3P4/4PN2/PP2QPPP/2R2RK1 w - -",
        "3r2k1/1p3ppp/2n1p3/8/8/2N1P3/PP3PPP/4R1K1 w - -",
    ];
    let centipawns = fens.map(|fen| match score(fen, 8) {
        Assessment::Centipawns(centipawns) => centipawns,
        mate => panic!("{mate:?} in {fen}"),
    });
    let mean = centipawns.iter().sum::<i32>() / 4;
    // Stockfish 17.1 at the same depth: 165, 160, 198 and 215.
    const TEACHERS_MEAN: i32 = 184;
    assert!((mean - TEACHERS_MEAN).abs() <= TEACHERS_MEAN / 5, "{centipawns:?}");
}

#[test]
fn nine_queens_are_a_huge_lead_but_no_mate() {
    // The defender's king is walled in, so one ply holds no mate.
    for (fen, sign) in [
        ("5brk/5ppp/5ppp/8/8/8/QQQQ4/QQQQQK2 w - -", 1),
        ("5brk/5ppp/5ppp/8/8/8/QQQQ4/QQQQQK2 b - -", -1),
        ("qqqqqk2/qqqq4/rrbbnn2/8/8/5PPP/5PPP/5BRK b - -", 1),
    ] {
        let score = score(fen, 1);
        assert!(
            matches!(score, Assessment::Centipawns(lead) if (800..=15_000).contains(&(lead * sign))),
            "{fen}: {score:?}"
        );
    }
}

#[test]
fn nine_queens_win_the_game() {
    let mut game =
        Game::new("rnbqkbnr/pppppppp/8/8/8/8/QQQQQQQQ/RNBQKBNR w KQkq -".parse().unwrap());
    let mut engine = Engine::new().unwrap();
    while game.outcome().is_none() {
        let line = engine.search(&game, &Limits::nodes(10_000), |_| {}).unwrap();
        game.play(line.moves[0]).unwrap();
    }
    assert_eq!(game.outcome(), Some(banyan::Outcome::Checkmate(banyan::Color::White)));
}
