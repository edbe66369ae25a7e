//! Reasons that are about material: what a line wins, how, and whether that explains the mark.

use super::material::{Material, exchange, is_most, worth};
use super::sequence::{AFTERMATH, Gain, Sequence};
use super::tactics::{self, Tactic, defenders};
use super::words::{cast, name};
use super::{Case, LONGEST_RUN, Motif, Reason};
use crate::chess::PieceKind;

/// A pawn doesn't explain a loss of more centipawns than this.
const MOST_FOR_A_PAWN: i32 = 400;
/// The plies over which the material in the two lines is compared.
const COMPARED_PLIES: usize = 8;

impl Case<'_> {
    /// The pawns that the line takes, whether or not they were owed.
    pub(super) fn stake(&self) -> i32 {
        let gain = self.line.gains().first().map(|gain| gain.material.pawns());
        gain.or_else(|| self.debt_repaid()).unwrap_or(0)
    }

    /// The pawns that the line regains, if it takes back at once and the move that was played doesn't.
    fn debt_repaid(&self) -> Option<i32> {
        let square = self.line.last_capture().filter(|&square| square != self.review.played.to());
        let first = *self.line.moves.first().filter(|mv| Some(mv.to()) == square)?;
        let regained = self.line.lasting(1)? - self.line.material(0).pawns();
        Some(regained.min(exchange(&self.line.boards[0], first)))
            .filter(|&pawns| self.is_missed && pawns > 0)
    }

    /// Whether pawns that the line wins in so many plies are why the move is bad: the other line
    /// has to do better by half of them, and they have to be a fair part of what the score loses.
    fn is_explained_by(&self, pawns: i32, plies: usize) -> bool {
        let side = self.line.attacker();
        let lead = |line: &Sequence, plies| {
            Material::gained(side, &self.review.board, line.settled(plies)).pawns()
        };
        let [now, later] = [plies, plies + 4].map(|at| lead(self.line, at) - lead(self.other, at));
        let is_enough = !self.line.material(plies).is_just(PieceKind::Pawn)
            || self.review.centipawn_loss() <= MOST_FOR_A_PAWN
            || self.line.mate_threat(0).is_some();
        is_enough && now.min(later) > 0 && 2 * now.max(later) >= pawns
    }

    /// Whether one of the line's largest victims is also lost after the other move.
    fn falls_anyway(&self, gain: Gain) -> bool {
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
            self.is_explained_by(gain.material.pawns(), gain.plies) && !self.falls_anyway(gain)
        };
        let mut gains = self.line.gains().into_iter().filter(explains);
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
            None => {
                let verb = if self.is_missed { "misses a win of" } else { "loses" };
                let (material, shown) = (gain.material, self.line.text(gain.plies));
                self.reason(
                    Motif::Material,
                    gain.plies,
                    self.line.victims(gain.plies),
                    format!("It {verb} material: {shown} wins {material}."),
                )
            }
        })
    }

    /// A piece that can simply be taken, which is worth telling even where it changes no result.
    pub(super) fn piece_given_away(&self) -> Option<Reason> {
        let pawns = exchange(&self.line.boards[0], *self.line.moves.first()?)
            + self.line.material(0).pawns();
        let gain = Gain { plies: 1, material: self.line.material(1) };
        let is_given = pawns >= worth(PieceKind::Knight)
            && pawns == gain.material.pawns()
            && !self.falls_anyway(gain);
        self.hanging_piece(gain).filter(|_| is_given)
    }

    /// Material changes hands in both lines, and the attacker ends up with more in this one.
    pub(super) fn more_material(&self) -> Option<Reason> {
        let (line, side) = (self.line, self.line.attacker());
        let lead = |line: &Sequence, ply: usize| {
            Material::gained(side, &self.review.board, &line.boards[ply]).pawns()
        };
        let rival = self.other.quiet_plies(COMPARED_PLIES / 2..=COMPARED_PLIES + 4);
        let rival = rival.min_by_key(|&ply| -lead(self.other, ply))?;
        let kept = |plies: usize| {
            line.quiet_plies(plies..=plies + AFTERMATH).map(|ply| lead(line, ply)).min()
        };
        let stages = line
            .quiet_plies(1..=COMPARED_PLIES)
            .filter(|&plies| kept(plies) == Some(lead(line, plies)));
        let settled = stages.min_by_key(|&plies| -lead(line, plies))?;
        let plies =
            (1..=settled).rfind(|&plies| line.boards[plies - 1].is_noisy(line.moves[plies - 1]))?;
        let extra = Material::gained(side, &self.other.boards[rival], &line.boards[plies]);
        let explains = lead(line, plies) > 0
            && extra.pawns() > 0
            && (extra.pawns() > 1 || self.review.centipawn_loss() <= MOST_FOR_A_PAWN)
            && !(1..plies).step_by(2).any(|ply| line.is_gift(ply));
        let (shown, worth) = (line.text(plies), extra.in_pawns());
        let best = self.review.board.san(self.review.best[0]);
        let sentence = match self.is_missed {
            true => format!("It gets less than it could: {shown} wins {worth} more."),
            false => format!(
                "It loses more than it has to: {shown} costs {worth} more than {best} does."
            ),
        };
        let reason = self.reason(Motif::Material, plies, line.victims(plies), sentence)?;
        explains.then_some(Reason { compared_plies: rival.min(COMPARED_PLIES), ..reason })
    }

    fn missed_recapture(&self) -> Option<Reason> {
        self.debt_repaid().filter(|&pawns| self.is_explained_by(pawns, 1))?;
        let piece = name(&self.line.boards[0], self.line.moves[0].capture_square());
        self.reason(
            Motif::Recapture,
            1,
            self.line.victims(1),
            format!("It fails to take back: {} takes {piece}.", self.line.text(1)),
        )
    }

    /// The line's first move wins most of the material by itself.
    fn hanging_piece(&self, Gain { material, plies }: Gain) -> Option<Reason> {
        let (board, capture, victim) =
            (&self.line.boards[0], self.line.moves[0], self.line.victim(0)?);
        let won = exchange(board, capture) + self.line.material(0).pawns();
        if !is_most(won, material.pawns()) {
            return None;
        }
        let (square, taker) = (capture.capture_square(), board.mover(capture).kind());
        let (piece, shown) = (name(board, square), self.line.text(plies));
        let pieces = cast(board, [square, capture.from()]);
        let guards = defenders(board, square, capture.from());
        let can_take_back = self.line.boards[1].moves().iter().any(|mv| mv.to() == capture.to());
        let state = if guards.is_empty() && !can_take_back {
            "undefended".into()
        } else if worth(taker) < worth(victim) {
            format!("exposed to a {taker}")
        } else if can_take_back || guards == board.pieces(!self.line.attacker(), PieceKind::King) {
            "short of defenders".into()
        } else {
            return None;
        };
        let prize =
            if material.is_just(victim) && plies == 1 { "it".into() } else { material.to_string() };
        let sentence = if self.is_missed {
            format!("It misses that {piece} is {state}: {shown} wins {prize}.")
        } else if square != self.review.played.destination() {
            format!("It leaves {piece} {state}: {shown} wins {prize}.")
        } else if self.line.last_capture().is_none() {
            format!("It puts {piece}, where {shown} wins {prize}.")
        } else {
            // What the move took counts, even if it was taking back.
            let net = Material::gained(
                self.line.attacker(),
                &self.review.board,
                &self.line.boards[plies],
            );
            let material = if net.pawns() > 0 { net } else { material };
            return self.reason(
                Motif::Recapture,
                plies,
                pieces,
                format!("It loses {material}: {shown}."),
            );
        };
        self.reason(Motif::HangingPiece, plies, pieces, sentence)
    }

    fn tactic(&self, Tactic { motif, ply, deed, pieces }: Tactic, gain: Gain) -> Option<Reason> {
        let what = match motif {
            Motif::Fork => "a fork",
            Motif::Pin => "a pin",
            Motif::Skewer => "a skewer",
            Motif::DiscoveredAttack => "a discovered attack",
            Motif::TrappedPiece => "a trap",
            Motif::RemovedDefender => "the removal of a defender",
            _ => "a threat of mate",
        };
        let prelude =
            if ply == 0 { String::new() } else { format!("after {}, ", self.line.text(ply)) };
        let blow = self.line.boards[ply].numbered_san(self.line.moves[ply]);
        // After a long sequel, what is left may be another piece than the one under attack.
        let is_direct = gain.plies <= ply + 5;
        let material = if is_direct { gain.material.to_string() } else { "material".into() };
        let verb = self.verb();
        self.reason(
            motif,
            gain.plies,
            pieces,
            format!("It {verb} {what}: {prelude}{blow} {deed} and wins {material}."),
        )
    }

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
