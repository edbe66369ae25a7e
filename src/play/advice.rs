//! Advice at full strength. It comes from engines of its own, so that asking for it can't change
//! the opponent's moves.

use crate::chess::{Color, Game};
use crate::engine::{Engine, EngineError};
use crate::platform::cpu;
use crate::review::{MoveReview, Review, Reviewer};
use crate::search::{Limits, Line};

/// A hint, and who stands better. The game must not be over.
pub fn best_line(game: &Game) -> Result<Line, EngineError> {
    Ok(Engine::new()?.analyse(game, &Limits::nodes(200_000), |_| {})?.remove(0))
}

/// The verdict on one side's last move, if it has made one.
pub fn last_move(game: &Game, side: Color) -> Result<Option<MoveReview>, EngineError> {
    let mut game = game.clone();
    if game.board().side_to_move() == side && game.undo().is_none() {
        return Ok(None);
    }
    Reviewer::new()?.last_move(&game)
}

pub fn review(game: &Game) -> Result<Review, EngineError> {
    Reviewer::with_threads(cpu::cores())?.game(game)
}
