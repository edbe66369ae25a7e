//! The engine finishes won endings without tablebases.

use banyan::{Board, Color, Engine, Game, Limits, Outcome, Square};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// The nodes for each move of the bare king.
const DEFENCE: u64 = 2_000;

/// White's pieces besides the king, and the nodes that it gets for each move.
const ENDINGS: [(&str, u64); 5] =
    [("Q", 3_000), ("R", 3_000), ("BB", 5_000), ("BN", 40_000), ("P", 3_000)];

fn distance(from: Square, to: Square) -> u8 {
    from.file().abs_diff(to.file()).max(from.rank().abs_diff(to.rank()))
}

/// Textbook conditions, which owe nothing to the engine's own knowledge.
fn is_won(pieces: &str, squares: &[Square]) -> bool {
    let [bare, king, others @ ..] = squares else { return false };
    let shade = |square: &Square| (square.file() + square.rank()) % 2;
    let is_safe = others.iter().all(|&piece| distance(piece, *bare) > 2);
    is_safe
        && match (pieces, others) {
            ("BB", [first, second]) => shade(first) != shade(second),
            // The king is on a key square of a pawn that is not a rook's.
            ("P", [pawn]) => {
                (1..7).contains(&pawn.file())
                    && king.rank() == pawn.rank() + 2
                    && king.file().abs_diff(pawn.file()) <= 1
            }
            _ => true,
        }
}

fn won_position(pieces: &str, random: &mut Xoshiro256PlusPlus) -> Board {
    loop {
        let mut ranks = [['1'; 8]; 8];
        let mut place = |letter| loop {
            let (file, rank) = (random.random_range(0..8_u8), random.random_range(0..8_u8));
            let slot = &mut ranks[7 - usize::from(rank)][usize::from(file)];
            if *slot == '1' {
                *slot = letter;
                break Square::from_name(&format!("{}{}", char::from(b'a' + file), rank + 1))
                    .unwrap();
            }
        };
        let squares: Vec<Square> = "kK".chars().chain(pieces.chars()).map(&mut place).collect();
        let fen = ranks.map(String::from_iter).join("/") + " w - - 0 1";
        if let (true, Ok(board)) = (is_won(pieces, &squares), fen.parse()) {
            return board;
        }
    }
}

fn engine(options: &[(&str, &str)]) -> Engine {
    let mut engine = Engine::new().unwrap();
    for (name, value) in [("Seed", "1"), ("Hash", "4")].iter().chain(options) {
        engine.set_option(name, value).unwrap();
    }
    engine
}

fn assert_mates(options: &[(&str, &str)], pieces: &str, limits: &Limits, games: u64) {
    let (mut attacker, mut defender) = (engine(options), engine(&[("Evaluation", "Classical")]));
    for seed in 0..games {
        let mut game =
            Game::new(won_position(pieces, &mut Xoshiro256PlusPlus::seed_from_u64(seed)));
        while game.outcome().is_none() {
            let line = match game.board().side_to_move() {
                Color::White => attacker.search(&game, limits, |_| {}),
                Color::Black => defender.search(&game, &Limits::nodes(DEFENCE), |_| {}),
            };
            game.play(line.unwrap().moves[0]).unwrap();
        }
        let (start, end) = (game.start(), game.board());
        assert_eq!(
            game.outcome().and_then(Outcome::winner),
            Some(Color::White),
            "{start} to {end}"
        );
    }
}

#[test]
fn the_classical_evaluation_mates_a_bare_king() {
    for (pieces, nodes) in ENDINGS {
        assert_mates(&[("Evaluation", "Classical")], pieces, &Limits::nodes(nodes), 4);
    }
}

#[test]
fn the_neural_evaluation_mates_a_bare_king() {
    for (pieces, nodes) in ENDINGS {
        assert_mates(&[("Evaluation", "Neural")], pieces, &Limits::nodes(nodes), 2);
    }
}

#[test]
fn every_level_mates_with_a_queen_and_with_a_rook() {
    for elo in (400..=2800).step_by(400) {
        let options = [("UCI_LimitStrength", "true"), ("UCI_Elo", &elo.to_string())];
        for pieces in ["Q", "R"] {
            assert_mates(&options, pieces, &Limits::nodes(10_000), 2);
        }
    }
}

#[test]
fn a_club_player_mates_with_king_and_rook() {
    let options = [("UCI_LimitStrength", "true"), ("UCI_Elo", "1400")];
    assert_mates(&options, "R", &Limits::depth(60), 20);
}
