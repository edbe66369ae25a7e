//! What the engine is busy with, and how it reports back.

use std::sync::Arc;

use crate::chess::Game;
use crate::engine::{Event, Hold, Queue};
use crate::search::{Limits, Line};

/// Why the engine's thread was set to work.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Task {
    Move,
    Hint,
    Analysis,
    /// Catching up with the commands so far, in order to answer this `ping`.
    Ping(String),
}

/// News from the engine's thread.
pub struct Report {
    ticket: u64,
    pub news: News,
}

/// Carries a report from the engine's thread to the session's.
pub type Post = Arc<dyn Fn(Report) + Send + Sync>;

pub enum News {
    Event(Event),
    /// The task is over, with this line if it was a search.
    Done(Option<Line>),
}

/// The one task whose reports are wanted. Those of a cancelled task may still be on their way.
pub struct Activity {
    task: Option<Task>,
    ticket: u64,
    post: Post,
}

impl Activity {
    pub fn new(post: Post) -> Self {
        Self { task: None, ticket: 0, post }
    }

    pub fn task(&self) -> Option<&Task> {
        self.task.as_ref()
    }

    pub fn is_current(&self, report: &Report) -> bool {
        self.task.is_some() && report.ticket == self.ticket
    }

    pub fn search(&mut self, task: Task, game: Game, limits: Limits, queue: &mut Queue) {
        let hold = Hold { until_stop: task == Task::Analysis, ..Hold::default() };
        let report = self.begin(task);
        queue.search(hold, move |engine, control| {
            let line = engine.answer(&game, &limits, control, |event| report(News::Event(event)));
            report(News::Done(Some(line)));
        });
    }

    pub fn ping(&mut self, number: String, queue: &Queue) {
        let report = self.begin(Task::Ping(number));
        queue.run(move |_| report(News::Done(None)));
    }

    /// Ends the task, stopping its search if that still runs, and returns it.
    pub fn end(&mut self, queue: &mut Queue) -> Option<Task> {
        queue.stop();
        self.task.take()
    }

    fn begin(&mut self, task: Task) -> impl Fn(News) + Send + Sync + use<> {
        self.task = Some(task);
        self.ticket += 1;
        let (ticket, post) = (self.ticket, Arc::clone(&self.post));
        move |news| post(Report { ticket, news })
    }
}
