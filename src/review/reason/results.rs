//! Reasons that are about how the game ends: mates, draws, and endings won or lost.

use super::{Case, Motif, Reason, SHORT_MATE};
use crate::chess::PieceKind::{Queen, Rook};
use crate::chess::{Board, Color};
use crate::review::judgement::capped_centipawns;
use crate::review::{MoveReview, Phase};
use crate::search::Assessment::{Centipawns, Mate};

/// The centipawns from which a draw is a loss to one side and a rescue to the other.
const CLEAR_LEAD: i32 = 150;
/// The centipawns from which an ending counts as won, and those up to which it doesn't any more.
const WON_ENDING: (i32, i32) = (300, 60);
/// The centipawns by which the player has to be behind in an ending that is called bad.
const BAD_ENDING: i32 = 250;
/// A trade that a move offers or begins is over after so many more plies.
const TRADE_PLIES: usize = 2;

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
        let shown = self.line.text(if moves <= SHORT_MATE { plies } else { 1 });
        let link = if moves <= SHORT_MATE { ":" } else { ", starting with" };
        self.reason(Motif::Mate, format!("It {} mate in {moves}{link} {shown}.", self.verb()))
    }

    /// The side that is behind gets away with a draw.
    pub(super) fn draw(&self, most_plies: usize) -> Option<Reason> {
        let (line, MoveReview { best_score, score, .. }) = (self.line, self.review);
        let (drawn, lead) = match self.is_missed {
            true => (best_score, -capped_centipawns(*score)),
            false => (score, capped_centipawns(*best_score)),
        };
        let plies = line.moves.len();
        if *drawn != Centipawns(0) || lead < CLEAR_LEAD || plies > most_plies {
            return None;
        }
        let is_stalemate = !line.end().has_legal_move();
        // After several quiet moves, the other side would have had a choice.
        let is_forced = (0..plies).step_by(2).filter(|&ply| !line.is_forcing(ply)).count() <= 1;
        let is_perpetual = |cycle: usize| {
            let mut moves = (plies.saturating_sub(cycle)..plies).filter(|ply| ply % 2 == 0);
            plies >= 4 && is_forced && moves.all(|ply| line.gives_check(ply))
        };
        let draw = match (is_stalemate, line.repetition()) {
            (true, _) if plies == 0 => return self.reason(Motif::Draw, "It stalemates.".into()),
            (true, _) => "stalemate",
            (_, Some(cycle)) if is_perpetual(cycle) => "perpetual check",
            (_, Some(_)) if plies <= 2 => "a draw by repetition",
            _ => return None,
        };
        let shown = if plies == 0 { String::new() } else { format!(": {}", line.text(plies)) };
        self.reason(Motif::Draw, format!("It {} {draw}{shown}.", self.verb()))
    }

    /// The move trades the queens or the last rooks, which the best line keeps, and the ending
    /// that is left has lost a clear lead or is clearly bad.
    pub(super) fn bad_trade(&self) -> Option<Reason> {
        let (start, ending) = (&self.review.board, self.line.boards.get(TRADE_PLIES)?);
        let kind = [Queen, Rook].into_iter().find(|&kind| start.by_kind(kind).any())?;
        let is_gone = |board: &Board| board.by_kind(kind).is_empty();
        let is_trade = Color::ALL.into_iter().all(|side| start.pieces(side, kind).any())
            && is_gone(ending)
            && Phase::of(ending) == Phase::Endgame
            && !self.other.boards.iter().take(4 * TRADE_PLIES).any(is_gone);
        let [before, after] = [self.review.best_score, self.review.score].map(capped_centipawns);
        let outlook = match after {
            _ if !is_trade => return None,
            _ if after <= -BAD_ENDING => "a bad",
            _ if after.abs() <= WON_ENDING.1 && before >= CLEAR_LEAD => "a level",
            _ => return None,
        };
        let shown = self.line.text(self.line.boards.iter().position(is_gone)?.max(1));
        self.reason(Motif::Ending, format!("It trades {kind}s into {outlook} ending: {shown}."))
    }

    pub(super) fn ending(&self) -> Option<Reason> {
        let (won, level) = WON_ENDING;
        let [before, after] = [self.review.best_score, self.review.score].map(capped_centipawns);
        let sentence = match self.review.phase() {
            Phase::Endgame if before >= won && after <= level => "It gives up a won ending.",
            Phase::Endgame if before.abs() <= level && after <= -won => {
                "It turns a level ending into a lost one."
            }
            _ => return None,
        };
        self.reason(Motif::Ending, sentence.into())
    }
}
