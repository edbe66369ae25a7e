//! Reasons that are about material: what a line wins, how, and whether that explains the mark.

use super::material::{Material, exchange, is_most, worth};
use super::sequence::{AFTERMATH, Gain, HORIZONS, Sequence};
use super::sidelines::Claim;
use super::tactics::{self, Tactic};
use super::{Case, Motif, Reason};
use crate::chess::PieceKind;
use crate::review::judgement::capped_centipawns;

/// A pawn doesn't explain a loss of more centipawns than this.
const MOST_FOR_A_PAWN: i32 = 400;
/// The plies over which the material in the two lines is compared.
const COMPARED_PLIES: usize = 8;
/// Two lines that both shed material differ by a single pawn by chance.
const CLEARLY_MORE: i32 = 2;

/// The pawns that a line wins, and those of them that a good defence may save.
#[derive(Clone, Copy)]
pub struct Haul {
    pawns: i32,
    shortfall: i32,
}

impl Haul {
    pub fn surviving(self) -> i32 {
        self.pawns - self.shortfall
    }

    fn mostly_survives(self) -> bool {
        is_most(self.surviving(), self.pawns)
    }

    /// Whether so much survives that the whole can be named.
    pub fn is_sure(self) -> bool {
        self.shortfall <= 1 && self.mostly_survives()
    }
}

impl Case<'_> {
    /// The pawns that the line takes, whether or not they were owed.
    pub(super) fn stake(&self) -> i32 {
        let gain = self.line.gains().first().map(|gain| gain.material.pawns());
        gain.or_else(|| self.debt_repaid()).unwrap_or(0)
    }

    /// Whether pawns that the line wins in so many plies are why the move is bad: the other line
    /// has to do better by half of them, and they have to be a fair part of what the score loses.
    pub(super) fn is_explained_by(&self, pawns: i32, plies: usize) -> bool {
        let lead = |line: &Sequence, plies| self.lead(line.settled(plies));
        let [now, later] = [plies, plies + 4].map(|at| lead(self.line, at) - lead(self.other, at));
        self.is_large_enough(self.line.material(plies))
            && now.min(later) > 0
            && 2 * now.max(later) >= pawns
    }

    pub(super) fn is_large_enough(&self, material: Material) -> bool {
        let loss = self.review.centipawn_loss();
        let is_attack = self.line.mate_threat(0).is_some() || self.line.gives_check(0);
        // A missed attack that leads to little doesn't tell why the game is now lost.
        let leads_far = !self.is_missed || 2 * capped_centipawns(self.review.best_score) >= loss;
        !material.is_a_pawn() || loss <= MOST_FOR_A_PAWN || (is_attack && leads_far)
    }

    /// A gain against the sidelines.
    pub(super) fn haul(&self, gain: Gain) -> Haul {
        Haul { pawns: gain.material.pawns(), shortfall: self.shortfall(gain.plies) }
    }

    /// A gain in words. The reader sees what the marked move takes, but not what was taken before it.
    pub(super) fn prize(&self, material: Material) -> String {
        match self.is_missed && self.line.material(0).pawns() < 0 {
            true => format!("{material}, counting what was just taken"),
            false => material.to_string(),
        }
    }

    /// What can be said of a gain that depends on the defence.
    fn least_prize(&self, gain: Gain) -> &'static str {
        match self.haul(gain).surviving() {
            6.. => "at least a rook's worth",
            4.. => "at least a piece",
            _ => "material",
        }
    }

    /// Whether one of the line's largest victims is also lost after the other move.
    pub(super) fn falls_anyway(&self, gain: Gain) -> bool {
        let line = self.line;
        let captures = (0..gain.plies).step_by(2).filter_map(|ply| Some((line.victim(ply)?, ply)));
        let largest = captures.clone().map(|(victim, _)| worth(victim)).max();
        captures.filter(|&(victim, _)| Some(worth(victim)) == largest).any(|(victim, ply)| {
            let is_taken_by_the_move = self.is_missed
                && self.other.last_capture().is_some_and(|at| line.fate(at, 0) == Some(ply))
                && !self.other.takes_back();
            is_taken_by_the_move
                || self.other.takes_freely(line.attacker(), victim, line.moves[ply].to())
        })
    }

    pub(super) fn material(&self) -> Option<Reason> {
        let explains = |&gain: &Gain| {
            let holds = |haul: Haul| {
                haul.is_sure() || haul.surviving() > i32::from(gain.plies > HORIZONS[0])
            };
            self.is_explained_by(gain.material.pawns(), gain.plies)
                && !self.falls_anyway(gain)
                && holds(self.haul(gain))
        };
        let mut gains: Vec<Gain> = self.line.gains().into_iter().filter(explains).collect();
        // If the rest depends on the defence, a first stage that is sure tells more.
        let most = gains.iter().map(|&gain| self.haul(gain).surviving()).max().unwrap_or(0);
        gains
            .sort_by_key(|&gain| !(self.haul(gain).is_sure() && 2 * gain.material.pawns() >= most));
        let mut gains = gains.into_iter();
        let Some(mut gain) = gains.next() else { return self.missed_recapture() };
        if self.line.keeps_a_promotion(gain.plies) {
            // A piece that goes on the way is the nearer reason.
            let is_piece = |gain: &Gain| gain.material.pawns() >= worth(PieceKind::Knight);
            match gains.find(|gain| is_piece(gain) && !self.line.keeps_a_promotion(gain.plies)) {
                Some(earlier) => gain = earlier,
                None => return self.promotion(),
            }
        }
        self.hanging_piece(gain).or_else(|| match tactics::find(self.line, gain) {
            Some(tactic) => self.tactic(tactic, gain),
            None if self.is_left_in_reach(gain) => None,
            None => self.plain_gain(gain),
        })
    }

    /// Whether a mere pawn is won by a trade that the defender could go on with, or with a piece left
    /// hanging. That it stays won is too fine a point, unless taking back makes a pawn ending.
    fn is_left_in_reach(&self, Gain { material, plies }: Gain) -> bool {
        let (line, end) = (self.line, &self.line.boards[plies]);
        let hangs = || plies % 2 == 1 && end.moves().into_iter().any(|mv| exchange(end, mv) > 1);
        plies > 1
            && material.is_a_pawn()
            && (line.declines_recapture(plies) || hangs())
            && !line.trades_last_pieces(plies)
    }

    fn plain_gain(&self, gain: Gain) -> Option<Reason> {
        let (line, Gain { material, plies }) = (self.line, gain);
        let claim = match (self.haul(gain).is_sure(), self.is_missed) {
            (true, true) => {
                format!("misses a win of material: {}", line.winning(plies, self.prize(material)))
            }
            (true, false) => format!("loses material: {}", line.winning(plies, material)),
            _ => {
                let (shown, prize) = (line.text(plies), self.least_prize(gain));
                format!("{} {shown}, which wins {prize}", self.verb())
            }
        };
        // A reader who sees the recapture would otherwise take the claim for false.
        let aside = match line.declines_recapture(plies) {
            true if line.trades_last_pieces(plies) => {
                ", and the pawn ending after taking back is no better"
            }
            true => ", and taking back is no better",
            false => "",
        };
        let sentence = format!("It {claim}{aside}.");
        let reason = self.reason(Motif::Material, plies, line.victims(plies), sentence)?;
        Some(Reason { claim: Claim::after(plies), ..reason })
    }

    /// Material changes hands in both lines, and the attacker ends up with clearly more in this one.
    pub(super) fn more_material(&self) -> Option<Reason> {
        let (line, board) = (self.line, &self.review.board);
        let rival = self.rival_lead(COMPARED_PLIES / 2..=COMPARED_PLIES + 2)?;
        let lead = |ply: usize| self.lead(&line.boards[ply]);
        let kept = |plies: usize| {
            line.quiet_plies(plies..=plies + AFTERMATH).map(lead).fold(lead(plies), i32::min)
        };
        // A defender who picks up pawn after pawn leaves no stage that is kept whole.
        let stages = line.quiet_plies(1..=COMPARED_PLIES);
        let settled = stages.min_by_key(|&plies| (kept(plies) < lead(plies), -kept(plies)))?;
        let plies =
            (1..=settled).rfind(|&plies| line.boards[plies - 1].is_noisy(line.moves[plies - 1]))?;
        let material = Material::gained(line.attacker(), board, &line.boards[plies]);
        let shortfall = self.shortfall(plies).max(lead(settled) - kept(settled));
        let haul = Haul { pawns: material.pawns(), shortfall };
        let takes_the_same =
            self.is_missed && plies == 1 && line.moves[0].to() == self.review.played.to();
        let explains = material.pawns() > 0
            && !takes_the_same
            && !self.is_left_in_reach(Gain { plies, material })
            && !line.keeps_a_promotion(plies)
            && haul.mostly_survives()
            && lead(plies) - rival - CLEARLY_MORE >= shortfall
            && !(1..plies).step_by(2).any(|ply| line.is_gift(ply));
        let outcome = match haul.is_sure() {
            true => line.winning(plies, material),
            false => line.winning(plies, format!("at least {} pawns' worth", haul.surviving())),
        };
        let [played, best] = [self.review.played, self.review.best[0]].map(|mv| board.san(mv));
        let sentence = match self.is_missed {
            true => format!("It settles for less: {outcome}, which is more than {played} gets."),
            false => {
                format!("It loses more than it has to: {outcome}, which is more than {best} costs.")
            }
        };
        let reason = self.reason(Motif::Material, plies, line.victims(plies), sentence)?;
        let claim = Some(Claim { quoted: plies, is_comparison: true });
        explains.then_some(Reason { compared_plies: COMPARED_PLIES / 2, claim, ..reason })
    }

    fn tactic(&self, tactic: Tactic, gain: Gain) -> Option<Reason> {
        let Tactic { motif, ply, ref deed, .. } = tactic;
        let what = match (motif, self.is_missed) {
            (Motif::TrappedPiece, true) => "misses a way to trap a piece".into(),
            (Motif::TrappedPiece, false) => "gets a piece trapped".into(),
            _ => format!("{} {}", self.verb(), motif.tactic()?),
        };
        let prelude =
            if ply == 0 { String::new() } else { format!("after {}, ", self.line.text(ply)) };
        let blow = self.line.boards[ply].numbered_san(self.line.moves[ply]);
        // Whether a pawn that is yet to be taken can be kept takes more search than a review has.
        let outcome = match gain.material.is_a_pawn() && self.line.material(ply + 1).pawns() <= 0 {
            true if motif == Motif::MateThreat => deed.clone(),
            true => format!("{}, with a pawn at stake", deed.trim_end_matches(',')),
            false => format!("{deed} and wins {}", self.spoils(&tactic, gain)),
        };
        let sentence = format!("It {what}: {prelude}{blow} {outcome}.");
        let reason = self.reason(motif, gain.plies, tactic.pieces, sentence)?;
        Some(Reason { claim: Claim::after(ply + 1), ..reason })
    }

    /// What a tactic wins, in words.
    fn spoils(&self, &Tactic { motif, ply, .. }: &Tactic, gain: Gain) -> String {
        let (line, Gain { material, plies }) = (self.line, gain);
        let first_piece = line.victim(ply).filter(|&victim| victim != PieceKind::Pawn);
        // Instead of taking back, the defender may let a guard go and save what it guarded.
        if motif == Motif::RemovedDefender
            && !line.gives_check(ply)
            && first_piece.is_some_and(|guard| !is_most(worth(guard), material.pawns()))
        {
            return "at least a piece".into();
        }
        // After a long sequel, what is left may be another piece than the one under attack.
        if plies > ply + 5 || !self.haul(gain).is_sure() {
            return self.least_prize(gain).into();
        }
        // A sentence that takes a piece and wins a pawn would seem to contradict itself.
        if motif == Motif::Pin && first_piece.is_some() && material.is_a_pawn() {
            return format!("{} on balance", self.prize(material));
        }
        let taken = (ply..plies).step_by(2).filter_map(|ply| line.victim(ply));
        match taken.filter(|&kind| worth(kind) == worth(PieceKind::Knight)).collect::<Vec<_>>()[..]
        {
            [minor] => self.prize(material.naming(minor)),
            _ => self.prize(material),
        }
    }
}
