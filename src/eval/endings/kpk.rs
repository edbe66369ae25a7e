//! King and pawn against king, solved exactly on first use.

use std::sync::LazyLock;

use crate::chess::{Bitboard, Board, Color, Square, attacks};
use crate::eval::geometry::around;

/// For one square of a white pawn, by the white king's square: where the black king loses.
#[derive(Clone)]
struct Losses {
    white_to_move: [Bitboard; 64],
    black_to_move: [Bitboard; 64],
}

/// By the pawn's square.
static LOSSES: LazyLock<Vec<Losses>> = LazyLock::new(|| {
    let mut solved = vec![Losses::NONE; 64];
    // A pawn only goes forward, so each square needs only those ahead of it.
    for pawn in Square::all().rev().filter(|pawn| pawn.rank() > 0) {
        solved[pawn.index()] =
            if pawn.rank() == 7 { Losses::promoted(pawn) } else { Losses::solve(pawn, &solved) };
    }
    solved
});

/// Whether this pawn of `color` would win if only it and the kings were on the board.
pub fn wins(board: &Board, color: Color, pawn: Square) -> bool {
    let losses = &LOSSES[pawn.relative_to(color).index()];
    let by_king =
        if board.side_to_move() == color { &losses.white_to_move } else { &losses.black_to_move };
    by_king[board.king(color).relative_to(color).index()]
        .contains(board.king(!color).relative_to(color))
}

impl Losses {
    const NONE: Self =
        Self { white_to_move: [Bitboard::EMPTY; 64], black_to_move: [Bitboard::EMPTY; 64] };

    /// A new queen wins unless it is taken: a rook or a waiting move gets round any stalemate.
    fn promoted(queen: Square) -> Self {
        let mut losses = Self::NONE;
        for king in Square::all().filter(|&king| king != queen) {
            let takes =
                if king.distance(queen) > 1 { attacks::king(queen) } else { Bitboard::EMPTY };
            losses.black_to_move[king.index()] = free_squares(king, queen) & !takes;
        }
        losses
    }

    /// Works back from the winning pawn moves until no new loss turns up.
    fn solve(pawn: Square, solved: &[Self]) -> Self {
        let (mut losses, mut has_grown) = (Self::NONE, true);
        while has_grown {
            has_grown = false;
            for king in Square::all().filter(|&king| king != pawn) {
                let unchecked = free_squares(king, pawn) & !attacks::pawn(Color::White, pawn);
                let steps =
                    attacks::king(king).into_iter().map(|to| losses.black_to_move[to.index()]);
                let lost = unchecked & steps.fold(after_push(king, pawn, solved), |a, b| a | b);
                has_grown |= lost != losses.white_to_move[king.index()];
                losses.white_to_move[king.index()] = lost;

                let escapes = unchecked & !lost | pawn.bitboard() & !attacks::king(king);
                losses.black_to_move[king.index()] =
                    free_squares(king, pawn) & around(lost) & !around(escapes);
            }
        }
        losses
    }
}

/// Where the black king can stand.
fn free_squares(king: Square, pawn: Square) -> Bitboard {
    !(attacks::king(king) | king.bitboard() | pawn.bitboard())
}

/// Where the black king loses to a move of the pawn.
fn after_push(king: Square, pawn: Square, solved: &[Losses]) -> Bitboard {
    let lost_with = |pawn: Square| solved[pawn.index()].black_to_move[king.index()];
    let step = pawn.forward(Color::White);
    if pawn.rank() == 1 && king != step {
        lost_with(step) | lost_with(step.forward(Color::White)) & !step.bitboard()
    } else {
        lost_with(step)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_numbers_of_wins_are_the_known_ones() {
        let count = |sets: &[Bitboard; 64]| sets.iter().map(|set| set.count()).sum::<u32>();
        let totals = LOSSES[8..56].iter().fold((0, 0), |(white, black), losses| {
            (white + count(&losses.white_to_move), black + count(&losses.black_to_move))
        });
        assert_eq!(totals, (124_960, 97_604));
    }
}
