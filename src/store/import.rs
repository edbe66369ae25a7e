//! Taking in many games, in batches. Whatever ends it, the batches so far stay.

use std::error::Error;
use std::io::Read;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::connections::Store;
use super::games::Arrival;
use super::{players, queue};
use crate::engine::StopHandle;
use crate::notation::pgn::{Entries, Entry};
use crate::notation::{Pgn, excerpt};

/// A batch is saved when it has so many games or bytes, or has waited so long.
const BATCH: usize = 500;
const BATCH_BYTES: usize = 4 << 20;
const BATCH_TIME: Duration = Duration::from_secs(1);
const MOST_FAULTS: usize = 100;

/// Why an import ends early, in words for the user.
pub type Interruption = Box<dyn Error + Send + Sync>;

#[derive(Clone, Default, Serialize)]
pub struct Progress {
    pub added: usize,
    pub duplicates: usize,
    pub broken: usize,
    /// What is wrong with the first of the broken games.
    pub faults: Vec<String>,
    pub done: Option<bool>,
    pub error: Option<String>,
}

pub struct Import<'a> {
    store: &'a Store,
    wants_reviews: bool,
    stop: &'a StopHandle,
    report: &'a dyn Fn(&Progress),
    /// A name that is the user's, once it turns out to have games.
    owner: Option<String>,
    batch: Vec<Arrival>,
    batch_bytes: usize,
    saved: Instant,
    progress: Progress,
}

/// A game, or a sentence that names it and its fault.
pub fn read(entry: &Entry) -> Result<Pgn, String> {
    entry.read().map_err(|error| {
        let tag = |name: &str| Some(excerpt(entry.text().split_once(name)?.1.split('"').next()?));
        let players = tag("[White \"").zip(tag("[Black \""));
        let players =
            players.map_or(String::new(), |(white, black)| format!(" ({white} - {black})"));
        format!("Game {}{players}, {error}", entry.number())
    })
}

impl<'a> Import<'a> {
    pub fn new(
        store: &'a Store,
        wants_reviews: bool,
        stop: &'a StopHandle,
        report: &'a dyn Fn(&Progress),
    ) -> Self {
        let (batch, saved, progress) = (Vec::new(), Instant::now(), Progress::default());
        Self {
            store,
            wants_reviews,
            stop,
            report,
            owner: None,
            batch,
            batch_bytes: 0,
            saved,
            progress,
        }
    }

    pub fn claim(&mut self, name: &str) {
        self.owner = Some(name.into());
    }

    /// Lets `source` offer games, and reports how it has ended.
    pub fn run(mut self, source: impl FnOnce(&mut Self) -> Result<(), Interruption>) {
        let ending = source(&mut self);
        let saved = self.save().and_then(|()| Ok(self.store.change(players::guess)?));
        self.progress.error = saved.and(ending).err().map(|error| error.to_string());
        self.progress.done = Some(true);
        (self.report)(&self.progress);
    }

    /// The games that have been offered, broken ones too.
    pub fn count(&self) -> usize {
        let Progress { added, duplicates, broken, .. } = self.progress;
        added + duplicates + broken + self.batch.len()
    }

    pub fn offer_all(&mut self, entries: Entries<impl Read>) -> Result<(), Interruption> {
        for entry in entries {
            let entry = entry?;
            self.batch_bytes += entry.text().len();
            self.offer(read(&entry))?;
        }
        Ok(())
    }

    pub fn offer(&mut self, game: Result<Pgn, String>) -> Result<(), Interruption> {
        match game {
            Ok(pgn) => self.batch.push(Arrival::new(pgn)),
            Err(fault) => {
                self.progress.broken += 1;
                self.progress.faults.extend((self.progress.broken <= MOST_FAULTS).then_some(fault));
            }
        }
        let is_full = self.batch.len() >= BATCH || self.batch_bytes >= BATCH_BYTES;
        if is_full || self.saved.elapsed() >= BATCH_TIME {
            self.save()?;
            (self.report)(&self.progress);
        }
        self.go_on()
    }

    pub fn go_on(&self) -> Result<(), Interruption> {
        if self.stop.is_stopped() { Err("the import was stopped".into()) } else { Ok(()) }
    }

    fn save(&mut self) -> Result<(), Interruption> {
        let (batch, priority) =
            (std::mem::take(&mut self.batch), self.wants_reviews.then_some(queue::ORDINARY));
        if !batch.is_empty() {
            let added = self.store.change(|database| {
                self.owner.iter().try_for_each(|name| players::claim(database, name))?;
                let is_new = |game: &Arrival| Ok(usize::from(game.add(database, priority)?.1));
                batch.iter().map(is_new).sum::<super::Result<usize>>()
            })?;
            self.progress.added += added;
            self.progress.duplicates += batch.len() - added;
        }
        (self.batch_bytes, self.saved) = (0, Instant::now());
        Ok(())
    }
}
