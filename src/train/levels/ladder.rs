//! Games between a level and the one below it.

use rayon::prelude::*;

use crate::chess::{Color, Game};
use crate::level::{Choice, Level, RUNG, Turn, centipawns};
use crate::search::{Limits, SearchError, Searcher, Settings, Signals};

/// Both games of a pair start with the same half-moves, which a player of this rating chooses.
const OPENING_PLIES: usize = 8;
const OPENING_ELO: u32 = 1600;
/// A game is adjudicated once both sides have calculated the same verdict for so many half-moves.
const PLIES_TO_WIN: usize = 6;
const PLIES_TO_DRAW: usize = 16;
const WON: i32 = 500;
const DRAWN: i32 = 15;
const FIRST_PLY_TO_DRAW: usize = 70;
/// Below this rating a won game is too often thrown away, so all games are played out.
const LOWEST_ADJUDICATED: u32 = 2000;

/// The results of the higher level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Results {
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
}

/// Plays pairs of games, on all cores, against the level one [`RUNG`] below a rating.
pub fn play_rung(elo: u32, pairs: u32, seed: u32) -> Result<Results, SearchError> {
    let game = |number: u32| {
        let higher = Color::ALL[number as usize % 2];
        let winner = play_game(elo, higher, u64::from(seed) << 32 | u64::from(number / 2))?;
        Ok(winner.map(|winner| winner == higher))
    };
    // A thread that waits for its searcher starts another share of the games, on the same stack.
    let share = (pairs as usize).div_ceil(rayon::current_num_threads());
    let games = (0..2 * pairs).into_par_iter().with_min_len(share);
    let results: Vec<_> = games.map(game).collect::<Result<_, _>>()?;
    let count = |wanted| results.iter().filter(|&&result| result == wanted).count() as u32;
    Ok(Results { won: count(Some(true)), drawn: count(None), lost: count(Some(false)) })
}

/// Returns the winner. The searcher is shared, since a level believes no earlier move's entries.
fn play_game(elo: u32, higher: Color, seed: u64) -> Result<Option<Color>, SearchError> {
    let [opener, upper, lower] = [OPENING_ELO, elo, elo - RUNG].map(Level::new);
    let (limits, signals) = (Limits::default(), Signals::default());
    let settings = Settings { seed, ..Settings::default() };
    let (mut searcher, mut game, mut scores) = (Searcher::new()?, Game::default(), Vec::new());
    loop {
        if let Some(outcome) = game.outcome() {
            return Ok(outcome.winner());
        }
        if let Some(winner) = adjudicate(&scores).filter(|_| elo - RUNG >= LOWEST_ADJUDICATED) {
            return Ok(winner);
        }
        let side = game.board().side_to_move();
        let level = match game.moves().len() {
            ..OPENING_PLIES => &opener,
            _ if side == higher => &upper,
            _ => &lower,
        };
        let mut turn = Turn::new(&mut searcher, &game, &limits, &settings, &signals);
        let Choice { mv, line } = level.choose(&mut turn);
        scores.push(line.map(|line| centipawns(line.score) * side.sign()));
        game.play(mv).expect("a level plays legal moves");
    }
}

/// The winner or a draw, if the scores for White after each half-move leave no doubt.
fn adjudicate(scores: &[Option<i32>]) -> Option<Option<Color>> {
    let have_been = |plies: usize, verdict: &dyn Fn(i32) -> bool| {
        let latest = scores.iter().rev();
        latest.take_while(|score| score.is_some_and(verdict)).count() >= plies
    };
    let wins = |side: &Color| have_been(PLIES_TO_WIN, &|score| score * side.sign() >= WON);
    let winner = Color::ALL.into_iter().find(wins);
    let is_drawn = scores.len() >= FIRST_PLY_TO_DRAW
        && have_been(PLIES_TO_DRAW, &|score| score.abs() <= DRAWN);
    (winner.is_some() || is_drawn).then_some(winner)
}
