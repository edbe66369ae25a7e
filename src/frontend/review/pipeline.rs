//! Many games through several reviewers: read as they are needed, and handed on in their order.

use std::error::Error;
use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use indicatif::ProgressBar;

use super::Reviewed;
use super::inputs::{Found, Game};
use crate::engine::StopHandle;
use crate::platform::{Hold, is_interrupted};
use crate::review::model::Tries;
use crate::review::{Reviewer, Watch};

/// The steps of the progress bar in one game.
pub const TICKS_PER_GAME: u64 = 1000;
/// So many games for each reviewer may be under way, which lets the others go on past a long one.
const GAMES_AHEAD: usize = 4;
/// How long Ctrl-C may go unnoticed.
const PATIENCE: Duration = Duration::from_millis(50);

/// A reviewed game, or what went wrong with it.
type Verdict = Result<Reviewed, String>;
type Job = (Found, Sender<Verdict>);

/// The verdicts in the games' order. After Ctrl-C, only those that were finished by then.
pub struct Pipeline {
    /// For each game that has been read, where its verdict will arrive.
    pending: Receiver<Receiver<Verdict>>,
    stop: StopHandle,
}

impl Pipeline {
    /// No thread is waited for: the reader may hang on a pipe, and the others on the reader.
    pub fn start(
        games: impl Iterator<Item = Found> + Send + 'static,
        reviewers: Vec<Reviewer>,
        wants_tries: bool,
        bar: &ProgressBar,
    ) -> io::Result<Self> {
        Hold::until_exit();
        let stop = StopHandle::new();
        let (announce, pending) = mpsc::sync_channel(GAMES_AHEAD * reviewers.len());
        let (offer, jobs) = mpsc::channel::<Job>();
        let jobs = Arc::new(Mutex::new(jobs));
        for reviewer in reviewers {
            let worker = Worker { reviewer, wants_tries, stop: stop.clone(), bar: bar.clone() };
            let jobs = jobs.clone();
            thread::Builder::new().spawn(move || worker.work(&jobs))?;
        }
        let reader_stop = stop.clone();
        thread::Builder::new().spawn(move || {
            games.take_while(|_| !reader_stop.is_stopped()).try_for_each(|found| {
                let (answer, verdict) = mpsc::channel();
                announce.send(verdict).ok()?;
                offer.send((found, answer)).ok()
            })
        })?;
        Ok(Self { pending, stop })
    }

    pub fn was_interrupted(&self) -> bool {
        self.stop.is_stopped()
    }

    /// The next message, or none if there will be no more, or none without waiting after Ctrl-C.
    fn receive<T>(&self, receiver: &Receiver<T>) -> Option<T> {
        loop {
            if is_interrupted() {
                self.stop.stop();
                return receiver.try_recv().ok();
            }
            match receiver.recv_timeout(PATIENCE) {
                Err(RecvTimeoutError::Timeout) => {}
                result => return result.ok(),
            }
        }
    }
}

impl Iterator for Pipeline {
    type Item = Verdict;

    fn next(&mut self) -> Option<Verdict> {
        loop {
            match self.receive(&self.receive(&self.pending)?) {
                None if self.was_interrupted() => {}
                verdict => return Some(verdict.unwrap_or(Err("a reviewer broke down".into()))),
            }
        }
    }
}

struct Worker {
    reviewer: Reviewer,
    wants_tries: bool,
    stop: StopHandle,
    bar: ProgressBar,
}

impl Worker {
    fn work(mut self, jobs: &Mutex<Receiver<Job>>) {
        let next_job = || jobs.lock().ok()?.recv().ok();
        while let Some((found, answer)) = next_job() {
            let verdict = found
                .and_then(|game| self.review(&game).map_err(|error| format!("{game}: {error}")));
            if let Some(verdict) = verdict.transpose() {
                _ = answer.send(verdict);
            }
        }
    }

    /// Gives nothing if it is stopped.
    fn review(&mut self, game: &Game) -> Result<Option<Reviewed>, Box<dyn Error>> {
        let Game { number, entry, .. } = game;
        let bar = &self.bar;
        let watch = Watch {
            on_notice: &|notice| _ = bar.suspend(|| writeln!(io::stderr(), "{notice}")),
            on_progress: &|part| bar.inc((part * TICKS_PER_GAME as f64).round() as u64),
            ..Watch::new(&self.stop)
        };
        let pgn = entry.read().inspect_err(|_| bar.inc(TICKS_PER_GAME))?;
        let Some(review) = self.reviewer.game_until(pgn.game(), watch)? else { return Ok(None) };
        let tries = match self.wants_tries {
            true => self.reviewer.tries_at_errors(pgn.game(), &review, watch.on_progress(&drop))?,
            false => Some(Tries::new()),
        };
        let Some(tries) = tries else { return Ok(None) };
        let game = Reviewed { number: *number, place: entry.place(), pgn, review, tries };
        Ok((!self.stop.is_stopped()).then_some(game))
    }
}
