//! One player's part in one game: all that a report counts, in a form that can be stored.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::breakdown::{Circumstances, opening_family};
use crate::chess::Color;
use crate::notation::GameResult;
use crate::review::Judgement;
use crate::review::model::{GameRecord, MoveRecord, lower_case};

pub struct Side {
    pub name: String,
    pub game: usize,
    pub color: Color,
    pub summary: Summary,
}

/// The app's database holds these as JSON, so a new field needs a default.
#[derive(Deserialize, Serialize)]
pub struct Summary {
    pub(super) fate: Option<Fate>,
    pub(super) accuracy: Option<f64>,
    pub(super) opening: String,
    /// How many of those that count were made in which circumstances.
    pub(super) moves: Vec<(Circumstances, usize)>,
    pub(super) decided_moves: usize,
    pub errors: Vec<Lapse>,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
pub(super) enum Fate {
    Win,
    Draw,
    Loss,
}

/// An error as it is counted.
#[derive(Deserialize, Serialize)]
pub struct Lapse {
    pub ply: usize,
    /// The heading of its reason, if it has one.
    pub kind: Option<String>,
    pub(super) when: Circumstances,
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

impl Side {
    /// The side of a player who has a name, and a slip for each of its errors.
    pub fn of(game: &GameRecord, color: Color) -> Option<(Self, Vec<Slip>)> {
        let name = game.player(color).name.clone()?;
        let (mut moves, mut decided_moves) = (BTreeMap::new(), 0);
        let (mut errors, mut slips) = (Vec::new(), Vec::new());
        for ply in game.moves.iter().filter(|ply| ply.mv.color == color) {
            let Some(review) = &ply.review else { continue };
            if review.decided {
                decided_moves += 1;
                continue;
            }
            let when = Circumstances::of(ply);
            *moves.entry(when).or_insert(0) += 1;
            if let Some(judgement) = review.judgement.filter(|&mark| mark >= Judgement::Mistake) {
                let kind = review.reason.as_ref().map(|reason| reason.heading.into());
                errors.push(Lapse { ply: ply.mv.ply, kind, when });
                slips.push(Slip {
                    game: game.id,
                    mv: ply.mv.clone(),
                    judgement,
                    text: review.text.clone(),
                    opponent: game.player(!color).name.clone(),
                    url: game.url.clone(),
                });
            }
        }
        let summary = Summary {
            fate: game.result.map(|result| match result {
                GameResult::Win(winner) if winner == color => Fate::Win,
                GameResult::Win(_) => Fate::Loss,
                GameResult::Draw => Fate::Draw,
            }),
            accuracy: game.player(color).figures.map(|figures| figures.accuracy),
            opening: opening_family(game),
            moves: moves.into_iter().collect(),
            decided_moves,
            errors,
        };
        Some((Self { name, game: game.id, color, summary }, slips))
    }
}
