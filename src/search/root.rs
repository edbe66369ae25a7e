//! The moves at the root, and what is known of each.

use super::Bound;
use super::history::{History, Situation};
use super::ordering::{Hints, MovePicker};
use super::threats::Threats;
use super::window::Window;
use crate::chess::{Board, Move};
use crate::eval::Score;

#[derive(Clone, Copy, Debug)]
pub struct RootMove {
    pub mv: Move,
    /// Centipawns added to the move's score when moves are compared; see `variety`.
    pub bonus: i32,
    /// The nodes that all workers have spent on the move so far.
    pub nodes: u64,
}

impl RootMove {
    /// The score by which the move competes. A proven result gets no bonus.
    pub fn merit(&self, score: Score) -> Score {
        if score.is_decisive() { score } else { score + self.bonus }
    }

    /// The window on the move's score that corresponds to a window on its merit.
    pub fn window(&self, merits: Window) -> Window {
        let score = |merit: Score| if merit.is_decisive() { merit } else { merit - self.bonus };
        Window { alpha: score(merits.alpha), beta: score(merits.beta) }
    }
}

/// A root move whose search ended above alpha.
#[derive(Clone, Debug)]
pub struct Finding {
    /// The expected line, starting with the move.
    pub moves: Vec<Move>,
    pub score: Score,
    pub merit: Score,
    pub bound: Bound,
    pub selective_depth: usize,
}

/// The legal moves among `wanted`, or all if there is none, in the order of an ordinary node.
pub fn root_moves(
    board: &Board,
    wanted: &[Move],
    hash_move: Option<Move>,
    history: &History,
) -> Vec<RootMove> {
    let hints = Hints { hash_move, threats: Threats::against_mover(board), ..Hints::default() };
    let situation = Situation::at_root(board);
    let mut picker = MovePicker::new(&hints);
    let wants_all = !wanted.iter().any(|&mv| board.is_legal(mv));
    std::iter::from_fn(|| picker.next(&situation, history, drop))
        .filter(|mv| wants_all || wanted.contains(mv))
        .map(|mv| RootMove { mv, bonus: 0, nodes: 0 })
        .collect()
}
