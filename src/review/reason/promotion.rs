//! Reasons that are about a new queen.

use super::assets::passed_pawns;
use super::words::cast;
use super::{Case, LONGEST_RUN, Motif, Reason};
use crate::review::Phase;

/// The plies within which a pawn has to queen where that wins no material on balance.
const LONGEST_RACE: usize = 10;

impl Case<'_> {
    /// A pawn queens, and either stays or costs a piece.
    pub(super) fn promotion(&self) -> Option<Reason> {
        let side = self.line.attacker();
        let ply = self.line.promotion(side).filter(|&ply| ply < LONGEST_RUN)?;
        let pawns = self.line.lasting(ply + 1)? - self.line.material(ply).pawns().max(0);
        if pawns < 2
            || self.other.promotion(side).is_some()
            || !self.is_explained_by(pawns, ply + 1)
        {
            return None;
        }
        self.queening(ply)
    }

    /// A pawn soon queens and stays, although the other side gets as much meanwhile.
    pub(super) fn race(&self) -> Option<Reason> {
        let (line, side) = (self.line, self.line.attacker());
        let ply = line.promotion(side).filter(|&ply| ply < LONGEST_RACE)?;
        let stays =
            line.moves.len() > ply + 1 && line.fate(line.moves[ply].to(), ply + 1).is_none();
        self.queening(ply).filter(|_| stays && self.other.promotion(side).is_none())
    }

    /// In an ending, the line begins with two steps of a passed pawn that gets less far in the other.
    pub(super) fn running_pawn(&self) -> Option<Reason> {
        let (line, side, first) = (self.line, self.line.attacker(), self.fresh_move()?);
        let (board, end) = (&line.boards[0], line.boards.get(3)?);
        let runs = Phase::of(board) == Phase::Endgame
            && passed_pawns(board, side).contains(first.from())
            && line.is_step(0)
            && line.is_step(2)
            && line.fate(first.to(), 1).is_none();
        let (pawn, shown) = (first.from(), line.text(3));
        let sentence = match self.is_missed {
            true => format!("It misses a run by the passed pawn on {pawn}: {shown}."),
            false => format!("It lets the passed pawn on {pawn} run: {shown}."),
        };
        self.reason(Motif::PassedPawn, 3, cast(end, [line.moves[2].to()]), sentence)
            .filter(|_| runs)
    }

    fn queening(&self, ply: usize) -> Option<Reason> {
        let (square, shown) = (self.line.first_square(ply), self.line.text(ply + 1));
        let sentence = match self.is_missed {
            true => format!("It misses a way to queen the pawn on {square}: {shown}."),
            false => format!("It lets the pawn on {square} queen: {shown}."),
        };
        let reason =
            self.reason(Motif::Promotion, ply + 1, cast(&self.line.boards[0], [square]), sentence)?;
        Some(reason.pointing_at(self.line.moves[ply].to()))
    }
}
