//! The one judge of a move, whether it was played in a game or is tried in its place.

use super::analyst::{Analyst, Effort, Finding, Searched, continued};
use super::judgement::capped_centipawns;
use super::{Judgement, MoveReview, Phase};
use crate::chess::{Game, Move};
use crate::search::Assessment;

/// From a lead of so many centipawns, a score can leap with a further ply of search.
const UNSTEADY: i32 = 250;
/// A try's study ends early once its fall is beyond a mark's by so many points of win share, over the
/// square root of the part of the limit that is used. Good moves have seemed to be 4.7 beyond it.
const DOUBT: f64 = 5.0;
/// The half-moves that show why a try fails. Later ones rest on too little search.
const REFUTATION: usize = 4;

/// A move that could be played in place of another, and what would come of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Try {
    /// The move.
    pub played: Move,
    /// Whether a review would leave it without a mark.
    pub is_good: bool,
    /// What it is worth to the player. For a plain blunder this is a rough figure, and a mate may
    /// have a shorter way.
    pub score: Assessment,
    /// The best play after it, for a few half-moves: the refutation, if it isn't good.
    pub reply: Vec<Move>,
}

impl MoveReview {
    /// The move against a given best line.
    fn rival(&self, played: Move, after: &Finding) -> Self {
        let (score, reply) = (after.score_of_last_move(), after.reply());
        Self { played, score, reply, reason: None, praise: None, ..self.clone() }.marked()
    }

    fn marked(self) -> Self {
        let judgement = Judgement::of(self.best_score, self.score).filter(|_| !self.is_free());
        Self { judgement, ..self }
    }

    /// A loss sinks as the search goes on, and an ending's win may turn out a draw.
    fn is_unsteady(&self) -> bool {
        let lead = capped_centipawns(self.best_score);
        let is_mate = matches!(self.best_score, Assessment::Mate(1..));
        lead <= -UNSTEADY || lead >= UNSTEADY && self.phase() == Phase::Endgame && !is_mate
    }

    /// Whether the move has a mark, with so many points of win share to spare.
    fn is_marked_by(&self, margin: f64) -> bool {
        self.judgement.is_some() && self.fall() >= Judgement::Inaccuracy.least_fall() + margin
    }

    /// Whether a try's verdict is plain after this part of its study.
    fn is_settled(&self, progress: f64) -> bool {
        match self.score {
            // A shorter way to be mated may still be marked, where a long one isn't.
            Assessment::Mate(moves) => moves > 0 || self.judgement.is_some(),
            Assessment::Centipawns(_) => {
                // A short search takes a sacrifice for a blunder, and can't see a long way to the same win.
                let is_forcing =
                    self.board.is_noisy(self.played) || self.board.after(self.played).is_check();
                let least = if is_forcing { Effort::Glance } else { Effort::Peek };
                progress >= least.part() && self.is_marked_by(DOUBT / progress.sqrt())
            }
        }
    }
}

impl Analyst<'_> {
    /// Judges a move by what was found on its two sides. `past` is the game before it.
    pub fn judge(
        &mut self,
        past: &Game,
        (ply, played): (usize, Move),
        [before, after]: [&Finding; 2],
    ) -> Searched<MoveReview> {
        let mut review = MoveReview {
            ply,
            board: *past.board(),
            played,
            score: after.score_of_last_move(),
            reply: after.reply(),
            best: before.moves.clone(),
            best_score: before.score,
            judgement: None,
            reason: None,
            praise: None,
        };
        if Judgement::of(review.best_score, review.score).is_some() {
            self.reconsider_best(past, &mut review)?;
        }
        Ok(review.marked())
    }

    /// The search after a move sees further than the one before it, which is unfair in two cases.
    fn reconsider_best(&mut self, past: &Game, review: &mut MoveReview) -> Searched<()> {
        if review.is_best() {
            // The search fell for the same trap as the player.
            self.forget();
            let second = self.second_best(past, Effort::Study, review.played)?;
            let Some(second) = second.filter(|second| second.score > review.score) else {
                return Ok(());
            };
            (review.best, review.best_score) = (second.moves, second.score);
        } else if !review.is_unsteady() || review.is_free() {
            return Ok(());
        }
        // The other move has to stand up to the same search as the one that was played.
        let after = self.study(&continued(past, &review.best[..1]))?;
        review.best_score = review.best_score.min(after.score_of_last_move());
        review.best.splice(1.., after.reply());
        Ok(())
    }

    /// Judges every legal move in the position of a reviewed one.
    pub fn tries(&mut self, past: &Game, review: &MoveReview) -> Searched<Vec<Try>> {
        let tries = review.board.legal_moves().into_iter().map(|mv| {
            let MoveReview { played, score, mut reply, judgement, .. } =
                self.judge_try(past, review, mv)?;
            reply.truncate(REFUTATION);
            Ok(Try { played, is_good: judgement.is_none(), score, reply })
        });
        tries.collect()
    }

    fn judge_try(&mut self, past: &Game, review: &MoveReview, mv: Move) -> Searched<MoveReview> {
        if mv == review.played {
            return Ok(review.clone());
        }
        if let Some((_, reply)) = review.best.split_first().filter(|(best, _)| **best == mv) {
            let (score, reply) = (review.best_score, reply.to_vec());
            return Ok(MoveReview { played: mv, score, reply, ..review.clone() }.marked());
        }
        let game = continued(past, &[mv]);
        let mut after = self
            .study_until(&game, |found, progress| review.rival(mv, found).is_settled(progress))?;
        self.lengthen_to(REFUTATION, Effort::Peek, &game, &mut after.moves)?;
        Ok(review.rival(mv, &after))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Engine, StopHandle};
    use crate::review::Watch;
    use crate::search::Assessment::{Centipawns, Mate};
    use crate::search::Limits;

    /// The mark of a move, if the searches on its two sides had found these centipawns.
    fn mark(fen: &str, [played, best]: [&str; 2], [before, after]: [i32; 2]) -> Option<Judgement> {
        let (mut engine, stop) = (Engine::new().unwrap(), StopHandle::new());
        let limits = Limits::nodes(5000);
        let mut analyst =
            Analyst { engine: &mut engine, limits: &limits, watch: Watch::new(&stop) };
        let past = Game::new(fen.parse().unwrap());
        let [played, best] = [played, best].map(|san| past.board().parse_san(san).unwrap());
        let found = |centipawns, moves| Finding {
            score: Centipawns(centipawns),
            moves,
            effort: Effort::Study,
            is_drawn: false,
        };
        let (before, after) = (found(before, vec![best]), found(after, Vec::new()));
        analyst.judge(&past, (0, played), [&before, &after]).unwrap().judgement
    }

    #[test]
    fn no_win_is_given_up_if_the_best_move_does_not_keep_it_either() {
        // Only the skewer wins the rook.
        let fen = "1r2k3/8/8/8/8/7K/6R1/8 w - -";
        let marks = ["Rg3", "Rg8+"].map(|best| mark(fen, ["Rg4", best], [400, 0]));
        assert_eq!(marks, [None, Some(Judgement::Blunder)]);
    }

    #[test]
    fn a_lost_game_is_not_made_worse_if_the_best_move_loses_as_much() {
        // Black is a knight down, and mated unless the queen comes to help.
        let fen = "r1bqkb1r/pppp1ppp/2n5/4p3/2B1P3/5Q2/PPPP1PPP/RNB1K1NR b KQkq -";
        let marks = ["a5", "Qf6"].map(|best| mark(fen, ["a6", best], [-300, 1000]));
        assert_eq!(marks.map(|mark| mark.is_some()), [false, true]);
    }

    #[test]
    fn a_long_mate_does_not_settle_a_try_that_a_short_one_would_mark() {
        let board: crate::chess::Board = "6k1/5ppp/8/8/8/8/6PP/R5K1 b - -".parse().unwrap();
        let [played, best] = ["Kh8", "h6"].map(|san| board.parse_san(san).unwrap());
        let tried = |score| {
            let scored = MoveReview::scored(board, played, (Centipawns(-600), score));
            MoveReview { best: vec![best], ..scored }.marked()
        };
        let verdicts = [-9, -1, 9].map(|moves| tried(Mate(moves)));
        let verdicts = verdicts.map(|tried| (tried.judgement.is_some(), tried.is_settled(0.001)));
        assert_eq!(verdicts, [(false, false), (true, true), (false, true)]);
    }
}
