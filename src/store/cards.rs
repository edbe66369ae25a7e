//! The user's errors as cards: which is next, and what an answer does to it.

use serde::{Deserialize, Serialize};

use super::connections::{Queries, Store};
use super::error::StoreError;
use super::schedule::{self, Grade};
use super::{Moment, Result, now};

/// The rows of `errors` that are cards.
const MINE: &str = "player IN me AND game NOT IN (SELECT id FROM games WHERE deleted IS NOT NULL)";

#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct CardId {
    pub game: u32,
    /// Of the error, from 1.
    pub ply: u32,
}

#[derive(Serialize)]
pub struct Card {
    #[serde(flatten)]
    pub id: CardId,
    /// The number of its answers.
    revision: u32,
    kind: String,
    due: Option<Moment>,
}

/// The cards of one kind.
#[derive(Serialize)]
pub struct Deck {
    pub name: String,
    pub total: usize,
    pub due: usize,
    /// Those that have never been answered.
    pub fresh: usize,
    /// When the next of the others will be due.
    pub next_due: Option<Moment>,
}

impl Store {
    /// The largest first.
    pub fn decks(&self) -> Result<Vec<Deck>> {
        let sql = format!(
            "SELECT kind, count(*), count(*) FILTER (WHERE due <= ?1), count(*) - count(due),
                 min(due) FILTER (WHERE due > ?1)
             FROM errors WHERE {MINE} GROUP BY kind ORDER BY count(*) DESC, kind"
        );
        self.read(|database| {
            database.rows(&sql, [now()], |row| {
                let (name, total, due, fresh, next_due) = row.try_into()?;
                Ok(Deck { name, total, due, fresh, next_due })
            })
        })
    }

    /// The card that has been due the longest, or else a new one from the newest game.
    pub fn next_card(&self, kind: Option<&str>, skipped: &[CardId]) -> Result<Option<Card>> {
        let skipped = Vec::from_iter(skipped.iter().map(|id| format!("{}.{}", id.game, id.ply)));
        let choice = |source: &str, condition: &str| {
            format!(
                "SELECT game, ply, kind, due,
                     (SELECT count(*) FROM answers WHERE (game, ply) = (errors.game, errors.ply))
                 FROM {source} WHERE +player IN me AND deleted IS NULL AND kind = coalesce(?1, kind)
                     AND game || '.' || ply NOT IN (SELECT value FROM json_each(?2)) AND {condition}
                 LIMIT 1"
            )
        };
        let due = choice("errors CROSS JOIN games ON id = game", "due <= ?3 ORDER BY due");
        let fresh = choice(
            "games CROSS JOIN errors ON id = game",
            "is_reviewed AND due IS NULL ORDER BY played DESC, id DESC, ply",
        );
        let (skipped, card) = (serde_json::to_string(&skipped)?, |row: &rusqlite::Row| {
            let (game, ply, kind, due, revision) = row.try_into()?;
            Ok(Card { id: CardId { game, ply }, revision, kind, due })
        });
        self.read(|database| match database.rows(&due, (kind, &skipped, now()), card)?.pop() {
            None => Ok(database.rows(&fresh, (kind, &skipped), card)?.pop()),
            found => Ok(found),
        })
    }

    /// All cards, or those of a kind, in the order of their games, newest first.
    pub fn cards(&self, kind: Option<&str>) -> Result<Vec<CardId>> {
        let sql = format!(
            "SELECT game, ply FROM errors JOIN games ON id = game
             WHERE {MINE} AND kind = coalesce(?, kind) ORDER BY played DESC, id DESC, ply"
        );
        self.read(|database| {
            database.rows(&sql, [kind], |row| Ok(CardId { game: row.get(0)?, ply: row.get(1)? }))
        })
    }

    /// Records the answer to a card that had so many before, and returns when it is due again.
    pub fn answer(
        &self,
        CardId { game, ply }: CardId,
        revision: u32,
        grade: Grade,
    ) -> Result<Moment> {
        self.write(|database| {
            let sql =
                "SELECT moment, grade FROM answers WHERE game = ? AND ply = ? ORDER BY number";
            let mut answers = database.rows(sql, [game, ply], |row| Ok(row.try_into()?))?;
            if answers.len() != revision as usize {
                return Err(StoreError::Stale("card"));
            }
            let (moment, grade) = (now(), grade as u8);
            answers.push((moment, grade));
            let due = schedule::due(&answers);
            let sql = "UPDATE errors SET due = ? WHERE game = ? AND ply = ?";
            if database.run(sql, (due, game, ply))? == 0 {
                return Err(StoreError::Missing("card"));
            }
            let row = (game, ply, revision, moment, grade);
            database.run("INSERT INTO answers VALUES (?, ?, ?, ?, ?)", row)?;
            Ok(due)
        })
    }
}
