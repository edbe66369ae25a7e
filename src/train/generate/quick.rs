//! Moves that cost less than a label: Banyan's way from one labelled position to the next.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::prior::{Candidates, MovePrior};
use crate::chess::{Board, Move, MoveList};
use crate::eval::{Evaluator, Score};
use crate::platform::cpu;

/// In plies.
const LONGEST_EXCHANGE: u32 = 8;
/// What an even exchange may lose: a bishop counts a little more than a knight.
const EVEN: i32 = 10;
/// A move that leaves this much to be won, which is more than a pawn, is not evaluated.
const BLUNDER: i32 = 150;
/// A sound move gives away no more than this.
const SOUND: i32 = 10;
/// With each move that has been tried, a good enough one may give away this much more.
const IMPATIENCE: i32 = 20;

pub struct QuickPlayer<E> {
    evaluator: E,
    prior: MovePrior,
    /// The key and the score of the position after the last choice, where the next one is likely.
    reached: Option<(u64, Score)>,
}

impl<E: Evaluator> QuickPlayer<E> {
    pub fn new(evaluator: E) -> Self {
        Self { evaluator, prior: MovePrior::new(), reached: None }
    }

    /// A move that looks good enough one ply ahead, and its score; none if there is no move. A side
    /// that leads by more is content with `ample`, which keeps a game close.
    #[inline(always)]
    pub fn choose(
        &mut self,
        board: &Board,
        ample: Score,
        random: &mut impl Rng,
        is_shunned: impl Fn(Move) -> bool,
    ) -> Option<(Move, Score)> {
        let moves = board.moves();
        let last_resort = *moves.choose(random)?;
        self.evaluator.start(board);
        let expected = match self.reached {
            Some((key, score)) if key == board.key() => score,
            _ => self.settled_score(board),
        };
        let mut mate = None;
        for &mv in &moves {
            if board.gives_direct_check(mv) && board.after(mv).is_checkmate() {
                mate = mate.or(Some(mv));
            }
        }
        let obvious = mate.or_else(|| winning_capture(board));
        let mut best = obvious.map(|mv| (mv, self.score_of(board, mv)));
        let (mut candidates, mut tried) =
            (Candidates::new(board, moves), i32::from(best.is_some()));
        while best.is_none_or(|(_, best)| best < expected.min(ample) - tried * IMPATIENCE)
            && let Some(mv) = self.prior.draw(&mut candidates, random)
        {
            if !board.see_at_least(mv, -EVEN) {
                self.prior.learn(&candidates, mv, false);
            } else if Some(mv) != obvious && !is_blunder(board, mv) && !is_shunned(mv) {
                let score = self.score_of(board, mv);
                self.prior.learn(&candidates, mv, score >= expected - SOUND);
                keep_better(&mut best, mv, score);
                tried += 1;
            }
        }
        let (mv, score) = best.unwrap_or_else(|| (last_resort, self.score_of(board, last_resort)));
        self.reached = Some((board.likely_key_after(mv), -score));
        Some((mv, score))
    }

    fn score_of(&mut self, board: &Board, mv: Move) -> Score {
        let next = board.after(mv);
        if next.is_checkmate() {
            return Score::mate_in(1);
        }
        self.evaluator.push(board, mv);
        let score = -self.settled_score(&next);
        self.evaluator.pop();
        score
    }

    /// A quiescence search that tries only the largest winning capture.
    fn settled_score(&mut self, board: &Board) -> Score {
        match winning_capture(board) {
            None => self.evaluator.evaluate(board),
            Some(mv) if board.is_check() => self.score_of(board, mv),
            Some(mv) => self.evaluator.evaluate(board).max(self.score_of(board, mv)),
        }
    }
}

fn keep_better(best: &mut Option<(Move, Score)>, mv: Move, score: Score) {
    if best.is_none_or(|(_, best)| score > best) {
        *best = Some((mv, score));
    }
}

#[inline(always)]
fn is_blunder(board: &Board, mv: Move) -> bool {
    let (next, mut is_punished) = (board.after(mv), false);
    next.for_each_noisy_move(
        #[inline(always)]
        |reply| {
            is_punished = is_punished || next.see_at_least(reply, BLUNDER + board.material_gain(mv))
        },
    );
    is_punished
}

/// A position such as a search visits on the way: a few random moves off, and quiet again.
#[inline(always)]
pub fn side_line(board: &Board, random: &mut impl Rng) -> Option<Board> {
    let mut board = *board;
    for _ in 0..random.random_range(1..=3) {
        // Most of the moves that lose material are pruned, but a search has to judge sacrifices too.
        let mv = random_move(&board, random.random_ratio(5, 6), random)?;
        board = quiet_position_after(&board.after(mv), random)?;
    }
    Some(board)
}

/// None if a few draws bring no move, or for a careful player none that keeps its material.
#[inline(always)]
fn random_move(board: &Board, is_careful: bool, random: &mut impl Rng) -> Option<Move> {
    let moves = board.moves();
    for _ in 0..8 {
        let mv = *moves.choose(random)?;
        if !is_careful || board.see_at_least(mv, -EVEN) {
            return Some(mv);
        }
    }
    None
}

/// The position once checks are answered and winning captures made; none if that takes long.
#[inline(always)]
fn quiet_position_after(board: &Board, random: &mut impl Rng) -> Option<Board> {
    let mut board = *board;
    for _ in 0..LONGEST_EXCHANGE {
        board = match winning_capture(&board) {
            Some(mv) => board.after(mv),
            None if board.is_check() => board.after(random_move(&board, false, random)?),
            None => return Some(board),
        };
    }
    None
}

/// Of the captures and promotions that win material, the one that takes most.
pub fn winning_capture(board: &Board) -> Option<Move> {
    let mut best = None;
    cpu::accelerated(
        #[inline(always)]
        || {
            let mut captures = MoveList::new();
            board.for_each_noisy_move(|mv| captures.push(mv));
            for &mv in &captures {
                let takes_more =
                    best.is_none_or(|best| board.material_gain(mv) > board.material_gain(best));
                if takes_more && board.see_at_least(mv, EVEN + 1) {
                    best = Some(mv);
                }
            }
        },
    );
    best
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::SeedableRng;
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;
    use crate::eval::Simple;

    /// The moves that come up in many choices.
    fn choices(board: &Board, ample: Score) -> HashSet<Move> {
        let (mut player, mut random) =
            (QuickPlayer::new(Simple), Xoshiro256PlusPlus::seed_from_u64(0));
        (0..200).map(|_| player.choose(board, ample, &mut random, |_| false).unwrap().0).collect()
    }

    #[test]
    fn mates_takes_what_is_free_and_leaves_what_is_guarded() {
        let cases = [
            ("6k1/5ppp/8/8/8/1n6/2P5/R3K3 w - -", "a1a8"),
            ("4k3/8/4p3/3r4/p7/8/8/3Q3K w - -", "d1a4"),
        ];
        for (fen, expected) in cases {
            let board: Board = fen.parse().unwrap();
            let expected = HashSet::from([board.parse_coordinates(expected).unwrap()]);
            assert_eq!(choices(&board, Score::INFINITE), expected, "{fen}");
        }
    }

    #[test]
    fn a_side_with_an_ample_lead_lets_a_pawn_go_but_no_piece() {
        let board: Board = "6k1/5ppp/8/8/2b5/8/P7/4N1KR w - -".parse().unwrap();
        let (chosen, pawn_hangs) =
            (choices(&board, Score(100)), |&mv: &Move| winning_capture(&board.after(mv)).is_some());
        assert!(chosen.iter().any(pawn_hangs) && !chosen.iter().any(|&mv| is_blunder(&board, mv)));
        assert!(board.moves().iter().any(|&mv| is_blunder(&board, mv)));
    }

    #[test]
    fn a_position_is_quiet_unless_material_hangs_or_a_king_is_checked() {
        let cases = [
            ("4k3/8/4p3/3r4/8/8/8/3R3K w - -", true),
            ("4k3/8/8/3r4/8/8/8/3R3K w - -", false),
            ("4k3/P7/8/8/8/8/8/7K w - -", false),
            ("4k3/8/8/7r/8/8/8/3R3K w - -", false),
        ];
        let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
        for (fen, expected) in cases {
            let board: Board = fen.parse().unwrap();
            assert_eq!(quiet_position_after(&board, &mut random) == Some(board), expected, "{fen}");
        }
    }
}
