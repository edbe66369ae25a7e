//! Static exchange evaluation (SEE): what a move wins once the captures on its square are over.

use super::{Bitboard, Board, Move, PieceKind, attacks};
use crate::platform::cpu;

impl Board {
    /// The material, in centipawns, that a legal move captures or gains by promoting.
    #[inline(always)]
    pub(crate) fn material_gain(&self, mv: Move) -> i32 {
        let promotion = mv.promotion().map_or(0, |kind| kind.value() - PieceKind::Pawn.value());
        self.captured(mv).map_or(0, PieceKind::value) + promotion
    }

    /// Whether a legal move wins at least `threshold` centipawns, if each side recaptures with its
    /// cheapest piece for as long as that pays. Sliders join in from behind; pins are ignored.
    #[inline(always)]
    pub(crate) fn see_at_least(&self, mv: Move, threshold: i32) -> bool {
        let surplus = self.material_gain(mv) - threshold;
        if surplus < 0 || mv.is_castling() {
            return surplus >= 0;
        }
        let exposed = mv.promotion().unwrap_or(self.mover(mv).kind());
        surplus >= exposed.value()
            || cpu::accelerated(
                #[inline(always)]
                move || self.survives_recaptures(mv, exposed, surplus),
            )
    }

    /// `surplus` is how far the side that captured last is ahead of what it needs.
    #[inline(always)]
    fn survives_recaptures(&self, mv: Move, mut exposed: PieceKind, mut surplus: i32) -> bool {
        let (us, square) = (self.side_to_move(), mv.to());
        let mut occupied =
            self.occupied() & !(mv.from().bitboard() | mv.capture_square().bitboard());
        let mut attackers = self.attackers(square, occupied) & occupied;
        let mut leader = us;
        loop {
            let candidates = attackers & self.by_color(!leader);
            if candidates.is_empty() {
                break;
            }
            let kind = self.cheapest_kind(candidates);
            if kind == PieceKind::King && (attackers & self.by_color(leader)).any() {
                break;
            }
            // A tie goes to the side that has to reach the threshold, hence the one.
            surplus = exposed.value() - surplus - 1;
            (leader, exposed) = (!leader, kind);
            if surplus >= exposed.value() {
                break;
            }
            let capturers = (candidates & self.by_kind(kind)).0;
            occupied.0 ^= capturers & capturers.wrapping_neg();
            attackers |= attacks::bishop(square, occupied) & self.diagonal_sliders()
                | attacks::rook(square, occupied) & self.straight_sliders();
            attackers &= occupied;
        }
        leader == us
    }

    /// Of some pieces. Counting the kinds that are missing needs no branch.
    #[inline(always)]
    fn cheapest_kind(&self, pieces: Bitboard) -> PieceKind {
        let (mut cheaper, mut missing) = (Bitboard::EMPTY, 0);
        for &kind in &PieceKind::ALL[..5] {
            cheaper |= self.by_kind(kind);
            missing += usize::from((pieces & cheaper).is_empty());
        }
        PieceKind::ALL[missing]
    }
}

#[cfg(test)]
mod tests {
    use crate::chess::Board;

    #[test]
    fn exchanges_have_their_exact_value() {
        let cases = [
            ("a free pawn", "4k3/8/8/3p4/8/8/8/3RK3 w - -", "d1d5", 100),
            ("a guarded pawn", "4k3/8/4p3/3p4/8/8/8/3RK3 w - -", "d1d5", -400),
            ("a rook behind a rook", "3rk3/8/8/3p4/8/8/3R4/3RK3 w - -", "d2d5", 100),
            ("a queen behind the defender", "3qk3/3r4/8/3p4/8/8/3R4/3RK3 w - -", "d2d5", -400),
            ("a king that can't recapture", "8/8/4k3/3p4/8/8/3R4/3RK3 w - -", "d2d5", 100),
            ("a king that can", "8/8/4k3/3p4/8/8/8/3RK3 w - -", "d1d5", -400),
            ("a quiet move into attack", "4k3/8/4p3/8/8/2N5/8/4K3 w - -", "c3d5", -320),
            ("en passant opens the file", "3rk3/8/8/3pP3/8/8/8/3RK3 w - d6", "e5d6", 100),
            ("a promotion that is taken", "r3k3/1P6/8/8/8/8/8/4K3 w - -", "b7b8q", -100),
            ("castling", "4k3/8/8/8/8/8/8/4K2R w K -", "e1g1", 0),
        ];
        for (name, fen, text, value) in cases {
            let board: Board = fen.parse().unwrap();
            let mv = board.parse_coordinates(text).unwrap();
            assert!(board.see_at_least(mv, value), "{name} is worth less");
            assert!(!board.see_at_least(mv, value + 1), "{name} is worth more");
        }
    }
}
