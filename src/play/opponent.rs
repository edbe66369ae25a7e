//! The computer's side of the game: the one engine under different settings.

use std::fmt;
use std::ops::RangeInclusive;
use std::time::Duration;

use crate::chess::{Game, Move};
use crate::engine::{Control, Engine, EngineError, Hold, Purpose};
use crate::eval::Evaluation;
use crate::level::RATINGS;
use crate::search::Limits;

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

    pub fn from_player(name: &str) -> Option<Self> {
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
                let cores = std::thread::available_parallelism().map_or(1, usize::from);
                engine.set_threads(cores.min(512) as i32)?;
                engine.set_table_size(128)?;
                engine.options_mut().variety = 0;
            }
        }
        Ok(())
    }

    fn limits(self, delay: Duration) -> Limits {
        match self {
            Self::Classic(depth) => Limits::depth(depth),
            // The rating's own limit ends the search.
            Self::Elo(_) => Limits::default(),
            Self::Full => Limits::move_time(delay.max(Duration::from_secs(1))),
        }
    }
}

pub struct Opponent {
    engine: Engine,
    limits: Limits,
}

impl Opponent {
    pub fn new(level: Strength, delay: Duration, seed: i32) -> Result<Self, EngineError> {
        let mut engine = Engine::new()?;
        level.set_up(&mut engine)?;
        engine.options_mut().seed = seed;
        Ok(Self { engine, limits: level.limits(delay) })
    }

    /// The game must not be over.
    pub fn reply(&mut self, game: &Game) -> Result<Move, EngineError> {
        let control = Control::new(Hold::default());
        Ok(self.engine.think(game, &self.limits, Purpose::Play, &control, &|_| {})?.moves[0])
    }
}
