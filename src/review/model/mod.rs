//! A reviewed game as plain data, which JSON holds and the page reads.
//!
//! It needs no rules to be understood: moves come in both notations, scores are White's, and all
//! that is said is there in words. `docs/review.md` describes each field for programs, and
//! `frontend/web/model.js` has the same types. What is absent or empty is left out.

mod ply;
pub mod tags;
#[cfg(test)]
pub(super) mod tests;
pub mod words;

use std::collections::HashMap;
use std::fmt::Display;

use serde::{Serialize, Serializer};

use super::{Judgement, Review, Try};
use crate::chess::Color;
use crate::notation::{Annotation, GameResult, Pgn};
pub use ply::{Line, MoveRecord, PlyRecord, Score, Verdict};

/// Raised when a field goes or changes its meaning. New fields and new kinds may come at any time.
pub const FORMAT: u32 = 1;

/// The verdict on each legal move, for the positions after so many half-moves.
pub type Tries = HashMap<usize, Vec<Try>>;

/// A game with its review.
#[derive(Debug, Serialize)]
pub struct GameRecord {
    /// The number by which the user, a report and an address know it.
    pub id: usize,
    pub white: PlayerRecord,
    pub black: PlayerRecord,
    #[serde(serialize_with = "result")]
    pub result: Option<GameResult>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub event: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub site: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub date: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opening: Option<String>,
    /// Always http or https, so it is safe in a link.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
    /// Where the game starts.
    pub fen: String,
    /// Those before the first move.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub comments: Vec<String>,
    pub moves: Vec<PlyRecord>,
    /// The plies of the few moves that decided the game.
    pub moments: Vec<usize>,
}

#[derive(Debug, Serialize)]
pub struct PlayerRecord {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rating: Option<String>,
    /// None without a move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub figures: Option<Figures>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Figures {
    #[serde(serialize_with = "hundredths")]
    pub accuracy: f64,
    #[serde(serialize_with = "hundredths")]
    pub average_loss: f64,
    pub inaccuracies: usize,
    pub mistakes: usize,
    pub blunders: usize,
}

impl GameRecord {
    /// `users_words` gives what a person wrote in a comment.
    pub fn new(
        id: usize,
        pgn: &Pgn,
        review: &Review,
        tries: &Tries,
        users_words: impl Fn(&str) -> String,
    ) -> Self {
        let comments = |ply| {
            let words = pgn.annotations(ply).iter().filter_map(|annotation| match annotation {
                Annotation::Comment(comment) => Some(users_words(comment)),
                _ => None,
            });
            words.filter(|words| !words.is_empty()).collect()
        };
        let game = pgn.game();
        let moves = game.boards().iter().zip(game.moves()).enumerate();
        let moves = moves.map(|(before, (board, &played))| PlyRecord {
            mv: MoveRecord::new(before + 1, board, played),
            clock: pgn.annotations(before + 1).iter().find_map(Annotation::clock),
            comments: comments(before + 1),
            review: review.at(before).map(|mv| Verdict::new(mv, tries.get(&before))),
        });
        let [white, black] = Color::ALL.map(|color| PlayerRecord::new(pgn, review, color));
        Self {
            id,
            white,
            black,
            result: pgn.result(),
            event: tags::known_tag(pgn, "Event"),
            site: tags::known_tag(pgn, "Site"),
            date: tags::known_tag(pgn, "Date"),
            opening: tags::opening(pgn),
            url: tags::url(pgn),
            fen: game.start().to_string(),
            comments: comments(0),
            moves: moves.collect(),
            moments: review.deciding_moments().iter().map(|mv| mv.ply + 1).collect(),
        }
    }

    pub fn player(&self, color: Color) -> &PlayerRecord {
        match color {
            Color::White => &self.white,
            Color::Black => &self.black,
        }
    }
}

impl PlayerRecord {
    fn new(pgn: &Pgn, review: &Review, color: Color) -> Self {
        let figures = review.performance(color).map(|performance| Figures {
            accuracy: performance.accuracy,
            average_loss: performance.average_centipawn_loss,
            inaccuracies: performance.count(Judgement::Inaccuracy),
            mistakes: performance.count(Judgement::Mistake),
            blunders: performance.count(Judgement::Blunder),
        });
        Self { name: tags::name(pgn, color), rating: tags::rating(pgn, color), figures }
    }
}

fn result<S: Serializer>(result: &Option<GameResult>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(words::result(*result))
}

pub(super) fn hundredths<S: Serializer>(number: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64((number * 100.0).round() / 100.0)
}

/// For colours, phases and judgements, which programs know as `white` or `blunder`.
pub(super) fn lower_case<S: Serializer>(
    name: &impl Display,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&name.to_string().to_lowercase())
}
