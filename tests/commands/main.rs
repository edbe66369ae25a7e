//! The subcommands, driven as a user drives them.

mod arguments;
mod bench;
mod genfens;
mod perft;
mod play;
mod review;
mod review_in_place;
mod review_outputs;
mod review_report;
mod saved_by_v1;
mod saving;
mod solve;

use std::io::Write;
use std::process::{Command, Stdio};

/// A scratch folder in which the program runs.
struct Folder(tempfile::TempDir);

/// What a run of the program left behind.
#[derive(Debug)]
struct Run {
    code: i32,
    output: String,
    errors: String,
}

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.path().join(name)).unwrap()
    }

    /// Runs `banyan play` with no delay.
    fn play(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
        self.run(&[&["play", "--delay", "0"], arguments].concat(), input)
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_banyan"));
        command.args(arguments).current_dir(self.0.path()).env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
        let mut child = self.command(arguments).spawn().unwrap();
        // A program that refuses its arguments reads nothing, and the pipe breaks.
        let _ = child.stdin.take().unwrap().write_all(input.as_ref());
        let ended = child.wait_with_output().unwrap();
        Run {
            code: ended.status.code().unwrap(),
            output: String::from_utf8(ended.stdout).unwrap(),
            errors: String::from_utf8(ended.stderr).unwrap(),
        }
    }
}

impl Run {
    /// Asserts the exit code, and that the output and then the errors hold these parts in order.
    #[track_caller]
    fn expect(&self, code: i32, parts: &[&str]) {
        let all = format!("{}{}", self.output, self.errors);
        assert_eq!(self.code, code, "{all}");
        let mut rest = all.as_str();
        for part in parts {
            let Some((_, after)) = rest.split_once(part) else { panic!("no {part:?} in:\n{all}") };
            rest = after;
        }
    }
}
