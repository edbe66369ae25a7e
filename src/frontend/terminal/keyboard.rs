//! Where the player's lines come from: a line editor, or a pipe.

use std::io::{self, BufRead, ErrorKind, Write};

use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::history::DefaultHistory;
use rustyline::validate::Validator;
use rustyline::{CompletionType, Config, Context, Editor, Helper};

use crate::notation::{Input, excerpt};
use crate::platform::end_on_interrupt;

pub trait Keyboard {
    /// The next line, or none once the player has left. Tab may complete it to one of `choices`.
    fn ask(
        &mut self,
        prompt: &str,
        choices: Vec<String>,
        screen: &mut dyn Write,
    ) -> io::Result<Option<Input>>;
}

/// Lines that no terminal has shown, so they are echoed.
pub struct Pipe<R>(pub R);

impl<R: BufRead> Keyboard for Pipe<R> {
    fn ask(
        &mut self,
        prompt: &str,
        _: Vec<String>,
        screen: &mut dyn Write,
    ) -> io::Result<Option<Input>> {
        write!(screen, "{prompt}")?;
        screen.flush()?;
        let input = Input::read(&mut self.0)?;
        match &input {
            Some(Input::Line(line)) => writeln!(screen, "{}", excerpt(line))?,
            Some(Input::TooLong(_)) => {}
            None => writeln!(screen)?,
        }
        Ok(input)
    }
}

pub struct LineEditor(Editor<Choices, DefaultHistory>);

impl LineEditor {
    pub fn new() -> rustyline::Result<Self> {
        let config = Config::builder()
            .auto_add_history(true)
            .completion_type(CompletionType::List)
            .completion_show_all_if_ambiguous(true)
            // Pasted lines are so many moves, not one long line.
            .bracketed_paste(false);
        let editor = Editor::with_config(config.build())?;
        // The editor would keep a Ctrl-C until its next prompt, however long Banyan thinks.
        end_on_interrupt();
        Ok(Self(editor))
    }
}

impl Keyboard for LineEditor {
    fn ask(
        &mut self,
        prompt: &str,
        choices: Vec<String>,
        screen: &mut dyn Write,
    ) -> io::Result<Option<Input>> {
        screen.flush()?;
        self.0.set_helper(Some(Choices(choices)));
        match self.0.readline(prompt) {
            Ok(line) => Ok(Some(Input::Line(line))),
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
            // A key that isn't UTF-8 spoils its line, and not the game.
            Err(ReadlineError::Io(error)) if error.kind() == ErrorKind::InvalidData => {
                Ok(Some(Input::Line(char::REPLACEMENT_CHARACTER.into())))
            }
            Err(error) => Err(io::Error::other(error)),
        }
    }
}

struct Choices(Vec<String>);

impl Choices {
    /// A small letter also stands for its capital, as it does in a typed move.
    fn starting_with(&self, typed: &str) -> Vec<String> {
        let fits = |choice: &&String| {
            choice.starts_with(typed) || choice.to_ascii_lowercase().starts_with(typed)
        };
        self.0.iter().filter(fits).cloned().collect()
    }
}

impl Completer for Choices {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let typed = line[..cursor].trim_start();
        Ok((cursor - typed.len(), self.starting_with(typed)))
    }
}

impl Hinter for Choices {
    type Hint = String;
}

impl Highlighter for Choices {}
impl Validator for Choices {}
impl Helper for Choices {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_letter_completes_to_a_capital_but_not_the_reverse() {
        let choices = Choices(["Bb5", "Nf3", "b4", "board", "new"].map(String::from).into());
        for (typed, expected) in [("b", "Bb5 b4 board"), ("B", "Bb5"), ("nf", "Nf3"), ("x", "")] {
            assert_eq!(choices.starting_with(typed).join(" "), expected);
        }
    }
}
