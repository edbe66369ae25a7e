//! The search stack: the way from the root to the current node, with what each ply needs to remember.

use arrayvec::ArrayVec;

use crate::chess::{Bitboard, Board, Game, Move, Square};
use crate::eval::{MAX_PLY, Score};
use crate::search::history::{Arrival, EarlierMoves, QuietSlot};

/// Empty entries before the root's, so that looking back never needs a check.
const LOOK_BACK: usize = 5;
const _: () = assert!(MAX_PLY < 256);

#[derive(Clone, Copy, Default)]
pub struct StackEntry {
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

/// Enough of a position to tell whether it has come again, or is one move away.
#[derive(Clone, Copy)]
struct Footprint {
    key: u64,
    occupied: Bitboard,
}

impl Footprint {
    fn of(board: &Board) -> Self {
        Self { key: board.key(), occupied: board.occupied() }
    }

    /// Whether a quiet move leads from the board to this position.
    #[inline(always)]
    fn is_one_move_from(self, board: &Board) -> bool {
        let occupied = board.occupied();
        let (left, entered) = (occupied & !self.occupied, self.occupied & !occupied);
        if left.has_many() {
            return false;
        }
        left.first().zip(entered.first()).is_some_and(|(from, to)| {
            let mv = Move::new(from, to);
            board.likely_key_after(mv) == self.key && board.is_legal(mv)
        })
    }
}

pub struct SearchStack {
    /// A byte, which lets the compiler see that every entry in reach exists.
    ply: u8,
    deepest: u8,
    entries: [StackEntry; LOOK_BACK + 256 + 2],
    /// The positions before the current one, from the game and then from the tree.
    trail: Vec<Footprint>,
    /// The best line found so far from each ply.
    variations: Vec<ArrayVec<Move, MAX_PLY>>,
}

impl SearchStack {
    pub fn new(game: &Game) -> Self {
        let mut trail = Vec::with_capacity(usize::from(Board::FIFTY_MOVES) + MAX_PLY + 1);
        trail.extend(game.reversible_boards().iter().map(Footprint::of));
        trail.pop();
        let mut entries = [StackEntry::default(); _];
        entries[LOOK_BACK].since_pass = trail.len();
        Self { ply: 0, deepest: 0, entries, trail, variations: vec![ArrayVec::new(); MAX_PLY + 2] }
    }

    #[inline(always)]
    pub fn ply(&self) -> usize {
        self.ply.into()
    }

    pub fn deepest(&self) -> usize {
        self.deepest.into()
    }

    pub fn forget_deepest(&mut self) {
        self.deepest = self.ply;
    }

    #[inline(always)]
    pub fn here(&self) -> &StackEntry {
        self.ancestor(0)
    }

    #[inline(always)]
    pub fn here_mut(&mut self) -> &mut StackEntry {
        self.descendant(0)
    }

    #[inline(always)]
    pub fn ancestor(&self, plies: usize) -> &StackEntry {
        &self.entries[LOOK_BACK + self.ply() - plies]
    }

    #[inline(always)]
    pub fn parent_mut(&mut self) -> &mut StackEntry {
        &mut self.entries[LOOK_BACK + self.ply() - 1]
    }

    #[inline(always)]
    pub fn descendant(&mut self, plies: usize) -> &mut StackEntry {
        &mut self.entries[LOOK_BACK + self.ply() + plies]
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
        let entry = self.here_mut();
        entry.arrival = mv.map(|mv| Arrival::of(board, mv));
        entry.capture = mv.filter(|&mv| board.is_noisy(mv)).map(Move::to);
        (entry.quiet, entry.move_number, entry.reduction) = (None, 0, 0);
        let since_pass = if mv.is_some() { entry.since_pass + 1 } else { 0 };
        self.trail.push(Footprint::of(board));
        self.ply += 1;
        self.deepest = self.deepest.max(self.ply);
        self.here_mut().since_pass = since_pass;
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.trail.pop();
        self.ply -= 1;
    }

    /// What can be repeated once inside the tree can be repeated again. A position from the root
    /// or before it draws only on its third occurrence, as in the game.
    #[inline(always)]
    pub fn is_repetition(&self, board: &Board) -> bool {
        let (reach, mut back, mut seen) = (self.reversible_plies(board), 4, false);
        while back <= reach {
            if self.earlier(back).key == board.key() {
                if back < self.ply() || seen {
                    return true;
                }
                seen = true;
            }
            back += 2;
        }
        false
    }

    /// Whether the side to move has a move that repeats a position inside the tree.
    #[inline(always)]
    pub fn can_repeat(&self, board: &Board) -> bool {
        let reach = self.reversible_plies(board).min(self.ply().saturating_sub(1));
        let mut back = 3;
        while back <= reach && !self.earlier(back).is_one_move_from(board) {
            back += 2;
        }
        back <= reach
    }

    #[inline(always)]
    fn reversible_plies(&self, board: &Board) -> usize {
        self.here().since_pass.min(board.halfmove_clock().into())
    }

    #[inline(always)]
    fn earlier(&self, plies: usize) -> Footprint {
        self.trail[self.trail.len() - plies]
    }

    /// The best line from the current node.
    pub fn variation(&self) -> &[Move] {
        &self.variations[usize::from(self.ply)]
    }

    pub fn clear_variation(&mut self) {
        self.variations[usize::from(self.ply)].clear();
    }

    /// The best line from here is now this move, followed by the line just found after it.
    pub fn extend_variation(&mut self, mv: Move) {
        if let [here, next, ..] = &mut self.variations[usize::from(self.ply)..] {
            here.clear();
            here.push(mv);
            here.extend(next.iter().copied());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SHUFFLE: &str = "g1f3 g8f6 f3g1 f6g8";

    fn stack_after(played: &str, searched: &str) -> (SearchStack, Board) {
        let mut game = Game::default();
        for text in played.split_whitespace() {
            game.play(game.board().parse_coordinates(text).unwrap()).unwrap();
        }
        let (mut stack, mut board) = (SearchStack::new(&game), *game.board());
        for text in searched.split_whitespace() {
            let mv = board.parse_coordinates(text).ok();
            stack.push(&board, mv);
            board = mv.map_or_else(|| board.after_pass(), |mv| board.after(mv));
        }
        (stack, board)
    }

    #[test]
    fn repetitions_count_twice_in_the_tree_and_three_times_in_the_game() {
        let cases = [
            ("", SHUFFLE, false),
            ("", "g1f3 g8f6 f3g1 f6g8 g1f3", true),
            (SHUFFLE, "g1f3", false),
            (SHUFFLE, SHUFFLE, true),
            ("", "g1f3 pass f3g1 pass g1f3", false),
        ];
        for (played, searched, expected) in cases {
            let (stack, board) = stack_after(played, searched);
            assert_eq!(stack.is_repetition(&board), expected, "{played} / {searched}");
        }
    }

    #[test]
    fn a_repetition_is_seen_a_move_ahead_only_if_a_legal_move_makes_it() {
        let cases = [
            (SHUFFLE, true),
            ("e2e3 g8f6 f1e2 f6g8", true),
            // The position before is the root's, which would occur only for the second time.
            ("g1f3 g8f6 f3g1", false),
            // The bishop has come by a detour, and can't get from f3 to f1 in one move.
            ("e2e3 e7e6 g1h3 f8e7 f1e2 e7d6 e2f3 d6f8", false),
            ("e2e3 e7e6 g1h3 f8e7 f1e2 e7d6 e2d3 d6f8", true),
            // Castling rights have gone.
            ("e2e3 g8f6 e1e2 f6g8", false),
        ];
        for (searched, expected) in cases {
            let (stack, board) = stack_after("", searched);
            assert_eq!(stack.can_repeat(&board), expected, "{searched}");
        }
    }
}
