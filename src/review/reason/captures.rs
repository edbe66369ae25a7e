//! Reasons that one capture shows: something hangs, or isn't taken back.

use super::initiative::SOON;
use super::material::{Material, exchange, is_most, worth};
use super::sequence::Gain;
use super::sidelines::Claim;
use super::tactics::defenders;
use super::words::{cast, name};
use super::{Case, Motif, Reason};
use crate::chess::PieceKind;

impl Case<'_> {
    /// The pawns that the line regains, if it takes back at once and the move that was played doesn't.
    pub(super) fn debt_repaid(&self) -> Option<i32> {
        let square = self.line.last_capture().filter(|&square| square != self.review.played.to());
        let first = *self.line.moves.first().filter(|mv| Some(mv.to()) == square)?;
        let regained = self.line.lasting(1)? - self.line.material(0).pawns();
        Some(regained.min(exchange(&self.line.boards[0], first)))
            .filter(|&pawns| self.is_missed && pawns > 0)
    }

    pub(super) fn missed_recapture(&self) -> Option<Reason> {
        self.debt_repaid().filter(|&pawns| self.is_explained_by(pawns, 1))?;
        let piece = name(&self.line.boards[0], self.line.moves[0].capture_square());
        self.reason(
            Motif::Recapture,
            1,
            self.line.victims(1),
            format!("It fails to take back: {} takes {piece}.", self.line.text(1)),
        )
    }

    /// The line takes something else before it takes back, and so gains a capture on the other line.
    pub(super) fn in_between_move(&self) -> Option<Reason> {
        let (line, square) = (self.line, self.line.last_capture()?);
        let &[first, _, recapture] = line.moves.first_chunk()?;
        let (board, victim) = (&line.boards[0], line.victim(0)?);
        let gain = Gain { plies: 3, material: line.material(3) };
        // Where the move is missed, the player has taken back at once.
        let is_put_off = [self.review.played, recapture].iter().all(|mv| mv.to() == square)
            && line.fate(square, 0) == Some(2)
            && board.moves().iter().any(|mv| mv.to() == square);
        let is_free = line.victim(1).is_none()
            && line.lasting(gain.plies)? > 0
            && self.haul(gain).surviving() > 0
            && self.is_large_enough(gain.material)
            && !self.other.takes_freely(line.attacker(), victim, first.to());
        (is_put_off && is_free).then_some(())?;
        let (verb, shown, taken) = (self.verb(), line.text(3), name(board, first.capture_square()));
        let sentence =
            format!("It {verb} an in-between move: {shown} takes {taken} before taking back.");
        let reason = self.reason(Motif::InBetweenMove, 3, line.victims(3), sentence)?;
        Some(Reason { claim: Claim::after(3), ..reason })
    }

    /// The best line makes the same move too, but only after a capture or check and the answer to it.
    pub(super) fn move_order(&self) -> Option<Reason> {
        let (line, board) = (self.line, &self.review.board);
        let &[first, answer, third] = line.moves.first_chunk()?;
        let is_premature = third == self.review.played
            && line.victim(2) == board.captured(third)
            && line.is_forcing(0)
            && (answer.to() == first.to() || line.gives_check(0))
            && self.other.moves.iter().take(SOON).all(|other| other.to() != first.to());
        let sentence = format!("It comes too early: the right order is {}.", line.text(3));
        self.reason(Motif::MoveOrder, 3, cast(board, [first.from(), third.from()]), sentence)
            .filter(|_| is_premature)
    }

    /// A piece that can simply be taken, which is worth telling even where it changes no result.
    pub(super) fn piece_given_away(&self) -> Option<Reason> {
        let pawns = self.line.victim(0).map(|_| self.first_capture_wins())?;
        let gain = Gain { plies: 1, material: self.line.material(1) };
        let is_given = pawns >= worth(PieceKind::Knight)
            && pawns == gain.material.pawns()
            && !self.falls_anyway(gain);
        self.hanging_piece(gain).filter(|_| is_given)
    }

    /// The line's first move takes something for nothing, as the other line doesn't let it. Whether
    /// that stays won is left open.
    pub(super) fn loose_capture(&self) -> Option<Reason> {
        let (line, capture) = (self.line, self.fresh_move()?);
        let settled = line.quiet_plies(1..=5).next()?;
        let gain = Gain { plies: 1, material: line.material(1) };
        let is_bait = line.fate(capture.to(), 1) == Some(3) && line.victim(2).is_none();
        let is_loose = self.first_capture_wins() > 0
            && line.material(settled).pawns() > 0
            && !is_bait
            && self.lead(&line.boards[settled]) > self.lead(self.other.settled(settled))
            && self.is_large_enough(gain.material)
            && !self.falls_anyway(gain)
            && line.last_capture() != Some(capture.to());
        self.exposure(1, format!("{} takes it", line.text(1))).filter(|_| is_loose)
    }

    /// The same for more than a pawn.
    pub(super) fn loose_piece(&self) -> Option<Reason> {
        self.loose_capture().filter(|_| self.first_capture_wins() > 1)
    }

    /// The line's first move takes something for nothing. The other side may get something else
    /// for it, but no more than in the other line.
    pub(super) fn free_capture(&self) -> Option<Reason> {
        let (line, capture) = (self.line, self.fresh_move()?);
        let is_free = self.first_capture_wins() > 0
            && line.last_capture() != Some(capture.to())
            && !line.is_taken_at_once(0)
            && self.surplus() >= 0
            && !self.falls_anyway(Gain { plies: 1, material: line.material(1) });
        self.exposure(1, format!("{} takes it", line.text(1))).filter(|_| is_free)
    }

    /// The line's first move takes something that only seems to be defended: no good answer takes back.
    pub(super) fn immune_capture(&self) -> Option<Reason> {
        let (line, capture) = (self.line, self.fresh_move()?);
        let (board, square) = (&line.boards[0], capture.to());
        let gain = Gain { plies: 1, material: line.material(1) };
        let mut answers = self
            .branches_within(1)
            .flat_map(|branch| &branch.sidelines)
            .map(Vec::as_slice)
            .chain([line.moves]);
        let is_immune = line.victim(0).is_some()
            && exchange(board, capture) < 0
            && gain.material.pawns() > 0
            && answers.all(|moves| moves.get(1).is_some_and(|answer| answer.to() != square))
            && line.fate(square, 1).is_none_or(|ply| ply > 3)
            && self.is_large_enough(gain.material)
            && !self.falls_anyway(gain);
        is_immune.then_some(())?;
        let (verb, shown, victim) =
            (self.verb(), line.text(1), name(board, capture.capture_square()));
        let taker = board.mover(capture).kind();
        let sentence = format!(
            "It {verb} {shown}, which takes {victim}, as capturing the {taker} would be worse."
        );
        let pieces = cast(board, [capture.capture_square(), capture.from()]);
        Some(Reason {
            claim: Claim::after(1),
            ..self.reason(Motif::Material, 1, pieces, sentence)?
        })
    }

    /// The line's first move wins most of the material by itself.
    pub(super) fn hanging_piece(&self, gain: Gain) -> Option<Reason> {
        let (line, Gain { material, plies }) = (self.line, gain);
        // What happens after the dust has settled has nothing to do with this piece.
        let is_sure = self.haul(gain).is_sure() && line.quiet_plies(1..=plies - 1).next().is_none();
        let victim = line.victim(0)?;
        if !is_most(self.first_capture_wins(), material.pawns()) {
            return None;
        }
        // Whether a snatched pawn can be kept takes more search than a review has.
        let outcome = match is_sure && !(plies == 1 && material.is_a_pawn()) {
            true if plies == 1 && material.is_just(victim) => line.winning(1, "it"),
            true => line.winning(plies, self.prize(material)),
            false => format!("{} takes it", line.text(1)),
        };
        // The whole line stays the reason's, so that its sidelines go on counting.
        let reason = Reason { claim: Claim::after(plies), ..self.exposure(plies, outcome)? };
        if self.is_missed || line.last_capture() != Some(line.moves[0].capture_square()) {
            return Some(reason);
        }
        // What the move took counts, even if it was taking back.
        let net = Material::gained(line.attacker(), &self.review.board, &line.boards[plies]);
        let lost = if net.pawns() > 0 { net } else { material };
        let sentence = format!("It loses {lost}: {}.", line.text(plies));
        is_sure.then_some(Reason { motif: Motif::Recapture, sentence, ..reason })
    }

    /// The pawns that the exchange begun by the line's first move wins, less those that are owed.
    fn first_capture_wins(&self) -> i32 {
        exchange(&self.line.boards[0], self.line.moves[0]) + self.line.material(0).pawns()
    }

    /// Says why the line's first move can capture, and then what comes of it.
    fn exposure(&self, plies: usize, outcome: String) -> Option<Reason> {
        let (board, capture, victim) =
            (&self.line.boards[0], self.line.moves[0], self.line.victim(0)?);
        let (square, taker) = (capture.capture_square(), board.mover(capture).kind());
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
        let piece = name(board, square);
        let sentence = if self.is_missed {
            format!("It misses that {piece} is {state}: {outcome}.")
        } else if square == self.review.played.destination() {
            format!("It puts {piece}, where {outcome}.")
        } else {
            format!("It leaves {piece} {state}: {outcome}.")
        };
        self.reason(Motif::HangingPiece, plies, cast(board, [square, capture.from()]), sentence)
    }
}
