//! The order in which moves are tried. It comes in stages, so that a cutoff saves the later ones.

use arrayvec::ArrayVec;

use super::history::{History, Situation};
use super::promise;
use super::ranking::Ranking;
use super::threats::Threats;
use crate::chess::{Board, MAX_MOVES, Move, PieceKind, Square};
use crate::platform::cpu;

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

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    HashMove,
    GenerateNoisy,
    WinningNoisy,
    FirstKiller,
    SecondKiller,
    GenerateQuiet,
    Quiet,
    LosingNoisy,
}

/// Which quiet moves are still of interest.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Quiets {
    All,
    Checks,
    None,
}

/// Hands out each legal move once, the most promising first.
pub struct MovePicker<'a> {
    hints: &'a Hints,
    stage: Stage,
    /// The current stage's moves.
    ranking: Ranking,
    /// The captures that were put aside.
    losing: ArrayVec<Move, MAX_MOVES>,
    losing_tried: usize,
    quiets: Quiets,
}

impl<'a> MovePicker<'a> {
    #[inline(always)]
    pub fn new(hints: &'a Hints) -> Self {
        Self {
            hints,
            stage: Stage::HashMove,
            ranking: Ranking::new(),
            losing: ArrayVec::new(),
            losing_tried: 0,
            quiets: Quiets::All,
        }
    }

    /// From now on, only captures and promotions.
    pub fn skip_quiet_moves(&mut self) {
        self.quiets = Quiets::None;
    }

    /// From now on, only captures, promotions and checks.
    #[inline(always)]
    pub fn keep_only_forcing_moves(&mut self) {
        self.quiets = Quiets::Checks;
        if self.stage == Stage::Quiet {
            self.ranking.keep_only_checks();
        }
    }

    /// Whether the last move came from the captures that lose material, which come last.
    pub fn is_at_losing_captures(&self) -> bool {
        self.stage == Stage::LosingNoisy
    }

    /// `foresee` hears early of moves that are likely to come, so that their entries can be loaded.
    #[inline(always)]
    pub fn next(
        &mut self,
        situation: &Situation,
        history: &History,
        foresee: impl Fn(Move) + Copy,
    ) -> Option<Move> {
        if self.stage <= Stage::WinningNoisy
            && let Some(mv) = self.before_quiet_moves(situation.board, history, foresee)
        {
            return Some(mv);
        }
        if self.quiets != Quiets::None
            && self.stage <= Stage::Quiet
            && let Some(mv) = self.among_quiet_moves(situation, history)
        {
            if let Some(following) = self.ranking.peek() {
                foresee(following);
            }
            return Some(mv);
        }
        self.stage = Stage::LosingNoisy;
        self.losing_tried += 1;
        self.losing.get(self.losing_tried - 1).copied()
    }

    #[inline(always)]
    fn before_quiet_moves(
        &mut self,
        board: &Board,
        history: &History,
        foresee: impl Fn(Move) + Copy,
    ) -> Option<Move> {
        let Hints { hash_move, recapture, .. } = *self.hints;
        if self.stage == Stage::HashMove {
            self.stage = Stage::GenerateNoisy;
            if hash_move.is_some_and(|mv| self.quiets == Quiets::All || board.is_noisy(mv)) {
                return hash_move;
            }
        }
        if self.stage == Stage::GenerateNoisy {
            self.stage = Stage::WinningNoisy;
            self.ranking.rank(
                #[inline(always)]
                |ranking| promise::add_noisy_moves(board, recapture, history, ranking, foresee),
            );
        }
        let best = self.best_winning(board, history);
        if best.is_none() {
            self.stage = Stage::FirstKiller;
        }
        best
    }

    #[inline(always)]
    fn among_quiet_moves(&mut self, situation: &Situation, history: &History) -> Option<Move> {
        while self.stage <= Stage::SecondKiller {
            let slot = usize::from(self.stage == Stage::SecondKiller);
            self.stage = [Stage::SecondKiller, Stage::GenerateQuiet][slot];
            if let Some(killer) = self.killer(situation.board, slot) {
                return Some(killer);
            }
        }
        if self.stage == Stage::GenerateQuiet {
            self.stage = Stage::Quiet;
            self.generate_quiet(situation, history);
        }
        self.best_quiet()
    }

    fn generate_quiet(&mut self, situation: &Situation, history: &History) {
        let (threats, only_checks) = (&self.hints.threats, self.quiets == Quiets::Checks);
        cpu::accelerated(
            #[inline(always)]
            || {
                self.ranking.rank(
                    #[inline(always)]
                    |ranking| {
                        promise::add_quiet_moves(situation, threats, only_checks, history, ranking)
                    },
                );
            },
        );
    }

    /// The best quiet move that no earlier stage has handed out.
    #[inline(always)]
    fn best_quiet(&mut self) -> Option<Move> {
        loop {
            let (best, [first, second]) = (Some(self.ranking.next()?), self.hints.killers);
            if (best != self.hints.hash_move) & (best != first) & (best != second) {
                return best;
            }
        }
    }

    /// The best capture or promotion that holds its own. The better its history, the more it may lose.
    #[inline(always)]
    fn best_winning(&mut self, board: &Board, history: &History) -> Option<Move> {
        loop {
            let mv = self.ranking.next()?;
            if Some(mv) == self.hints.hash_move {
                continue;
            }
            let is_underpromotion = mv.promotion().is_some_and(|kind| kind != PieceKind::Queen);
            if !is_underpromotion && board.see_at_least(mv, -20 - history.noisy(board, mv) / 128) {
                return Some(mv);
            }
            self.losing.push(mv);
        }
    }

    #[inline(always)]
    fn killer(&self, board: &Board, slot: usize) -> Option<Move> {
        let is_new = |mv| Some(mv) != self.hints.hash_move;
        self.hints.killers[slot]
            .filter(|&mv| is_new(mv) && board.is_legal(mv) && !board.is_noisy(mv))
    }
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
        let order: Vec<Move> =
            std::iter::from_fn(|| picker.next(&situation, &history, drop)).collect();

        assert_eq!(order[..5], ["h1h2", "e4d5", "b1a1", "h1h8", "e1g1"].map(read));
        assert_eq!(order.last(), Some(&read("b1b5")));
        assert_eq!(order.len(), board.moves().len());
        assert!(board.moves().iter().all(|mv| order.contains(mv)));
    }
}
