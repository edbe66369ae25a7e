//! Where a game was won and lost, and why.
//!
//! The [`Reviewer`] shares a game among engines, each an `analyst`, and `triage` decides which
//! positions they study. From the scores on both sides of a move the `judge` gives its `judgement`,
//! the lines give its `reason` or its `praise`, and all scores give each player's `accuracy`.
//! The `model` puts all this as plain data, from which `player` makes a report over many games.

mod accuracy;
mod analyst;
mod judge;
mod judgement;
pub mod model;
pub mod player;
mod praise;
mod reason;
mod reviewer;
mod triage;
mod watch;

pub use accuracy::Performance;
pub use judge::Try;
pub use judgement::{Judgement, is_tablebase_score, win_share};
pub use praise::{Merit, Praise};
pub use reason::{Motif, Reason};
pub use reviewer::Reviewer;
pub use watch::Watch;

use std::fmt;

use crate::chess::{Board, Color, Move};
use crate::search::Assessment;

/// The half-moves of a line that are shown, unless its reason cites more. Its end is the least
/// reliable part.
const SHOWN_LINE: usize = 10;

/// What a [`Reviewer`] makes of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// The game's moves in their order, without null moves.
    pub moves: Vec<MoveReview>,
}

/// What a [`Reviewer`] makes of one move. Both scores are for the player, and count a mate from
/// the position before the move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveReview {
    /// The number of half-moves that the game had before this one.
    pub ply: usize,
    /// The position before the move.
    pub board: Board,
    /// The move.
    pub played: Move,
    /// What the move is worth.
    pub score: Assessment,
    /// The best play after it, starting with the opponent's reply.
    pub reply: Vec<Move>,
    /// The best play in its place. This starts with the move itself if none is better.
    pub best: Vec<Move>,
    /// What the best play is worth.
    pub best_score: Assessment,
    /// The mark, if the move deserves one.
    pub judgement: Option<Judgement>,
    /// Why it is marked, if the two lines prove something.
    pub reason: Option<Reason>,
    /// What is good about it, if it was hard to find or punishes an error.
    pub praise: Option<Praise>,
}

impl Review {
    /// How well one side played, if it made a move.
    pub fn performance(&self, player: Color) -> Option<Performance> {
        Performance::of(&self.moves, player)
    }

    /// The move after so many half-moves, unless it is a null move.
    pub(crate) fn at(&self, ply: usize) -> Option<&MoveReview> {
        self.moves.binary_search_by_key(&ply, |mv| mv.ply).ok().map(|index| &self.moves[index])
    }

    /// The few worst moves, in the order of the game. Inaccuracies count only if nothing is worse.
    pub(crate) fn deciding_moments(&self) -> Vec<&MoveReview> {
        const MOST: usize = 4;
        let worst = self.moves.iter().filter_map(|mv| mv.judgement).max();
        let Some(least) = worst.map(|worst| worst.min(Judgement::Mistake)) else { return vec![] };
        let mut moments: Vec<_> =
            self.moves.iter().filter(|mv| mv.judgement >= Some(least)).collect();
        moments.sort_by(|one, other| other.fall().total_cmp(&one.fall()));
        moments.truncate(MOST);
        moments.sort_by_key(|mv| mv.ply);
        moments
    }
}

impl MoveReview {
    /// The points of win share, out of 100, that the move gives away. The best move gives
    /// none, and nor does a move in an ending whose result is beyond doubt.
    pub fn fall(&self) -> f64 {
        let fall = win_share(self.best_score) - win_share(self.score);
        if self.is_free() { 0.0 } else { fall.max(0.0) }
    }

    /// The part of [`Self::best`] that is worth showing. It has every move that the reason cites.
    pub fn better_line(&self) -> Vec<Move> {
        self.shown(self.best.iter(), true)
    }

    /// The move and the part of [`Self::reply`] that is worth showing. It has every move that the
    /// reason cites.
    pub fn played_line(&self) -> Vec<Move> {
        self.shown([&self.played].into_iter().chain(&self.reply), false)
    }

    fn shown<'a>(&self, line: impl Iterator<Item = &'a Move>, is_missed: bool) -> Vec<Move> {
        let reason = self.reason.as_ref().filter(|reason| reason.is_missed == is_missed);
        line.take(reason.map_or(0, |reason| reason.line.len()).max(SHOWN_LINE)).copied().collect()
    }

    pub(crate) fn player(&self) -> Color {
        self.board.side_to_move()
    }

    pub(crate) fn is_best(&self) -> bool {
        self.best.first() == Some(&self.played)
    }

    /// White's win share, given one of the move's two scores.
    pub(crate) fn white_share(&self, score: Assessment) -> f64 {
        50.0 + (win_share(score) - 50.0) * f64::from(self.player().sign())
    }

    /// The position after the move for White, as PGN has it. One in which mate is given has none.
    pub(crate) fn evaluation(&self) -> Option<Assessment> {
        model::words::after_move(self.player(), self.score)
    }

    pub(crate) fn phase(&self) -> Phase {
        Phase::of(&self.board)
    }

    /// A game's first move, marked by the best score and its own, and without lines.
    #[cfg(test)]
    fn scored(board: Board, played: Move, (best_score, score): (Assessment, Assessment)) -> Self {
        let (ply, reply, best) = (0, Vec::new(), Vec::new());
        let (judgement, reason, praise) = (Judgement::of(best_score, score), None, None);
        Self { ply, board, played, score, reply, best, best_score, judgement, reason, praise }
    }
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize, serde::Serialize,
)]
pub enum Phase {
    Opening,
    Middlegame,
    Endgame,
}

impl Phase {
    fn of(board: &Board) -> Self {
        match Color::ALL.map(|color| board.non_pawn_pieces(color).count()).into_iter().sum::<u32>()
        {
            ..=6 => Self::Endgame,
            11.. if board.move_number() <= 12 => Self::Opening,
            _ => Self::Middlegame,
        }
    }
}

impl fmt::Display for Phase {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(["Opening", "Middlegame", "Endgame"][*self as usize])
    }
}
