//! Opening the database, and lending a connection to each transaction.

use std::fs::DirBuilder;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use rusqlite::types::FromSql;
use rusqlite::{Connection, Params, Row, TransactionBehavior};

use super::Result;
use super::error::StoreError;
use crate::platform::lock_beside;

const FILE: &str = "banyan.sqlite";
/// `Bany`, in the file's header.
const APPLICATION_ID: i32 = 0x4261_6e79;
/// What leads from each schema version to the next. A new database has version 0.
const MIGRATIONS: [&str; 1] = [include_str!("schema.sql")];
/// How long a change waits for another program's.
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Store {
    folder: PathBuf,
    idle: Mutex<Vec<Connection>>,
}

impl Store {
    /// Creates the folder and the database, or brings that up to date.
    pub fn open(folder: &Path) -> Result<Self> {
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(folder)?;
        // SQLite doesn't wait for a program that is just turning the write-ahead log on.
        let _turn = lock_beside(&folder.join(FILE))?;
        let store = Self { folder: folder.into(), idle: Mutex::default() };
        store.write(migrate)?;
        store.lend(|database| Ok(database.pragma_update(None, "journal_mode", "WAL")?))?;
        Ok(store)
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Reads the database as it is at one moment. It waits for no writer.
    pub(super) fn read<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.lend(|database| work(&*database.transaction()?))
    }

    /// Changes all or nothing.
    pub(super) fn write<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.lend(|database| {
            let transaction = database.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let result = work(&transaction)?;
            transaction.commit()?;
            Ok(result)
        })
    }

    /// A write that changes what the list of games shows.
    pub(super) fn change<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.write(|database| {
            database.run("UPDATE stamp SET stamp = stamp + 1", [])?;
            work(database)
        })
    }

    fn lend<T>(&self, work: impl FnOnce(&mut Connection) -> Result<T>) -> Result<T> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let spare = idle().pop();
        let mut database = spare.map_or_else(|| self.connect(), Ok)?;
        let result = work(&mut database);
        idle().push(database);
        result
    }

    fn connect(&self) -> Result<Connection> {
        let database = Connection::open(std::path::absolute(self.folder.join(FILE))?)?;
        database.busy_timeout(PATIENCE)?;
        database.set_prepared_statement_cache_capacity(64);
        database.execute_batch(
            "PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA cache_size = -32000",
        )?;
        Ok(database)
    }
}

fn migrate(database: &Connection) -> Result {
    let version: usize = database.value("PRAGMA user_version", [])?;
    let is_own = database.value::<i32>("PRAGMA application_id", [])? == APPLICATION_ID;
    if !is_own && database.value("SELECT count(*) > 0 FROM sqlite_schema", [])? {
        return Err(StoreError::Foreign);
    }
    let steps = MIGRATIONS.get(version..).ok_or(StoreError::Later(version))?;
    for (step, reached) in steps.iter().zip(version + 1..) {
        database.execute_batch(step)?;
        database.pragma_update(None, "application_id", APPLICATION_ID)?;
        database.pragma_update(None, "user_version", reached)?;
    }
    Ok(())
}

/// Statements in one call each. They are compiled once.
pub(super) trait Queries {
    /// Returns the number of rows that it changed.
    fn run(&self, sql: &str, parameters: impl Params) -> Result<usize>;

    fn rows<T>(
        &self,
        sql: &str,
        parameters: impl Params,
        read: impl FnMut(&Row) -> Result<T>,
    ) -> Result<Vec<T>>;

    /// The first column of every row.
    fn values<T: FromSql>(&self, sql: &str, parameters: impl Params) -> Result<Vec<T>> {
        self.rows(sql, parameters, |row| Ok(row.get(0)?))
    }

    /// The value of a statement that always has one.
    fn value<T: FromSql>(&self, sql: &str, parameters: impl Params) -> Result<T> {
        Ok(self.values(sql, parameters)?.pop().ok_or(rusqlite::Error::QueryReturnedNoRows)?)
    }
}

impl Queries for Connection {
    fn run(&self, sql: &str, parameters: impl Params) -> Result<usize> {
        Ok(self.prepare_cached(sql)?.execute(parameters)?)
    }

    fn rows<T>(
        &self,
        sql: &str,
        parameters: impl Params,
        read: impl FnMut(&Row) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.prepare_cached(sql)?.query_and_then(parameters, read)?.collect()
    }
}
