//! What the search learns as it goes: which moves tend to work, and where the evaluation errs.
//!
//! All workers share one history. So they order and reduce a node's moves alike, and can use each
//! other's results.

use std::sync::atomic::{AtomicI16, Ordering::Relaxed};

use bytemuck::Zeroable;

use super::parameters as tuned;
use super::threats::Threats;
use crate::chess::{Bitboard, Board, Color, Move, Piece, PieceKind};
use crate::platform::cpu;

const PIECE_SQUARES: usize = Piece::COUNT * 64;
const PAWN_STRUCTURES: usize = 512;
const CORRECTIONS: usize = 1 << 14;
/// The ways in which positions count as similar; see `correction_slots`.
const LIKENESSES: usize = 5;

/// A move as a piece and the square it arrives on, which means the same in any position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrival(u16);

impl Arrival {
    #[inline(always)]
    pub fn of(board: &Board, mv: Move) -> Self {
        Self::new(board.mover(mv), mv)
    }

    #[inline(always)]
    fn new(piece: Piece, mv: Move) -> Self {
        Self((piece.index() * 64 + mv.to().index()) as u16)
    }

    fn index(self) -> usize {
        self.0.into()
    }

    /// An index that has a place for no move too.
    fn row(arrival: Option<Self>) -> usize {
        arrival.map_or(PIECE_SQUARES, Self::index)
    }
}

/// A quiet move as its side, whether either of its squares is attacked, and the two squares.
#[derive(Clone, Copy)]
pub struct QuietSlot(u16);

impl QuietSlot {
    const COUNT: usize = 8 * 64 * 64;

    #[inline(always)]
    pub fn of(situation: &Situation, mv: Move) -> Self {
        Self(Self::index_of(situation.board.side_to_move(), situation.threats, mv) as u16)
    }

    #[inline(always)]
    fn index_of(side: Color, threats: Bitboard, mv: Move) -> usize {
        let attacked = |square| usize::from(threats.contains(square));
        let row = (side.index() * 4 + attacked(mv.from()) * 2) * 64 + mv.from().index();
        row * 64 + attacked(mv.to()) * 64 * 64 + mv.to().index()
    }

    fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }
}

/// The circumstances in which a move is judged.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub board: &'a Board,
    /// The squares that the opponent attacks.
    pub threats: Bitboard,
    pub earlier: EarlierMoves,
}

impl<'a> Situation<'a> {
    #[inline(always)]
    pub fn new(board: &'a Board, earlier: EarlierMoves) -> Self {
        Self { board, threats: Threats::against_mover(board).all, earlier }
    }

    pub fn at_root(board: &'a Board) -> Self {
        Self::new(board, [None; 3])
    }
}

/// The moves played one, two and four plies ago.
pub type EarlierMoves = [Option<Arrival>; 3];

/// A running total that fades as it nears its limit, so that recent results count most.
#[derive(Zeroable)]
struct Statistic<const LIMIT: i32>(AtomicI16);

impl<const LIMIT: i32> Statistic<LIMIT> {
    fn get(&self) -> i32 {
        self.0.load(Relaxed).into()
    }

    /// Of two bonuses at the same moment one may be lost, which costs less than a locked update.
    fn add(&self, bonus: i32) {
        let (old, bonus) = (self.get(), bonus.clamp(-LIMIT / 4, LIMIT / 4));
        self.0.store((old + bonus - old * bonus.abs() / LIMIT) as i16, Relaxed);
    }
}

type Success = Statistic<16384>;
type Error = Statistic<1024>;

/// The parts of the history that judge the quiet moves of one situation.
#[derive(Clone, Copy)]
pub struct QuietRows<'a> {
    threats: Bitboard,
    butterfly: &'a [Success; QuietSlot::COUNT],
    continuations: [&'a [Success; PIECE_SQUARES]; 3],
    by_pawns: &'a [Success; PIECE_SQUARES],
}

impl QuietRows<'_> {
    /// Starts loading all of a side's moves at once. Piece by piece, each would wait for memory.
    #[inline(always)]
    pub fn prefetch(self, side: Color) {
        let [last, own, older] = self.continuations;
        for row in [self.by_pawns, last, own, older] {
            for kind in PieceKind::ALL {
                cpu::prefetch_whole(&row.as_chunks::<64>().0[Piece::new(side, kind).index()]);
            }
        }
    }

    #[inline(always)]
    pub fn get(self, piece: Piece, mv: Move) -> i32 {
        let (arrival, [last, own, older]) = (Arrival::new(piece, mv).index(), self.continuations);
        self.butterfly[QuietSlot::index_of(piece.color(), self.threats, mv)].get()
            + last[arrival].get()
            + own[arrival].get()
            + ((older[arrival].get() * 4 + self.by_pawns[arrival].get() * 5) >> 3)
    }
}

#[derive(Zeroable)]
pub struct History {
    quiet: [Success; QuietSlot::COUNT],
    /// By an earlier move and the move. The last row, for no earlier move, stays empty.
    continuation: [[Success; PIECE_SQUARES]; PIECE_SQUARES + 1],
    /// By the pawn structure and the move.
    pawn: [[Success; PIECE_SQUARES]; PAWN_STRUCTURES],
    /// By the move and its victim.
    noisy: [[Success; 8]; PIECE_SQUARES],
    /// By side, and by each of the keys of `correction_slots`.
    correction: [[[Error; CORRECTIONS]; LIKENESSES]; 2],
}

impl History {
    #[cfg(test)]
    pub fn new() -> Box<Self> {
        bytemuck::zeroed_box()
    }

    pub fn clear(&mut self) {
        bytemuck::write_zeroes(self);
    }

    /// Between two searches. Of all statistics, that of a bare move says least about a later position.
    pub fn age(&mut self) {
        self.quiet.iter_mut().for_each(|statistic| *statistic.0.get_mut() /= 2);
    }

    /// What a cutoff at this depth earns the move that caused it.
    pub fn bonus(depth: i32) -> i32 {
        (tuned::history_bonus_slope() * depth - tuned::history_bonus_offset())
            .min(tuned::history_bonus_limit())
    }

    /// What it costs the move that was tried in vain after so many others. The later a move came,
    /// the less was expected of it.
    pub fn malus(depth: i32, lateness: usize) -> i32 {
        let first = (tuned::history_malus_slope() * depth - tuned::history_malus_offset())
            .min(tuned::history_bonus_limit());
        first * (256 - tuned::history_malus_fall() * lateness as i32).max(32) / 256
    }

    #[inline(always)]
    pub fn quiet(&self, situation: &Situation, mv: Move) -> i32 {
        self.quiet_rows(situation).get(situation.board.mover(mv), mv)
    }

    #[inline(always)]
    pub fn quiet_rows(&self, situation: &Situation) -> QuietRows<'_> {
        let row = |back: usize| &self.continuation[Arrival::row(situation.earlier[back])];
        QuietRows {
            threats: situation.threats,
            butterfly: &self.quiet,
            continuations: [row(0), row(1), row(2)],
            by_pawns: &self.pawn[pawn_row(situation.board)],
        }
    }

    pub fn reward_quiet(&self, situation: &Situation, mv: Move, bonus: i32) {
        let arrival = Arrival::of(situation.board, mv);
        self.reward_slot(QuietSlot::of(situation, mv), bonus);
        self.reward_continuation(situation.earlier, arrival, bonus);
        self.pawn[pawn_row(situation.board)][arrival.index()].add(bonus);
    }

    pub fn reward_slot(&self, slot: QuietSlot, bonus: i32) {
        self.quiet[slot.index()].add(bonus);
    }

    pub fn reward_continuation(&self, earlier: EarlierMoves, arrival: Arrival, bonus: i32) {
        for earlier in earlier.into_iter().flatten() {
            self.continuation[earlier.index()][arrival.index()].add(bonus);
        }
    }

    #[inline(always)]
    pub fn noisy(&self, board: &Board, mv: Move) -> i32 {
        self.noisy[Arrival::of(board, mv).index()][victim_slot(board, mv)].get()
    }

    pub fn reward_noisy(&self, board: &Board, mv: Move, bonus: i32) {
        self.noisy[Arrival::of(board, mv).index()][victim_slot(board, mv)].add(bonus);
    }

    /// The centipawns by which searches of similar positions have beaten their evaluation.
    #[inline(always)]
    pub fn correction(&self, board: &Board, earlier: EarlierMoves) -> i32 {
        let sum: i32 = self.errors(board, earlier).into_iter().map(|error| error.get()).sum();
        sum / tuned::correction_divisor()
    }

    /// Starts loading what [`Self::correction`] will read.
    #[inline(always)]
    pub fn prefetch_correction(&self, board: &Board, earlier: EarlierMoves) {
        self.errors(board, earlier).into_iter().for_each(cpu::prefetch);
    }

    #[inline(always)]
    fn errors(&self, board: &Board, earlier: EarlierMoves) -> [&Error; LIKENESSES] {
        let (tables, slots) =
            (&self.correction[board.side_to_move().index()], correction_slots(board, earlier));
        let error = |likeness: usize| &tables[likeness][slots[likeness] % CORRECTIONS];
        [error(0), error(1), error(2), error(3), error(4)]
    }

    #[inline(always)]
    pub fn learn_error(&self, board: &Board, earlier: EarlierMoves, error: i32, depth: i32) {
        for statistic in self.errors(board, earlier) {
            statistic.add(error * depth / 4);
        }
    }
}

#[inline(always)]
fn pawn_row(board: &Board) -> usize {
    board.pawn_key() as usize % PAWN_STRUCTURES
}

#[inline(always)]
fn victim_slot(board: &Board, mv: Move) -> usize {
    board.captured(mv).map_or(7, |kind| kind.index())
}

/// Positions are similar if they share the pawns, one side's pieces, or the last move and one of
/// the two that it answered.
#[inline(always)]
fn correction_slots(board: &Board, [last, own, older]: EarlierMoves) -> [usize; LIKENESSES] {
    let last_after = |earlier| Arrival::row(last) * 1237 + Arrival::row(earlier);
    [
        board.pawn_key() as usize,
        board.piece_key(Color::White) as usize,
        board.piece_key(Color::Black) as usize,
        last_after(own),
        last_after(older),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_statistic_stays_within_its_limit_and_can_turn_round() {
        let statistic = Success::zeroed();
        (0..1000).for_each(|_| statistic.add(i32::MAX));
        assert_eq!(statistic.get(), 16384);
        (0..3).for_each(|_| statistic.add(i32::MIN));
        assert!(statistic.get() < 0);
    }
}
