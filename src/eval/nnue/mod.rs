//! The `Neural` evaluation: an efficiently updatable neural network, or NNUE.
//!
//! Each side sees the board from its own king's point of view, and sums the weights of what it sees
//! into an accumulator, which a move changes only a little. What its pieces attack is added for each
//! evaluation. A head, chosen by the number of pieces, turns both accumulators into a score.

mod accumulator;
pub mod activity;
pub mod design;
pub mod features;
pub mod file;
mod kernel;
pub mod network;
pub mod shape;
#[cfg(test)]
mod tests;

pub use file::Weights;
pub use kernel::{Kernel, kernel_name};
pub use network::Network;

use super::{Evaluator, Score, endings};
use crate::chess::{Board, Color, Move};
use crate::platform::cpu;
use accumulator::Accumulators;
use activity::{Activity, pieces_of};
use network::{ActivityWeights, Tile};

pub struct Nnue<'a> {
    network: &'a Network,
    kernel: Kernel,
    accumulators: Accumulators,
    activity: Activity,
    /// The last position's key and score. Razoring asks for it again at once.
    last: Option<(u64, i32)>,
    /// White's and Black's first tile without the inputs of activity, while those are added.
    plain: [Tile; 2],
}

impl<'a> Nnue<'a> {
    pub fn new(network: &'a Network) -> Self {
        Self {
            network,
            kernel: Kernel::best(),
            accumulators: Accumulators::new(network),
            plain: [network.biases()[0]; 2],
            activity: Activity::default(),
            last: None,
        }
    }

    /// What the network alone makes of the line's last position, in centipawns.
    #[inline(always)]
    pub fn infer(&mut self, board: &Board) -> i32 {
        self.update(board);
        let Some(weights) = self.network.activity() else { return self.through_head(board) };
        let prefetch = |input| weights[usize::from(input)].prefetch();
        cpu::accelerated(
            #[inline(always)]
            || self.activity.read(pieces_of(board), prefetch),
        );
        cpu::vectorised(
            #[inline(always)]
            || self.infer_with_activity(board, weights),
        )
    }

    /// The first tiles are put back afterwards, since later positions build on them.
    #[inline(always)]
    fn infer_with_activity(&mut self, board: &Board, weights: &ActivityWeights) -> i32 {
        for side in Color::ALL {
            let first = self.accumulators.first_tile(self.network, side);
            self.plain[side.index()] = *first;
            first.add_narrow(weights, self.activity.features(side));
        }
        let centipawns = self.through_head(board);
        for side in Color::ALL {
            *self.accumulators.first_tile(self.network, side) = self.plain[side.index()];
        }
        centipawns
    }

    #[inline(always)]
    fn through_head(&self, board: &Board) -> i32 {
        let us = board.side_to_move();
        let neurons = [us, !us].map(|side| self.accumulators.last(self.network, side));
        self.kernel.centipawns(neurons, self.network.head(board.occupied().count()))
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
        endings::evaluate(
            board,
            #[inline(always)]
            || match self.last {
                Some((key, centipawns)) if key == board.key() => centipawns,
                _ => {
                    let centipawns = self.infer(board);
                    self.last = Some((board.key(), centipawns));
                    centipawns
                }
            },
        )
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
}
