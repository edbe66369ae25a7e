//! The way from the root to the current node, with what each ply on it needs to remember.

use arrayvec::ArrayVec;

use crate::chess::{Board, Game, Move, Square};
use crate::eval::{MAX_PLY, Score};
use crate::search::history::{Arrival, EarlierMoves, QuietSlot};

/// Empty frames before the root's, so that looking back never needs a check.
const LOOK_BACK: usize = 5;

#[derive(Clone, Copy, Default)]
pub struct Frame {
    /// The corrected static evaluation; none in check.
    pub eval: Option<Score>,
    /// The move being searched from here; none for a pass.
    pub arrival: Option<Arrival>,
    /// Where that move captures, if it does.
    pub capture: Option<Square>,
    /// Where that move's history is kept, if it is a quiet move of the main search.
    pub quiet: Option<QuietSlot>,
    /// That move's place in the order of the main search, from 1.
    pub move_number: usize,
    /// By how many plies that move's search is reduced.
    pub reduction: i32,
    pub killers: [Option<Move>; 2],
    /// How many nodes at this ply have failed high under the same grandparent.
    pub cutoffs: u32,
    /// How many plies back the last pass lies. No repetition reaches across one.
    since_pass: usize,
}

pub struct Path {
    ply: usize,
    deepest: usize,
    frames: Box<[Frame; LOOK_BACK + MAX_PLY + 3]>,
    /// The keys of the positions before the current one, from the game and then from the tree.
    keys: Vec<u64>,
    /// The best line found so far from each ply.
    variations: Vec<ArrayVec<Move, MAX_PLY>>,
}

impl Path {
    pub fn new(game: &Game) -> Self {
        let mut keys = Vec::with_capacity(usize::from(Board::FIFTY_MOVES) + MAX_PLY + 1);
        keys.extend(game.reversible_boards().iter().map(Board::key));
        keys.pop();
        let mut frames = Box::new([Frame::default(); _]);
        frames[LOOK_BACK].since_pass = keys.len();
        Self { ply: 0, deepest: 0, frames, keys, variations: vec![ArrayVec::new(); MAX_PLY + 2] }
    }

    #[inline(always)]
    pub fn ply(&self) -> usize {
        self.ply
    }

    pub fn deepest(&self) -> usize {
        self.deepest
    }

    #[inline(always)]
    pub fn frame(&self) -> &Frame {
        self.ancestor(0)
    }

    #[inline(always)]
    pub fn frame_mut(&mut self) -> &mut Frame {
        self.descendant(0)
    }

    #[inline(always)]
    pub fn ancestor(&self, plies: usize) -> &Frame {
        &self.frames[LOOK_BACK + self.ply - plies]
    }

    #[inline(always)]
    pub fn parent_mut(&mut self) -> &mut Frame {
        &mut self.frames[LOOK_BACK + self.ply - 1]
    }

    #[inline(always)]
    pub fn descendant(&mut self, plies: usize) -> &mut Frame {
        &mut self.frames[LOOK_BACK + self.ply + plies]
    }

    /// The moves before the node that lies so many plies back.
    #[inline(always)]
    pub fn moves_before(&self, plies: usize) -> EarlierMoves {
        let arrival = |back| self.ancestor(plies + back).arrival;
        [arrival(1), arrival(2), arrival(4)]
    }

    /// Goes on with a move, or with a pass.
    #[inline(always)]
    pub fn push(&mut self, board: &Board, mv: Option<Move>) {
        let frame = self.frame_mut();
        frame.arrival = mv.map(|mv| Arrival::of(board, mv));
        frame.capture = mv.filter(|&mv| board.is_noisy(mv)).map(Move::to);
        (frame.quiet, frame.move_number, frame.reduction) = (None, 0, 0);
        let since_pass = if mv.is_some() { frame.since_pass + 1 } else { 0 };
        self.keys.push(board.key());
        self.ply += 1;
        self.deepest = self.deepest.max(self.ply);
        self.frame_mut().since_pass = since_pass;
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.keys.pop();
        self.ply -= 1;
    }

    pub fn return_to_root(&mut self) {
        self.keys.truncate(self.keys.len() - self.ply);
        (self.ply, self.deepest) = (0, 0);
    }

    /// What can be repeated once inside the tree can be repeated again. A position from the root
    /// or before it draws only on its third occurrence, as in the game.
    #[inline(always)]
    pub fn is_repetition(&self, board: &Board) -> bool {
        let reach = self.frame().since_pass.min(board.halfmove_clock().into());
        let (mut back, mut seen) = (4, false);
        while back <= reach {
            if self.keys[self.keys.len() - back] == board.key() {
                if back < self.ply || seen {
                    return true;
                }
                seen = true;
            }
            back += 2;
        }
        false
    }

    /// The best line from the current node.
    pub fn variation(&self) -> &[Move] {
        &self.variations[self.ply]
    }

    pub fn clear_variation(&mut self) {
        self.variations[self.ply].clear();
    }

    /// The best line from here is now this move, followed by the line just found after it.
    pub fn extend_variation(&mut self, mv: Move) {
        if let [here, next, ..] = &mut self.variations[self.ply..] {
            here.clear();
            here.push(mv);
            here.extend(next.iter().copied());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repetitions_count_twice_in_the_tree_and_three_times_in_the_game() {
        const SHUFFLE: &str = "g1f3 g8f6 f3g1 f6g8";
        let cases = [
            ("", SHUFFLE, false),
            ("", "g1f3 g8f6 f3g1 f6g8 g1f3", true),
            (SHUFFLE, "g1f3", false),
            (SHUFFLE, SHUFFLE, true),
            ("", "g1f3 pass f3g1 pass g1f3", false),
        ];
        for (played, searched, expected) in cases {
            let mut game = Game::default();
            for text in played.split_whitespace() {
                game.play(game.board().parse_coordinates(text).unwrap()).unwrap();
            }
            let (mut path, mut board) = (Path::new(&game), *game.board());
            for text in searched.split_whitespace() {
                let mv = board.parse_coordinates(text).ok();
                path.push(&board, mv);
                board = mv.map_or_else(|| board.after_pass(), |mv| board.after(mv));
            }
            assert_eq!(path.is_repetition(&board), expected, "{played} / {searched}");
        }
    }
}
