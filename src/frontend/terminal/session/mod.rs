//! The dialogue: one game after another, until the player leaves.

#[cfg(test)]
mod tests;

use std::error::Error;
use std::fmt::Display;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Instant;

use super::archive::Archive;
use super::command::{Command, HELP, WORDS};
use super::commentary;
use super::diagram::{Diagram, Look};
use super::keyboard::Keyboard;
use crate::chess::{Color, Game, Move};
use crate::frontend::review::text;
use crate::level::RATINGS;
use crate::notation::{Input, TOO_LONG};
use crate::play::{Clock, Strength, Table, advice};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// What connects a session to the player.
pub struct Console<'a> {
    pub keyboard: &'a mut dyn Keyboard,
    pub output: &'a mut dyn Write,
    pub clock: &'a dyn Clock,
    pub look: Look,
}

pub struct Session<'a> {
    console: Console<'a>,
    table: Table,
    archive: Archive,
    /// The file that gets the game after every change.
    autosave: Option<PathBuf>,
    /// The side at the bottom of the board.
    bottom: Color,
    /// Whether the game is still as it was resumed, with a result that no save may replace.
    is_finished_original: bool,
    /// Why the last automatic save has failed, if it has.
    unsaved: Option<String>,
}

impl<'a> Session<'a> {
    pub fn new(
        console: Console<'a>,
        table: Table,
        archive: Archive,
        autosave: Option<PathBuf>,
    ) -> Self {
        let bottom = table.plan().human;
        Self {
            console,
            table,
            archive,
            autosave,
            bottom,
            is_finished_original: false,
            unsaved: None,
        }
    }

    pub fn run(mut self, is_resumed: bool) -> Result {
        self.begin(is_resumed)?;
        loop {
            match self.ask()? {
                Command::Quit => return self.unsaved.map_or(Ok(()), |error| Err(error.into())),
                command => self.obey(command)?,
            }
        }
    }

    fn ask(&mut self) -> Result<Command> {
        let prompt =
            if self.table.is_over() { "Type new, undo, save FILE or quit" } else { "Your move" };
        let moves = self.game().board().moves().into_iter().filter(|_| !self.table.is_over());
        let mut choices = self.game().board().sorted_sans(moves);
        choices.extend(WORDS.map(String::from));
        match self.console.keyboard.ask(&format!("{prompt}: "), choices, self.console.output)? {
            Some(Input::Line(line)) => Ok(Command::parse(&line)),
            Some(Input::TooLong(_)) => {
                self.say(format!("error: {TOO_LONG}")).map(|()| Command::Nothing)
            }
            None => Ok(Command::Quit),
        }
    }

    fn obey(&mut self, command: Command) -> Result {
        let board = *self.game().board();
        match command {
            Command::Move(_) | Command::Moves | Command::Hint | Command::Eval | Command::Resign
                if self.table.is_over() =>
            {
                self.say("The game is over.")
            }
            Command::Move(text) => self.play_typed(&text),
            Command::Moves => self.say(commentary::legal_moves(self.game())),
            Command::Hint => {
                self.say(format!("Try {}.", board.san(advice::best_line(self.game())?.moves[0])))
            }
            Command::Eval => {
                let score = advice::best_line(self.game())?.score;
                self.say(commentary::standing(score, board.side_to_move()))
            }
            Command::Why { of_banyan } => self.why(of_banyan),
            Command::Review => self.review(),
            Command::Level(text) => self.change_level(&text),
            Command::Resign => self.resign(),
            Command::Undo => self.undo(),
            Command::Redo => self.redo(),
            Command::History => self.say(commentary::history(self.game())),
            Command::Board => self.show(),
            Command::Flip => {
                self.bottom = !self.bottom;
                self.show()
            }
            Command::Fen => self.say(board),
            Command::Save(Some(path)) => self.save(&path),
            Command::Save(None) => self.say("Name the file, as in: save game.pgn"),
            Command::New => {
                self.archive.start_another();
                self.table.new_game()?;
                self.begin(false)
            }
            Command::Help => self.say(HELP),
            Command::Nothing | Command::Quit => Ok(()),
        }
    }

    fn begin(&mut self, is_resumed: bool) -> Result {
        let (plan, seed) = (self.table.plan(), self.table.seed());
        self.say(format!("You play {} against {}, seed {seed}.", plan.human, plan.level.player()))?;
        self.say("Type a move such as e4 or Nf3, or help.")?;
        self.is_finished_original = is_resumed && self.table.pgn().result().is_some();
        if is_resumed {
            self.recall()?;
        }
        self.show()?;
        self.reply(self.console.clock.now())
    }

    fn recall(&mut self) -> Result {
        self.say(commentary::history(self.game()))?;
        if let Some(result) = self.table.pgn().result() {
            let result = result.as_str();
            self.say(format!("This game ended {result}. Playing on makes a new game of it."))
        } else if self.autosave.is_none() {
            self.say("Your moves are saved only with save FILE or --pgn FILE.")
        } else {
            Ok(())
        }
    }

    fn play_typed(&mut self, text: &str) -> Result {
        let due = self.console.clock.now() + self.table.plan().delay;
        match self.game().board().parse_san(text) {
            Ok(mv) => self.play(mv, "You play").and_then(|()| self.reply(due)),
            Err(error) => self.say(commentary::refusal(&error)),
        }
    }

    /// Lets the computer move, if it is its turn.
    fn reply(&mut self, due: Instant) -> Result {
        if !self.table.is_opponents_turn() {
            return Ok(());
        }
        self.say("Banyan is thinking...")?;
        let mv = self.console.clock.not_before(due, || self.table.turn().think())?;
        self.play(mv, "Banyan plays")
    }

    fn play(&mut self, mv: Move, who_plays: &str) -> Result {
        let name = self.game().board().numbered_san(mv);
        self.table.play(mv)?;
        self.record_change()?;
        self.say(format!("{who_plays} {name}"))?;
        self.show()
    }

    fn resign(&mut self) -> Result {
        self.table.resign();
        self.record_change()?;
        self.tell_ending()
    }

    fn undo(&mut self) -> Result {
        if !self.table.undo() {
            return self.say("You have no move to take back.");
        }
        self.record_change()?;
        self.say("Taken back.")?;
        self.show()
    }

    fn redo(&mut self) -> Result {
        if !self.table.redo() {
            return self.say("Nothing has been taken back since your last move.");
        }
        self.record_change()?;
        self.say("Put back.")?;
        self.show()
    }

    fn change_level(&mut self, text: &str) -> Result {
        let Some(level) = Strength::parse(text) else {
            let (lowest, highest) = RATINGS.into_inner();
            self.say(format!("You play against {}.", self.table.plan().level.player()))?;
            return self
                .say(format!("Give a rating from {lowest} to {highest}, as in: level 1200"));
        };
        self.table.set_level(level)?;
        if self.table.pgn().result().is_none() {
            self.record_change()?;
        }
        self.say(format!("You now play against {}.", level.player()))
    }

    fn why(&mut self, of_banyan: bool) -> Result {
        let (side, who) = match of_banyan {
            true => (!self.table.plan().human, "Banyan has"),
            false => (self.table.plan().human, "You have"),
        };
        let verdict = advice::last_move(self.game(), side)?
            .map(|mv| commentary::paragraphs(&text::verdict(&mv)));
        self.say(verdict.unwrap_or_else(|| format!("{who} made no move to judge.")))
    }

    fn review(&mut self) -> Result {
        if self.table.pgn().result().is_none() {
            self.say(
                "A review has to wait until the game is over. Type why to judge your last move.",
            )
        } else if self.game().moves().is_empty() {
            self.say(commentary::history(self.game()))
        } else {
            self.say("Banyan is going over the game...")?;
            let summary = text::summary(self.table.pgn(), &advice::review(self.game())?);
            self.say(commentary::paragraphs(&summary))
        }
    }

    /// A failure to save doesn't end the game: the player can still save it elsewhere.
    fn record_change(&mut self) -> Result {
        if std::mem::take(&mut self.is_finished_original) {
            self.archive.start_another();
        }
        let Some(path) = &self.autosave else { return Ok(()) };
        self.unsaved =
            self.archive.autosave(path, self.table.pgn()).err().map(|error| error.to_string());
        self.unsaved.clone().map_or(Ok(()), |error| self.say(format!("error: {error}")))
    }

    fn save(&mut self, path: &Path) -> Result {
        if let Err(error) = self.archive.save(path, self.table.pgn()) {
            return self.say(format!("error: {error}"));
        }
        self.unsaved = None;
        self.say(format!("Saved to {}.", path.display()))
    }

    /// The board, and below it a check or the end of the game.
    fn show(&mut self) -> Result {
        let diagram = Diagram { game: self.game(), bottom: self.bottom, look: self.console.look };
        self.say(format!("\n{diagram}\n"))?;
        if self.table.is_over() {
            self.tell_ending()
        } else if self.game().board().is_check() {
            self.say("Check.")
        } else {
            Ok(())
        }
    }

    fn tell_ending(&mut self) -> Result {
        self.say(self.table.ending().unwrap_or_default())?;
        self.say("Type review to see where the game was decided.")
    }

    fn say(&mut self, text: impl Display) -> Result {
        Ok(writeln!(self.console.output, "{text}")?)
    }

    fn game(&self) -> &Game {
        self.table.game()
    }
}
