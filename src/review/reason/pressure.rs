//! Reasons that are about what a piece gets to do, although the line wins nothing by it yet.

use super::assets::Weight::Large;
use super::material::{at_stake, exchange, worth};
use super::tactics::{XRay, defenders, x_rays};
use super::words::{cast, kind, name};
use super::{Case, Motif, Reason};
use crate::chess::PieceKind::{Bishop, King, Knight, Rook};
use crate::chess::{Board, Color, Move};
use crate::eval::geometry::half_of;

impl Case<'_> {
    /// The first move pins a piece that is short of defenders, or that another attacks too.
    pub(super) fn pin(&self) -> Option<Reason> {
        let (mv, side) = (self.fresh_move()?, self.line.attacker());
        let (before, after) = (&self.line.boards[0], &self.line.boards[1]);
        if after.is_check() || self.line.fate(mv.destination(), 1) == Some(1) {
            return None;
        }
        let is_pressed = |square| {
            (after.attackers(square, after.occupied()) & after.by_color(side)).has_many()
                || at_stake(&after.after_pass(), square) > 0
        };
        let is_new = |front| !pins(before, side).any(|old| old.front == front);
        let XRay { slider, front, back } = pins(after, side).find(|pin| {
            pin.slider == mv.destination() && is_pressed(pin.front) && is_new(pin.front)
        })?;
        let (verb, shown) = (self.verb(), self.line.text(1));
        let (pinned, shielded) = (name(after, front), name(after, back));
        let sentence = format!("It {verb} a pin: {shown} pins {pinned} to {shielded}.");
        self.reason(Motif::Pin, 1, cast(after, [slider, front, back]), sentence)
    }

    /// The reply goes to a square in the player's half that the moved piece used to guard.
    pub(super) fn lost_square(&self) -> Option<Reason> {
        let (mv, played) = (self.fresh_move()?, self.review.played);
        let (before, after) = (&self.review.board, &self.line.boards[0]);
        let guards =
            |board: &Board, from| board.attackers(mv.to(), board.occupied()).contains(from);
        let is_lost = !self.is_missed
            && !after.is_noisy(mv)
            && !mv.is_castling()
            && half_of(before.side_to_move()).contains(mv.to())
            && mv.to() != played.from()
            && guards(before, played.from())
            && !guards(after, played.destination())
            && is_safe(after, mv)
            && is_prevented(&self.other.boards[1], mv)
            && (self.line.gives_check(0) || self.can_be_explained_by(Large));
        let (square, shown) = (mv.to(), self.line.text(1));
        let sentence = format!("It gives up control of {square}, which allows {shown}.");
        let pieces = cast(after, [played.destination(), mv.from()]);
        let reason = self.reason(Motif::LostSquare, 1, pieces, sentence)?;
        is_lost.then(|| reason.pointing_at(square))
    }
}

/// A side's pins of pieces that can neither move without a loss nor hit back.
fn pins(board: &Board, side: Color) -> impl Iterator<Item = XRay> {
    x_rays(board, side).filter(|&XRay { slider, front, back }| {
        let [pinner, pinned, shielded] = [slider, front, back].map(|square| kind(board, square));
        let is_loose = (defenders(board, back, slider) & !front.bitboard()).is_empty();
        matches!(pinned, Knight | Bishop | Rook)
            && !board.attackers(slider, board.occupied()).contains(front)
            && worth(shielded) >= worth(pinned)
            && (worth(shielded) > worth(pinner) || is_loose)
    })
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
