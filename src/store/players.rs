//! Who the user is. That decides whose errors are trained and reported.

use rusqlite::Connection;
use serde::Serialize;

use super::Result;
use super::connections::{Queries, Store};
use crate::play::PERSON;
use crate::review::player::Name;

#[derive(Serialize)]
pub struct Players {
    me: Vec<String>,
    /// Whether the user has given no name, so that the commonest was taken.
    guessed: bool,
    players: Vec<Regular>,
}

#[derive(Serialize)]
struct Regular {
    name: String,
    games: usize,
}

/// Those who are in the most games, leaving out the games against Banyan.
fn regulars(database: &Connection, count: usize) -> Result<Vec<Regular>> {
    let sql = "WITH others AS NOT MATERIALIZED (
                   SELECT * FROM games NOT INDEXED
                   WHERE deleted IS NULL AND white_key IS NOT ?1 AND black_key IS NOT ?1)
               SELECT min(name), count(*) FROM (
                   SELECT white_key AS key, white AS name, id FROM others
                   UNION ALL SELECT black_key, black, id FROM others WHERE black_key IS NOT white_key)
               WHERE key IS NOT NULL GROUP BY key ORDER BY count(*) DESC, min(id) LIMIT ?2";
    database.rows(sql, (Name::new(PERSON).key(), count), |row| {
        Ok(Regular { name: row.get(0)?, games: row.get(1)? })
    })
}

/// Unless the user has given a name, takes whoever is in the most games, and in several.
pub fn guess(database: &Connection) -> Result {
    database.run("DELETE FROM names WHERE is_guessed", [])?;
    if database.value("SELECT count(*) = 0 FROM names", [])?
        && let Some(regular) = regulars(database, 1)?.pop().filter(|regular| regular.games > 1)
    {
        insert(database, &regular.name, true)?;
    }
    Ok(())
}

/// Adds one of the user's names, in place of a guess.
pub fn claim(database: &Connection, name: &str) -> Result {
    database.run("DELETE FROM names WHERE is_guessed", [])?;
    insert(database, name.trim(), false)
}

fn insert(database: &Connection, name: &str, is_guessed: bool) -> Result {
    let sql = "INSERT OR IGNORE INTO names SELECT ?1, ?2, ?3 WHERE ?1 != ''";
    database.run(sql, (Name::new(name).key(), name, is_guessed)).map(drop)
}

impl Store {
    pub fn players(&self, count: usize) -> Result<Players> {
        self.read(|database| {
            Ok(Players {
                me: database.values("SELECT name FROM names ORDER BY rowid", [])?,
                guessed: database.value("SELECT count(*) > 0 FROM names WHERE is_guessed", [])?,
                players: regulars(database, count)?,
            })
        })
    }

    pub fn set_names(&self, names: &[String]) -> Result {
        self.change(|database| {
            database.run("DELETE FROM names", [])?;
            names.iter().try_for_each(|name| claim(database, name))?;
            guess(database)
        })
    }
}
