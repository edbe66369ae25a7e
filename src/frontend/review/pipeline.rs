//! Many games through several reviewers: read as they are needed, and handed on in their order.

use std::collections::HashMap;
use std::error::Error;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use indicatif::ProgressBar;
use signal_hook::consts::{SIGINT, SIGTERM};

use super::Reviewed;
use crate::engine::StopHandle;
use crate::notation::FileError;
use crate::notation::pgn::Entry;
use crate::review::{Judgement, Reviewer, Watch};

/// The steps of the progress bar in one game.
pub const TICKS_PER_GAME: u64 = 1000;
/// So many games for each reviewer may be under way, which lets the others go on past a long one.
const GAMES_AHEAD: usize = 4;
/// How long Ctrl-C may go unnoticed.
const PATIENCE: Duration = Duration::from_millis(50);

/// A reviewed game, or what went wrong with it.
type Verdict = Result<Reviewed, String>;
type Job = (Result<Entry, FileError>, Sender<Verdict>);

/// The verdicts in the file's order. After Ctrl-C, only those that were finished by then.
pub struct Pipeline {
    /// For each game that has been read, where its verdict will arrive.
    pending: Receiver<Receiver<Verdict>>,
    is_interrupted: Arc<AtomicBool>,
    stop: StopHandle,
}

impl Pipeline {
    /// No thread is waited for: the reader may hang on a pipe, and the others on the reader.
    pub fn start(
        entries: impl Iterator<Item = Result<Entry, FileError>> + Send + 'static,
        reviewers: Vec<Reviewer>,
        wants_alternatives: bool,
        bar: &ProgressBar,
    ) -> io::Result<Self> {
        let (is_interrupted, stop) = (Arc::new(AtomicBool::new(false)), StopHandle::new());
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, is_interrupted.clone())?;
        }
        let (announce, pending) = mpsc::sync_channel(GAMES_AHEAD * reviewers.len());
        let (offer, jobs) = mpsc::channel::<Job>();
        let jobs = Arc::new(Mutex::new(jobs));
        for reviewer in reviewers {
            let worker =
                Worker { reviewer, wants_alternatives, stop: stop.clone(), bar: bar.clone() };
            let jobs = jobs.clone();
            thread::Builder::new().spawn(move || worker.work(&jobs))?;
        }
        let reader_stop = stop.clone();
        thread::Builder::new().spawn(move || {
            entries.take_while(|_| !reader_stop.is_stopped()).try_for_each(|entry| {
                let (answer, verdict) = mpsc::channel();
                announce.send(verdict).ok()?;
                offer.send((entry, answer)).ok()
            })
        })?;
        Ok(Self { pending, is_interrupted, stop })
    }

    pub fn was_interrupted(&self) -> bool {
        self.stop.is_stopped()
    }

    /// The next message, or none if there will be no more, or none without waiting after Ctrl-C.
    fn receive<T>(&self, receiver: &Receiver<T>) -> Option<T> {
        loop {
            if self.is_interrupted.load(Ordering::Relaxed) {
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
    wants_alternatives: bool,
    stop: StopHandle,
    bar: ProgressBar,
}

impl Worker {
    fn work(mut self, jobs: &Mutex<Receiver<Job>>) {
        let next_job = || jobs.lock().ok()?.recv().ok();
        while let Some((entry, answer)) = next_job() {
            let verdict = entry.map_err(|error| error.to_string()).and_then(|entry| {
                self.review(&entry).map_err(|error| format!("game {}: {error}", entry.number()))
            });
            if let Some(verdict) = verdict.transpose() {
                _ = answer.send(verdict);
            }
        }
    }

    /// Gives nothing if it is stopped.
    fn review(&mut self, entry: &Entry) -> Result<Option<Reviewed>, Box<dyn Error>> {
        let bar = &self.bar;
        let watch = Watch {
            stop: &self.stop,
            on_notice: &|notice| _ = bar.suspend(|| writeln!(io::stderr(), "{notice}")),
            on_progress: &|part| bar.inc((part * TICKS_PER_GAME as f64).round() as u64),
        };
        let pgn = entry.read().inspect_err(|_| bar.inc(TICKS_PER_GAME))?;
        let Some(review) = self.reviewer.game_until(pgn.game(), watch)? else { return Ok(None) };
        let mut alternatives = HashMap::new();
        for mv in &review.moves {
            if self.wants_alternatives && mv.judgement >= Some(Judgement::Mistake) {
                alternatives
                    .insert(mv.ply, self.reviewer.good_alternatives(pgn.game(), mv, watch)?);
            }
        }
        let game =
            Reviewed { number: entry.number(), place: entry.place(), pgn, review, alternatives };
        Ok((!self.stop.is_stopped()).then_some(game))
    }
}
