//! Adding, reading and deleting games.

use rusqlite::{Connection, params};

use super::connections::{Queries, Store};
use super::error::StoreError;
use super::filter::Filter;
use super::filter::searchable;
use super::particulars::{self, player_key};
use super::{Moment, Result, now, players};
use crate::chess::Color;
use crate::notation::Pgn;
use crate::review::model::{tags, words};

/// A deletion can be undone for 30 days.
const GRACE: Moment = 30 * 24 * 60 * 60 * 1000;

/// A game made ready for the database, which is most of the work of adding it.
pub struct Arrival {
    pgn: Pgn,
    text: String,
    fingerprint: Vec<u8>,
    occasion: String,
}

impl Arrival {
    pub fn new(pgn: Pgn) -> Self {
        let (fingerprint, occasion) = (particulars::fingerprint(&pgn), particulars::occasion(&pgn));
        Self { text: pgn.to_string(), fingerprint, occasion, pgn }
    }

    /// Returns the game's id, and whether it is new. A deleted one comes back with its training,
    /// unless this copy differs: it may have been deleted to make way for one with more comments.
    pub fn add(&self, database: &Connection, priority: Option<u32>) -> Result<(usize, bool)> {
        let sql = "SELECT id, occasion FROM games
                   WHERE fingerprint = ?
                       AND (deleted IS NULL OR ? = (SELECT pgn FROM texts WHERE game = id))
                   ORDER BY deleted";
        let twins = database.rows(sql, params![self.fingerprint, self.text], |row| {
            let (id, occasion): (usize, String) = row.try_into()?;
            Ok(particulars::agree(&occasion, &self.occasion).then_some(id))
        })?;
        let revive = "UPDATE games SET deleted = NULL, priority = iif(is_reviewed, NULL, ?)
                      WHERE id = ? AND deleted IS NOT NULL";
        match twins.into_iter().flatten().next() {
            Some(id) => Ok((id, database.run(revive, params![priority, id])? > 0)),
            None => Ok((self.insert(database, priority)?, true)),
        }
    }

    fn insert(&self, database: &Connection, priority: Option<u32>) -> Result<usize> {
        let pgn = &self.pgn;
        let [white, black] = Color::ALL.map(|color| tags::name(pgn, color));
        let (date, day) =
            (particulars::date(pgn), particulars::day(pgn).map(|day| day.to_string()));
        let (event, opening) = (tags::known_tag(pgn, "Event"), tags::opening(pgn));
        let code = tags::known_tag(pgn, "ECO");
        let searched = [&white, &black, &event, &opening, &code, &date, &day];
        let searched = searchable(&searched.map(|text| text.as_deref().unwrap_or("")).join(" "));
        database.run(
            "INSERT INTO games (fingerprint, occasion, white, black, white_key, black_key,
                 white_rating, black_rating, result, date, day, played, event, opening, url, plies,
                 words, priority)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                self.fingerprint,
                self.occasion,
                white,
                black,
                player_key(pgn, Color::White),
                player_key(pgn, Color::Black),
                tags::rating(pgn, Color::White),
                tags::rating(pgn, Color::Black),
                words::result(pgn.result()),
                date,
                day,
                particulars::played(pgn),
                event,
                opening,
                tags::url(pgn),
                pgn.game().moves().len(),
                searched,
                priority,
            ],
        )?;
        let id = database.last_insert_rowid() as usize;
        database.run("INSERT INTO texts VALUES (?, ?)", params![id, self.text])?;
        Ok(id)
    }
}

impl Store {
    /// The ids of some games, newest first.
    pub fn ids(&self, filter: &Filter) -> Result<Vec<usize>> {
        let condition = filter.condition();
        let sql =
            format!("SELECT id FROM games WHERE {} ORDER BY played DESC, id DESC", condition.sql);
        self.read(|database| database.values(&sql, condition.parameters()))
    }

    /// A game in PGN.
    pub fn text(&self, game: usize) -> Result<String> {
        let sql = "SELECT pgn FROM texts WHERE game = ?";
        self.read(|database| database.values(sql, [game]))?.pop().ok_or(StoreError::Missing("game"))
    }

    pub fn game(&self, game: usize) -> Result<Pgn> {
        Ok(self.text(game)?.parse()?)
    }

    /// Returns the number of games, and what [`Self::restore`] needs to bring them back.
    pub fn delete(&self, filter: &Filter) -> Result<(usize, Moment)> {
        let condition = filter.condition();
        self.change(|database| {
            let sql =
                "SELECT max(?, coalesce(max(deleted), 0) + 1) FROM games WHERE deleted NOT NULL";
            let moment = database.value(sql, [now()])?;
            let sql = format!("UPDATE games SET deleted = {moment} WHERE {}", condition.sql);
            let count = database.run(&sql, condition.parameters())?;
            players::guess(database)?;
            Ok((count, moment))
        })
    }

    /// Undoes a deletion, but for the games that have come in again since.
    pub fn restore(&self, deletion: Moment) -> Result<usize> {
        self.change(|database| {
            let sql = "SELECT gone.id, gone.occasion, other.occasion FROM games AS gone
                       JOIN games AS other INDEXED BY games_by_fingerprint USING (fingerprint)
                       WHERE gone.deleted = ? AND other.deleted IS NULL";
            let replaced = database.rows(sql, [deletion], |row| {
                let (id, one, other): (usize, String, String) = row.try_into()?;
                Ok(particulars::agree(&one, &other).then_some(id))
            })?;
            let replaced = format!("{:?}", Vec::from_iter(replaced.into_iter().flatten()));
            let sql = "UPDATE games SET deleted = NULL
                       WHERE deleted = ? AND id NOT IN (SELECT value FROM json_each(?))";
            let count = database.run(sql, params![deletion, replaced])?;
            players::guess(database)?;
            Ok(count)
        })
    }

    /// Forgets the games that were deleted long ago, with their reviews and training.
    pub fn purge(&self) -> Result {
        let sql = "DELETE FROM games WHERE deleted < ?";
        self.write(|database| database.run(sql, [now() - GRACE]).map(drop))
    }
}
