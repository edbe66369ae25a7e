//! The report about a player: which errors recur, and when.
//!
//! An *error* is a mistake or a blunder. Moves in a game that is already decided teach little, so
//! they count neither as errors nor as moves.

mod breakdown;
mod name;
mod side;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use serde::Serialize;

use super::model::{GameRecord, hundredths, lower_case};
use crate::chess::Color;
pub use breakdown::{Breakdowns, Group, UNEXPLAINED};
pub use name::Name;
use side::Fate;
pub use side::{Side, Slip};

/// What one person's games have in common. `E` is what stands for each error.
#[derive(Debug, Serialize)]
pub struct Report<E = Slip> {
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
    pub errors: Vec<E>,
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

/// Collects games for a report, and keeps of each only what that needs.
pub struct Reporter {
    /// Without any, the report is about whoever turns out to be in the most games.
    names: Vec<Name>,
    sides: Vec<(Side, Vec<Slip>)>,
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
                self.sides.extend(Side::of(game, color));
            }
        }
    }

    /// Nothing if the player was in no game, or if nobody was named and nobody is in several.
    pub fn finish(mut self) -> Option<Report> {
        if self.names.is_empty() {
            let regular = self.regular()?;
            self.sides.retain(|(side, _)| Name::new(&side.name) == regular);
        }
        let (sides, slips): (Vec<_>, Vec<_>) = self.sides.into_iter().unzip();
        (!sides.is_empty()).then(|| Report::new(&sides, slips.into_iter().flatten().collect()))
    }

    /// Of those who are in equally many games, the first to appear.
    fn regular(&self) -> Option<Name> {
        let mut games = HashMap::<_, Vec<_>>::new();
        for (side, _) in &self.sides {
            let own = games.entry(Name::new(&side.name)).or_default();
            own.extend((own.last() != Some(&side.game)).then_some(side.game));
        }
        let names = self.sides.iter().rev().map(|(side, _)| Name::new(&side.name));
        names.max_by_key(|name| games[name].len()).filter(|name| games[name].len() > 1)
    }
}

impl<E> Report<E> {
    /// `errors` are those of all the sides, in their order.
    pub fn new<'a>(sides: impl IntoIterator<Item = &'a Side>, errors: Vec<E>) -> Self {
        let (mut names, mut games, mut accuracies) = (Vec::<String>::new(), Vec::new(), Vec::new());
        let (mut wins, mut draws, mut losses, mut moves, mut decided_moves) = (0, 0, 0, 0, 0);
        let mut counter = breakdown::Counter::default();
        for Side { name, game, color, summary } in sides {
            if !names.contains(name) && !names.iter().any(|one| Name::new(one) == Name::new(name)) {
                names.push(name.clone());
            }
            games.push(Appearance { game: *game, color: *color });
            accuracies.extend(summary.accuracy);
            match summary.fate {
                Some(Fate::Win) => wins += 1,
                Some(Fate::Draw) => draws += 1,
                Some(Fate::Loss) => losses += 1,
                None => {}
            }
            decided_moves += summary.decided_moves;
            for &(when, count) in &summary.moves {
                moves += count;
                counter.add_moves(count, *color, &summary.opening, when);
            }
            for lapse in &summary.errors {
                counter.add_error(lapse.kind.as_deref(), *color, &summary.opening, lapse.when);
            }
        }
        let mean = || Mean(accuracies.iter().sum::<f64>() / accuracies.len() as f64);
        let (accuracy, by) = ((!accuracies.is_empty()).then(mean), counter.finish());
        Self { names, games, wins, draws, losses, accuracy, moves, decided_moves, errors, by }
    }
}
