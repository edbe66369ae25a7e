//! The `Neural` evaluation: an efficiently updatable neural network, or NNUE.
//!
//! Each side sees the board from its own king's point of view, and sums the weights of what it sees
//! into an accumulator, which a move changes only a little. A head, chosen by the number of pieces,
//! turns both accumulators into a score.

mod accumulator;
pub mod features;
pub mod file;
mod kernel;
pub mod network;
pub mod shape;
#[cfg(test)]
mod tests;

pub use file::Weights;
pub use kernel::kernel_name;
pub use network::Network;

use super::{Evaluator, Score, endings};
use crate::chess::{Board, Move};
use crate::platform::cpu;
use accumulator::Accumulators;
use kernel::Kernel;

pub struct Nnue<'a> {
    network: &'a Network,
    kernel: Kernel,
    accumulators: Accumulators,
}

impl<'a> Nnue<'a> {
    pub fn new(network: &'a Network) -> Self {
        Self { network, kernel: Kernel::best(), accumulators: Accumulators::new(network) }
    }

    /// What the network alone makes of the line's last position, in centipawns.
    #[inline(always)]
    pub fn infer(&mut self, board: &Board) -> i32 {
        if !self.accumulators.is_up_to_date() {
            self.update(board);
        }
        let us = board.side_to_move();
        let neurons = [us, !us].map(|side| self.accumulators.last(self.network, side));
        self.kernel.centipawns(neurons, self.network.head(board.occupied().count()))
    }

    fn update(&mut self, board: &Board) {
        cpu::vectorised(
            #[inline(always)]
            || self.accumulators.update(self.network, board),
        );
    }
}

impl Evaluator for Nnue<'_> {
    #[inline]
    fn evaluate(&mut self, board: &Board) -> Score {
        endings::evaluate(board, || self.infer(board))
    }

    fn start(&mut self, root: &Board) {
        self.accumulators.start(root);
        self.update(root);
    }

    #[inline(always)]
    fn push(&mut self, board: &Board, mv: Move) {
        self.accumulators.push(board, mv);
    }

    #[inline(always)]
    fn pop(&mut self) {
        self.accumulators.pop();
    }

    fn return_to_root(&mut self) {
        self.accumulators.return_to_root();
    }
}
