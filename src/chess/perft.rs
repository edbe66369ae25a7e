//! Counting the leaves of the move tree, which tests the rules against published counts.

use super::Board;
use crate::platform::cpu;

/// The number of move sequences of exactly `depth` half-moves.
pub fn perft(board: &Board, depth: u32) -> u64 {
    if depth < 2 {
        return if depth == 0 { 1 } else { board.count_moves().into() };
    }
    cpu::accelerated(
        #[inline(always)]
        || {
            let mut leaves = 0;
            for &mv in &board.moves() {
                let next = board.after(mv);
                leaves +=
                    if depth == 2 { next.count_moves().into() } else { perft(&next, depth - 1) };
            }
            leaves
        },
    )
}
