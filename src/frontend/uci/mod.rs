//! The Universal Chess Interface.

mod adapter;
mod command;
mod output;
#[cfg(test)]
mod tests;

use std::fmt::Display;
use std::sync::Arc;

pub use adapter::parse;
use command::{Command, Go, Refusal};
use output::Format;

use super::commands::{bench, perft};
use super::console::Console;
use super::protocol::{Flow, set_option};
use crate::chess::Game;
use crate::engine::{Hold, Queue};
use crate::notation::Input;

pub struct Uci {
    console: Arc<Console>,
    /// After a refused `position` there is none: an answer for the one before would look right.
    position: Result<Arc<Game>, Refusal>,
}

impl Uci {
    pub fn new(console: Arc<Console>) -> Self {
        Self { console, position: Ok(Arc::default()) }
    }

    /// Carries out a line, or hands it to the queue. It never waits for the engine.
    pub fn read(&mut self, input: &Input, queue: &mut Queue) -> Flow {
        match parse(input) {
            Ok(Command::Uci) => self.reply(output::introduction().collect(), queue),
            Ok(Command::IsReady) => self.reply(vec!["readyok".into()], queue),
            Ok(Command::SetOption { name, value }) => {
                set_option((name, value), &self.console, queue, output::remark, output::error);
            }
            Ok(Command::NewGame) => queue.run(|engine| engine.new_game()),
            Ok(Command::Position(game)) => self.set_position(game, queue),
            Ok(Command::Go(go)) => self.go(go, queue),
            Ok(Command::Stop) => queue.stop(),
            Ok(Command::PonderHit) => queue.ponder_hit(),
            Ok(Command::Display) => self.display(queue),
            Ok(Command::Evaluate) => self.evaluate(queue),
            Ok(Command::Perft(depth)) => self.perft(depth, queue),
            Ok(Command::Bench(depth)) => self.bench(depth, queue),
            Ok(Command::Nothing) => {}
            Ok(Command::Xboard) => return Flow::Switch,
            Ok(Command::Quit) => return Flow::Quit,
            Err(refusal) => self.refuse(&refusal, queue),
        }
        Flow::Continue
    }

    pub fn complain(&self, cause: impl Display) {
        self.console.send(&output::error(cause));
    }

    fn reply(&self, lines: Vec<String>, queue: &Queue) {
        let console = Arc::clone(&self.console);
        queue.when_ready(move || lines.iter().for_each(|line| console.send(line)));
    }

    fn refuse(&self, cause: impl Display, queue: &Queue) {
        self.reply(vec![output::error(cause)], queue);
    }

    /// The current game. If there is none, the client is told why once more.
    fn game(&self, queue: &Queue) -> Option<Arc<Game>> {
        self.position.as_ref().inspect_err(|refusal| self.refuse(refusal, queue)).ok().cloned()
    }

    fn set_position(&mut self, game: Result<Game, Refusal>, queue: &Queue) {
        self.position = game.map(Arc::new).inspect_err(|refusal| self.refuse(refusal, queue));
    }

    fn go(&self, go: Go, queue: &mut Queue) {
        go.flaws.iter().for_each(|flaw| self.refuse(flaw, queue));
        let console = Arc::clone(&self.console);
        let Some(game) = self.game(queue) else {
            // As a search, it ends an endless one before it and takes its turn among the answers.
            return queue.search(Hold::default(), move |_, control| {
                control.stop();
                console.send(output::NO_MOVE);
            });
        };
        let limits = go.limits(game.board());
        if go.search_moves.is_some() && limits.search_moves.is_empty() {
            self.refuse("no move of searchmoves is legal, so all moves are searched", queue);
        }
        queue.search(go.hold(&limits), move |engine, control| {
            let format = Format::new(game.board(), engine.options());
            let report = |event| console.send(&format.event(&event));
            console.send(&format.best_move(&engine.answer(&game, &limits, control, report)));
        });
    }

    fn display(&self, queue: &Queue) {
        if let Some(game) = self.game(queue) {
            self.reply(output::diagram(game.board()), queue);
        }
    }

    fn evaluate(&self, queue: &Queue) {
        let Some(game) = self.game(queue) else { return };
        let console = Arc::clone(&self.console);
        queue.run(move |engine| {
            engine.explain(game.board()).lines().for_each(|line| console.send(line));
        });
    }

    fn perft(&self, depth: u32, queue: &mut Queue) {
        let Some(game) = self.game(queue) else { return };
        let console = Arc::clone(&self.console);
        queue.search(Hold::default(), move |engine, control| {
            let castling = Format::new(game.board(), engine.options()).castling;
            let print = |line: &str| console.send(line);
            let total = perft::Counter::new(1, control)
                .and_then(|counter| counter.divide(game.board(), depth, castling, print));
            control.stop();
            print(&total.map_or_else(output::error, perft::summary));
        });
    }

    fn bench(&self, depth: u32, queue: &mut Queue) {
        let console = Arc::clone(&self.console);
        queue.search(Hold::default(), move |_, control| {
            let arguments = bench::Arguments::to_depth(depth);
            let result = bench::measure(&arguments, control, |line| console.send(line));
            control.stop();
            console.send(&result.unwrap_or_else(output::error));
        });
    }
}
