//! The games that wait for a review: first those that were asked for, latest request first, and
//! then the rest, newest first.

use rusqlite::Connection;

use super::Result;
use super::connections::{Queries, Store};
use super::filter::Filter;

/// The priority of a game that nobody is waiting for.
pub const ORDINARY: u32 = 0;
const QUEUED: &str = "priority IS NOT NULL AND deleted IS NULL";

/// A priority above all in the queue.
pub fn front(database: &Connection) -> Result<u32> {
    database.value(&format!("SELECT coalesce(max(priority), 0) + 1 FROM games WHERE {QUEUED}"), [])
}

impl Store {
    /// Queues those of some games that have no review. Any that are named by id go to the front.
    pub fn queue(&self, filter: &Filter) -> Result<usize> {
        let mut condition = filter.condition();
        condition.and("NOT is_reviewed", None);
        self.change(|database| {
            let priority = match filter.ids {
                Some(_) => front(database)?.to_string(),
                None => format!("coalesce(priority, {ORDINARY})"),
            };
            let sql = format!("UPDATE games SET priority = {priority} WHERE {}", condition.sql);
            database.run(&sql, condition.parameters())
        })
    }

    pub fn unqueue(&self, filter: &Filter) -> Result<usize> {
        let condition = filter.condition();
        let sql = format!("UPDATE games SET priority = NULL WHERE {QUEUED} AND {}", condition.sql);
        self.change(|database| database.run(&sql, condition.parameters()))
    }

    pub fn unqueue_one(&self, game: usize) -> Result {
        let sql = "UPDATE games SET priority = NULL WHERE id = ?";
        self.change(|database| database.run(sql, [game]).map(drop))
    }

    pub fn next_in_queue(&self) -> Result<Option<usize>> {
        let sql = format!(
            "SELECT id FROM games WHERE {QUEUED} ORDER BY priority DESC, played DESC, id DESC LIMIT 1"
        );
        Ok(self.read(|database| database.values(&sql, []))?.pop())
    }

    /// Whether a game is still in the queue, and no other is more urgent.
    pub fn is_wanted(&self, game: usize) -> Result<bool> {
        let sql =
            format!("SELECT count(*) FROM games WHERE id = ? AND {QUEUED} AND priority + 1 = ?");
        self.read(|database| database.value(&sql, (game, front(database)?)))
    }
}
