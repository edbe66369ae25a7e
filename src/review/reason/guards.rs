//! Reasons that are about what the move stops guarding, or the best move would have guarded.

use super::material::{exchange, worth};
use super::tactics::defenders;
use super::weight::Weight::{Dynamic, Large};
use super::words::{cast, name};
use super::{Case, Motif, Reason};
use crate::chess::PieceKind::King;
use crate::chess::{Board, Move};
use crate::eval::geometry::half_of;

impl Case<'_> {
    /// The reply's first or second move takes something that the moved piece guarded.
    pub(super) fn lost_guard(&self) -> Option<Reason> {
        [0, 2].into_iter().find_map(|ply| self.lost_guard_at(ply))
    }

    fn lost_guard_at(&self, ply: usize) -> Option<Reason> {
        let (line, played, before) = (self.line, self.review.played, &self.review.board);
        let (after, kept) = (&line.boards[0], &self.other.boards[1]);
        let (victim, ward) = (line.victim(ply)?, line.moves[ply].to());
        let guards = |board| defenders(board, ward, line.first_square(ply));
        let is_left = line.fate(ward, 0) == Some(ply)
            && ward != played.to()
            && guards(before).contains(played.from())
            && !guards(after).contains(played.destination())
            && guards(after).count() < guards(kept).count();
        // It is neither traded, nor given for something else.
        let is_lost = line.moves.get(ply + 1)?.to() != ward
            && line.victim(ply + 1).is_none_or(|other| worth(other) <= worth(victim))
            && self.lead(&line.boards[ply + 1]) > self.lead(after)
            && !self.other.takes_freely(line.attacker(), victim, ward);
        (is_left && is_lost).then_some(())?;
        let (piece, shown) = (name(after, ward), line.text(ply + 1));
        let sentence = format!("It stops guarding {piece}, which falls to {shown}.");
        self.reason(Motif::LostGuard, ply + 1, cast(after, [ward, played.destination()]), sentence)
    }

    /// The reply goes to a square in the player's half that the moved piece used to guard.
    pub(super) fn lost_square(&self) -> Option<Reason> {
        let (mv, played) = (self.fresh_move()?, self.review.played);
        let (before, after) = (&self.review.board, &self.line.boards[0]);
        let covers =
            |board: &Board, from| board.attackers(mv.to(), board.occupied()).contains(from);
        let is_lost = !after.is_noisy(mv)
            && !mv.is_castling()
            && half_of(before.side_to_move()).contains(mv.to())
            && mv.to() != played.from()
            && covers(before, played.from())
            && !covers(after, played.destination())
            && is_safe(after, mv)
            && is_prevented(&self.other.boards[1], mv)
            && (self.line.gives_check(0) || self.can_be_explained_by(Dynamic));
        let (square, shown) = (mv.to(), self.line.text(1));
        let sentence = format!("It gives up control of {square}, which allows {shown}.");
        let pieces = cast(after, [played.destination(), mv.from()]);
        let reason = self.reason(Motif::LostSquare, 1, pieces, sentence)?;
        is_lost.then(|| reason.pointing_at(square))
    }

    /// The reply checks, attacks or goes into the player's half, as it couldn't after the best move.
    pub(super) fn prevention(&self) -> Option<Reason> {
        let (line, mv, best) = (self.line, self.fresh_move()?, self.review.best[0]);
        let (before, after, kept) = (&self.review.board, &line.boards[0], &self.other.boards[1]);
        let is_forcing = line.gives_check(0) || !self.new_targets(0).is_empty();
        let is_active = is_forcing || half_of(before.side_to_move()).contains(mv.to());
        // The move may itself have opened the way, and then any other would have kept it shut.
        let was_possible = !before.is_check() && is_safe(&before.after_pass(), mv);
        let is_stopped = is_active
            && was_possible
            && !after.is_noisy(mv)
            && !mv.is_castling()
            && !kept.is_check()
            && best.to() != mv.from()
            && is_safe(after, mv)
            && !is_safe(kept, mv)
            && (is_forcing || self.can_be_explained_by(Large));
        let sentence =
            format!("It allows {}, which the best move would have prevented.", line.text(1));
        let reason = self.reason(Motif::Prevention, 1, cast(after, [mv.from()]), sentence)?;
        is_stopped.then(|| reason.pointing_at(mv.to()))
    }
}

fn is_safe(board: &Board, mv: Move) -> bool {
    board.is_legal(mv) && exchange(board, mv) >= 0
}

/// Whether the piece would be lost on that square, or is a king that may not go there.
fn is_prevented(board: &Board, mv: Move) -> bool {
    match board.is_legal(mv) {
        true => !is_safe(board, mv),
        false => !board.is_check() && board.pieces(board.side_to_move(), King).contains(mv.from()),
    }
}
