//! The list of games, and the figures above it.

use rusqlite::Row;
use serde::Serialize;

use super::connections::{Queries, Store};
use super::error::StoreError;
use super::filter::{Filter, MY_COLOR, REVIEW_STATE};
use super::{Result, now};

#[derive(Serialize)]
pub struct Page {
    total: usize,
    games: Vec<Listing>,
}

#[derive(Serialize)]
pub struct Listing {
    id: usize,
    white: Player,
    black: Player,
    result: String,
    pub date: Option<String>,
    event: Option<String>,
    opening: Option<String>,
    url: Option<String>,
    plies: usize,
    /// The user's colour.
    pub me: Option<String>,
    pub review: String,
}

#[derive(Serialize)]
struct Player {
    name: Option<String>,
    rating: Option<String>,
    accuracy: Option<f64>,
}

#[derive(Serialize)]
pub struct Counts {
    games: usize,
    reviewed: usize,
    queued: usize,
    /// The cards that have been answered before, and are due again.
    due: usize,
    stamp: usize,
    /// The revision of the game in play, or 0.
    play: usize,
}

fn selection() -> String {
    format!(
        "SELECT white, white_rating, white_accuracy, black, black_rating, black_accuracy, id, result,
             date, event, opening, url, plies, {MY_COLOR} AS me, {REVIEW_STATE} AS review
         FROM games"
    )
}

fn listing(row: &Row) -> Result<Listing> {
    let player = |first: usize| -> Result<_> {
        let (name, rating) = (row.get(first)?, row.get(first + 1)?);
        Ok(Player { name, rating, accuracy: row.get(first + 2)? })
    };
    Ok(Listing {
        id: row.get("id")?,
        white: player(0)?,
        black: player(3)?,
        result: row.get("result")?,
        date: row.get("date")?,
        event: row.get("event")?,
        opening: row.get("opening")?,
        url: row.get("url")?,
        plies: row.get("plies")?,
        me: row.get("me")?,
        review: row.get("review")?,
    })
}

impl Store {
    /// So many games from some place on, newest first.
    pub fn list(&self, filter: &Filter, offset: u32, limit: u32) -> Result<Page> {
        let condition = filter.condition();
        let count = format!("SELECT count(*) FROM games WHERE {}", condition.sql);
        let page = format!(
            "{} WHERE {} ORDER BY played DESC, id DESC LIMIT {limit} OFFSET {offset}",
            selection(),
            condition.sql
        );
        self.read(|database| {
            let total = database.value(&count, condition.parameters())?;
            let games = match total > offset as usize {
                true => database.rows(&page, condition.parameters(), listing)?,
                false => Vec::new(),
            };
            Ok(Page { total, games })
        })
    }

    pub fn listing(&self, game: usize) -> Result<Listing> {
        let sql = format!("{} WHERE id = ? AND deleted IS NULL", selection());
        let mut found = self.read(|database| database.rows(&sql, [game], listing))?;
        found.pop().ok_or(StoreError::Missing("game"))
    }

    pub fn counts(&self) -> Result<Counts> {
        self.read(|database| {
            let count = |rest| {
                let sql = format!("SELECT count(*) FROM games WHERE deleted IS NULL AND {rest}");
                database.value(&sql, [])
            };
            let due = "SELECT count(*) FROM errors INDEXED BY errors_by_due JOIN games ON id = game
                       WHERE due <= ? AND player IN me AND deleted IS NULL";
            Ok(Counts {
                games: count("true")?,
                reviewed: count("is_reviewed")?,
                queued: count("priority IS NOT NULL")?,
                due: database.value(due, [now()])?,
                stamp: database.value("SELECT stamp FROM stamp", [])?,
                play: database.value("SELECT coalesce(max(revision), 0) FROM play", [])?,
            })
        })
    }
}
