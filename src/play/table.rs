//! One game after another between a person and the engine: turns, resigning, undo and redo.

use super::opponent::{Opponent, Strength};
use super::plan::Plan;
use super::takebacks::Takebacks;
use crate::chess::{Game, IllegalMove, Move};
use crate::engine::EngineError;
use crate::notation::Pgn;

pub struct Table {
    plan: Plan,
    opponent: Opponent,
    seed: i32,
    pgn: Pgn,
    has_resigned: bool,
    takebacks: Takebacks,
}

impl Table {
    /// Starts a game as planned, or goes on with this one.
    pub fn new(plan: Plan, resumed: Option<Pgn>) -> Result<Self, EngineError> {
        let seed = plan.seed.unwrap_or_else(|| rand::random_range(1..1_000_000));
        Ok(Self {
            opponent: Opponent::new(plan.level, plan.delay, seed)?,
            pgn: resumed.map_or_else(|| plan.new_game(seed), |pgn| plan.adopt(pgn)),
            has_resigned: false,
            takebacks: Takebacks::default(),
            seed,
            plan,
        })
    }

    pub fn new_game(&mut self) -> Result<(), EngineError> {
        Self::new(self.plan, None).map(|table| *self = table)
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// What repeats the opponent's random choices.
    pub fn seed(&self) -> i32 {
        self.seed
    }

    pub fn pgn(&self) -> &Pgn {
        &self.pgn
    }

    pub fn game(&self) -> &Game {
        self.pgn.game()
    }

    /// A result that a resumed game merely records doesn't end play.
    pub fn is_over(&self) -> bool {
        self.has_resigned || self.game().outcome().is_some()
    }

    pub fn is_opponents_turn(&self) -> bool {
        !self.is_over() && self.game().board().side_to_move() != self.plan.human
    }

    /// The opponent's move, which is not yet played. It must be its turn.
    pub fn think(&mut self) -> Result<Move, EngineError> {
        self.opponent.reply(self.pgn.game())
    }

    /// Plays a move for either side.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.pgn.play(mv)?;
        self.takebacks = Takebacks::default();
        self.plan.name_level(&mut self.pgn);
        Ok(())
    }

    pub fn resign(&mut self) {
        self.has_resigned = true;
        self.pgn.resign(self.plan.human);
        self.takebacks = Takebacks::default();
        self.plan.name_level(&mut self.pgn);
    }

    /// Takes back the person's resignation, or their move with its reply. False if there is none.
    pub fn undo(&mut self) -> bool {
        let plies = if self.game().board().side_to_move() == self.plan.human { 2 } else { 1 };
        if !self.has_resigned && self.game().moves().len() < plies {
            return false;
        }
        self.takebacks.remember(&self.pgn, self.has_resigned);
        if std::mem::take(&mut self.has_resigned) {
            self.pgn.update_result();
        } else {
            for _ in 0..plies {
                self.pgn.undo();
            }
        }
        self.plan.name_level(&mut self.pgn);
        true
    }

    /// Puts back what the last [`Self::undo`] took. False if there has been a move since.
    pub fn redo(&mut self) -> bool {
        let Some(standing) = self.takebacks.restore() else { return false };
        (self.pgn, self.has_resigned) = standing;
        self.plan.name_level(&mut self.pgn);
        true
    }

    /// A game that has ended stays on record with the opponent that played it.
    pub fn set_level(&mut self, level: Strength) -> Result<(), EngineError> {
        self.opponent = Opponent::new(level, self.plan.delay, self.seed)?;
        self.plan.level = level;
        if self.pgn.result().is_none() {
            self.plan.name_level(&mut self.pgn);
        }
        Ok(())
    }
}
