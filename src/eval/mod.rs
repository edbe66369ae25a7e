//! What a position is worth without searching it.

mod assessment;
pub mod classical;
pub mod endings;
pub mod geometry;
pub mod nnue;
mod score;
mod simple;
mod wdl;

use std::fmt;

pub use assessment::Assessment;
pub use classical::Classical;
pub use nnue::{Network, Nnue, kernel_name};
pub use score::{MAX_PLY, Score};
pub use simple::Simple;

use crate::chess::{Board, Move};

/// Judges the positions along the line that one worker is searching.
///
/// The worker tells it of every move, so that an evaluation can be kept up to date by increments.
pub trait Evaluator {
    /// The worth of the line's last position for the side to move, within [`Score::LARGEST_EVAL`].
    fn evaluate(&mut self, board: &Board) -> Score;

    /// The line's last position may be evaluated, so what that would read can start loading.
    fn anticipate(&mut self, _board: &Board) {}

    /// The line starts again at this position.
    fn start(&mut self, _root: &Board) {}

    /// The line goes on with a move from `board`. A pass moves no piece and is not announced.
    fn push(&mut self, _board: &Board, _mv: Move) {}

    /// The line's last move is taken back.
    fn pop(&mut self) {}
}

/// Which evaluation the search uses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Evaluation {
    #[default]
    Neural,
    Classical,
    Simple,
}

impl Evaluation {
    pub const ALL: [Self; 3] = [Self::Neural, Self::Classical, Self::Simple];

    /// The worth of a single position for the side to move.
    pub fn evaluate(self, network: &Network, board: &Board) -> Score {
        fn once(mut evaluator: impl Evaluator, board: &Board) -> Score {
            evaluator.start(board);
            evaluator.evaluate(board)
        }
        match self {
            Self::Neural => once(Nnue::new(network), board),
            Self::Classical => once(Classical::default(), board),
            Self::Simple => once(Simple, board),
        }
    }
}

impl fmt::Display for Evaluation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, formatter)
    }
}
