//! The game in play. Each change raises its revision, so that of two at once only one is taken.

use rusqlite::Connection;

use super::connections::{Queries, Store};
use super::error::StoreError;
use super::games::Arrival;
use super::{Result, now, queue};
use crate::notation::Pgn;

/// Where the game in play stands in the store.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct SavedPlay {
    /// 0 before the first game.
    pub revision: usize,
    /// Its id among the games, once it has ended. It keeps that through a take-back.
    pub game: Option<usize>,
}

/// The revision of the game in play, and its copy among the games, unless that has been deleted.
fn standing(database: &Connection) -> Result<SavedPlay> {
    let sql = "SELECT revision, games.id FROM play
               LEFT JOIN games ON games.id = game AND deleted IS NULL";
    let read = |row: &rusqlite::Row| Ok(SavedPlay { revision: row.get(0)?, game: row.get(1)? });
    Ok(database.rows(sql, [], read)?.pop().unwrap_or_default())
}

/// The copy that the game in play has among the games, if this is still its revision.
fn copy_at(database: &Connection, revision: usize) -> Result<Option<usize>> {
    let saved = standing(database)?;
    if saved.revision == revision { Ok(saved.game) } else { Err(StoreError::Stale("game")) }
}

/// Adds a game to the others, in place of the copy from an ending that was taken back.
fn keep(database: &Connection, pgn: &Pgn, copy: Option<usize>, priority: u32) -> Result<usize> {
    database.run("UPDATE games SET deleted = ? WHERE id = ?", (now(), copy))?;
    Ok(Arrival::new(pgn.clone()).add(database, Some(priority))?.0)
}

/// Whether the copy has all the moves of this game.
fn covers(database: &Connection, copy: Option<usize>, pgn: &Pgn) -> Result<bool> {
    let text = database.values::<String>("SELECT pgn FROM texts WHERE game = ?", [copy])?.pop();
    let Some(text) = text else { return Ok(false) };
    Ok(text.parse::<Pgn>()?.game().moves().starts_with(pgn.game().moves()))
}

fn put(database: &Connection, pgn: &Pgn, saved: SavedPlay) -> Result<SavedPlay> {
    let row = (saved.revision, pgn.to_string(), saved.game);
    database.run("INSERT OR REPLACE INTO play VALUES (1, ?, ?, ?)", row).map(|_| saved)
}

impl Store {
    /// The game in play, unless there is none or it still stands as the caller knows it.
    pub fn changed_play(&self, known: SavedPlay) -> Result<Option<(SavedPlay, Pgn)>> {
        self.read(|database| {
            let saved = standing(database)?;
            if saved == known {
                return Ok(None);
            }
            let text = database.values::<String>("SELECT pgn FROM play", [])?.pop();
            text.map(|text| Ok((saved, text.parse()?))).transpose()
        })
    }

    /// Puts a new game in place of the one of this revision. If that was `abandoned`, it joins the
    /// others, to be reviewed in its turn.
    pub fn begin_play(
        &self,
        revision: usize,
        pgn: &Pgn,
        abandoned: Option<&Pgn>,
    ) -> Result<SavedPlay> {
        self.change(|database| {
            let copy = copy_at(database, revision)?;
            if let Some(abandoned) = abandoned
                && !covers(database, copy, abandoned)?
            {
                keep(database, abandoned, copy, queue::ORDINARY)?;
            }
            put(database, pgn, SavedPlay { revision: revision + 1, game: None })
        })
    }

    /// Changes the game of this revision. If it is over, it joins the others, to be reviewed first.
    pub fn save_play(&self, revision: usize, pgn: &Pgn) -> Result<SavedPlay> {
        let is_over = pgn.result().is_some();
        let save = |database: &Connection| {
            let copy = copy_at(database, revision)?;
            let game = match is_over {
                false => copy,
                true if pgn.game().moves().is_empty() => None,
                true => Some(keep(database, pgn, copy, queue::front(database)?)?),
            };
            put(database, pgn, SavedPlay { revision: revision + 1, game })
        };
        if is_over { self.change(save) } else { self.write(save) }
    }
}
