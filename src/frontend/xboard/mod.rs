//! The Chess Engine Communication Protocol of XBoard and WinBoard, version 2.
//!
//! Unlike in UCI, the engine keeps the game, and what a command means depends on the move being
//! thought about. So commands wait in an inbox until that move is made, unless one cuts it short.

mod activity;
mod clock;
mod command;
mod output;
mod play;

use std::collections::VecDeque;
use std::fmt::Display;
use std::sync::Arc;

pub use activity::Report;
use activity::{Activity, News, Post, Task};
use clock::TimeControl;
pub use command::Command;

use super::console::Console;
use super::protocol::Flow;
use crate::chess::{Color, Game};
use crate::engine::{Event, Queue};
use crate::notation::Input;
use crate::search::{Bound, Line};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    /// The client moves for both sides.
    Force,
    Playing(Color),
    Analysing,
}

pub struct Xboard {
    console: Arc<Console>,
    inbox: VecDeque<Command>,
    activity: Activity,
    /// None after a refused `setboard`.
    game: Option<Game>,
    mode: Mode,
    time: TimeControl,
    shows_thinking: bool,
}

impl Xboard {
    pub fn new(console: Arc<Console>, post: Post) -> Self {
        Self {
            console,
            inbox: VecDeque::new(),
            activity: Activity::new(post),
            game: Some(Game::default()),
            mode: Mode::Playing(Color::Black),
            time: TimeControl::default(),
            shows_thinking: false,
        }
    }

    pub fn read(&mut self, input: &Input, queue: &mut Queue) -> Flow {
        let command = Command::parse(input);
        if command == Command::Uci {
            self.activity.end(queue);
            self.inbox.clear();
            self.mode = Mode::Force;
            return Flow::Switch;
        }
        self.accept(command, queue)
    }

    pub fn end_input(&mut self, queue: &mut Queue) -> Flow {
        self.accept(Command::EndOfInput, queue)
    }

    pub fn hear(&mut self, report: Report, queue: &mut Queue) -> Flow {
        let is_current = self.activity.is_current(&report);
        match report.news {
            News::Event(Event::Notice(notice)) => self.console.send(&output::notice(&notice)),
            News::Event(event) if is_current => self.show(&event),
            News::Done(line) if is_current => {
                self.conclude(line, queue);
                return self.work(queue);
            }
            _ => {}
        }
        Flow::Continue
    }

    pub fn complain(&self, cause: impl Display) {
        self.console.send(&output::complaint(cause));
    }

    fn accept(&mut self, command: Command, queue: &mut Queue) -> Flow {
        self.inbox.push_back(command);
        self.heed_interruption(self.inbox.len() - 1, queue);
        self.work(queue)
    }

    /// Carries out waiting commands until one of them makes the others wait.
    fn work(&mut self, queue: &mut Queue) -> Flow {
        while matches!(self.activity.task(), None | Some(Task::Analysis)) {
            let Some(command) = self.inbox.pop_front() else { break };
            if !command.spares_analysis() {
                self.activity.end(queue);
            }
            let flow = self.obey(command, queue);
            if flow != Flow::Continue {
                return flow;
            }
            self.heed_interruption(0, queue);
        }
        if self.mode == Mode::Analysing && self.activity.task().is_none() {
            self.analyse(queue);
        }
        Flow::Continue
    }

    /// Cuts thinking short if a waiting command, from this index on, asks for that.
    fn heed_interruption(&mut self, from: usize, queue: &mut Queue) {
        if !matches!(self.activity.task(), Some(Task::Move | Task::Hint)) {
            return;
        }
        let interrupts =
            |command: &&Command| **command == Command::MoveNow || command.cancels_thinking();
        match self.inbox.range(from..).find(interrupts) {
            Some(Command::MoveNow) => queue.stop(),
            Some(_) => _ = self.activity.end(queue),
            None => {}
        }
    }

    fn show(&self, event: &Event) {
        let is_wanted = match self.activity.task() {
            Some(Task::Move) => self.shows_thinking,
            task => task == Some(&Task::Analysis),
        };
        let has_input_ended = self.inbox.back() == Some(&Command::EndOfInput);
        match event {
            Event::Line(line) if is_wanted && line.bound == Bound::Exact => {
                self.console.send(&output::thinking(line));
            }
            // Only by writing can the engine learn that its client has died.
            Event::Pulse(_) if has_input_ended => self.console.send(&output::comment("thinking")),
            _ => {}
        }
    }

    fn conclude(&mut self, line: Option<Line>, queue: &mut Queue) {
        let best = line.and_then(|line| line.moves.first().copied());
        match (self.activity.end(queue), best) {
            (Some(Task::Ping(number)), _) => self.pong(&number),
            (Some(Task::Move), Some(mv)) => self.make_move(mv),
            (Some(Task::Hint), Some(mv)) => {
                self.console.send(&format!("Hint: {}", output::coordinates(mv)));
            }
            _ => {}
        }
    }

    fn pong(&self, number: &str) {
        self.console.send(&format!("pong {number}"));
    }
}
