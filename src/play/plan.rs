//! Who plays whom, and from which position.

use std::time::{Duration, SystemTime};

use super::opponent::Strength;
use crate::chess::{Board, Color};
use crate::notation::Pgn;

/// The person's name in a saved game.
pub const PERSON: &str = "Player";

/// What is decided before a game.
#[derive(Clone, Copy)]
pub struct Plan {
    pub human: Color,
    pub level: Strength,
    pub start: Start,
    /// The least time between a move and the reply.
    pub delay: Duration,
    /// Without one, each game draws its own.
    pub seed: Option<i32>,
}

#[derive(Clone, Copy)]
pub enum Start {
    Position(Board),
    /// Without a number, the game's seed picks one.
    Chess960(Option<u16>),
}

impl Plan {
    /// The person's side in a game that Banyan saved.
    pub fn human_in(pgn: &Pgn) -> Color {
        let [white, black] = Color::ALL.map(|side| Strength::of(pgn, side).is_some());
        if white && !black { Color::Black } else { Color::White }
    }

    pub fn draw_seed(&self) -> i32 {
        self.seed.unwrap_or_else(|| rand::random_range(1..1_000_000))
    }

    pub fn new_game(&self, seed: i32) -> Pgn {
        let mut pgn = match self.start {
            Start::Position(board) => Pgn::new(board),
            Start::Chess960(number) => {
                let board = Board::chess960(number.unwrap_or((seed % 960) as u16));
                let mut pgn = Pgn::new(board.expect("the number is below 960"));
                pgn.set_tag("Variant", "Chess960");
                pgn
            }
        };
        let now = humantime::format_rfc3339(SystemTime::now()).to_string();
        pgn.set_tag("Event", "Casual game");
        pgn.set_tag("Date", &now[.."YYYY-MM-DD".len()].replace('-', "."));
        pgn.set_tag(&self.human.to_string(), PERSON);
        pgn.set_tag(&(!self.human).to_string(), &self.level.player());
        pgn.update_result();
        pgn
    }

    /// Brings a resumed game up to date: Banyan's level, and a result that only the board shows.
    pub fn adopt(&self, mut pgn: Pgn) -> Pgn {
        self.name_level(&mut pgn);
        if pgn.result().is_none() && pgn.game().outcome().is_some() {
            pgn.update_result();
        }
        pgn
    }

    /// Puts the present level into Banyan's name, and leaves anybody else's name alone.
    pub fn name_level(&self, pgn: &mut Pgn) {
        if Strength::of(pgn, !self.human).is_some() {
            pgn.set_tag(&(!self.human).to_string(), &self.level.player());
        }
    }
}
