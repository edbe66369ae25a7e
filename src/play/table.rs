//! One game after another between a person and the engine: turns, clocks, resigning, undo and redo.

use std::time::Duration;

use super::forfeit::Forfeit;
use super::opponent::{Opponent, Strength, Turn};
use super::plan::Plan;
use super::takebacks::Takebacks;
use super::time_control::TimeControl;
use crate::chess::{Color, Game, IllegalMove, Move, Outcome};
use crate::engine::EngineError;
use crate::notation::{GameResult, Pgn};
use crate::search::Clock;

pub struct Table {
    plan: Plan,
    opponent: Opponent,
    seed: i32,
    pgn: Pgn,
    time_control: Option<TimeControl>,
    forfeit: Option<Forfeit>,
    takebacks: Takebacks,
}

impl Table {
    /// Starts a game as planned, or goes on with this one, whatever its result. It has no clock.
    pub fn new(plan: Plan, resumed: Option<Pgn>) -> Result<Self, EngineError> {
        let seed = plan.draw_seed();
        Ok(Self {
            opponent: Opponent::new(plan.level, plan.delay, seed)?,
            pgn: resumed.map_or_else(|| plan.new_game(seed), |pgn| plan.adopt(pgn)),
            time_control: None,
            forfeit: None,
            takebacks: Takebacks::default(),
            seed,
            plan,
        })
    }

    /// Takes a game up just as it was left, with its clocks and its end.
    pub fn reopen(plan: Plan, pgn: Pgn) -> Result<Self, EngineError> {
        let (time_control, forfeit) = (TimeControl::of(&pgn), Forfeit::of(&pgn));
        Ok(Self { time_control, forfeit, ..Self::new(plan, Some(pgn))? })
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

    pub fn time_control(&self) -> Option<TimeControl> {
        self.time_control
    }

    /// A result that a resumed game merely records doesn't end play.
    pub fn is_over(&self) -> bool {
        self.forfeit.is_some() || self.game().outcome().is_some()
    }

    /// How the game has ended, if it has, in words for the person.
    pub fn ending(&self) -> Option<String> {
        let human = self.plan.human;
        let result = self.game().outcome().map(GameResult::of);
        let result = result.or(self.pgn.result())?;
        let verdict = match result {
            GameResult::Win(winner) if winner == human => "you win",
            GameResult::Win(_) => "Banyan wins",
            GameResult::Draw => "a draw, as the other side can't mate",
        };
        let reason = match (self.game().outcome(), self.forfeit) {
            (Some(Outcome::Checkmate(_)), _) => format!("Checkmate: {verdict}"),
            (Some(draw), _) => draw.to_string(),
            (None, Some(Forfeit::Resignation)) => format!("You resign: {verdict}"),
            (None, Some(Forfeit::Time)) => format!("Time is up: {verdict}"),
            (None, None) => return None,
        };
        Some(format!("{reason} ({result})."))
    }

    pub fn is_opponents_turn(&self) -> bool {
        !self.is_over() && self.mover() != self.plan.human
    }

    fn mover(&self) -> Color {
        self.game().board().side_to_move()
    }

    /// The side whose clock is running.
    pub fn running(&self) -> Option<Color> {
        let runs = self.time_control.is_some() && TimeControl::has_started(&self.pgn);
        (runs && !self.is_over()).then(|| self.mover())
    }

    /// What a side's clock shows when the present turn has taken so long.
    pub fn time_left(&self, side: Color, spent: Duration) -> Option<Duration> {
        let left = self.time_control?.time_left(&self.pgn, side);
        Some(match self.forfeit {
            Some(Forfeit::Time) if side == self.mover() => Duration::ZERO,
            _ if self.running() == Some(side) => left.saturating_sub(spent),
            _ => left,
        })
    }

    /// Ends the game if the present turn has taken more time than was left, and says so.
    pub fn check_flag(&mut self, spent: Duration) -> bool {
        let has_fallen =
            self.running().and_then(|side| self.time_left(side, spent)) == Some(Duration::ZERO);
        if has_fallen {
            self.give_up(Forfeit::Time);
        }
        has_fallen
    }

    /// The search for the opponent's move, whose turn it must be. It can run apart from the table,
    /// and is cut short when the game changes.
    pub fn turn(&self) -> Turn {
        let clock = self.time_control.map(|control| {
            Clock::new(control.time_left(&self.pgn, self.mover()), control.increment)
        });
        self.opponent.turn(self.game(), clock)
    }

    /// Plays a move for either side, in no time.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.play_in(mv, Duration::ZERO)
    }

    /// Plays a move that has taken so long, unless that was too long.
    pub fn play_in(&mut self, mv: Move, spent: Duration) -> Result<(), IllegalMove> {
        if !self.check_flag(spent) {
            let reading = self.time_control.map(|control| control.press(&self.pgn, spent));
            self.pgn.play(mv)?;
            self.pgn.annotations_mut(self.pgn.game().moves().len()).extend(reading);
            self.takebacks = Takebacks::default();
            self.note_change();
        }
        Ok(())
    }

    pub fn resign(&mut self) {
        self.give_up(Forfeit::Resignation);
    }

    fn give_up(&mut self, forfeit: Forfeit) {
        self.forfeit = Some(forfeit);
        forfeit.record(&mut self.pgn, self.plan.human);
        self.takebacks = Takebacks::default();
        self.note_change();
    }

    /// The half-moves since the person's last turn, if they have had one.
    fn plies_to_undo(&self) -> Option<usize> {
        let plies = if self.mover() == self.plan.human { 2 } else { 1 };
        (self.game().moves().len() >= plies).then_some(plies)
    }

    pub fn has_person_moved(&self) -> bool {
        self.plies_to_undo().is_some()
    }

    pub fn can_undo(&self) -> bool {
        self.forfeit.is_some() || self.has_person_moved()
    }

    /// Takes back a forfeit, or the person's move with its reply. False if there is none.
    pub fn undo(&mut self) -> bool {
        if !self.can_undo() {
            return false;
        }
        self.takebacks.remember(&self.pgn, self.forfeit);
        if self.forfeit.take().is_some() {
            self.pgn.update_result();
        } else {
            for _ in 0..self.plies_to_undo().unwrap_or(0) {
                self.pgn.undo();
            }
        }
        self.note_change();
        true
    }

    /// Puts back what the last [`Self::undo`] took. False if there has been a move since.
    pub fn redo(&mut self) -> bool {
        let Some(standing) = self.takebacks.restore() else { return false };
        (self.pgn, self.forfeit) = standing;
        self.note_change();
        true
    }

    fn note_change(&mut self) {
        self.opponent.interrupt();
        self.plan.name_level(&mut self.pgn);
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
