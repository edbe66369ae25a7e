//! Ranking the moves of the root: by their distance to zeroing, or failing that by their result.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::{Dtz, Tablebases, Wdl};
use crate::chess::{Board, Game, Move};

/// Losses that zero by this halfmove clock are ranked alike: the fifty-move rule is no hope, so
/// the search may as well look for the longest mate.
const HOPELESS: i32 = 50;

/// A move with the result that it leads to, for the side that plays it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RankedMove {
    pub mv: Move,
    pub rank: Rank,
}

/// Higher is better. The search is free to choose among moves of equal rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    pub wdl: Wdl,
    /// Orders moves with one result where their distance matters: quick wins, slow losses.
    preference: i32,
}

impl From<Wdl> for Rank {
    fn from(wdl: Wdl) -> Self {
        Self { wdl, preference: 0 }
    }
}

#[derive(Clone, Debug)]
pub struct Ranking {
    /// Best first, and otherwise in the order given.
    pub moves: Vec<RankedMove>,
    /// With distances, any series of moves of the highest rank wins a won game. Without them it
    /// only keeps the win, and the search has to make the progress.
    pub has_distances: bool,
}

impl Tablebases {
    /// Ranks legal moves of the game's position, if the tables cover them all.
    pub fn rank_root(&self, game: &Game, moves: &[Move]) -> Option<Ranking> {
        self.covering(game.board())?;
        let must_hurry = has_repeated(game);
        let by_distance = |next: &Board| match next.halfmove_clock() {
            0 => Some(zeroing(-self.wdl(next)?, must_hurry)),
            clock => Some(judge(self.covering(next)?.dtz(next)?, clock, must_hurry)),
        };
        let by_result = |next: &Board| Some(Rank::from(-self.wdl(next)?));
        let ranking = |has_distances| move |moves| Ranking { moves, has_distances };
        let with_distances = rank_moves(game, moves, by_distance).map(ranking(true));
        with_distances.or_else(|| rank_moves(game, moves, by_result).map(ranking(false)))
    }
}

/// Ranks by the position after each move, and by what tables can't know: the game's history.
fn rank_moves(
    game: &Game,
    moves: &[Move],
    look_up: impl Fn(&Board) -> Option<Rank>,
) -> Option<Vec<RankedMove>> {
    let repeats = |later: &Board| {
        game.reversible_boards().iter().filter(|board| board.key() == later.key()).count() >= 2
    };
    let rank_move = |&mv| {
        let next = game.board().after(mv);
        let can_reply_with_draw = || next.moves().iter().any(|&reply| repeats(&next.after(reply)));
        let rank = if next.is_checkmate() {
            Wdl::Win.into()
        } else {
            match look_up(&next)? {
                _ if repeats(&next) => Wdl::Draw.into(),
                rank if rank.wdl > Wdl::Draw && can_reply_with_draw() => Wdl::Draw.into(),
                rank => rank,
            }
        };
        Some(RankedMove { mv, rank })
    };
    let mut ranked: Vec<_> = moves.iter().map(rank_move).collect::<Option<_>>()?;
    ranked.sort_by_key(|ranked| Reverse(ranked.rank));
    Some(ranked)
}

/// The rank of a capture or pawn move. If the rule spoils its win, it is no better than one that
/// only just runs out of time.
fn zeroing(wdl: Wdl, must_hurry: bool) -> Rank {
    let preference = match wdl {
        Wdl::Win => -i32::from(must_hurry),
        Wdl::CursedWin => -101,
        Wdl::BlessedLoss => 101,
        Wdl::Draw | Wdl::Loss => 0,
    };
    Rank { wdl, preference }
}

/// The rank of any other move, given the opponent's distance and the halfmove clock after it.
fn judge(reply: Dtz, clock: u16, must_hurry: bool) -> Rank {
    let distance = reply.plies.saturating_abs().min(10_000);
    let clock_at_zeroing = i32::from(clock) + distance;
    // A result that rounding leaves in doubt is not claimed, but still ranks first among the rest.
    let is_in_time = clock_at_zeroing + i32::from(reply.is_rounded) <= Board::FIFTY_MOVES.into();
    let (wdl, preference) = match reply.plies {
        0 => (Wdl::Draw, 0),
        ..0 if is_in_time => (Wdl::Win, if must_hurry { -1 - distance } else { 0 }),
        ..0 => (Wdl::CursedWin, -1 - distance),
        _ if is_in_time => (Wdl::Loss, (clock_at_zeroing - HOPELESS).max(0)),
        _ => (Wdl::BlessedLoss, 1 + distance),
    };
    Rank { wdl, preference }
}

/// After one repetition only the shortest way is sure to avoid the next.
fn has_repeated(game: &Game) -> bool {
    let mut seen = HashSet::new();
    !game.reversible_boards().iter().all(|board| seen.insert(board.key()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lookup::fake::Fake;

    fn precise(plies: i32) -> Dtz {
        Dtz { plies, is_rounded: false }
    }

    #[test]
    fn ranks_fall_from_sure_wins_to_quick_losses() {
        let ladder = [
            (precise(-80), Wdl::Win),
            (Dtz { plies: -80, is_rounded: true }, Wdl::CursedWin),
            (precise(-81), Wdl::CursedWin),
            (precise(-101), Wdl::CursedWin),
            (precise(0), Wdl::Draw),
            (precise(101), Wdl::BlessedLoss),
            (precise(81), Wdl::BlessedLoss),
            (precise(80), Wdl::Loss),
            (precise(1), Wdl::Loss),
        ];
        let ranks = ladder.map(|(reply, _)| judge(reply, 20, false));
        assert_eq!(ranks.map(|rank| rank.wdl), ladder.map(|(_, wdl)| wdl));
        assert!(ranks.is_sorted_by(|better, worse| better > worse));
    }

    #[test]
    fn only_a_hurry_tells_wins_apart() {
        assert_eq!(judge(precise(-2), 9, false), judge(precise(-90), 9, false));
        assert_eq!(judge(precise(-2), 9, false), zeroing(Wdl::Win, false));
        assert!(judge(precise(-2), 9, true) > judge(precise(-20), 9, true));
        assert!(zeroing(Wdl::Win, true) > judge(precise(-1), 9, true));
    }

    #[test]
    fn a_win_is_none_if_the_game_repeats_on_the_way() {
        let mut game = Game::new("7k/8/8/8/8/8/8/KR6 w - -".parse().unwrap());
        for text in "b1c1 h8g8 c1b1 g8h8 b1c1 h8g8 c1b1 g8h8".split(' ') {
            game.play(game.board().parse_coordinates(text).unwrap()).unwrap();
        }
        for has_dtz_files in [true, false] {
            let tables = Fake { has_dtz_files, ..Fake::new(3, |_| 20) }.open();
            let ranking = tables.rank_root(&game, &game.board().moves()).unwrap();
            let draws = ranking.moves.iter().filter(|ranked| ranked.rank.wdl != Wdl::Win);
            assert_eq!(Vec::from_iter(draws.map(|ranked| format!("{:?}", ranked.mv))), ["b1c1"]);
            assert_eq!(ranking.has_distances, has_dtz_files);
        }
    }
}
