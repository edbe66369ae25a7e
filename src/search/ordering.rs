//! The order in which moves are tried. It comes in stages, so that a cutoff saves the later ones.

use arrayvec::ArrayVec;

use super::history::{History, Situation};
use super::parameters as tuned;
use super::threats::Threats;
use crate::chess::{Bitboard, Board, MAX_MOVES, Move, PieceKind, Square, attacks};

/// What is known of a position's moves before any is generated.
#[derive(Clone, Copy, Default)]
pub struct Hints {
    /// The table's best move, already checked to be legal.
    pub hash_move: Option<Move>,
    /// Quiet moves that caused cutoffs in sibling positions.
    pub killers: [Option<Move>; 2],
    /// Where the opponent has just captured.
    pub recapture: Option<Square>,
    pub threats: Threats,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    HashMove,
    GenerateNoisy,
    WinningNoisy,
    Killer(usize),
    GenerateQuiet,
    Quiet,
    LosingNoisy(usize),
}

/// Which quiet moves are still of interest.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Quiets {
    All,
    Checks,
    None,
}

#[derive(Clone, Copy)]
struct Candidate {
    mv: Move,
    promise: i32,
}

/// Hands out each legal move once, the most promising first.
pub struct MovePicker<'a> {
    hints: &'a Hints,
    stage: Stage,
    /// The losing captures that were put aside, then the current stage's untried moves.
    candidates: ArrayVec<Candidate, MAX_MOVES>,
    losing: usize,
    quiets: Quiets,
}

impl<'a> MovePicker<'a> {
    #[inline(always)]
    pub fn new(hints: &'a Hints) -> Self {
        Self {
            hints,
            stage: Stage::HashMove,
            candidates: ArrayVec::new(),
            losing: 0,
            quiets: Quiets::All,
        }
    }

    /// From now on, only captures and promotions.
    pub fn skip_quiet_moves(&mut self) {
        self.quiets = Quiets::None;
    }

    /// From now on, only captures, promotions and checks.
    #[inline(always)]
    pub fn keep_only_forcing_moves(&mut self, board: &Board) {
        self.quiets = Quiets::Checks;
        if self.stage == Stage::Quiet {
            self.drop_all_but_checks(board, &checking_squares(board));
        }
    }

    /// Whether the last move came from the captures that lose material, which come last.
    pub fn is_at_losing_captures(&self) -> bool {
        matches!(self.stage, Stage::LosingNoisy(_))
    }

    #[inline(always)]
    pub fn next(&mut self, situation: &Situation, history: &History) -> Option<Move> {
        let board = situation.board;
        loop {
            let found;
            (found, self.stage) = match self.stage {
                Stage::HashMove => {
                    let wanted = self
                        .hints
                        .hash_move
                        .filter(|&mv| self.quiets == Quiets::All || board.is_noisy(mv));
                    (wanted, Stage::GenerateNoisy)
                }
                Stage::GenerateNoisy => {
                    self.generate_noisy(board, history);
                    (None, Stage::WinningNoisy)
                }
                Stage::WinningNoisy => match self.best_winning(board, history) {
                    None => (None, Stage::Killer(0)),
                    found => return found,
                },
                Stage::Killer(_) | Stage::GenerateQuiet | Stage::Quiet
                    if self.quiets == Quiets::None =>
                {
                    (None, Stage::LosingNoisy(0))
                }
                Stage::Killer(0) => (self.killer(board, 0), Stage::Killer(1)),
                Stage::Killer(_) => (self.killer(board, 1), Stage::GenerateQuiet),
                Stage::GenerateQuiet => {
                    self.generate_quiet(situation, history);
                    (None, Stage::Quiet)
                }
                Stage::Quiet => match self.best_quiet() {
                    None => (None, Stage::LosingNoisy(0)),
                    found => return found,
                },
                Stage::LosingNoisy(index) => (
                    Some(self.candidates[..self.losing].get(index)?.mv),
                    Stage::LosingNoisy(index + 1),
                ),
            };
            if found.is_some() {
                return found;
            }
        }
    }

    fn generate_noisy(&mut self, board: &Board, history: &History) {
        board.for_each_noisy_move(|mv| self.candidates.push(Candidate { mv, promise: 0 }));
        for Candidate { mv, promise } in &mut self.candidates {
            let is_recapture = Some(mv.to()) == self.hints.recapture;
            *promise = 32 * board.material_gain(*mv)
                + history.noisy(board, *mv)
                + i32::from(is_recapture) * tuned::order_recapture();
        }
    }

    fn generate_quiet(&mut self, situation: &Situation, history: &History) {
        let (board, hints) = (situation.board, self.hints);
        board.for_each_quiet_move(|mv| self.candidates.push(Candidate { mv, promise: 0 }));
        let checks = checking_squares(board);
        if self.quiets == Quiets::Checks {
            self.drop_all_but_checks(board, &checks);
        }
        for candidate in &mut self.candidates[self.losing..] {
            let (mv, kind) = (candidate.mv, board.mover(candidate.mv).kind());
            let danger = hints.threats.by_cheaper[kind.index()];
            let escape =
                i32::from(danger.contains(mv.from())) - i32::from(danger.contains(mv.to()));
            let is_safe_check = (checks[kind.index()] & !hints.threats.all).contains(mv.to());
            candidate.promise = history.quiet(situation, mv)
                + escape * tuned::order_escape()
                + i32::from(is_safe_check) * tuned::order_check()
                + i32::from(mv.is_castling()) * tuned::order_castling()
                + i32::from(kind == PieceKind::Pawn) * tuned::order_pawn_move();
        }
    }

    #[inline(always)]
    fn drop_all_but_checks(&mut self, board: &Board, checks: &[Bitboard; 6]) {
        let mut kept = self.losing;
        for index in self.losing..self.candidates.len() {
            let candidate = self.candidates[index];
            self.candidates[kept] = candidate;
            kept += usize::from(
                checks[board.mover(candidate.mv).kind().index()].contains(candidate.mv.to()),
            );
        }
        self.candidates.truncate(kept);
    }

    /// The best quiet move that no earlier stage has handed out.
    #[inline(always)]
    fn best_quiet(&mut self) -> Option<Move> {
        loop {
            self.bring_best_to_end()?;
            let best = self.candidates.pop().map(|best| best.mv);
            if best != self.hints.hash_move && !self.hints.killers.contains(&best) {
                return best;
            }
        }
    }

    /// The best capture or promotion that holds its own. The better its history, the more it may lose.
    fn best_winning(&mut self, board: &Board, history: &History) -> Option<Move> {
        loop {
            let last = self.bring_best_to_end()?;
            let mv = self.candidates[last].mv;
            if Some(mv) == self.hints.hash_move {
                self.candidates.pop();
                continue;
            }
            let is_underpromotion = mv.promotion().is_some_and(|kind| kind != PieceKind::Queen);
            if !is_underpromotion && board.see_at_least(mv, -20 - history.noisy(board, mv) / 128) {
                self.candidates.pop();
                return Some(mv);
            }
            self.candidates.swap(self.losing, last);
            self.losing += 1;
        }
    }

    fn killer(&self, board: &Board, slot: usize) -> Option<Move> {
        let is_new = |mv| Some(mv) != self.hints.hash_move;
        self.hints.killers[slot]
            .filter(|&mv| is_new(mv) && board.is_legal(mv) && !board.is_noisy(mv))
    }

    /// Selects rather than sorts, since most nodes use only the first few moves.
    #[inline(always)]
    fn bring_best_to_end(&mut self) -> Option<usize> {
        const INDICES: i32 = MAX_MOVES.next_power_of_two() as i32;
        // With the index in the low bits, finding the best is a plain maximum without branches.
        let untried = self.candidates[self.losing..].iter().zip(0..INDICES);
        let best = untried.map(|(candidate, index)| candidate.promise * INDICES + index).max()?;
        let last = self.candidates.len() - 1;
        self.candidates.swap(self.losing + best.rem_euclid(INDICES) as usize, last);
        Some(last)
    }
}

/// For each kind of piece, the squares from which it would give check.
#[inline(always)]
fn checking_squares(board: &Board) -> [Bitboard; 6] {
    let us = board.side_to_move();
    let (king, occupied) = (board.king(!us), board.occupied());
    let (diagonal, straight) = (attacks::bishop(king, occupied), attacks::rook(king, occupied));
    [
        attacks::pawn(!us, king),
        attacks::knight(king),
        diagonal,
        straight,
        diagonal | straight,
        Bitboard::EMPTY,
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_move_comes_once_and_in_its_stage() {
        let board: Board = "4k3/8/2p5/1p1r4/4P3/8/8/1Q2K2R w K -".parse().unwrap();
        let read = |text| board.parse_coordinates(text).unwrap();
        let illegal_killer = Board::default().parse_coordinates("g1f3").ok();
        let hints = Hints {
            hash_move: Some(read("h1h2")),
            killers: [illegal_killer, Some(read("b1a1"))],
            recapture: None,
            threats: Threats::against_mover(&board),
        };
        let situation = Situation::at_root(&board);
        let (mut picker, history) = (MovePicker::new(&hints), History::new());
        let order: Vec<Move> = std::iter::from_fn(|| picker.next(&situation, &history)).collect();

        assert_eq!(order[..5], ["h1h2", "e4d5", "b1a1", "h1h8", "e1g1"].map(read));
        assert_eq!(order.last(), Some(&read("b1b5")));
        assert_eq!(order.len(), board.moves().len());
        assert!(board.moves().iter().all(|mv| order.contains(mv)));
    }
}
