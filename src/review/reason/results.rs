//! Reasons that are about how the game ends: mates, draws, and endings won or lost.

use super::material::exchange;
use super::words::cast;
use super::{Case, Motif, Reason, SHORT_MATE};
use crate::chess::Board;
use crate::review::judgement::capped_centipawns;
use crate::review::{MoveReview, Phase};
use crate::search::Assessment::{Centipawns, Mate};

/// The centipawns from which a draw is a loss to one side and a rescue to the other.
const CLEAR_LEAD: i32 = 150;
/// The centipawns from which an ending counts as won, and those up to which it doesn't any more.
const WON_ENDING: (i32, i32) = (300, 60);

impl Case<'_> {
    pub(super) fn mate(&self, most_moves: i32) -> Option<Reason> {
        let moves = match (self.is_missed, self.review.best_score, self.review.score) {
            (true, Mate(moves @ 1..), _) => moves,
            (false, _, Mate(moves @ ..0)) => -moves,
            _ => return None,
        };
        let plies = self.line.moves.len();
        if moves > most_moves || plies != 2 * moves as usize - 1 || !self.line.end().is_checkmate()
        {
            return None;
        }
        let (verb, end) = (self.verb(), self.line.end());
        // The search proves a long mate well before it has found the shortest.
        let sentence = match moves <= SHORT_MATE {
            true => format!("It {verb} mate in {moves}: {}.", self.line.text(plies)),
            false => format!("It {verb} a forced mate, starting with {}.", self.line.text(1)),
        };
        let pieces = end.checkers().into_iter().chain([end.king(end.side_to_move())]);
        self.reason(Motif::Mate, plies, cast(end, pieces), sentence)
    }

    /// The side that is behind gets away with a draw.
    pub(super) fn draw(&self, most_plies: usize) -> Option<Reason> {
        let (line, MoveReview { best_score, score, .. }) = (self.line, self.review);
        let (drawn, lead) = match self.is_missed {
            true => (best_score, -capped_centipawns(*score)),
            false => (score, capped_centipawns(*best_score)),
        };
        let plies = line.moves.len();
        // If the move itself draws, that is the reason whatever the lead was.
        if *drawn != Centipawns(0) || (lead < CLEAR_LEAD && plies > 0) || plies > most_plies {
            return None;
        }
        let (end, king) = (line.end(), line.end().king(line.end().side_to_move()));
        let is_stalemate = !end.has_legal_move() && !end.is_check();
        // After several quiet moves, the other side would have had a choice.
        let is_forced = (0..plies).step_by(2).filter(|&ply| !line.is_forcing(ply)).count() <= 1;
        let is_perpetual = |cycle: usize| {
            let mut moves = (plies.saturating_sub(cycle)..plies).filter(|ply| ply % 2 == 0);
            plies >= 4 && is_forced && moves.all(|ply| line.gives_check(ply))
        };
        // Where every move draws, the search is as ready to push its last pawn into a capture.
        let is_thrown_away = plies > 1 && exchange(&line.boards[1], line.moves[1]) < 0;
        let draw = match (is_stalemate, line.repetition()) {
            (true, _) if plies == 0 => {
                let side = end.side_to_move();
                let sentence = format!(
                    "It stalemates: {side} has no move, and the king on {king} is not in check."
                );
                return self.reason(Motif::Draw, 0, cast(end, [king]), sentence);
            }
            (true, _) => "stalemate",
            (_, Some(cycle)) if is_perpetual(cycle) => "perpetual check",
            (_, Some(_)) if plies <= 2 => "a draw by repetition",
            _ if plies <= 3 && end.has_insufficient_material() && !is_thrown_away => {
                "a draw by insufficient material"
            }
            _ if plies <= 1 && end.halfmove_clock() >= Board::FIFTY_MOVES => {
                "a draw by the fifty-move rule"
            }
            _ => return None,
        };
        let sentence = format!("It {} {draw}{}.", self.verb(), line.quoted(plies));
        let hunted = if is_stalemate { king } else { end.king(!line.attacker()) };
        self.reason(Motif::Draw, plies, cast(end, [hunted]), sentence)
    }

    pub(super) fn ending(&self) -> Option<Reason> {
        let (won, level) = WON_ENDING;
        let [before, after] = [self.review.best_score, self.review.score].map(capped_centipawns);
        let sentence = match self.review.phase() {
            Phase::Endgame if before > level && after <= -won => {
                "It turns a better ending into a lost one."
            }
            Phase::Endgame if before >= won && after <= level => "It gives up a won ending.",
            Phase::Endgame if before.abs() <= level && after <= -won => {
                "It turns a level ending into a lost one."
            }
            _ => return None,
        };
        let moved = cast(&self.line.boards[0], [self.review.played.destination()]);
        self.reason(Motif::Ending, 0, moved, sentence.into())
    }
}
