//! Quick moves between labelled positions.
//!
//! Neighbouring positions of a game teach nearly the same, and a network learns them by heart. A
//! move from here costs a tenth of a question to the teacher, so the questions can be spread over
//! many more games. It also leads into the positions that the current network misjudges.

use crate::chess::{Board, Move};
use crate::eval::{Evaluator, Score};

const MOST_CAPTURES: u32 = 4;

/// The move that looks best one ply ahead once its `bonus` is added; none if there is no move.
pub fn quick_move(
    evaluator: &mut impl Evaluator,
    board: &Board,
    mut bonus: impl FnMut(Move) -> i32,
) -> Option<Move> {
    evaluator.start(board);
    let (mut best, mut best_merit) = (None, -Score::INFINITE);
    for mv in board.moves() {
        let bonus = bonus(mv);
        let merit =
            score_of(evaluator, board, mv, (best_merit - bonus, Score::INFINITE), MOST_CAPTURES)
                + bonus;
        if best.is_none() || merit > best_merit {
            (best, best_merit) = (Some(mv), merit);
        }
    }
    best
}

/// A move's score for its player, once the captures that don't lose material are played out.
fn score_of(
    evaluator: &mut impl Evaluator,
    board: &Board,
    mv: Move,
    (alpha, beta): (Score, Score),
    captures: u32,
) -> Score {
    let next = board.after(mv);
    if next.is_checkmate() {
        return Score::mate_in(1);
    }
    evaluator.push(board, mv);
    let mut score = -evaluator.evaluate(&next);
    if captures > 0 && score > alpha {
        let mut replies = Vec::new();
        next.for_each_noisy_move(|reply| replies.push(reply));
        replies.sort_by_key(|&reply| -next.material_gain(reply));
        for reply in replies {
            if score > alpha && next.see_at_least(reply, -10) {
                score = score.min(-score_of(
                    evaluator,
                    &next,
                    reply,
                    (-score.min(beta), -alpha),
                    captures - 1,
                ));
            }
        }
    }
    evaluator.pop();
    score
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::Simple;

    #[test]
    fn mates_takes_what_is_free_and_leaves_what_is_guarded() {
        let cases = [
            ("6k1/5ppp/8/8/8/1n6/2P5/R3K3 w - -", "a1a8"),
            ("4k3/8/4p3/3r4/p7/8/8/3Q3K w - -", "d1a4"),
        ];
        for (fen, expected) in cases {
            let board: Board = fen.parse().unwrap();
            assert_eq!(
                quick_move(&mut Simple, &board, |_| 0),
                board.parse_coordinates(expected).ok(),
                "{fen}"
            );
        }
    }
}
