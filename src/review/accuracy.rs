//! A player's figures for a whole game, by Lichess's definitions.

use super::judgement::capped_centipawns;
use super::{Judgement, MoveReview};
use crate::chess::Color;

/// How well one side played a game.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Performance {
    /// From 0 to 100.
    pub accuracy: f64,
    /// The centipawns that a move gave away on average, with scores held within ten pawns.
    pub average_centipawn_loss: f64,
    marks: [usize; 3],
}

impl Performance {
    pub(super) fn of(moves: &[MoveReview], player: Color) -> Option<Self> {
        let own: Vec<(&MoveReview, f64)> =
            moves.iter().zip(volatilities(moves)).filter(|(mv, _)| mv.player() == player).collect();
        let mean = |of: &dyn Fn(&MoveReview, f64) -> f64| {
            own.iter().map(|&(mv, weight)| of(mv, weight)).sum::<f64>() / own.len() as f64
        };
        (!own.is_empty()).then(|| {
            let weighted = mean(&|mv, weight| accuracy(mv) * weight) / mean(&|_, weight| weight);
            let harmonic = mean(&|mv, _| accuracy(mv).max(1.0).recip()).recip();
            let count = |mark| own.iter().filter(|(mv, _)| mv.judgement == Some(mark)).count();
            Self {
                accuracy: weighted.midpoint(harmonic),
                average_centipawn_loss: mean(&|mv, _| mv.centipawn_loss().into()),
                marks: Judgement::ALL.map(count),
            }
        })
    }

    /// How many of the side's moves have this mark.
    pub fn count(&self, judgement: Judgement) -> usize {
        self.marks[judgement as usize]
    }
}

impl MoveReview {
    pub(super) fn centipawn_loss(&self) -> i32 {
        let loss = capped_centipawns(self.best_score) - capped_centipawns(self.score);
        if self.is_free() { 0 } else { loss.max(0) }
    }
}

fn accuracy(mv: &MoveReview) -> f64 {
    (103.1668 * (-0.04354 * mv.fall()).exp() - 3.1669 + 1.0).clamp(0.0, 100.0)
}

/// For each move, how much the win share swings in the window that ends with it. Sharp moments
/// weigh more, so that a long quiet ending doesn't hide them.
fn volatilities(moves: &[MoveReview]) -> impl Iterator<Item = f64> {
    let start = moves.first().map(|mv| mv.white_share(mv.best_score));
    let shares: Vec<f64> =
        start.into_iter().chain(moves.iter().map(|mv| mv.white_share(mv.score))).collect();
    let width = (moves.len() / 10).clamp(2, 8);
    (0..moves.len()).map(move |index| {
        let window = &shares[(index + 2).saturating_sub(width)..][..width];
        let mean = window.iter().sum::<f64>() / width as f64;
        let squares: f64 = window.iter().map(|share| (share - mean).powi(2)).sum();
        (squares / width as f64).sqrt().clamp(0.5, 12.0)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Board;
    use crate::search::Assessment::Centipawns;

    /// Moves between positions that are worth this much to White.
    fn moves(centipawns: &[i32]) -> Vec<MoveReview> {
        let boards = [Board::default(), Board::default().after_pass()];
        let review = |(ply, pair): (usize, &[i32])| {
            let board = boards[ply % 2];
            let [best_score, score] =
                [0, 1].map(|index| Centipawns(pair[index] * board.side_to_move().sign()));
            MoveReview { ply, ..MoveReview::scored(board, board.moves()[0], (best_score, score)) }
        };
        centipawns.windows(2).enumerate().map(review).collect()
    }

    #[test]
    fn one_blunder_weighs_as_the_formula_says() {
        // White's moves have the accuracies 100 and 32.40, and the weights 0.5 and 12.
        let moves = moves(&[0, 0, 0, -300, -300]);
        let [white, black] = Color::ALL.map(|side| Performance::of(&moves, side).unwrap());
        let expected = ((50.0 + 32.40 * 12.0) / 12.5 + 2.0 / (0.01 + 1.0 / 32.40)) / 2.0;
        assert!((white.accuracy - expected).abs() < 0.02, "{white:?}");
        assert_eq!((white.average_centipawn_loss, white.marks), (150.0, [0, 0, 1]));
        assert_eq!((black.accuracy, black.average_centipawn_loss), (100.0, 0.0));
    }

    #[test]
    fn the_window_grows_with_the_game_and_ends_at_the_move() {
        let mut centipawns = [0; 41];
        centipawns[20] = 100;
        let weights = volatilities(&moves(&centipawns)).collect::<Vec<_>>();
        let raised: Vec<usize> = (0..40).filter(|&index| weights[index] > 0.5).collect();
        assert_eq!(raised, [19, 20, 21, 22]);
    }

    #[test]
    fn a_side_that_never_moved_has_no_figures() {
        assert_eq!(Performance::of(&moves(&[0, 0]), Color::Black), None);
        assert_eq!(Performance::of(&[], Color::White), None);
    }
}
