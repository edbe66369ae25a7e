//! The game in play. Each change raises its revision, so that of two at once only one is taken.

use super::connections::{Queries, Store};
use super::error::StoreError;
use super::games::Arrival;
use super::{Result, queue};
use crate::notation::Pgn;

/// Where the game in play stands in the store.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct SavedPlay {
    /// 0 before the first game.
    pub revision: usize,
    /// Its id among the games, once it is over.
    pub game: Option<usize>,
}

impl Store {
    pub fn play(&self) -> Result<Option<(SavedPlay, Pgn)>> {
        let found = self.read(|database| {
            database.rows("SELECT revision, game, pgn FROM play", [], |row| {
                let (revision, game, text): (_, _, String) = row.try_into()?;
                Ok((SavedPlay { revision, game }, text.parse()?))
            })
        });
        Ok(found?.pop())
    }

    /// Replaces the game of this revision. A game that is over joins the others, to be reviewed
    /// first, and so does one that was `abandoned` for it, to be reviewed in its turn.
    pub fn save_play(
        &self,
        revision: usize,
        pgn: &Pgn,
        abandoned: Option<&Pgn>,
    ) -> Result<SavedPlay> {
        let is_finished = pgn.result().is_some() && !pgn.game().moves().is_empty();
        let save = |database: &rusqlite::Connection| {
            if database.value::<usize>("SELECT coalesce(max(revision), 0) FROM play", [])?
                != revision
            {
                return Err(StoreError::Stale("game"));
            }
            let keep =
                |pgn: &Pgn, priority| Arrival::new(pgn.clone()).add(database, Some(priority));
            abandoned.map(|pgn| keep(pgn, queue::ORDINARY)).transpose()?;
            let game = if is_finished { Some(keep(pgn, queue::front(database)?)?.0) } else { None };
            let row = (revision + 1, pgn.to_string(), game);
            database.run("INSERT OR REPLACE INTO play VALUES (1, ?, ?, ?)", row)?;
            Ok(SavedPlay { revision: revision + 1, game })
        };
        if is_finished || abandoned.is_some() { self.change(save) } else { self.write(save) }
    }
}
