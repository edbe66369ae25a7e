//! The neural evaluation: an efficiently updatable network with one hidden layer.
//!
//! Each side sees the pieces from its own king's point of view, and sums their weights into an
//! accumulator. Both accumulators are clipped, squared and weighed by an output layer that is
//! chosen by the number of pieces.

mod accumulator;
pub mod features;
mod file;
mod kernel;
pub mod network;

pub use kernel::kernel_name;
pub use network::Network;

use super::{Evaluator, Score, endings};
use crate::chess::{Board, Move};
use crate::platform::cpu;
use accumulator::Accumulators;
use kernel::Kernel;

pub struct Neural<'a> {
    network: &'a Network,
    kernel: Kernel,
    accumulators: Accumulators,
}

impl<'a> Neural<'a> {
    pub fn new(network: &'a Network) -> Self {
        Self { network, kernel: Kernel::best(), accumulators: Accumulators::new(network) }
    }

    /// What the network alone makes of the line's last position, in centipawns.
    pub fn infer(&mut self, board: &Board) -> i32 {
        cpu::vectorised(
            #[inline(always)]
            || {
                let both = self.accumulators.up_to_date(self.network, board);
                let us = board.side_to_move();
                let output = self.network.output(board.occupied().count());
                let sum =
                    self.kernel.weigh([&both[us.index()], &both[(!us).index()]], &output.weights);
                output.centipawns(sum)
            },
        )
    }
}

impl Evaluator for Neural<'_> {
    /// Against a bare king every move wins, so the network has learnt nothing about making progress.
    #[inline]
    fn evaluate(&mut self, board: &Board) -> Score {
        endings::evaluate(board, || self.infer(board))
    }

    #[inline(always)]
    fn anticipate(&mut self, board: &Board) {
        cpu::vectorised(
            #[inline(always)]
            || _ = self.accumulators.up_to_date(self.network, board),
        );
    }

    fn start(&mut self, root: &Board) {
        self.accumulators.start(self.network, root);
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

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;

    fn fresh(network: &Network, board: &Board) -> [network::Row; 2] {
        crate::chess::Color::ALL.map(|side| {
            let view = features::View::new(side, board.king(side));
            let mut sum = *network.biases();
            for (square, piece) in board.placement() {
                let weights = network.row(view.feature(piece, square));
                sum.0.iter_mut().zip(weights.0).for_each(|(sum, weight)| *sum += weight);
            }
            sum
        })
    }

    #[test]
    fn incremental_accumulators_equal_fresh_ones() {
        let network = Network::random(1);
        let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
        let special =
            ["r3k2r/1P4P1/8/3pP3/8/8/1p4p1/R3K2R w KQkq d6", "1r2k1r1/8/8/8/8/8/8/RK5R w AHbg -"];
        let starts = [special[0].parse().unwrap(), special[1].parse().unwrap(), Board::default()];
        for start in starts.into_iter().cycle().take(150) {
            let (mut accumulators, mut line) = (Accumulators::new(&network), vec![start]);
            accumulators.start(&network, &start);
            for _ in 0..200 {
                let board = line[line.len() - 1];
                // Most positions go unevaluated, as in a search, so that updates pile up.
                if random.random_ratio(1, 3) {
                    assert!(
                        *accumulators.up_to_date(&network, &board) == fresh(&network, &board),
                        "{board}"
                    );
                }
                match board.moves().choose(&mut random) {
                    Some(&mv) if line.len() == 1 || random.random_ratio(2, 3) => {
                        accumulators.push(&board, mv);
                        line.push(board.after(mv));
                    }
                    _ => {
                        accumulators.pop();
                        line.pop();
                    }
                }
            }
        }
    }
}
