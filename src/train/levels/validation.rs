//! How like people the levels play.

use std::ops::Range;

use super::sample::{Decision, RatedGame, Sample};
use crate::chess::Move;
use crate::level::{Grade, Level, Turn, centipawns, loss};
use crate::search::{Limits, SearchError, Searcher, Settings, Signals};

/// Earlier moves come from memory.
const FIRST_MOVE: u32 = 6;
/// Moves are judged at this depth, beside the best one of a search to the other.
const JUDGE_DEPTH: u32 = 7;
const SOUNDEST_DEPTH: u32 = 5;

/// The positions of the players within some ratings, and what happened in them.
#[derive(Clone, Debug, Default)]
pub struct Band {
    pub ratings: Range<u32>,
    pub positions: u32,
    /// In which the level played the player's move.
    pub matches: u32,
    pub player: Errors,
    pub level: Errors,
}

/// What some moves gave away.
#[derive(Clone, Copy, Debug, Default)]
pub struct Errors {
    pub centipawns: u64,
    /// The moves that gave away two pawns or more.
    pub blunders: u32,
}

/// Lets the level of each player's rating move once in each position, with its random draw.
pub fn validate(sample: &Sample, bands: &[Range<u32>]) -> Result<Vec<Band>, SearchError> {
    let games = sample.games.iter().enumerate().filter(|(_, game)| !game.hides_time_trouble());
    let trials = games.map(|(number, game)| trials(game, number as u64 + 1, bands));
    let trials = trials.collect::<Result<Vec<_>, _>>()?;
    let band = |ratings: &Range<u32>| {
        let mut band = Band { ratings: ratings.clone(), ..Band::default() };
        let within = trials.iter().flatten().filter(|trial| ratings.contains(&trial.elo));
        within.for_each(|trial| band.add(trial));
        band
    };
    Ok(bands.iter().map(band).collect())
}

struct Trial {
    elo: u32,
    is_match: bool,
    player_loss: i32,
    level_loss: i32,
}

fn trials(rated: &RatedGame, seed: u64, bands: &[Range<u32>]) -> Result<Vec<Trial>, SearchError> {
    let (mut searcher, mut judge) = (Searcher::new()?, Searcher::new()?);
    let (limits, signals) = (Limits::default(), Signals::default());
    let settings = Settings { seed, ..Settings::default() };
    Ok(rated.map_decisions(|Decision { game, elo, played }| {
        let is_wanted = bands.iter().any(|band| band.contains(&elo));
        (is_wanted && game.board().move_number() >= FIRST_MOVE).then(|| {
            let mut turn = Turn::new(&mut searcher, game, &limits, &settings, &signals);
            let chosen = Level::new(elo).choose(&mut turn).mv;
            let mut turn = Turn::new(&mut judge, game, &limits, &settings, &signals);
            let [player_loss, level_loss] = losses(&mut turn, [played, chosen]);
            Trial { elo, is_match: chosen == played, player_loss, level_loss }
        })
    }))
}

impl Band {
    fn add(&mut self, trial: &Trial) {
        self.positions += 1;
        self.matches += u32::from(trial.is_match);
        self.player.add(trial.player_loss);
        self.level.add(trial.level_loss);
    }
}

impl Errors {
    fn add(&mut self, loss: i32) {
        self.centipawns += loss as u64;
        self.blunders += u32::from(Grade::of(loss) == Grade::Blunder);
    }
}

/// The centipawns by which each of two moves falls short of the best.
fn losses(turn: &mut Turn, moves: [Move; 2]) -> [i32; 2] {
    let soundest = turn.search(Limits::depth(SOUNDEST_DEPTH), 1).last[0].moves[0];
    if moves == [soundest; 2] {
        return [0; 2];
    }
    let search_moves = [&moves[..], &[soundest]].concat();
    let lines = turn.search(Limits { search_moves, ..Limits::depth(JUDGE_DEPTH) }, 3).last;
    moves.map(|mv| {
        let line = lines.iter().find(|line| line.moves[0] == mv).expect("each move has a line");
        loss(centipawns(lines[0].score), centipawns(line.score))
    })
}
