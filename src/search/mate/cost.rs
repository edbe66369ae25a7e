//! How hard a mate looks to prove. Costs steer the order of the search, and never its result.
//!
//! Like a proof number, a cost grows with the replies that have to be answered. It is their
//! logarithm, in hundredths, so that costs add up along a line where the work multiplies.

use crate::chess::{Bitboard, Board, Move, PieceKind, attacks};

pub type Cost = i32;

/// For each square that the defender's king can step to.
const FLIGHT: Cost = 70;
/// The guess for a check, before its replies have been counted.
const CHECK: Cost = 50;
/// The guess for a quiet answer to a check, when the defender's moves can't be counted.
const EVASION: Cost = 250;
/// Taken off for a move that attacks a square beside the king, and for a capture or promotion.
const CLOSING_IN: Cost = 50;
const NOISY: Cost = 10;

/// What the defender's position adds to the cost of its hardest reply.
pub fn of_replies(open_replies: usize, flights: usize) -> Cost {
    ((open_replies.max(1) as f32).ln() * 100.0).round() as Cost + FLIGHT * flights as Cost
}

/// The attacker's position, as far as it helps to judge moves without making them.
pub struct Attack<'a> {
    board: &'a Board,
    /// The pieces that are all that stands between a slider and the defender's king.
    masks: Bitboard,
}

impl<'a> Attack<'a> {
    pub fn new(board: &'a Board) -> Self {
        let us = board.side_to_move();
        let king = board.king(!us);
        let blockers = |slider| attacks::between(king, slider) & board.occupied();
        let lines = board.sliders_aimed_at(king, us).into_iter().map(blockers);
        let masks = lines.filter(|line| !line.has_many()).fold(Bitboard::EMPTY, |a, b| a | b);
        Self { board, masks }
    }

    /// True of every check, and of few other moves.
    pub fn may_check(&self, mv: Move) -> bool {
        self.masks.contains(mv.from()) || !mv.is_plain() || self.board.gives_direct_check(mv)
    }

    /// The guess at the cost after a move of a kind. A quiet one leaves the defender about the
    /// moves that it has now, and a guess on the low side gets it looked at.
    pub fn guesses(&self) -> impl Fn(Move) -> Cost {
        let quiet = if self.board.is_check() {
            EVASION
        } else {
            let passed = self.board.after_pass();
            let replies = passed.moves();
            of_replies(replies.len(), flights(&passed, &replies)) * 9 / 10
        };
        move |mv| if self.may_check(mv) { CHECK } else { quiet }
    }

    /// What a move itself adds to the cost of the position after it.
    pub fn of_move(&self, mv: Move) -> Cost {
        let board = self.board;
        let reach = attacks::of(board.mover(mv), mv.to(), board.occupied());
        let closes_in = (reach & attacks::king(board.king(!board.side_to_move()))).any();
        -CLOSING_IN * Cost::from(closes_in) - NOISY * Cost::from(board.is_noisy(mv))
    }
}

pub fn flights(board: &Board, replies: &[Move]) -> usize {
    replies.iter().filter(|&&mv| board.mover(mv).kind() == PieceKind::King).count()
}

/// The guess after a reply. It is tiny, and only puts captures, checks and flights first.
pub fn after_reply(board: &Board, mv: Move) -> Cost {
    let is_flight = board.mover(mv).kind() == PieceKind::King;
    board.material_gain(mv) / 150
        + 2 * Cost::from(board.gives_direct_check(mv))
        + Cost::from(is_flight)
}
