//! Plain minimax over the mailbox, with a full-window quiescence search under each leaf.

use banyan::internals::simple_evaluation;
use banyan::{Assessment, Game};

use super::mailbox::{Mailbox, Move};
use super::samples::replay;

const MATE: i32 = 1_000_000;

/// The score of each legal move, by its name, for the side that plays it.
pub fn move_scores(game: &Game, depth: u32) -> Vec<(String, i32)> {
    let line = replay(game);
    let mut tree = Tree { root: line.len() - 1, line };
    let moves = tree.position().legal_moves().into_iter();
    moves.map(|mv| (mv.to_string(), tree.through(mv, |tree| tree.minimax(depth - 1)))).collect()
}

/// A score as the engine reports it.
pub fn assessment(score: i32) -> Assessment {
    match MATE - score.abs() {
        plies @ ..1000 => Assessment::Mate((plies + 1) / 2 * score.signum()),
        _ => Assessment::Centipawns(score),
    }
}

struct Tree {
    /// The positions of the game, and then those from the root to the current node.
    line: Vec<Mailbox>,
    root: usize,
}

impl Tree {
    fn minimax(&mut self, depth: u32) -> i32 {
        if depth == 0 {
            return self.quiescence(-MATE, MATE);
        }
        self.final_score().unwrap_or_else(|| {
            let moves = self.position().legal_moves().into_iter();
            moves.map(|mv| self.through(mv, |tree| tree.minimax(depth - 1))).max().unwrap()
        })
    }

    /// The window and the order save time, and can't change the score of a full window.
    fn quiescence(&mut self, alpha: i32, beta: i32) -> i32 {
        if let Some(score) = self.final_score() {
            return score;
        }
        let position = self.position();
        let (mut best, mut moves) = if position.is_check() {
            (-MATE, position.legal_moves())
        } else {
            (simple_evaluation(&position.to_fen().parse().unwrap()), position.noisy_moves())
        };
        moves.sort_by_key(|&mv| position.capture_order(mv));
        for mv in moves {
            if best >= beta {
                break;
            }
            let alpha = alpha.max(best);
            best = best.max(self.through(mv, |tree| tree.quiescence(-beta, -alpha)));
        }
        best
    }

    /// The score of a position in which the game is over. Mate outranks every draw.
    fn final_score(&self) -> Option<i32> {
        let (position, ply) = (self.position(), self.line.len() - 1 - self.root);
        if !position.has_legal_move() {
            return Some(if position.is_check() { ply as i32 - MATE } else { 0 });
        }
        let is_drawn = position.has_insufficient_material()
            || position.halfmove_clock >= 100
            || self.is_repetition();
        is_drawn.then_some(0)
    }

    /// The second occurrence inside the tree, or the third in all. The root belongs to the game.
    fn is_repetition(&self) -> bool {
        let (position, earlier) = self.line.split_last().unwrap();
        let times = |line: &[Mailbox]| line.iter().filter(|other| other.repeats(position)).count();
        times(&earlier[self.root + 1..]) >= 1 || times(earlier) >= 2
    }

    fn through(&mut self, mv: Move, search: impl FnOnce(&mut Self) -> i32) -> i32 {
        self.line.push(self.position().after(mv));
        let score = -search(self);
        self.line.pop();
        score
    }

    fn position(&self) -> &Mailbox {
        self.line.last().unwrap()
    }
}
