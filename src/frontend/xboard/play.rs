//! What each command does to the game.

use std::sync::Arc;
use std::time::Duration;

use super::activity::Task;
use super::command::Command;
use super::{Mode, Xboard, output};
use crate::chess::{Board, Color, Game, Move};
use crate::engine::Queue;
use crate::frontend::protocol::{Flow, LONGEST_GAME, set_option};
use crate::search::Limits;

impl Xboard {
    pub(super) fn obey(&mut self, command: Command, queue: &mut Queue) -> Flow {
        match command {
            Command::Protover => output::features().for_each(|line| self.console.send(&line)),
            Command::Ping(number) if self.activity.task().is_some() => self.pong(&number),
            Command::Ping(number) => self.activity.ping(number, queue),
            Command::New => self.new_game(queue),
            Command::SetBoard(board) => self.set_board(board),
            Command::Move(text) => self.take_move(&text, queue),
            Command::Undo(plies) => self.undo(plies),
            Command::Force => self.mode = Mode::Force,
            Command::Go => self.go(queue),
            Command::PlayOther => self.play_other(),
            Command::Analyze => self.mode = Mode::Analysing,
            Command::Hint => self.hint(queue),
            Command::Book => self.list_book(queue),
            Command::Post(shows_thinking) => self.shows_thinking = shows_thinking,
            Command::Level(period) => self.time.set_period(period, self.ply()),
            Command::MoveTime(time) => self.time.set_move_time(time),
            Command::Depth(depth) => self.time.depth = Some(depth),
            Command::Time(remaining) => self.time.remaining = Some(remaining),
            // Notices get no pop-up: out of the box, XBoard names a tablebase folder that isn't there.
            Command::SetOption { name, value } => {
                set_option((name, value), &self.console, queue, output::comment, output::complaint);
            }
            Command::Error(kind, text) => self.console.send(&output::error(kind, &text)),
            Command::MoveNow | Command::Nothing | Command::Uci => {}
            Command::Quit => return Flow::Quit,
            Command::EndOfInput => return Flow::Finish,
        }
        Flow::Continue
    }

    pub(super) fn analyse(&mut self, queue: &mut Queue) {
        if let Some(game) = self.game.clone() {
            self.activity.search(Task::Analysis, game, Limits::default(), queue);
        }
    }

    pub(super) fn make_move(&mut self, mv: Move) {
        let game = self.game.as_mut().expect("a command that changes the game cancels the move");
        game.play(mv).expect("the engine answers with a legal move");
        self.console.send(&format!("move {}", output::coordinates(mv)));
        self.claim_result();
    }

    fn new_game(&mut self, queue: &Queue) {
        self.game = Some(Game::default());
        self.time.new_game();
        if self.mode != Mode::Analysing {
            self.mode = Mode::Playing(Color::Black);
        }
        queue.run(|engine| engine.new_game());
    }

    fn set_board(&mut self, board: Result<Board, String>) {
        let board = board.inspect_err(|cause| self.complain(format!("Illegal position: {cause}")));
        self.game = board.ok().map(Game::new);
        self.time.count_moves_from_start();
    }

    fn take_move(&mut self, text: &str, queue: &mut Queue) {
        let Some(game) = &mut self.game else {
            return self.console.send(&format!("Illegal move (no position): {text}"));
        };
        if game.moves().len() >= LONGEST_GAME {
            return self.console.send(&output::error("the game is too long", text));
        }
        let Ok(mv) = game.board().parse_coordinates_or_null(text) else {
            return self.console.send(&format!("Illegal move: {text}"));
        };
        game.play(mv).expect("it was found legal");
        if self.mode == Mode::Playing(game.board().side_to_move()) && !self.claim_result() {
            self.go(queue);
        }
    }

    fn undo(&mut self, plies: usize) {
        match &mut self.game {
            Some(game) if game.moves().len() >= plies => (0..plies).for_each(|_| _ = game.undo()),
            _ => {
                let command = if plies == 1 { "undo" } else { "remove" };
                self.console.send(&output::error("no move to take back", command));
            }
        }
    }

    /// A client that asks for a move where a draw could be claimed gets one.
    fn go(&mut self, queue: &mut Queue) {
        let Some(game) = self.game_for("go") else { return };
        self.mode = Mode::Playing(game.board().side_to_move());
        if game.board().has_legal_move() {
            let limits = self.time.limits(self.ply());
            self.activity.search(Task::Move, game, limits, queue);
        } else {
            self.claim_result();
        }
    }

    fn play_other(&mut self) {
        if let Some(game) = self.game_for("playother") {
            self.mode = Mode::Playing(!game.board().side_to_move());
        }
    }

    fn hint(&mut self, queue: &mut Queue) {
        if let Some(game) = self.game_for("hint") {
            let limits =
                Limits { depth: Some(10), ..Limits::move_time(Duration::from_millis(250)) };
            self.activity.search(Task::Hint, game, limits, queue);
        }
    }

    fn list_book(&self, queue: &Queue) {
        let Some(game) = self.game_for("bk") else { return };
        let console = Arc::clone(&self.console);
        queue.run(move |engine| match engine.book_moves(game.board()) {
            Ok(moves) => {
                output::book(game.board(), moves).iter().for_each(|line| console.send(line))
            }
            Err(error) => console.send(&output::complaint(error)),
        });
    }

    /// Announces the result if the rules have ended the game, and tells whether they have.
    fn claim_result(&self) -> bool {
        let outcome = self.game.as_ref().and_then(Game::outcome);
        outcome.inspect(|&outcome| self.console.send(&output::result(outcome))).is_some()
    }

    /// A copy of the game. If there is none, the command is refused.
    fn game_for(&self, command: &str) -> Option<Game> {
        if self.game.is_none() {
            self.console.send(&output::error("no position", command));
        }
        self.game.clone()
    }

    fn ply(&self) -> usize {
        self.game.as_ref().map_or(0, |game| game.moves().len())
    }
}
