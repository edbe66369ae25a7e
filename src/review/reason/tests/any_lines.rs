//! What holds of a reason whatever the two lines are, however short or senseless.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::*;
use crate::review::analyst::continued;

/// Up to so many random moves, fewer if they end the game.
fn random_line(mut board: Board, plies: usize, random: &mut Xoshiro256PlusPlus) -> Vec<Move> {
    let next =
        || board.legal_moves().choose(random).copied().inspect(|&mv| board = board.after(mv));
    std::iter::from_fn(next).take(plies).collect()
}

#[test]
fn a_reason_cites_the_start_of_its_line_and_points_at_something() {
    let (mut random, mut found) = (Xoshiro256PlusPlus::seed_from_u64(1), [0, 0]);
    for _ in 0..1500 {
        let start = Board::chess960(random.random_range(0..960)).unwrap();
        let [earlier, plies, best_plies] = [0..250, 1..11, 1..11].map(|it| random.random_range(it));
        let past = continued(&Game::new(start), &random_line(start, earlier, &mut random));
        let board = *past.board();
        let [played, best] = [plies, best_plies].map(|it| random_line(board, it, &mut random));
        if played.first() == best.first() {
            continue;
        }
        let scores = (Centipawns(0), Centipawns(-random.random_range(60..600)));
        let review = marked(&past, &played, best.clone(), scores);
        for tier in [Tier::First, Tier::Second] {
            let Some(reason) = Reason::find(tier, &past, &review, &[]) else { continue };
            let line = if reason.is_missed { &best } else { &played };
            assert!(line.starts_with(&reason.line) && !reason.squares.is_empty(), "{reason:?}");
            found[tier as usize] += 1;
        }
    }
    assert!(found.iter().all(|&count| count > 50), "{found:?}");
}
