//! Whatever the FEN reader accepts can be searched.

use banyan::{Assessment, Board, Bound, Engine, Game, Limits, Outcome};

use crate::reference::samples::scattered;
use crate::{FULL_STRENGTH, Settings, engine, search};

const EVALUATIONS: [&str; 3] = ["Neural", "Classical", "Simple"];

fn check(engine: &mut Engine, board: Board, settings: &Settings) {
    let mut game = Game::new(board);
    let line = search(engine, &game, &Limits::nodes(3000), settings);
    assert_eq!(line.moves.is_empty(), board.legal_moves().is_empty(), "{board}");
    assert_ne!(line.bound, Bound::Upper, "{board}");
    for (ply, &mv) in line.moves.iter().enumerate() {
        assert!(ply == 0 || game.outcome().is_none(), "{board}: {line:?} goes past the end");
        assert_eq!(game.play(mv), Ok(()), "{board}: {line:?}");
    }
    if let (Assessment::Mate(moves), Bound::Exact) = (line.score, line.bound) {
        let plies = 2 * moves.unsigned_abs() as usize - usize::from(moves > 0);
        assert_eq!(line.moves.len(), plies, "{board}: {line:?}");
        assert!(matches!(game.outcome(), Some(Outcome::Checkmate(_))), "{board}: {line:?}");
    }
}

#[test]
fn scattered_pieces_get_a_legal_line() {
    let mut engines = [1, 3].map(engine);
    for seed in 0..900 {
        let index = seed as usize;
        let settings = Settings {
            evaluation: EVALUATIONS[index % 3],
            selective: !index.is_multiple_of(5),
            lines: if index.is_multiple_of(7) { 3 } else { 1 },
            variety: 10,
            seed,
        };
        check(&mut engines[index % 2], scattered(seed, index % 31), &settings);
    }
}

#[test]
fn extreme_positions_get_a_legal_line() {
    let cases = [
        // Captures without end, and evaluations far beyond any game's.
        "rrrrkrrr/qqqqqqqq/8/8/8/8/QQQQQQQQ/RRRRKRRR w KQkq - 0 1",
        "1QqQqQq1/r6Q/Q6q/q6Q/B2q4/q6Q/k6K/1qQ1QqRb w - - 0 1",
        "QQQQQ1rk/Q5pp/Q6Q/Q7/Q6Q/Q7/Q7/K1Q1Q3 w - - 0 1",
        "k7/2PPPPPP/8/8/8/8/pppppp2/7K b - - 0 1",
        // Three checks at once, the counters at their ends, and games that are over.
        "4k3/8/3N1N2/8/8/8/4R3/4K3 b - - 0 1",
        "4k3/8/8/8/8/8/8/R3K3 b - - 65535 4294967295",
        "4k3/8/8/8/8/8/8/4K3 w - - 0 1",
        "R5k1/8/6K1/8/8/8/8/8 b - - 0 1",
        "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1",
    ];
    let mut engine = engine(1);
    for fen in cases {
        for (evaluation, selective) in EVALUATIONS.into_iter().zip([true, true, false]) {
            let settings = Settings { evaluation, selective, ..FULL_STRENGTH };
            check(&mut engine, fen.parse().unwrap(), &settings);
        }
    }
}
