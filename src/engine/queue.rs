//! The engine on a thread of its own, so that a front end can go on reading during a search.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, mpsc};
use std::time::Duration;
use std::{io, thread};

use super::{Control, Engine, Hold};

type Job = Box<dyn FnOnce(&mut Engine) + Send>;

/// Runs jobs on an engine in the order in which they were given. Only leaving ever blocks.
pub struct Queue {
    jobs: mpsc::Sender<Job>,
    /// The searches that may still be running or waiting, oldest first.
    searches: VecDeque<Arc<Control>>,
}

impl Queue {
    pub fn start(mut engine: Engine) -> io::Result<Self> {
        let (jobs, inbox) = mpsc::channel::<Job>();
        thread::Builder::new().name("engine".into()).spawn(move || {
            for job in inbox {
                // The panic has been printed, and the jobs after it still deserve their answers.
                drop(catch_unwind(AssertUnwindSafe(|| job(&mut engine))));
            }
        })?;
        Ok(Self { jobs, searches: VecDeque::new() })
    }

    /// Runs a short job after all earlier ones.
    pub fn run(&self, job: impl FnOnce(&mut Engine) + Send + 'static) {
        self.jobs.send(Box::new(job)).expect("the engine's thread outlives the queue");
    }

    /// Replies after all earlier jobs or, if that would mean waiting for a search, at once.
    pub fn when_ready(&self, reply: impl FnOnce() + Send + 'static) {
        if self.searches.back().is_some_and(|search| !search.is_stopped()) {
            reply();
        } else {
            self.run(|_| reply());
        }
    }

    /// Runs a long job after all earlier ones, stopping one that would never end. Its clock starts
    /// now. The job stops its own control before it gives its answer, as [`Engine::answer`] does,
    /// so that whoever has seen the answer finds the search over.
    pub fn search(&mut self, hold: Hold, job: impl FnOnce(&mut Engine, &Control) + Send + 'static) {
        self.stop_if_held();
        while self.searches.front().is_some_and(|search| search.is_stopped()) {
            self.searches.pop_front();
        }
        let control = Arc::new(Control::new(hold));
        self.searches.push_back(Arc::clone(&control));
        self.run(move |engine| job(engine, &control));
    }

    /// Ends every search given so far, waiting ones too.
    pub fn stop(&mut self) {
        self.searches.drain(..).for_each(|search| search.stop());
    }

    pub fn ponder_hit(&self) {
        if let Some(search) = self.searches.back() {
            search.ponder_hit();
        }
    }

    /// Waits for all jobs, stopping only a search that would never end.
    pub fn finish(self) {
        self.stop_if_held();
        _ = self.receipt().recv();
    }

    /// Stops all searches and waits for the answers, but not for a job that is stuck.
    pub fn quit(mut self) {
        const PATIENCE: Duration = Duration::from_secs(2);
        self.stop();
        _ = self.receipt().recv_timeout(PATIENCE);
    }

    /// Only the newest search can be held, since each one stops a held one before it.
    fn stop_if_held(&self) {
        if let Some(search) = self.searches.back().filter(|search| search.is_held()) {
            search.stop();
        }
    }

    /// A channel that is closed when all jobs so far are done.
    fn receipt(&self) -> mpsc::Receiver<()> {
        let (done, receipt) = mpsc::channel();
        self.run(|_| drop(done));
        receipt
    }
}
