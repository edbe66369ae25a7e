//! The game in play, kept in step with the store, which has the last word.

use std::time::{Duration, Instant};

use super::failure::Result;
use crate::notation::Pgn;
use crate::play::{Plan, Start, Strength, Table};
use crate::store::{SavedPlay, Store, StoreError};

#[derive(Default)]
pub struct Desk(Option<Sitting>);

pub struct Sitting {
    pub table: Table,
    pub saved: SavedPlay,
    /// When the present turn began, or when this program first saw it.
    pub since: Instant,
}

/// The least time between a move and the reply.
pub fn delay(level: Strength) -> Duration {
    match level {
        Strength::Classic(_) | Strength::Full => Duration::from_secs(2),
        Strength::Elo(_) => Duration::from_millis(700),
    }
}

impl Desk {
    /// The game as it stands now, which may be lost on time.
    pub fn current(&mut self, store: &Store) -> Result<Option<&mut Sitting>> {
        self.load(store)?;
        // Banyan's clock runs only while it is asked for a move.
        if let Some(Sitting { table, since, .. }) = &mut self.0
            && !table.is_opponents_turn()
            && table.check_flag(since.elapsed())
        {
            self.save(store)?;
        }
        Ok(self.0.as_mut())
    }

    fn load(&mut self, store: &Store) -> Result {
        let known = self.0.as_ref().map(|sitting| sitting.saved).unwrap_or_default();
        if let Some((saved, pgn)) = store.changed_play(known)? {
            let human = Plan::human_in(&pgn);
            let level = Strength::of(&pgn, !human).unwrap_or_default();
            let start = Start::Position(*pgn.game().start());
            let plan = Plan { human, level, start, delay: delay(level), seed: None };
            self.0 =
                Some(Sitting { table: Table::reopen(plan, pgn)?, saved, since: Instant::now() });
        }
        Ok(())
    }

    /// An unfinished game in which the person has moved is kept among the others.
    pub fn begin(&mut self, store: &Store, plan: Plan, pgn: Pgn) -> Result<&Sitting> {
        let table = Table::reopen(plan, pgn)?;
        let before = self.current(store)?.map(|sitting| &*sitting);
        let revision = before.map_or(0, |sitting| sitting.saved.revision);
        let abandoned = before.map(|sitting| &sitting.table);
        let abandoned = abandoned.filter(|table| !table.is_over() && table.has_person_moved());
        let saved = store.begin_play(revision, table.pgn(), abandoned.map(Table::pgn))?;
        Ok(self.0.insert(Sitting { table, saved, since: Instant::now() }))
    }

    /// Changes the game of this revision, and saves it. `change` learns how long the turn has taken.
    pub fn change(
        &mut self,
        store: &Store,
        revision: usize,
        change: impl FnOnce(&mut Table, Duration) -> Result,
    ) -> Result<&Sitting> {
        let sitting = self.current(store)?.ok_or(StoreError::Missing("game"))?;
        if sitting.saved.revision != revision {
            return Err(StoreError::Stale("game").into());
        }
        change(&mut sitting.table, sitting.since.elapsed())?;
        self.save(store)
    }

    /// A change that can't be saved is forgotten.
    fn save(&mut self, store: &Store) -> Result<&Sitting> {
        let Sitting { table, saved, .. } = self.0.take().ok_or(StoreError::Missing("game"))?;
        let saved = store.save_play(saved.revision, table.pgn())?;
        Ok(self.0.insert(Sitting { table, saved, since: Instant::now() }))
    }
}
