//! Choosing games.

use chrono::NaiveDate;
use rusqlite::types::Value;
use rusqlite::{ParamsFromIter, params_from_iter};
use serde::{Deserialize, Deserializer, de};

/// The user's side in a row of `games`, or null.
pub const MY_COLOR: &str =
    "CASE WHEN white_key IN me THEN 'white' WHEN black_key IN me THEN 'black' END";
pub const REVIEW_STATE: &str =
    "CASE WHEN is_reviewed THEN 'done' WHEN priority IS NULL THEN 'none' ELSE 'queued' END";
/// A search for more words finds nothing more.
const MOST_WORDS: usize = 20;

/// The games that meet every condition that is given. Deleted ones meet none.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Filter {
    /// Words that are all in the names, the event, the opening or the date.
    search: String,
    color: Option<Color>,
    outcome: Option<Outcome>,
    review: Option<Review>,
    from: Option<NaiveDate>,
    to: Option<NaiveDate>,
    #[serde(deserialize_with = "numbers")]
    pub(super) ids: Option<Vec<u32>>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Color {
    White,
    Black,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Outcome {
    Win,
    Draw,
    Loss,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Review {
    None,
    Queued,
    Done,
}

fn numbers<'a, D: Deserializer<'a>>(deserializer: D) -> Result<Option<Vec<u32>>, D::Error> {
    let text = String::deserialize(deserializer)?;
    let numbers = text.split_terminator(',').map(str::parse).collect::<Result<_, _>>();
    numbers.map(Some).map_err(de::Error::custom)
}

/// Text without its case and accents, so that "muller" finds "Müller".
pub fn searchable(text: &str) -> String {
    deunicode::deunicode(&text.to_lowercase()).to_lowercase()
}

/// What follows `WHERE` in a statement on `games`. The user's words are only ever parameters.
pub struct Condition {
    pub sql: String,
    values: Vec<Value>,
}

impl Condition {
    pub fn between(from: Option<NaiveDate>, to: Option<NaiveDate>) -> Self {
        let mut condition = Self { sql: "deleted IS NULL".into(), values: Vec::new() };
        for (sql, day) in [("day >= ?", from), ("day <= ?", to)] {
            day.into_iter().for_each(|day| condition.and(sql, Some(day.to_string())));
        }
        condition
    }

    pub fn and(&mut self, sql: &str, parameter: Option<String>) {
        self.sql += &format!(" AND ({sql})");
        self.values.extend(parameter.map(Value::Text));
    }

    pub fn parameters(&self) -> ParamsFromIter<&[Value]> {
        params_from_iter(&self.values[..])
    }
}

impl Filter {
    pub(super) fn condition(&self) -> Condition {
        let mut condition = Condition::between(self.from, self.to);
        let search = searchable(&self.search).replace(',', " ");
        for word in search.split_whitespace().take(MOST_WORDS) {
            condition.and("instr(words, ?)", Some(word.into()));
        }
        if let Some(ids) = &self.ids {
            condition.and("id IN (SELECT value FROM json_each(?))", Some(format!("{ids:?}")));
        }
        let color = self.color.map(|color| match color {
            Color::White => "white_key IN me",
            Color::Black => "black_key IN me",
        });
        let outcome = self.outcome.map(|outcome| match outcome {
            Outcome::Win => {
                "CASE result WHEN '1-0' THEN white_key WHEN '0-1' THEN black_key END IN me"
            }
            Outcome::Loss => {
                "CASE result WHEN '0-1' THEN white_key WHEN '1-0' THEN black_key END IN me"
            }
            Outcome::Draw => "result = '1/2-1/2' AND (white_key IN me OR black_key IN me)",
        });
        let review = self.review.map(|review| match review {
            Review::None => "NOT is_reviewed AND priority IS NULL",
            Review::Queued => "priority IS NOT NULL",
            Review::Done => "is_reviewed",
        });
        [color, outcome, review].into_iter().flatten().for_each(|sql| condition.and(sql, None));
        condition
    }
}
