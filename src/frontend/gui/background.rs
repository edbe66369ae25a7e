//! Working through the queue of reviews. The queue is in the store, so it outlasts the program.

use std::fs::File;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use serde::Serialize;

use super::engines::{Engines, spare_cores};
use super::failure::{Failure, Result};
use super::foreground::Foreground;
use super::locked;
use crate::engine::StopHandle;
use crate::frontend::review::{annotate::annotate, comments::users_words};
use crate::notation::Pgn;
use crate::review::Watch;
use crate::review::model::GameRecord;
use crate::store::Store;

/// How often the queue is looked at, which another program may change too.
const POLL: Duration = Duration::from_millis(200);
const REST_AFTER_FAILURE: Duration = Duration::from_secs(5);
/// The part of the work on a game that judges every other move in the positions of its errors.
const TRIES: f64 = 0.6;

#[derive(Default)]
pub struct Background {
    reviewing: Mutex<Option<Reviewing>>,
    failure: Mutex<Option<String>>,
}

#[derive(Clone, Copy, Serialize)]
pub struct Reviewing {
    pub game: usize,
    pub progress: f64,
}

impl Background {
    pub fn reviewing(&self) -> Option<Reviewing> {
        *locked(&self.reviewing)
    }

    /// What went wrong, unless a review has succeeded since.
    pub fn failure(&self) -> Option<String> {
        locked(&self.failure).clone()
    }

    pub fn work(&self, store: &Store, engines: &Engines, foreground: &Foreground) -> ! {
        // Of several programs on one folder, one reviews. Without locks, work is merely done twice.
        let lock = File::create(store.folder().join("reviews.lock"));
        _ = lock.as_ref().map(File::lock);
        loop {
            foreground.give_way();
            let result = match store.next_in_queue() {
                Ok(Some(game)) => Job { background: self, store, engines, foreground, game }.run(),
                Ok(None) => {
                    thread::sleep(POLL);
                    continue;
                }
                Err(error) => Err(error.into()),
            };
            *locked(&self.reviewing) = None;
            *locked(&self.failure) = result.as_ref().err().map(|failure| failure.sentence.clone());
            if result.is_err() {
                thread::sleep(REST_AFTER_FAILURE);
            }
        }
    }
}

/// The review of one game.
struct Job<'a> {
    background: &'a Background,
    store: &'a Store,
    engines: &'a Engines,
    foreground: &'a Foreground,
    game: usize,
}

impl Job<'_> {
    /// A game that can't be reviewed leaves the queue. One that can't be saved stays in it.
    fn run(&self) -> Result {
        *locked(&self.background.reviewing) = Some(Reviewing { game: self.game, progress: 0.0 });
        let result = catch_unwind(AssertUnwindSafe(|| self.review_while_wanted()));
        match result.unwrap_or_else(|_| Err(Failure::internal("the review failed, which is a bug")))
        {
            Ok(Some((record, annotated))) => Ok(self.store.save_review(&record, &annotated)?),
            Ok(None) => Ok(()),
            Err(Failure { sentence, .. }) => {
                self.store.unqueue_one(self.game)?;
                Err(Failure::internal(format!("game {} can't be reviewed. {sentence}", self.game)))
            }
        }
    }

    /// Nothing if it is cancelled, or if a more urgent game comes.
    fn review_while_wanted(&self) -> Result<Option<(GameRecord, Pgn)>> {
        let stop = &StopHandle::new();
        thread::scope(|scope| {
            let (_at_work, end) = mpsc::channel::<()>();
            scope.spawn(move || {
                while end.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                    if let Ok(false) = self.store.is_wanted(self.game) {
                        stop.stop();
                    }
                }
            });
            self.review(stop)
        })
    }

    fn review(&self, stop: &StopHandle) -> Result<Option<(GameRecord, Pgn)>> {
        let mut pgn = self.store.game(self.game)?;
        let mut reviewer = self.engines.reviewer(self.store, spare_cores())?;
        let watch = Watch { before_search: &|| self.foreground.give_way(), ..Watch::new(stop) };
        let judging = |part| self.advance(part * (1.0 - TRIES));
        let review = reviewer.game_until(pgn.game(), watch.on_progress(&judging))?;
        let Some(review) = review else { return Ok(None) };
        let trying = |part| self.advance(part * TRIES);
        let tries = reviewer.tries_at_errors(pgn.game(), &review, watch.on_progress(&trying))?;
        let Some(tries) = tries else { return Ok(None) };
        let record = GameRecord::new(self.game, &pgn, &review, &tries, users_words);
        annotate(&mut pgn, &review);
        Ok(Some((record, pgn)))
    }

    fn advance(&self, part: f64) {
        if let Some(reviewing) = &mut *locked(&self.background.reviewing) {
            reviewing.progress = (reviewing.progress + part).min(1.0);
        }
    }
}
