//! A hint, the verdict on a move, and what people would try.

use std::num::NonZeroUsize;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::position::{Named, game_in, score};
use crate::frontend::gui::failure::{Failure, Result};
use crate::frontend::gui::http::{Call, Reply, json, stream};
use crate::level::{self, RATINGS};
use crate::play::advice;
use crate::review::model::{Line, MoveRecord, PlyRecord, Verdict};
use crate::search::Searcher;

const MOST_GUESSES: usize = 5;
/// Rarer moves are not worth a verdict.
const LEAST_SHARE: f32 = 0.01;

pub fn checked_rating(rating: u32) -> Result<u32> {
    let cause = || format!("a rating is from {} to {}", RATINGS.start(), RATINGS.end());
    if RATINGS.contains(&rating) { Ok(rating) } else { Err(Failure::bad_input(cause())) }
}

pub fn hint(call: &Call) -> Reply {
    let (game, _precedence) = (game_in(call)?, call.app.foreground.enter());
    let (board, line) = (game.board(), advice::best_line(&game)?);
    let &first = line.moves.first().ok_or_else(|| Failure::bad_input("there is no legal move"))?;
    json(json!({
        "move": Named::new(board, first),
        "score": score(board, line.score),
        "line": Line::new(board, &line.moves),
    }))
}

pub fn judge(call @ Call { app, .. }: &Call) -> Reply {
    let (game, _precedence) = (game_in(call)?, app.foreground.enter());
    let review = app.engines.reviewer(&app.store, NonZeroUsize::MIN)?.last_move(&game)?;
    let review = review.ok_or_else(|| Failure::bad_input("there is no move to judge"))?;
    json(PlyRecord {
        mv: MoveRecord::new(review.ply + 1, &review.board, review.played),
        clock: None,
        comments: Vec::new(),
        review: Some(Verdict::new(&review, None)),
    })
}

#[derive(Serialize)]
struct Guess {
    #[serde(flatten)]
    mv: Named,
    share: f32,
    review: Option<Verdict>,
}

/// The list comes at once, and the verdicts one by one.
pub fn people(call: &Call) -> Reply {
    #[derive(Deserialize)]
    struct Wish {
        rating: u32,
    }
    let (game, app) = (game_in(call)?, call.app.clone());
    let rating = checked_rating(call.body::<Wish>()?.rating)?;
    stream(move |feed| {
        let _precedence = app.foreground.enter();
        let mut odds = level::odds(&mut Searcher::new().map_err(Failure::internal)?, &game, rating);
        odds.retain(|&(_, share)| share >= LEAST_SHARE);
        odds.truncate(MOST_GUESSES);
        let guess = |&(mv, share)| Guess { mv: Named::new(game.board(), mv), share, review: None };
        let mut guesses: Vec<_> = odds.iter().map(guess).collect();
        let mut reviewer = app.engines.reviewer(&app.store, NonZeroUsize::MIN)?;
        for (index, &(mv, _)) in odds.iter().enumerate().take_while(|_| !feed.stop.is_stopped()) {
            feed.show(json!({ "moves": guesses }));
            let mut tried = game.clone();
            tried.play(mv)?;
            guesses[index].review = reviewer.last_move(&tried)?.map(|mv| Verdict::new(&mv, None));
        }
        feed.show(json!({ "moves": guesses, "done": true }));
        Ok(())
    })
}
