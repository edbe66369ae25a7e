//! Win shares and marks, by Lichess's definitions, since players know those.

use std::fmt;

use super::{MoveReview, Phase};
use crate::eval::Score;
use crate::search::Assessment::{self, Centipawns, Mate};

/// The lead in centipawns from which a game is decided.
const DECIDED: i32 = 500;
/// The leads that settle an ending against a bare king, and against one piece with pawns.
const SETTLED: (i32, i32) = (300, 400);

/// How bad a move is, from the least to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Judgement {
    /// `?!`: the player's win share falls by at least 5 points out of 100.
    Inaccuracy,
    /// `?`: it falls by at least 10.
    Mistake,
    /// `??`: it falls by at least 15.
    Blunder,
}

impl Judgement {
    pub(crate) const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// The mark for a move that is worth `score` where `best` was to be had.
    pub(super) fn of(best: Assessment, score: Assessment) -> Option<Self> {
        // Allowing or missing a mate counts for less in a position that was or stays decided.
        let by_lead = |lead: i32| match lead {
            _ if lead > 0 && is_tablebase_score(lead) => None,
            1000.. => Some(Self::Inaccuracy),
            701.. => Some(Self::Mistake),
            _ => Some(Self::Blunder),
        };
        match (best, score) {
            (Centipawns(before), Mate(..=0)) => by_lead(-before),
            (Mate(1..), Centipawns(after)) => by_lead(after),
            _ => {
                let fall = win_share(best) - win_share(score);
                Self::ALL.into_iter().rfind(|judgement| fall >= judgement.least_fall())
            }
        }
    }

    pub(super) fn least_fall(self) -> f64 {
        [5.0, 10.0, 15.0][self as usize]
    }

    /// The sign that is written after the move: `?!`, `?` or `??`.
    pub fn sign(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }

    /// PGN's numeric annotation glyph.
    pub(crate) fn glyph(self) -> u8 {
        [6, 2, 4][self as usize]
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(["Inaccuracy", "Mistake", "Blunder"][*self as usize])
    }
}

impl MoveReview {
    /// Whether one side leads by five pawns or more, both before the move and after it.
    pub fn is_decided(&self) -> bool {
        self.lasting_lead().abs() >= DECIDED
    }

    /// Whether the move costs nothing, whatever the two scores say.
    pub(super) fn is_free(&self) -> bool {
        self.is_best() || self.is_in_settled_ending()
    }

    /// In a won ending, a score tells how much of the way to mate the search has seen, and not the
    /// chances. All that counts there is a mate in one or two, and against a bare king not even that.
    fn is_in_settled_ending(&self) -> bool {
        let lead = self.lasting_lead();
        let loser = if lead > 0 { !self.player() } else { self.player() };
        if !self.board.by_color(loser).has_many() {
            return lead.abs() >= SETTLED.0;
        }
        lead.abs() >= SETTLED.1
            && self.phase() == Phase::Endgame
            && !self.board.non_pawn_pieces(loser).has_many()
            && !matches!((self.best_score, self.score), (Mate(1..=2), _) | (_, Mate(-2..=0)))
    }

    /// The centipawns by which the player is ahead, or behind, with either move.
    fn lasting_lead(&self) -> i32 {
        let [best, score] = [self.best_score, self.score].map(capped_centipawns);
        0.clamp(best.min(score), best.max(score))
    }
}

/// The chances, from 0 to 100, of the side whose score this is.
pub fn win_share(score: Assessment) -> f64 {
    100.0 / (1.0 + (-0.003_682_08 * f64::from(capped_centipawns(score))).exp())
}

/// Ten pawns are as good as a mate.
pub(super) fn capped_centipawns(score: Assessment) -> i32 {
    const CAP: i32 = 1000;
    match score {
        Centipawns(centipawns) => centipawns.clamp(-CAP, CAP),
        Mate(1..) => CAP,
        Mate(_) => -CAP,
    }
}

/// Whether these centipawns stand for a win or a loss that the tablebases know.
pub fn is_tablebase_score(centipawns: i32) -> bool {
    Score(centipawns).is_decisive()
}

#[cfg(test)]
mod tests {
    use super::Judgement::{Blunder, Inaccuracy, Mistake};
    use super::*;

    #[test]
    fn marks_begin_where_lichess_has_them() {
        let tablebase_win = Score::tablebase_win_in(1).0;
        let cases = [
            (Centipawns(0), Centipawns(-54), None),
            (Centipawns(0), Centipawns(-55), Some(Inaccuracy)),
            (Centipawns(0), Centipawns(-110), Some(Inaccuracy)),
            (Centipawns(0), Centipawns(-111), Some(Mistake)),
            (Centipawns(0), Centipawns(-168), Some(Mistake)),
            (Centipawns(0), Centipawns(-169), Some(Blunder)),
            (Centipawns(1500), Centipawns(800), None),
            (Centipawns(-700), Mate(-3), Some(Blunder)),
            (Centipawns(-701), Mate(-3), Some(Mistake)),
            (Centipawns(-1000), Mate(-3), Some(Inaccuracy)),
            (Mate(2), Centipawns(700), Some(Blunder)),
            (Mate(2), Centipawns(999), Some(Mistake)),
            (Mate(2), Centipawns(1000), Some(Inaccuracy)),
            (Mate(2), Mate(-1), Some(Blunder)),
            (Mate(2), Mate(9), None),
            (Mate(-9), Mate(-1), None),
            (Mate(2), Centipawns(tablebase_win), None),
            (Centipawns(-tablebase_win), Mate(-4), None),
            (Centipawns(tablebase_win), Mate(-4), Some(Blunder)),
            (Centipawns(tablebase_win), Centipawns(0), Some(Blunder)),
        ];
        for (best, score, expected) in cases {
            assert_eq!(Judgement::of(best, score), expected, "{best:?} to {score:?}");
        }
    }
}
