//! The computer's side of the game: the one engine under different settings.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use crate::chess::{Color, Game, Move};
use crate::engine::{Engine, EngineError, Hold, Purpose, StopHandle};
use crate::eval::Evaluation;
use crate::level::RATINGS;
use crate::notation::Pgn;
use crate::platform::cpu;
use crate::search::{Clock, Limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strength {
    /// Material and piece squares, and plain alpha-beta to this depth.
    Classic(u32),
    Elo(u32),
    Full,
}

impl Default for Strength {
    fn default() -> Self {
        Self::Classic(3)
    }
}

impl fmt::Display for Strength {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Classic(depth) => write!(formatter, "depth {depth}"),
            Self::Elo(elo) => write!(formatter, "Elo {elo}"),
            Self::Full => formatter.write_str("full strength"),
        }
    }
}

impl Strength {
    /// Without pruning, a greater depth would take hours for a move.
    pub const DEPTHS: RangeInclusive<u32> = 1..=12;

    /// The opponent's name in a saved game.
    pub fn player(self) -> String {
        format!("Banyan ({self})")
    }

    /// A rating as `--elo` takes it, or `full`.
    pub fn parse(text: &str) -> Option<Self> {
        let rating = text.parse().ok().filter(|elo| RATINGS.contains(elo));
        rating.map(Self::Elo).or(text.eq_ignore_ascii_case("full").then_some(Self::Full))
    }

    /// The level that a saved game names as one side's player.
    pub fn of(pgn: &Pgn, side: Color) -> Option<Self> {
        let name = pgn.tag(&side.to_string())?;
        let levels = Self::DEPTHS.map(Self::Classic).chain(RATINGS.map(Self::Elo));
        levels.chain([Self::Full]).find(|level| level.player() == name)
    }

    fn set_up(self, engine: &mut Engine) -> Result<(), EngineError> {
        let options = engine.options_mut();
        match self {
            Self::Classic(_) => {
                (options.evaluation, options.selective) = (Evaluation::Simple, false)
            }
            Self::Elo(elo) => (options.limit_strength, options.elo) = (true, elo as i32),
            Self::Full => {
                let cores = cpu::cores().get();
                engine.set_threads(cores.min(512) as i32)?;
                engine.set_table_size(128)?;
                engine.options_mut().variety = 0;
            }
        }
        Ok(())
    }

    fn limits(self, delay: Duration, clock: Option<Clock>) -> Limits {
        let limits = match self {
            Self::Classic(depth) => Limits::depth(depth),
            // The rating's own limit ends the search.
            Self::Elo(_) => Limits::default(),
            Self::Full if clock.is_some() => Limits::default(),
            Self::Full => Limits::move_time(delay.max(Duration::from_secs(1))),
        };
        Limits { clock, ..limits }
    }
}

pub struct Opponent {
    engine: Arc<Mutex<Engine>>,
    level: Strength,
    delay: Duration,
    /// For the turns that have been handed out.
    stop: StopHandle,
}

/// The search for one move.
pub struct Turn {
    engine: Arc<Mutex<Engine>>,
    game: Game,
    limits: Limits,
    stop: StopHandle,
    /// The least time that it should take: the plan's, as far as the clock can afford it.
    pub delay: Duration,
}

impl Opponent {
    pub fn new(level: Strength, delay: Duration, seed: i32) -> Result<Self, EngineError> {
        let mut engine = Engine::new()?;
        level.set_up(&mut engine)?;
        engine.options_mut().seed = seed;
        Ok(Self { engine: Arc::new(Mutex::new(engine)), level, delay, stop: StopHandle::new() })
    }

    /// The game must not be over.
    pub fn turn(&self, game: &Game, clock: Option<Clock>) -> Turn {
        Turn {
            engine: self.engine.clone(),
            game: game.clone(),
            limits: self.level.limits(self.delay, clock),
            stop: self.stop.clone(),
            delay: clock.map_or(self.delay, |clock| self.delay.min(clock.sustainable())),
        }
    }

    /// Cuts short the turns so far.
    pub fn interrupt(&mut self) {
        std::mem::take(&mut self.stop).stop();
    }
}

impl Drop for Opponent {
    fn drop(&mut self) {
        self.interrupt();
    }
}

impl Turn {
    pub fn think(&self) -> Result<Move, EngineError> {
        let control = self.stop.control(Hold::default());
        let mut engine = self.engine.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(engine.think(&self.game, &self.limits, Purpose::Play, &control, &|_| {})?.moves[0])
    }
}
