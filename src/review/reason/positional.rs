//! Reasons where no material is won: something arises early in one line, lasts, and is missing
//! from the other.

use super::assets::{Change, DETECTORS, Detector};
use super::material::Material;
use super::sequence::Sequence;
use super::{Case, Motif, Reason};
use crate::chess::PieceKind::Queen;

/// An asset has to last for so many plies.
const LASTING: usize = 5;
/// It has to arise within so many.
const LATEST: usize = 6;
/// Over these plies the other line has to do without it.
const COMPARED: std::ops::RangeInclusive<usize> = 3..=8;
/// Lines that differ by so many pawns have much the same material.
const MUCH_THE_SAME: i32 = 2;

impl Case<'_> {
    /// The asset that the attacker gets soonest.
    pub(super) fn asset(&self) -> Option<Reason> {
        let found = DETECTORS.into_iter().filter_map(|detect| self.asset_of_kind(detect));
        found.min_by_key(|reason| reason.line.len().max(3)).filter(|_| self.is_about_position())
    }

    fn asset_of_kind(&self, detect: Detector) -> Option<Reason> {
        let (side, start) = (self.line.attacker(), &self.review.board);
        let at =
            |line: &Sequence, ply: usize| detect(&Change { side, start, end: &line.boards[ply] });
        let lasts = |plies: usize| {
            let later = self.line.quiet_plies(plies..=plies + LASTING);
            later.clone().any(|ply| ply >= plies + 2)
                && later.clone().all(|ply| at(self.line, ply).is_some())
        };
        // It mustn't be the passing state of an exchange.
        let is_complete = |plies: usize| {
            let last = plies.checked_sub(1).map_or(self.review.played, |ply| self.line.moves[ply]);
            self.line.moves.get(plies).is_none_or(|next| next.to() != last.to())
        };
        let is_new = |plies: usize| {
            let since = (0..plies).rfind(|&ply| is_complete(ply));
            since.is_none_or(|ply| {
                at(self.line, ply).is_none_or(|old| !self.can_be_explained_by(old.weight))
            })
        };
        let early = usize::from(self.is_missed)..=LATEST.min(self.line.moves.len());
        let (plies, asset) = early.filter(|&plies| is_complete(plies)).find_map(|plies| {
            let asset =
                at(self.line, plies).filter(|asset| self.can_be_explained_by(asset.weight))?;
            let is_aside = match asset.motif {
                // Beside a pawn that is won or given, how the others stand is not the point.
                Motif::WeakPawn => {
                    Material::gained(side, start, &self.line.boards[plies]).pawns() != 0
                        && self.line.material(plies).pawns() != 0
                }
                // Nor is a king's safety to an attacker who is about to trade queens.
                Motif::KingSafety => {
                    self.line.settled(*COMPARED.end()).pieces(side, Queen).is_empty()
                }
                _ => false,
            };
            (self.is_direct(plies) && is_new(plies) && lasts(plies) && !is_aside)
                .then_some((plies, asset))
        })?;
        let mut rival = self.other.quiet_plies(COMPARED).peekable();
        if rival.peek().is_none() || rival.any(|ply| at(self.other, ply).is_some()) {
            return None;
        }
        let shown = self.line.quoted(plies);
        let sentence = match self.is_missed {
            true => format!("It misses {}{shown}.", asset.missed),
            false => format!("It {}{shown}.", asset.conceded),
        };
        self.reason(asset.motif, plies, asset.pieces, sentence)
    }

    /// Whether so many plies are one idea: a move, an exchange, a forcing move and its follow-up, or
    /// the march of one piece. What turns up after unrelated moves is an accident of the line.
    fn is_direct(&self, plies: usize) -> bool {
        let line = self.line;
        let is_exchange = (0..plies).all(|ply| match ply % 2 {
            0 => ply == 0 || plies == 3 || line.victim(ply).is_some(),
            _ => line.moves[ply].to() == line.moves[ply - 1].to() || line.is_forced_by_check(ply),
        });
        let is_march = plies == 3
            && (2..plies).step_by(2).all(|ply| line.moves[ply].from() == line.moves[ply - 2].to())
            && (0..plies).all(|ply| line.victim(ply).is_none());
        is_exchange || is_march
    }

    /// Whether the two lines end with much the same material. If not, that would be the story.
    pub(super) fn is_about_position(&self) -> bool {
        self.surplus().abs() <= MUCH_THE_SAME
    }

    /// Whether the attacker has clearly less material in this line than in the other.
    pub(super) fn is_a_sacrifice(&self) -> bool {
        self.surplus() < -MUCH_THE_SAME
    }

    /// The pawns that the attacker has more at the end of this line than at that of the other.
    pub(super) fn surplus(&self) -> i32 {
        let [line, other] = [self.line, self.other].map(|line| line.settled(*COMPARED.end()));
        Material::gained(self.line.attacker(), other, line).pawns()
    }
}
