//! The choices that people made in their games.

use std::path::{Path, PathBuf};

use thiserror::Error;

use crate::chess::{Color, Game, Move};
use crate::notation::pgn::Entries;
use crate::notation::{Annotation, FileError, Pgn};

/// With fewer seconds left, people play whatever is near the hand.
const TIME_TROUBLE: f32 = 30.0;

#[derive(Debug, Error)]
pub enum SampleError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{}: no game has moves and a WhiteElo or BlackElo", .0.display())]
    NoGames(PathBuf),
}

pub struct Sample {
    pub(super) games: Vec<RatedGame>,
    /// The games that couldn't be read or hold no decision.
    pub skipped: usize,
}

/// What a game is used for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Policy,
    /// The selector has to learn how good the policy is in games that are new to it.
    Selector,
    HeldOut,
}

pub(super) struct RatedGame {
    game: Game,
    /// For each half-move, its player's rating if that player had the time for it.
    ratings: Vec<Option<u32>>,
    pub is_bullet: bool,
    has_clocks: bool,
    pub role: Role,
}

/// A position in which a rated player had a choice, and time for it.
pub(super) struct Decision<'a> {
    pub game: &'a Game,
    pub elo: u32,
    pub played: Move,
}

impl Sample {
    pub fn read(path: &Path) -> Result<Self, SampleError> {
        let mut sample = Self { games: Vec::new(), skipped: 0 };
        for entry in Entries::open(path)? {
            let game = entry?.read().ok().map(|pgn| RatedGame::new(&pgn, sample.games.len()));
            match game.filter(|game| game.ratings.iter().any(Option::is_some)) {
                Some(game) => sample.games.push(game),
                None => sample.skipped += 1,
            }
        }
        if sample.games.is_empty() { Err(SampleError::NoGames(path.into())) } else { Ok(sample) }
    }

    pub fn games(&self) -> usize {
        self.games.len()
    }

    /// Drops the games that a fit to this sample uses.
    pub fn keep_held_out(&mut self) {
        self.games.retain(|game| game.role == Role::HeldOut);
    }
}

impl RatedGame {
    /// As far as nobody passes in it.
    fn new(pgn: &Pgn, number: usize) -> Self {
        let game = pgn.game().clone();
        let seconds = |ply: usize| pgn.annotations(ply + 1).iter().find_map(Annotation::clock);
        let elo = |side: Color| pgn.tag(&format!("{side}Elo"))?.parse().ok().filter(|&elo| elo > 0);
        let rating = |ply: usize| {
            let has_time = seconds(ply).is_none_or(|left| left >= TIME_TROUBLE);
            elo(game.boards()[ply].side_to_move()).filter(|_| has_time)
        };
        let plies = game.moves().iter().take_while(|mv| !mv.is_null()).count();
        let is_bullet = pgn.tag("Event").is_some_and(|event| event.contains("Bullet"));
        let role = match number % 20 {
            _ if is_bullet => Role::Policy,
            1 => Role::Selector,
            19 => Role::HeldOut,
            _ => Role::Policy,
        };
        let ratings = (0..plies).map(rating).collect();
        let has_clocks = (0..plies).any(|ply| seconds(ply).is_some());
        Self { game, ratings, is_bullet, has_clocks, role }
    }

    /// Whether many of its moves may have been made in time trouble, with no way to tell which.
    pub fn hides_time_trouble(&self) -> bool {
        self.is_bullet && !self.has_clocks
    }

    /// What comes of each decision.
    pub fn map_decisions<T>(&self, mut visit: impl FnMut(Decision) -> Option<T>) -> Vec<T> {
        let (mut game, mut results) = (Game::new(*self.game.start()), Vec::new());
        for (&played, rating) in self.game.moves().iter().zip(&self.ratings) {
            if let Some(elo) = rating.filter(|_| game.board().count_moves() > 1) {
                results.extend(visit(Decision { game: &game, elo, played }));
            }
            game.play(played).expect("the game has been played");
        }
        results
    }
}
