//! Advice at full strength. It comes from engines of its own, so that asking for it can't change
//! the opponent's moves.

use std::num::NonZeroUsize;
use std::thread::available_parallelism;

use super::commentary;
use crate::chess::{Color, Game};
use crate::engine::{Engine, EngineError};
use crate::frontend::review::text;
use crate::notation::Pgn;
use crate::review::Reviewer;
use crate::search::{Limits, Line};

/// The game must not be over.
pub fn hint(game: &Game) -> Result<String, EngineError> {
    Ok(format!("Try {}.", game.board().san(best_line(game)?.moves[0])))
}

pub fn standing(game: &Game) -> Result<String, EngineError> {
    Ok(commentary::standing(best_line(game)?.score, game.board().side_to_move()))
}

/// The verdict on one side's last move, if it has made one.
pub fn why(game: &Game, side: Color) -> Result<Option<String>, EngineError> {
    let mut game = game.clone();
    if game.board().side_to_move() == side && game.undo().is_none() {
        return Ok(None);
    }
    let review = Reviewer::new()?.last_move(&game)?;
    Ok(review.map(|review| commentary::paragraphs(&text::verdict(&review))))
}

pub fn review(pgn: &Pgn) -> Result<String, EngineError> {
    let threads = available_parallelism().unwrap_or(NonZeroUsize::MIN);
    let review = Reviewer::with_threads(threads)?.game(pgn.game())?;
    Ok(commentary::paragraphs(&text::summary(pgn, &review)))
}

fn best_line(game: &Game) -> Result<Line, EngineError> {
    Ok(Engine::new()?.analyse(game, &Limits::nodes(200_000), |_| {})?.remove(0))
}
