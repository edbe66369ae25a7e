//! How like people the levels play, in games that the model wasn't fitted to.

use std::ops::Range;

use super::logit::fit_to;
use super::sample::{Candidate, Decision, FOLDS, Sample, scores};
use crate::chess::{Game, Move};
use crate::level::{Level, Model, Sight, Turn};
use crate::search::{Limits, SearchError, Searcher, Settings, Signals};

/// Earlier moves come from memory.
const FIRST_MOVE: u32 = 6;
/// The centipawns that a move has to give away to count as dropping material.
const DROP: i32 = 200;
/// Moves are judged at this depth, and beyond this score a game is won by whatever margin.
const JUDGE_DEPTH: u32 = 7;
const DECIDED: i32 = 600;
/// Recaptures are few, so the level moves this often in each such position.
const DRAWS_FOR_RECAPTURE: u32 = 5;

/// The positions of the players within some ratings, and what happened in them.
#[derive(Clone, Debug, Default)]
pub struct Band {
    pub ratings: Range<u32>,
    pub positions: u32,
    /// In which the level played the player's move.
    pub matches: u32,
    /// In which the player recaptured.
    pub recaptures: u32,
    /// The sum over those of the share of draws in which the level made the same recapture.
    pub matched_recaptures: f64,
    pub player: Errors,
    pub level: Errors,
}

/// What some moves gave away.
#[derive(Clone, Copy, Debug, Default)]
pub struct Errors {
    pub centipawns: u64,
    /// The moves that gave away two pawns or more.
    pub drops: u32,
}

/// Lets the level of each player's rating move once in each position, with its random draw.
pub fn cross_validate(sample: &Sample, bands: &[Range<u32>]) -> Result<Vec<Band>, SearchError> {
    let band = |ratings: &Range<u32>| Band { ratings: ratings.clone(), ..Band::default() };
    let mut bands: Vec<Band> = bands.iter().map(band).collect();
    let mut searcher = Searcher::new()?;
    for fold in 0..FOLDS {
        let games = |is_held_out: bool| {
            let games = sample.games.iter().zip(0..);
            games.filter(move |(_, number)| (number % FOLDS == fold) == is_held_out)
        };
        let model = fit_to(games(false).flat_map(|((_, decisions), _)| decisions).collect());
        for ((whole, decisions), number) in games(true) {
            let mut game = whole.clone();
            for decision in decisions.iter().rev() {
                while game.moves().len() > decision.ply {
                    game.undo();
                }
                let holds = |band: &Band| band.ratings.contains(&decision.elo);
                if game.board().move_number() >= FIRST_MOVE && bands.iter().any(holds) {
                    let trial = Trial::run(&mut searcher, &model, &game, decision, number as u64);
                    bands.iter_mut().filter(|band| holds(band)).for_each(|band| band.add(&trial));
                }
            }
        }
    }
    Ok(bands)
}

struct Trial {
    is_match: bool,
    /// The share of draws that match, if the player recaptured.
    recapture: Option<f64>,
    player_loss: i32,
    level_loss: i32,
}

impl Trial {
    fn run(
        searcher: &mut Searcher,
        model: &Model,
        game: &Game,
        decision: &Decision,
        seed: u64,
    ) -> Self {
        let (limits, signals) = (Limits::default(), Signals::default());
        let level = Level::with_model(decision.elo, model.clone());
        let draw = |draw| {
            let settings = Settings { seed: seed << 8 | u64::from(draw), ..Settings::default() };
            level.choose(&mut Turn::new(searcher, game, &limits, &settings, &signals)).mv
        };
        let draws = if decision.is_recapture { DRAWS_FOR_RECAPTURE } else { 1 };
        let choices: Vec<Move> = (1..=draws).map(draw).collect();
        let (chosen, played) = (choices[0], decision.candidates[decision.played].mv);
        let matches = choices.iter().filter(|&&mv| mv == played).count();
        let calculated = |one: &&Candidate| one.scores[Sight::Calculation as usize];
        let soundest =
            decision.candidates.iter().max_by_key(calculated).map_or(played, |one| one.mv);
        let [player_loss, level_loss, _] = losses(searcher, game, [played, chosen, soundest]);
        Self {
            is_match: chosen == played,
            recapture: decision.is_recapture.then(|| matches as f64 / f64::from(draws)),
            player_loss,
            level_loss,
        }
    }
}

impl Band {
    fn add(&mut self, trial: &Trial) {
        self.positions += 1;
        self.matches += u32::from(trial.is_match);
        self.recaptures += u32::from(trial.recapture.is_some());
        self.matched_recaptures += trial.recapture.unwrap_or(0.0);
        self.player.add(trial.player_loss);
        self.level.add(trial.level_loss);
    }
}

impl Errors {
    fn add(&mut self, loss: i32) {
        self.centipawns += loss as u64;
        self.drops += u32::from(loss >= DROP);
    }
}

/// The centipawns by which each of some moves falls short of the best of them.
fn losses(searcher: &mut Searcher, game: &Game, moves: [Move; 3]) -> [i32; 3] {
    if moves.iter().all(|&mv| mv == moves[0]) {
        return [0; 3];
    }
    let limits = Limits { search_moves: moves.into(), ..Limits::depth(JUDGE_DEPTH) };
    let scores = scores(searcher, game, limits, moves.len());
    let score = |mv| {
        let found = scores.iter().find(|&&(other, _)| other == mv);
        found.map_or(0, |&(_, score)| score.clamp(-DECIDED, DECIDED))
    };
    moves.map(|mv| score(scores[0].0) - score(mv))
}
