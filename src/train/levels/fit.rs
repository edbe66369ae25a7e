//! From a sample of games to the levels' model: the openings, the policy, and then the selector.

use std::collections::BTreeMap;

use thiserror::Error;

use super::descent::{Example, Likelihood, descend};
use super::sample::{Decision, RatedGame, Role, Sample};
use crate::level::network::Network;
use crate::level::{
    BANDS, Blend, Entry, Habits, Model, Openings, Player, Scene, Shortlist, Turn, centipawns,
    policy_inputs,
};
use crate::search::{Limits, SearchError, Searcher, Settings, Signals};

const POLICY_EPOCHS: u32 = 6;
const SELECTOR_EPOCHS: u32 = 14;
/// The levels above search deeper than a fit has the time for, and than tells people's moves apart.
const DEEPEST_RATING: u32 = 2400;
/// The book has the positions of so many games, and in them the moves of so many.
const GAMES_FOR_POSITION: f32 = 18.0;
const GAMES_FOR_MOVE: f32 = 3.0;
const LAST_BOOK_MOVE: u32 = 12;

#[derive(Debug, Error)]
pub enum FitError {
    #[error(transparent)]
    Search(#[from] SearchError),
    #[error("too few games to fit to: it takes thousands, and not only of bullet")]
    TooFewGames,
}

/// How far a fit has come.
#[derive(Clone, Copy, Debug)]
pub enum Progress {
    PolicyEpoch(u32),
    /// The policy in games that it wasn't fitted to.
    PolicyTest,
    SelectorEpoch(u32),
}

pub fn fit(sample: &Sample, report: impl Fn(Progress, Likelihood)) -> Result<Model, FitError> {
    let games = |role| sample.games.iter().filter(move |game| game.role == role);
    let network = |examples: Vec<Example>, epochs, stage: fn(u32) -> Progress| {
        if examples.is_empty() {
            return Err(FitError::TooFewGames);
        }
        Ok(descend(&examples, epochs, |epoch, likelihood| report(stage(epoch), likelihood)))
    };
    let unsearched = |role| games(role).flat_map(policy_examples).collect::<Vec<_>>();
    let unseen = unsearched(Role::Selector);
    if unseen.is_empty() {
        return Err(FitError::TooFewGames);
    }
    let policy = network(unsearched(Role::Policy), POLICY_EPOCHS, Progress::PolicyEpoch)?;
    report(Progress::PolicyTest, Likelihood::of(&policy, &unseen));

    let searched = games(Role::Selector).map(|game| selector_examples(game, &policy));
    let searched = searched.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect();
    let selector = network(searched, SELECTOR_EPOCHS, Progress::SelectorEpoch)?;
    Ok(Model { openings: openings(sample), policy, selector })
}

fn policy_examples(rated: &RatedGame) -> Vec<Example> {
    rated.map_decisions(|Decision { game, elo, played }| {
        let (moves, player) =
            (game.board().moves(), Player { elo, is_playing_bullet: rated.is_bullet });
        let mut inputs = policy_inputs(&Scene::new(game), player, &moves);
        inputs.shrink_to_fit();
        Some(Example { inputs, played: vec![moves.iter().position(|&mv| mv == played)?] })
    })
}

/// People often err with a move that isn't on the shortlist. The listed moves of its grade then
/// stand in for it, or the selector would learn that people err less than they do.
fn selector_examples(rated: &RatedGame, policy: &Network) -> Result<Vec<Example>, SearchError> {
    let mut searcher = Searcher::new()?;
    let (limits, settings, signals) = (Limits::default(), Settings::default(), Signals::default());
    Ok(rated.map_decisions(|Decision { game, elo, played }| {
        let mut turn = Turn::new(&mut searcher, game, &limits, &settings, &signals);
        let (scene, depth) = (Scene::new(game), Habits::at(elo.min(DEEPEST_RATING)).depth);
        let list =
            Shortlist::new(&mut turn, &scene, game.board().legal_moves(), policy, elo, depth);
        let places = match list.candidates.iter().position(|candidate| candidate.mv == played) {
            Some(place) => vec![place],
            None => {
                let line = turn.search(Shortlist::limits(vec![played], depth), 1).last.remove(0);
                let grade = list.grade(centipawns(line.score));
                let is_alike = |&place: &usize| list.grade(list.candidates[place].score) == grade;
                (0..list.candidates.len()).filter(is_alike).collect()
            }
        };
        let is_telling = (1..list.candidates.len()).contains(&places.len());
        is_telling.then(|| Example { inputs: list.inputs(), played: places })
    }))
}

fn openings(sample: &Sample) -> Openings {
    let mut positions = BTreeMap::<u64, BTreeMap<u16, [f32; BANDS]>>::new();
    for rated in sample.games.iter().filter(|game| game.role != Role::HeldOut) {
        let early = rated.map_decisions(|Decision { game, elo, played }| {
            let is_early = game.board().move_number() <= LAST_BOOK_MOVE;
            is_early.then(|| (game.board().key(), played.bits(), Blend::of(elo)))
        });
        for (key, mv, Blend(shares)) in early {
            let games = positions.entry(key).or_default().entry(mv).or_default();
            games.iter_mut().zip(shares).for_each(|(games, share)| *games += share);
        }
    }
    let total = |games: &[f32; BANDS]| games.iter().sum::<f32>().round();
    positions.retain(|_, moves| moves.values().map(total).sum::<f32>() >= GAMES_FOR_POSITION);
    let entries = positions.into_iter().flat_map(|(key, moves)| {
        let common = moves.into_iter().filter(move |(_, games)| total(games) >= GAMES_FOR_MOVE);
        common.map(move |(mv, games)| Entry {
            key,
            mv,
            games: games.map(|games| games.round() as u16),
        })
    });
    Openings(entries.collect())
}
