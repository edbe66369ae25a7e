//! A GUI's end of the pipes.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use banyan::{Board, Game};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_banyan");
pub const MATE_IN_ONE: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";

/// Only a hang takes this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub struct Client {
    process: Child,
    input: Option<ChildStdin>,
    output: Receiver<String>,
}

impl Client {
    pub fn start() -> Self {
        Self::of(&mut Command::new(PROGRAM))
    }

    pub fn of(command: &mut Command) -> Self {
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let stdout = BufReader::new(process.stdout.take().unwrap());
        let (sender, output) = mpsc::channel();
        thread::spawn(move || stdout.lines().try_for_each(|line| sender.send(line.unwrap())));
        Self { input: process.stdin.take(), process, output }
    }

    /// Sends lines that are separated by `; `.
    pub fn send(&mut self, lines: &str) -> &mut Self {
        self.write((lines.replace("; ", "\n") + "\n").as_bytes())
    }

    pub fn write(&mut self, bytes: &[u8]) -> &mut Self {
        self.input.as_mut().unwrap().write_all(bytes).unwrap();
        self
    }

    /// The lines up to and including the first that starts with `prefix`.
    pub fn until(&mut self, prefix: &str) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| line.starts_with(prefix)) {
            let line = self.next_line();
            lines.push(line.unwrap_or_else(|| panic!("no '{prefix}' after {lines:#?}")));
        }
        lines
    }

    /// The rest of the first line that starts with `prefix`.
    pub fn after(&mut self, prefix: &str) -> String {
        self.until(prefix).pop().unwrap()[prefix.len()..].into()
    }

    pub fn best_move(&mut self) -> String {
        self.after("bestmove ").split(' ').next().unwrap().into()
    }

    /// Ends the input, and returns all that is left once the program has exited with success.
    pub fn finish(&mut self) -> Vec<String> {
        self.input = None;
        self.until_exit()
    }

    pub fn until_exit(&mut self) -> Vec<String> {
        let lines = std::iter::from_fn(|| self.next_line()).collect();
        assert!(self.process.wait().unwrap().success());
        lines
    }

    fn next_line(&self) -> Option<String> {
        let line = self.output.recv_timeout(PATIENCE);
        assert_ne!(line, Err(RecvTimeoutError::Timeout), "the program hangs");
        line.ok()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

/// All that the program says when these lines are piped into it.
pub fn piped(lines: &str) -> Vec<String> {
    Client::start().send(lines).finish()
}

/// What follows `prefix` in each line that starts with it.
pub fn starting<'a>(prefix: &str, lines: &'a [String]) -> Vec<&'a str> {
    lines.iter().filter_map(|line| line.strip_prefix(prefix)).collect()
}

/// The word that follows `name` in a line.
pub fn field<'a>(line: &'a str, name: &str) -> &'a str {
    let value = line.split(' ').skip_while(|&word| word != name).nth(1);
    value.unwrap_or_else(|| panic!("no {name} in '{line}'"))
}

pub fn play(game: &mut Game, text: &str) {
    game.play(game.board().parse_coordinates(text).unwrap()).unwrap();
}

pub fn is_legal(board: &Board, text: &str) -> bool {
    board.parse_coordinates(text).is_ok()
}
