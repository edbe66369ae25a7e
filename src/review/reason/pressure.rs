//! Reasons that are about what a piece gets to do, although the line wins nothing by it yet.

use super::initiative::SOON;
use super::material::{at_stake, worth};
use super::sequence::Sequence;
use super::tactics::{XRay, defenders, x_rays};
use super::words::{cast, kind, name};
use super::{Case, Motif, Reason};
use crate::chess::PieceKind::{Bishop, Knight, Rook};
use crate::chess::{Board, Color};

impl Case<'_> {
    /// The first move pins a piece that is short of defenders, or that another attacks too. In the
    /// other line the same move may come, but not with that effect.
    pub(super) fn pin(&self) -> Option<Reason> {
        let XRay { slider, front, back } = pressing_pin(self.line, 0)?;
        let is_repeated = |ply| pressing_pin(self.other, ply).is_some_and(|pin| pin.front == front);
        let (side, after) = (self.line.attacker(), &self.line.boards[1]);
        if self.other.plies_of(side, SOON).any(is_repeated)
            || self.other.takes_freely(side, kind(after, front), front)
        {
            return None;
        }
        let (verb, shown) = (self.verb(), self.line.text(1));
        let (pinned, shielded) = (name(after, front), name(after, back));
        let sentence = format!("It {verb} a pin: {shown} pins {pinned} to {shielded}.");
        self.reason(Motif::Pin, 1, cast(after, [slider, front, back]), sentence)
    }
}

/// The pin that the move at this ply brings about, of a piece that is under pressure.
fn pressing_pin(line: &Sequence, ply: usize) -> Option<XRay> {
    let (mv, before, after) = (line.moves.get(ply)?, &line.boards[ply], &line.boards[ply + 1]);
    let side = before.side_to_move();
    if after.is_check() || line.is_taken_at_once(ply) {
        return None;
    }
    let is_pressed = |square| {
        (after.attackers(square, after.occupied()) & after.by_color(side)).has_many()
            || at_stake(&after.after_pass(), square) > 0
    };
    let is_new = |front| !pins(before, side).any(|old| old.front == front);
    pins(after, side)
        .find(|pin| pin.slider == mv.destination() && is_pressed(pin.front) && is_new(pin.front))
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
