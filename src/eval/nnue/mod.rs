//! The `Neural` evaluation: an efficiently updatable neural network, or NNUE.
//!
//! Each side sees the board from its own king's point of view, and sums the weights of what it sees
//! into an accumulator, which a move changes only a little. What its pieces attack is added for each
//! evaluation. A head, chosen by the number of pieces, turns both accumulators into a score.

mod accumulator;
pub mod activity;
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
use crate::chess::{Board, Color, Move};
use crate::platform::cpu;
use accumulator::Accumulators;
use activity::{Activity, pieces_of};
use kernel::Kernel;
use network::{ActivityWeights, Tile};

pub struct Nnue<'a> {
    network: &'a Network,
    kernel: Kernel,
    accumulators: Accumulators,
    activity: Activity,
    /// White's and Black's accumulators with the inputs of activity added.
    active: [Vec<Tile>; 2],
}

impl<'a> Nnue<'a> {
    pub fn new(network: &'a Network) -> Self {
        Self {
            network,
            kernel: Kernel::best(),
            accumulators: Accumulators::new(network),
            active: Color::ALL.map(|_| network.biases().to_vec()),
            activity: Activity::default(),
        }
    }

    /// What the network alone makes of the line's last position, in centipawns.
    #[inline(always)]
    pub fn infer(&mut self, board: &Board) -> i32 {
        let us = board.side_to_move();
        let neurons = if let Some(weights) = self.network.activity() {
            self.update_with_activity(board, weights);
            [us, !us].map(|side| &self.active[side.index()][..])
        } else {
            self.update(board);
            [us, !us].map(|side| self.accumulators.last(self.network, side))
        };
        self.kernel.centipawns(neurons, self.network.head(board.occupied().count()))
    }

    /// The weights of activity are on their way into the cache while the accumulators are updated.
    fn update_with_activity(&mut self, board: &Board, weights: &ActivityWeights) {
        cpu::accelerated(
            #[inline(always)]
            || self.activity.read(pieces_of(board), |input| weights[usize::from(input)].prefetch()),
        );
        self.update(board);
        cpu::vectorised(
            #[inline(always)]
            || {
                for (side, active) in Color::ALL.into_iter().zip(&mut self.active) {
                    let neurons = self.accumulators.last(self.network, side);
                    let mut first = neurons[0];
                    for &input in self.activity.features(side) {
                        first.add_narrow(&weights[usize::from(input)]);
                    }
                    active[0] = first;
                    active[1..].copy_from_slice(&neurons[1..]);
                }
            },
        );
    }

    fn update(&mut self, board: &Board) {
        if !self.accumulators.is_up_to_date() {
            cpu::vectorised(
                #[inline(always)]
                || self.accumulators.update(self.network, board),
            );
        }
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
