//! The game against Banyan.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::advice::checked_rating;
use super::position::{Position, board_of, chess960_start, color_name, read_move};
use crate::chess::Color;
use crate::frontend::gui::desk::{Sitting, delay};
use crate::frontend::gui::failure::{Failure, Result};
use crate::frontend::gui::http::{Call, Reply, json};
use crate::frontend::gui::locked;
use crate::play::{Clock, Plan, Start, Strength, SystemClock, Table, TimeControl};
use crate::review::model::{MoveRecord, words};

const INITIAL_SECONDS: RangeInclusive<u64> = 1..=24 * 60 * 60;

#[derive(Deserialize)]
struct Wish {
    color: Side,
    opponent: Opponent,
    clock: Option<Times>,
    fen: Option<String>,
    chess960: Option<Chess960>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Side {
    White,
    Black,
    Random,
}

#[derive(Deserialize, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Opponent {
    Classic,
    Level { rating: u32 },
    Full,
}

#[derive(Deserialize)]
struct Times {
    initial: u32,
    increment: u32,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Chess960 {
    Any(bool),
    Number(u16),
}

impl Wish {
    fn plan(&self) -> Result<Plan> {
        let human = match self.color {
            Side::White => Color::White,
            Side::Black => Color::Black,
            Side::Random => Color::ALL[rand::random_range(0..2)],
        };
        let level = match self.opponent {
            Opponent::Classic => Strength::default(),
            Opponent::Level { rating } => Strength::Elo(checked_rating(rating)?),
            Opponent::Full => Strength::Full,
        };
        let start = match (self.fen.as_deref(), &self.chess960) {
            (None, Some(Chess960::Any(true))) => Start::Chess960(None),
            (None, &Some(Chess960::Number(number))) => {
                chess960_start(number).map(|_| Start::Chess960(Some(number)))?
            }
            (fen, _) => Start::Position(board_of(fen)?),
        };
        Ok(Plan { human, level, start, delay: delay(level), seed: None })
    }
}

impl Times {
    fn control(&self) -> Result<TimeControl> {
        let [initial, increment] =
            [self.initial, self.increment].map(|time| Duration::from_secs((time / 1000).into()));
        match INITIAL_SECONDS.contains(&initial.as_secs()) {
            true => Ok(TimeControl { initial, increment }),
            false => Err(Failure::bad_input("a clock starts with between a second and a day")),
        }
    }
}

pub fn show(Call { app, .. }: &Call) -> Reply {
    locked(&app.desk).current(&app.store)?.map_or(json(()), |sitting| describe(sitting))
}

pub fn begin(call @ Call { app, .. }: &Call) -> Reply {
    let wish: Wish = call.body()?;
    let plan = wish.plan()?;
    let mut pgn = plan.new_game(plan.draw_seed());
    if let Some(outcome) = pgn.game().outcome() {
        return Err(Failure::bad_input(format!("this position ends the game. {outcome}")));
    }
    // This tells it from an equal game on the same day.
    pgn.set_tag("UTCTime", &chrono::Utc::now().time().to_string()[.."HH:MM:SS".len()]);
    if let Some(times) = wish.clock {
        times.control()?.write_into(&mut pgn);
    }
    describe(locked(&app.desk).begin(&app.store, plan, pgn)?)
}

pub fn make_move(call: &Call) -> Reply {
    #[derive(Deserialize)]
    struct Typed {
        r#move: String,
    }
    let text = call.body::<Typed>()?.r#move;
    change(call, |table, spent| {
        require(!table.is_over(), "the game is over")?;
        require(!table.is_opponents_turn(), "it is not your turn")?;
        Ok(table.play_in(read_move(table.game().board(), &text)?, spent)?)
    })
}

pub fn undo(call: &Call) -> Reply {
    change(call, |table, _| require(table.undo(), "you have no move to take back"))
}

pub fn resign(call: &Call) -> Reply {
    change(call, |table, _| require(!table.is_over(), "the game is over").map(|()| table.resign()))
}

/// The desk is free while Banyan thinks, and its move is dropped if the game has changed by then.
pub fn reply(call @ Call { app, .. }: &Call) -> Reply {
    let (revision, began) = (revision_in(call)?, Instant::now());
    let is_waiting = |sitting: &&mut Sitting| {
        sitting.saved.revision == revision && sitting.table.is_opponents_turn()
    };
    let turn = locked(&app.desk).current(&app.store)?.filter(is_waiting).map(|sitting| {
        sitting.since = began;
        sitting.table.turn()
    });
    let Some(turn) = turn else { return show(call) };
    let mv = (&SystemClock as &dyn Clock).not_before(began + turn.delay, || {
        let _precedence = app.foreground.enter();
        turn.think()
    })?;
    match change(call, |table, _| Ok(table.play_in(mv, began.elapsed())?)) {
        Err(Failure { status: StatusCode::CONFLICT, .. }) => show(call),
        reply => reply,
    }
}

fn require(holds: bool, refusal: &str) -> Result {
    if holds { Ok(()) } else { Err(Failure::bad_input(refusal)) }
}

fn revision_in(call: &Call) -> Result<usize> {
    #[derive(Deserialize)]
    struct Seen {
        revision: usize,
    }
    Ok(call.body::<Seen>()?.revision)
}

fn change(call: &Call, change: impl FnOnce(&mut Table, Duration) -> Result) -> Reply {
    describe(locked(&call.app.desk).change(&call.app.store, revision_in(call)?, change)?)
}

fn describe(Sitting { table, saved, since }: &Sitting) -> Reply {
    let (game, plan) = (table.game(), table.plan());
    let moves = game.boards().iter().zip(game.moves()).zip(1..);
    let mut position = Position::of(game);
    position.legal.retain(|_| !table.is_over());
    let left = |side| table.time_left(side, since.elapsed()).map(|time| time.as_millis() as u64);
    json(json!({
        "revision": saved.revision,
        "human": color_name(plan.human),
        "opponent": match plan.level {
            Strength::Classic(_) => Opponent::Classic,
            Strength::Elo(rating) => Opponent::Level { rating },
            Strength::Full => Opponent::Full,
        },
        "name": plan.level.player(),
        "chess960": table.pgn().tag("Variant").is_some(),
        "fen": game.start().to_string(),
        "moves": Vec::from_iter(moves.map(|((board, &mv), ply)| MoveRecord::new(ply, board, mv))),
        "position": position,
        "waiting": table.is_opponents_turn(),
        "can_undo": table.can_undo(),
        "clock": table.time_control().map(|control| json!({
            "initial": control.initial.as_millis() as u64,
            "increment": control.increment.as_millis() as u64,
            "white": left(Color::White),
            "black": left(Color::Black),
            "running": table.running().map(color_name),
        })),
        "end": table.ending().map(|text| {
            json!({ "result": words::result(table.pgn().result()), "text": text, "game": saved.game })
        }),
    }))
}
