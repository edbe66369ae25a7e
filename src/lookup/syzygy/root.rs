//! Ranking the moves of the root by their distance to zeroing: to the capture, pawn move or mate
//! that sets the halfmove clock back.

use std::collections::HashSet;

use shakmaty_syzygy::{Dtz, Tablebase};

use super::Tablebases;
use crate::chess::{Board, Game, Move};
use crate::lookup::{RankedMove, Wdl};

/// Above every distance to zeroing, so that ranks of different results never meet.
const FAR: i32 = 10_000;
/// Wins that zero by this halfmove clock are ranked alike, and the search picks the natural one.
/// Some tables round distances, so it stays short of the fiftieth move.
const UNHURRIED: i32 = 90;

impl Tablebases {
    /// Ranks legal moves of the game's position, if the tables cover them all. Whichever move of
    /// the highest rank is played each time, a won game is won and a drawn one is held.
    pub fn rank_root(&self, game: &Game, moves: &[Move]) -> Option<Vec<RankedMove>> {
        if !self.covers(game.board()) {
            return None;
        }
        let must_hurry = has_repeated(game);
        let rank_move = |&mv| {
            let next = game.board().after(mv);
            let (wdl, rank) = if next.is_checkmate() {
                (Wdl::Win, 3 * FAR)
            } else if ends_in_draw(game, &next) {
                (Wdl::Draw, 0)
            } else {
                match judge(self.distance_through(&next)?, next.halfmove_clock(), must_hurry) {
                    (Wdl::Win, _) if can_reply_with_draw(game, &next) => (Wdl::Draw, 0),
                    verdict => verdict,
                }
            };
            Some(RankedMove { mv, wdl, rank })
        };
        moves.iter().map(rank_move).collect()
    }

    /// The plies to zeroing, from the move that led to `next` on: positive if that move wins, and
    /// 0 if it draws. A result that the fifty-move rule undoes is over 100.
    fn distance_through(&self, next: &Board) -> Option<i32> {
        let distance = if next.halfmove_clock() == 0 {
            Dtz::before_zeroing(self.ask(next, Tablebase::probe_wdl_after_zeroing)?)
        } else {
            self.ask(next, Tablebase::probe_dtz)?.ignore_rounding().add_plies_saturating(1)
        };
        Some(-distance.0.clamp(1 - FAR, FAR - 1))
    }
}

/// The result and the rank of a move, given its distance and the halfmove clock after it.
fn judge(distance: i32, clock: u16, must_hurry: bool) -> (Wdl, i32) {
    let clock_at_zeroing = i32::from(clock.max(1)) - 1 + distance.abs();
    let in_time = clock_at_zeroing <= Board::FIFTY_MOVES.into();
    match distance {
        1.. if clock_at_zeroing <= UNHURRIED && !must_hurry => (Wdl::Win, 3 * FAR),
        1.. if in_time => (Wdl::Win, 2 * FAR - distance),
        ..=-1 if in_time => (Wdl::Loss, -2 * FAR - distance),
        // Drawn, but the side that would win without the rule should still press.
        _ => (Wdl::Draw, distance.signum() * FAR - distance),
    }
}

/// After one repetition only the shortest way is sure to avoid the next.
fn has_repeated(game: &Game) -> bool {
    let mut seen = HashSet::new();
    !game.reversible_boards().iter().all(|board| seen.insert(board.key()))
}

/// Whether the game would be drawn by repetition or fifty moves on reaching a later position.
fn ends_in_draw(game: &Game, later: &Board) -> bool {
    let earlier = game.reversible_boards().iter().filter(|board| board.key() == later.key());
    later.halfmove_clock() >= Board::FIFTY_MOVES || earlier.count() >= 2
}

fn can_reply_with_draw(game: &Game, next: &Board) -> bool {
    next.moves().into_iter().any(|reply| ends_in_draw(game, &next.after(reply)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_fall_from_sure_wins_to_quick_losses() {
        let ladder = [
            (judge(60, 20, false), Wdl::Win),
            (judge(75, 20, false), Wdl::Win),
            (judge(81, 20, false), Wdl::Win),
            (judge(82, 20, false), Wdl::Draw),
            (judge(101, 0, false), Wdl::Draw),
            (judge(0, 20, false), Wdl::Draw),
            (judge(-101, 0, false), Wdl::Draw),
            (judge(-82, 20, false), Wdl::Draw),
            (judge(-81, 20, false), Wdl::Loss),
            (judge(-1, 0, false), Wdl::Loss),
        ];
        assert!(ladder.iter().all(|((wdl, _), expected)| wdl == expected));
        assert!(ladder.is_sorted_by(|((_, better), _), ((_, worse), _)| better > worse));
    }

    #[test]
    fn only_a_hurry_tells_quick_wins_apart() {
        assert_eq!(judge(3, 9, false), judge(21, 9, false));
        assert!(judge(3, 9, true) > judge(21, 9, true));
    }
}
