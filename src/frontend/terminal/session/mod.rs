//! The dialogue: one game after another, until the player leaves.

#[cfg(test)]
mod tests;

use std::error::Error;
use std::fmt::Display;
use std::io::Write;
use std::path::Path;
use std::time::Instant;

use super::archive::Archive;
use super::clock::Clock;
use super::command::{Command, HELP, WORDS};
use super::diagram::{Diagram, Look};
use super::keyboard::Keyboard;
use super::opponent::{Opponent, Strength};
use super::plan::Plan;
use super::takebacks::Takebacks;
use super::{coach, commentary};
use crate::chess::{Board, Color, Game, Move};
use crate::level::RATINGS;
use crate::notation::{Input, Pgn, TOO_LONG};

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
    plan: Plan,
    opponent: Opponent,
    archive: Archive,
    pgn: Pgn,
    takebacks: Takebacks,
    seed: i32,
    /// The side at the bottom of the board.
    bottom: Color,
    has_resigned: bool,
    /// Whether the game is still as it was resumed, with a result that no save may replace.
    is_finished_original: bool,
    /// Why the last automatic save has failed, if it has.
    unsaved: Option<String>,
}

impl<'a> Session<'a> {
    pub fn new(console: Console<'a>, plan: Plan, archive: Archive) -> Result<Self> {
        Ok(Self {
            opponent: Opponent::new(plan.level, plan.delay)?,
            pgn: Pgn::new(Board::default()),
            takebacks: Takebacks::default(),
            seed: 0,
            bottom: plan.human,
            has_resigned: false,
            is_finished_original: false,
            unsaved: None,
            console,
            plan,
            archive,
        })
    }

    pub fn run(mut self, resumed: Option<Pgn>) -> Result {
        self.begin(resumed)?;
        loop {
            match self.ask()? {
                Command::Quit => return self.unsaved.map_or(Ok(()), |error| Err(error.into())),
                command => self.obey(command)?,
            }
        }
    }

    fn ask(&mut self) -> Result<Command> {
        let prompt = if self.is_over() { "Type new, undo, save FILE or quit" } else { "Your move" };
        let moves = self.game().board().moves().into_iter().filter(|_| !self.is_over());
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
                if self.is_over() =>
            {
                self.say("The game is over.")
            }
            Command::Move(text) => self.play_typed(&text),
            Command::Moves => self.say(commentary::legal_moves(self.game())),
            Command::Hint => self.say(coach::hint(self.game())?),
            Command::Eval => self.say(coach::standing(self.game())?),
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
                self.begin(None)
            }
            Command::Help => self.say(HELP),
            Command::Nothing | Command::Quit => Ok(()),
        }
    }

    fn begin(&mut self, resumed: Option<Pgn>) -> Result {
        let seed = self.plan.seed.unwrap_or_else(|| rand::random_range(1..1_000_000));
        self.opponent.new_game(seed)?;
        (self.seed, self.takebacks) = (seed, Takebacks::default());
        let (human, player) = (self.plan.human, self.plan.level.player());
        self.say(format!("You play {human} against {player}, seed {seed}."))?;
        self.say("Type a move such as e4 or Nf3, or help.")?;
        (self.has_resigned, self.is_finished_original) = (false, false);
        match resumed {
            Some(pgn) => self.resume(pgn)?,
            None => self.pgn = self.plan.new_game(seed),
        }
        self.show()?;
        self.reply(self.console.clock.now())
    }

    fn resume(&mut self, pgn: Pgn) -> Result {
        self.pgn = self.plan.adopt(pgn);
        self.is_finished_original = self.pgn.result().is_some();
        self.say(commentary::history(self.game()))?;
        if let Some(result) = self.pgn.result() {
            let result = result.as_str();
            self.say(format!("This game ended {result}. Playing on makes a new game of it."))
        } else if self.plan.autosave.is_none() {
            self.say("Your moves are saved only with save FILE or --pgn FILE.")
        } else {
            Ok(())
        }
    }

    fn play_typed(&mut self, text: &str) -> Result {
        let due = self.console.clock.now() + self.plan.delay;
        match self.game().board().parse_san(text) {
            Ok(mv) => self.play(mv, "You play").and_then(|()| self.reply(due)),
            Err(error) => self.say(commentary::refusal(&error)),
        }
    }

    /// Lets the computer move, if it is its turn.
    fn reply(&mut self, due: Instant) -> Result {
        if self.is_over() || self.game().board().side_to_move() == self.plan.human {
            return Ok(());
        }
        self.say("Banyan is thinking...")?;
        let mv = self.console.clock.not_before(due, || self.opponent.reply(self.pgn.game()))?;
        self.play(mv, "Banyan plays")
    }

    fn play(&mut self, mv: Move, who_plays: &str) -> Result {
        let name = self.game().board().numbered_san(mv);
        self.pgn.play(mv)?;
        self.takebacks = Takebacks::default();
        self.record_change()?;
        self.say(format!("{who_plays} {name}"))?;
        self.show()
    }

    fn resign(&mut self) -> Result {
        self.has_resigned = true;
        self.pgn.resign(self.plan.human);
        self.takebacks = Takebacks::default();
        self.record_change()?;
        self.tell_ending()
    }

    fn undo(&mut self) -> Result {
        let plies = if self.game().board().side_to_move() == self.plan.human { 2 } else { 1 };
        if !self.has_resigned && self.game().moves().len() < plies {
            return self.say("You have no move to take back.");
        }
        self.takebacks.remember(&self.pgn, self.has_resigned);
        if std::mem::take(&mut self.has_resigned) {
            self.pgn.update_result();
        } else {
            for _ in 0..plies {
                self.pgn.undo();
            }
        }
        self.record_change()?;
        self.say("Taken back.")?;
        self.show()
    }

    fn redo(&mut self) -> Result {
        let Some(standing) = self.takebacks.restore() else {
            return self.say("Nothing has been taken back since your last move.");
        };
        (self.pgn, self.has_resigned) = standing;
        self.record_change()?;
        self.say("Put back.")?;
        self.show()
    }

    fn change_level(&mut self, text: &str) -> Result {
        let Some(level) = Strength::parse(text) else {
            let (lowest, highest) = RATINGS.into_inner();
            self.say(format!("You play against {}.", self.plan.level.player()))?;
            return self
                .say(format!("Give a rating from {lowest} to {highest}, as in: level 1200"));
        };
        self.opponent = Opponent::new(level, self.plan.delay)?;
        self.opponent.new_game(self.seed)?;
        self.plan.level = level;
        // A game that has ended stays on record with the opponent that played it.
        if self.pgn.result().is_none() {
            self.record_change()?;
        }
        self.say(format!("You now play against {}.", level.player()))
    }

    fn why(&mut self, of_banyan: bool) -> Result {
        let (side, who) = match of_banyan {
            true => (!self.plan.human, "Banyan has"),
            false => (self.plan.human, "You have"),
        };
        let verdict = coach::why(self.game(), side)?;
        self.say(verdict.unwrap_or_else(|| format!("{who} made no move to judge.")))
    }

    fn review(&mut self) -> Result {
        if self.pgn.result().is_none() {
            self.say(
                "A review has to wait until the game is over. Type why to judge your last move.",
            )
        } else if self.game().moves().is_empty() {
            self.say(commentary::history(self.game()))
        } else {
            self.say("Banyan is going over the game...")?;
            self.say(coach::review(&self.pgn)?)
        }
    }

    /// A failure to save doesn't end the game: the player can still save it elsewhere.
    fn record_change(&mut self) -> Result {
        if std::mem::take(&mut self.is_finished_original) {
            self.archive.start_another();
        }
        self.plan.name_level(&mut self.pgn);
        let Some(path) = &self.plan.autosave else { return Ok(()) };
        self.unsaved = self.archive.autosave(path, &self.pgn).err().map(|error| error.to_string());
        self.unsaved.clone().map_or(Ok(()), |error| self.say(format!("error: {error}")))
    }

    fn save(&mut self, path: &Path) -> Result {
        if let Err(error) = self.archive.save(path, &self.pgn) {
            return self.say(format!("error: {error}"));
        }
        self.unsaved = None;
        self.say(format!("Saved to {}.", path.display()))
    }

    /// The board, and below it a check or the end of the game.
    fn show(&mut self) -> Result {
        let diagram = Diagram { game: self.game(), bottom: self.bottom, look: self.console.look };
        self.say(format!("\n{diagram}\n"))?;
        if self.is_over() {
            self.tell_ending()
        } else if self.game().board().is_check() {
            self.say("Check.")
        } else {
            Ok(())
        }
    }

    fn tell_ending(&mut self) -> Result {
        self.say(commentary::ending(self.game(), self.plan.human))?;
        self.say("Type review to see where the game was decided.")
    }

    fn say(&mut self, text: impl Display) -> Result {
        Ok(writeln!(self.console.output, "{text}")?)
    }

    fn game(&self) -> &Game {
        self.pgn.game()
    }

    fn is_over(&self) -> bool {
        self.has_resigned || self.game().outcome().is_some()
    }
}
