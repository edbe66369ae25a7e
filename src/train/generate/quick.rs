//! Moves that cost no more than a label: Banyan's way from one labelled position to the next.

use arrayvec::ArrayVec;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt};

use crate::chess::{Board, MAX_MOVES, Move};
use crate::eval::{Evaluator, Score};

const MOST_CAPTURES: u32 = 4;
/// What an even exchange may lose: a bishop counts a little more than a knight.
const EVEN: i32 = 10;
/// The quiet moves that are tried even if the first is good enough.
const FEWEST_TRIED: usize = 5;
/// A move is good enough if it gives away no more than this of the static evaluation.
const TOLERANCE: i32 = 12;

/// A move that looks good one ply ahead, and its score; none if there is no move. The quiet moves
/// are tried in random order until one is good enough, which also varies the games.
pub fn quick_move(
    evaluator: &mut impl Evaluator,
    board: &Board,
    random: &mut impl Rng,
    is_shunned: impl Fn(Move) -> bool,
) -> Option<(Move, Score)> {
    evaluator.start(board);
    let good_enough = evaluator.evaluate(board) - TOLERANCE;
    // Forcing moves come first, as a high score early spares the others their captures.
    let (mut moves, mut forcing) = (board.moves(), 0);
    for index in 0..moves.len() {
        if board.is_noisy(moves[index]) || board.gives_direct_check(moves[index]) {
            moves.swap(forcing, index);
            forcing += 1;
        }
    }
    moves[forcing..].shuffle(random);

    let mut best = (*moves.first()?, -Score::INFINITE);
    for (tried, &mv) in moves.iter().enumerate() {
        if tried >= forcing + FEWEST_TRIED && best.1 >= good_enough && !board.is_check() {
            break;
        }
        let is_last_resort = tried + 1 == moves.len() && best.1 == -Score::INFINITE;
        if is_last_resort || !is_shunned(mv) {
            let score = score_of(evaluator, board, mv, (best.1, Score::INFINITE), MOST_CAPTURES);
            if score > best.1 {
                best = (mv, score);
            }
        }
    }
    Some(best)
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
        let mut replies = ArrayVec::<_, MAX_MOVES>::new();
        next.for_each_noisy_move(|reply| replies.push(reply));
        replies.sort_by_key(|&reply| -next.material_gain(reply));
        for reply in replies {
            if score > alpha && next.see_at_least(reply, -EVEN) {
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

/// A position such as a search visits on the way: a few random moves off, and quiet again.
pub fn side_line(board: &Board, random: &mut impl Rng) -> Option<Board> {
    let mut board = *board;
    for _ in 0..random.random_range(1..=3) {
        // Most of the moves that lose material are pruned, but a search has to judge sacrifices too.
        let (moves, is_careful) = (board.moves(), random.random_ratio(5, 6));
        let mut draws = std::iter::from_fn(|| moves.choose(random).copied()).take(8);
        board = board.after(draws.find(|&mv| !is_careful || board.see_at_least(mv, -EVEN))?);
        board = quiet_position_after(&board, random)?;
    }
    Some(board)
}

/// The position once checks are answered and winning captures made; none if that takes long.
fn quiet_position_after(board: &Board, random: &mut impl Rng) -> Option<Board> {
    let mut board = *board;
    for _ in 0..2 * MOST_CAPTURES {
        board = match winning_capture(&board) {
            Some(mv) => board.after(mv),
            None if board.is_check() => board.after(*board.moves().choose(random)?),
            None => return Some(board),
        };
    }
    None
}

/// Whether an evaluation can judge a position without a search.
pub fn is_quiet(board: &Board) -> bool {
    !board.is_check() && winning_capture(board).is_none()
}

/// Of the captures and promotions that win material, the one that takes most.
fn winning_capture(board: &Board) -> Option<Move> {
    let mut best = None;
    board.for_each_noisy_move(|mv| {
        let takes_more =
            best.is_none_or(|best| board.material_gain(mv) > board.material_gain(best));
        if takes_more && board.see_at_least(mv, EVEN + 1) {
            best = Some(mv);
        }
    });
    best
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;
    use crate::eval::Simple;

    #[test]
    fn mates_takes_what_is_free_and_leaves_what_is_guarded() {
        let cases = [
            ("6k1/5ppp/8/8/8/1n6/2P5/R3K3 w - -", "a1a8"),
            ("4k3/8/4p3/3r4/p7/8/8/3Q3K w - -", "d1a4"),
        ];
        let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
        for (fen, expected) in cases {
            let board: Board = fen.parse().unwrap();
            assert_eq!(
                quick_move(&mut Simple, &board, &mut random, |_| false).map(|(mv, _)| mv),
                board.parse_coordinates(expected).ok(),
                "{fen}"
            );
        }
    }

    #[test]
    fn a_position_is_quiet_unless_material_hangs_or_a_king_is_checked() {
        let cases = [
            ("4k3/8/4p3/3r4/8/8/8/3R3K w - -", true),
            ("4k3/8/8/3r4/8/8/8/3R3K w - -", false),
            ("4k3/P7/8/8/8/8/8/7K w - -", false),
            ("4k3/8/8/7r/8/8/8/3R3K w - -", false),
        ];
        for (fen, expected) in cases {
            assert_eq!(is_quiet(&fen.parse().unwrap()), expected, "{fen}");
        }
    }
}
