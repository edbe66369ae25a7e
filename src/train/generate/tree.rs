//! Positions from Banyan's own search trees: those on whose scores a choice of move rests.

use std::sync::Mutex;

use rand::{Rng, RngExt};

use super::quick::winning_capture;
use crate::chess::{Board, Game, Move};
use crate::eval::{Assessment, Evaluator, Nnue, Score};
use crate::search::{Limits, Searcher, Settings, Signals};
use crate::train::TrainError;

/// So many centipawns from the root's score, half of the positions are left out: an error in such a
/// position seldom changes the move.
const FAR: f64 = 100.0;

/// A position that a search has evaluated, and the centipawns for its side to move.
type Leaf = (Board, i32);

pub struct TreeSampler {
    searcher: Searcher,
    settings: Settings,
    limits: Limits,
}

impl TreeSampler {
    pub fn new(nodes: u64) -> Result<Self, TrainError> {
        let (settings, limits) = (Settings::default(), Limits::nodes(nodes));
        Ok(Self { searcher: Searcher::in_place()?, settings, limits })
    }

    /// Some of the quiet positions that a search evaluates; none if it finds a mate.
    pub fn sample(&mut self, game: &Game, random: &mut impl Rng) -> Vec<Leaf> {
        let Self { searcher, settings, limits } = self;
        let leaves = Mutex::new(Vec::new());
        let recorder = || Recorder { nnue: Nnue::new(&settings.network), leaves: &leaves };
        let line =
            searcher.search_with(recorder, game, limits, settings, &Signals::started(), &|_| {});
        let Assessment::Centipawns(root) = line.score else { return Vec::new() };
        let for_white = root * game.board().side_to_move().sign();
        let mut leaves = leaves.into_inner().expect("no worker has panicked");
        leaves.retain(|(board, score)| {
            let distance = f64::from(score * board.side_to_move().sign() - for_white) / FAR;
            random.random_bool((1.0 + distance.powi(2)).recip())
                && !board.is_check()
                && winning_capture(board).is_none()
                && board.has_legal_move()
        });
        leaves
    }
}

/// The network, taking note of what it is asked.
struct Recorder<'a> {
    nnue: Nnue<'a>,
    leaves: &'a Mutex<Vec<Leaf>>,
}

impl Evaluator for Recorder<'_> {
    fn evaluate(&mut self, board: &Board) -> Score {
        let score = self.nnue.evaluate(board);
        let mut leaves = self.leaves.lock().expect("no worker has panicked");
        // Razoring asks again at once.
        if leaves.last().is_none_or(|(last, _)| last.key() != board.key()) {
            leaves.push((*board, score.0));
        }
        score
    }

    fn start(&mut self, root: &Board) {
        self.nnue.start(root);
    }

    fn push(&mut self, board: &Board, mv: Move) {
        self.nnue.push(board, mv);
    }

    fn pop(&mut self) {
        self.nnue.pop();
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;

    fn sample(fen: &str) -> Vec<Leaf> {
        let (game, mut random) =
            (Game::new(fen.parse().unwrap()), Xoshiro256PlusPlus::seed_from_u64(0));
        TreeSampler::new(3000).unwrap().sample(&game, &mut random)
    }

    #[test]
    fn leaves_are_quiet_and_most_score_about_as_the_root_does() {
        // Black, to move, is about to win a knight: positions in which it doesn't are beside the point.
        let leaves = sample("r1bqkb1r/ppp2ppp/2n2n2/3pp1N1/4P1N1/8/PPPP1PPP/R1BQKB1R b KQkq -");
        let for_black = |(board, score): &Leaf| -score * board.side_to_move().sign();
        let ahead = leaves.iter().filter(|leaf| for_black(leaf) > 150).count();
        assert!(leaves.len() > 50 && 4 * ahead > 3 * leaves.len(), "{ahead} of {}", leaves.len());
        let is_quiet = |(board, _): &Leaf| !board.is_check() && winning_capture(board).is_none();
        assert!(leaves.iter().all(is_quiet));
    }

    #[test]
    fn a_mate_leaves_nothing_to_judge() {
        assert!(sample("6k1/5ppp/8/8/8/8/8/R3K3 w - -").is_empty());
    }
}
