//! The report about a player: which errors recur, and when.
//!
//! An *error* is a mistake or a blunder. Moves in a game that is already decided teach little, so
//! they count neither as errors nor as moves.

mod breakdown;
mod name;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use serde::Serialize;

use super::Judgement;
use super::model::{GameRecord, MoveRecord, hundredths, lower_case};
use crate::chess::Color;
use crate::notation::GameResult;
pub use breakdown::{Breakdowns, Group};
use breakdown::{Circumstances, opening_family};
pub use name::Name;

/// What one person's games have in common.
#[derive(Debug, Default, Serialize)]
pub struct Report {
    /// The person's names, as the games spell them.
    pub names: Vec<String>,
    pub games: Vec<Appearance>,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
    /// The mean of the games' accuracies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accuracy: Option<Mean>,
    /// The moves that count.
    pub moves: usize,
    /// Those that don't.
    pub decided_moves: usize,
    pub errors: Vec<Slip>,
    pub by: Breakdowns,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Mean(#[serde(serialize_with = "hundredths")] pub f64);

#[derive(Debug, Serialize)]
pub struct Appearance {
    pub game: usize,
    #[serde(serialize_with = "lower_case")]
    pub color: Color,
}

/// An error, with enough to show it without its game.
#[derive(Debug, Serialize)]
pub struct Slip {
    pub game: usize,
    #[serde(flatten)]
    pub mv: MoveRecord,
    #[serde(serialize_with = "lower_case")]
    pub judgement: Judgement,
    pub text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opponent: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
}

/// Collects games for a report, and keeps of each only what that needs.
pub struct Reporter {
    /// Without any, the report is about whoever turns out to be in the most games.
    names: Vec<Name>,
    sides: Vec<Side>,
}

/// One player's part in one game.
struct Side {
    name: String,
    game: usize,
    color: Color,
    result: Option<GameResult>,
    accuracy: Option<f64>,
    opening: String,
    moves: Vec<Circumstances>,
    decided_moves: usize,
    /// Each with its kind, if it has a reason.
    errors: Vec<(Slip, Option<&'static str>, Circumstances)>,
}

impl Reporter {
    /// The names are all one person's.
    pub fn new(names: Vec<Name>) -> Self {
        Self { names, sides: Vec::new() }
    }

    pub fn add(&mut self, game: &GameRecord) {
        for color in Color::ALL {
            if let Some(name) = &game.player(color).name
                && (self.names.is_empty() || self.names.contains(&Name::new(name)))
            {
                self.sides.push(Side::new(game, color, name));
            }
        }
    }

    /// Nothing if the player was in no game, or if nobody was named and nobody is in several.
    pub fn finish(mut self) -> Option<Report> {
        if self.names.is_empty() {
            let regular = self.regular()?;
            self.sides.retain(|side| Name::new(&side.name) == regular);
        }
        (!self.sides.is_empty()).then(|| Report::new(self.sides))
    }

    /// Of those who are in equally many games, the first to appear.
    fn regular(&self) -> Option<Name> {
        let mut games = HashMap::<_, Vec<_>>::new();
        for side in &self.sides {
            let own = games.entry(Name::new(&side.name)).or_default();
            own.extend((own.last() != Some(&side.game)).then_some(side.game));
        }
        let names = self.sides.iter().rev().map(|side| Name::new(&side.name));
        names.max_by_key(|name| games[name].len()).filter(|name| games[name].len() > 1)
    }
}

impl Side {
    fn new(game: &GameRecord, color: Color, name: &str) -> Self {
        let (mut moves, mut decided_moves, mut errors) = (Vec::new(), 0, Vec::new());
        for ply in game.moves.iter().filter(|ply| ply.mv.color == color) {
            let Some(review) = &ply.review else { continue };
            if review.decided {
                decided_moves += 1;
                continue;
            }
            moves.push(Circumstances::of(ply));
            if let Some(judgement) = review.judgement.filter(|&mark| mark >= Judgement::Mistake) {
                let slip = Slip {
                    game: game.id,
                    mv: ply.mv.clone(),
                    judgement,
                    text: review.text.clone(),
                    opponent: game.player(!color).name.clone(),
                    url: game.url.clone(),
                };
                let kind = review.reason.as_ref().map(|reason| reason.heading);
                errors.push((slip, kind, Circumstances::of(ply)));
            }
        }
        Self {
            name: name.into(),
            game: game.id,
            color,
            result: game.result,
            accuracy: game.player(color).figures.map(|figures| figures.accuracy),
            opening: opening_family(game),
            moves,
            decided_moves,
            errors,
        }
    }
}

impl Report {
    fn new(sides: Vec<Side>) -> Self {
        let accuracies: Vec<f64> = sides.iter().filter_map(|side| side.accuracy).collect();
        let mean = || Mean(accuracies.iter().sum::<f64>() / accuracies.len() as f64);
        let mut report = Self { accuracy: (!accuracies.is_empty()).then(mean), ..Self::default() };
        let mut counter = breakdown::Counter::default();
        for side in sides {
            if !report.names.iter().any(|known| Name::new(known) == Name::new(&side.name)) {
                report.names.push(side.name);
            }
            report.games.push(Appearance { game: side.game, color: side.color });
            match side.result {
                Some(GameResult::Win(winner)) if winner == side.color => report.wins += 1,
                Some(GameResult::Win(_)) => report.losses += 1,
                Some(GameResult::Draw) => report.draws += 1,
                None => {}
            }
            report.moves += side.moves.len();
            report.decided_moves += side.decided_moves;
            side.moves.iter().for_each(|&when| counter.add_move(&side.opening, when));
            for (slip, kind, when) in side.errors {
                counter.add_error(report.errors.len(), kind, &side.opening, when);
                report.errors.push(slip);
            }
        }
        Self { by: counter.finish(), ..report }
    }
}
