//! Live lines.

use std::sync::Mutex;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::position::{game_in, score};
use crate::chess::{Board, Color, Move};
use crate::engine::Event;
use crate::frontend::gui::failure::Failure;
use crate::frontend::gui::http::{Call, Reply, stream};
use crate::frontend::gui::locked;
use crate::review::model;
use crate::search::{Bound, Limits, Line};

/// A forgotten tab mustn't keep the processor busy, and the reviews waiting.
const LONGEST: Duration = Duration::from_secs(60);
const MOST_LINES: usize = 5;

#[derive(Deserialize)]
struct Wish {
    lines: Option<usize>,
    /// What the other side would do if it were its move.
    #[serde(default)]
    threat: bool,
}

pub fn analyse(call: &Call) -> Reply {
    let (mut game, wish, app) = (game_in(call)?, call.body::<Wish>()?, call.app.clone());
    if wish.threat {
        game.play(Move::NULL).map_err(|_| Failure::bad_input("the threat is the check"))?;
    }
    let board = *game.board();
    let count = wish.lines.unwrap_or(3).clamp(1, MOST_LINES).min(board.moves().len());
    stream(move |feed| {
        let (_precedence, lines) = (app.foreground.enter(), Mutex::new(Vec::new()));
        // Each depth reports its lines in order, and a picture is shown when they are complete.
        let on_event = |event| {
            let Event::Line(line @ Line { bound: Bound::Exact, .. }) = event else { return };
            let mut lines = locked(&lines);
            lines.truncate(line.rank - 1);
            lines.push(line);
            if lines.len() == count {
                feed.show(picture(&board, &lines, None));
            }
        };
        let mut last = app.engines.analyse(&app.store, &feed.stop, |engine| {
            engine.options_mut().lines = count.max(1) as i32;
            Ok(engine.analyse_until(&game, &Limits::move_time(LONGEST), &feed.stop, on_event)?)
        })?;
        last.truncate(count);
        feed.show(picture(&board, &last, Some(true)));
        Ok(())
    })
}

fn picture(board: &Board, lines: &[Line], done: Option<bool>) -> impl Serialize {
    let describe = |line: &Line| {
        let mut wdl = line.score.wdl(board);
        if board.side_to_move() == Color::Black {
            wdl.reverse();
        }
        let moves = model::Line::new(board, &line.moves);
        json!({ "score": score(board, line.score), "wdl": wdl, "line": moves })
    };
    let statistics = lines.last().map(|line| line.statistics).unwrap_or_default();
    json!({
        "depth": lines.first().map_or(0, |line| line.depth),
        "nodes": statistics.nodes,
        "nps": statistics.nodes_per_second(),
        "lines": Vec::from_iter(lines.iter().map(describe)),
        "done": done,
    })
}
