//! Positions and moves, as the page names them and as it is told about them.

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::chess::{Board, Color, Game, Move};
use crate::frontend::gui::failure::{Failure, Result};
use crate::frontend::gui::http::{Call, Reply, json};
use crate::notation::{GameResult, MoveError};
use crate::review::model::{Score, words};
use crate::search::Assessment;

/// A position with the way to it, so that repetitions count.
#[derive(Deserialize)]
struct Path {
    fen: Option<String>,
    #[serde(default)]
    moves: Vec<String>,
}

/// The game whose path is in a request's body.
pub fn game_in(call: &Call) -> Result<Game> {
    let Path { fen, moves } = call.body()?;
    let mut game = Game::new(board_of(fen.as_deref())?);
    for text in moves {
        game.play(game.board().parse_coordinates_or_null(&text)?)?;
    }
    Ok(game)
}

pub fn board_of(fen: Option<&str>) -> Result<Board> {
    Ok(fen.map_or(Ok(Board::default()), str::parse)?)
}

/// A move as the page gives it, or as a person types it.
pub fn read_move(board: &Board, text: &str) -> Result<Move, MoveError> {
    board.parse_coordinates(text).or_else(|_| board.parse_san(text))
}

pub fn color_name(color: Color) -> &'static str {
    ["white", "black"][color.index()]
}

/// The score of the side to move, for White.
pub fn score(board: &Board, score: Assessment) -> Score {
    Score::new(words::for_white(board.side_to_move(), score))
}

#[derive(Serialize)]
pub struct Named {
    san: String,
    uci: String,
}

impl Named {
    pub fn new(board: &Board, mv: Move) -> Self {
        Self { san: board.san(mv), uci: mv.to_string() }
    }
}

#[derive(Serialize)]
pub struct Position {
    fen: String,
    turn: &'static str,
    number: u32,
    check: bool,
    pub legal: Vec<Named>,
    last: Option<Named>,
    outcome: Option<serde_json::Value>,
}

impl Position {
    pub fn of(game: &Game) -> Self {
        let board = game.board();
        let last = game.boards().iter().zip(game.moves()).next_back();
        Self {
            fen: board.to_string(),
            turn: color_name(board.side_to_move()),
            number: board.move_number(),
            check: board.is_check(),
            legal: board.moves().into_iter().map(|mv| Named::new(board, mv)).collect(),
            last: last.map(|(before, &mv)| Named::new(before, mv)),
            outcome: game.outcome().map(|outcome| {
                json!({ "result": GameResult::of(outcome).as_str(), "text": outcome.to_string() })
            }),
        }
    }
}

pub fn show(call: &Call) -> Reply {
    #[derive(Deserialize)]
    struct Typed {
        then: Option<String>,
    }
    let mut game = game_in(call)?;
    if let Some(text) = call.body::<Typed>()?.then {
        game.play(read_move(game.board(), &text)?)?;
    }
    json(Position::of(&game))
}

pub fn chess960(call: &Call) -> Reply {
    json(Position::of(&chess960_start(call.number()?)?.into()))
}

pub fn chess960_start(number: u16) -> Result<Board> {
    Board::chess960(number).ok_or_else(|| Failure::bad_input("Chess960 has the numbers 0 to 959"))
}
