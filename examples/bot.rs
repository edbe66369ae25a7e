//! A bot's loop: take the opponent's move, think on the clock, and answer.
//!
//! Run it with `cargo run --release --example bot`.

use std::error::Error;
use std::time::{Duration, Instant};

use banyan::{CastlingStyle, Clock, Engine, Game, Limits};

fn main() -> Result<(), Box<dyn Error>> {
    let mut engine = Engine::new()?;
    engine.set_option("Hash", "32")?;
    let mut clock = Clock::new(Duration::from_secs(2), Duration::from_millis(20));
    let mut game = Game::default();

    loop {
        let text = opponent_move(&game);
        game.play(game.board().parse_coordinates(&text)?)?;
        if game.outcome().is_some() {
            break;
        }

        let mut limits = Limits::default();
        limits.clock = Some(clock);
        let started = Instant::now();
        let line = engine.search(&game, &limits, |_| {})?;
        clock.remaining = clock.remaining.saturating_sub(started.elapsed()) + clock.increment;

        let answer = line.moves[0];
        println!("{text} {} ({})", answer.to_coordinates(CastlingStyle::Standard), line.score);
        game.play(answer)?;
        if game.outcome().is_some() {
            break;
        }
    }
    game.outcome().inspect(|outcome| println!("{outcome}"));
    Ok(())
}

/// Stands in for a server, which would send a move such as `e2e4`.
fn opponent_move(game: &Game) -> String {
    let moves = game.board().legal_moves();
    moves[game.moves().len() % moves.len()].to_coordinates(CastlingStyle::Standard)
}
