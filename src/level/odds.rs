//! How often people of a rating play each move of a position.

use super::cues::Scene;
use super::habits::Habits;
use super::model::Model;
use super::shortlist::Shortlist;
use super::turn::Turn;
use crate::chess::{Game, Move};
use crate::search::{Limits, Searcher, Settings, Signals};

/// The moves that come to mind with their probabilities, likeliest first. These are the book's and
/// the model's own, without a level's habits.
pub fn odds(searcher: &mut Searcher, game: &Game, elo: u32) -> Vec<(Move, f32)> {
    let (model, moves) = (Model::built_in(), game.board().legal_moves());
    if moves.is_empty() {
        return Vec::new();
    }
    let book = model.openings.choices(game.board(), &moves, elo);
    let games: f32 = book.iter().map(|&(_, games)| games).sum();
    let by_book = |mv| book.iter().find(|choice| choice.0 == mv).map_or(0.0, |one| one.1 / games);
    let mut odds: Vec<_> = moves.iter().map(|&mv| (mv, by_book(Some(mv)))).collect();

    let (limits, settings, signals) = (Limits::default(), Settings::default(), Signals::started());
    let (mut turn, scene) =
        (Turn::new(searcher, game, &limits, &settings, &signals), Scene::new(game));
    let list = Shortlist::new(&mut turn, &scene, moves, &model.policy, elo, Habits::at(elo).depth);
    for (candidate, share) in list.candidates.iter().zip(model.selector.odds(&list.inputs())) {
        let known = odds.iter_mut().filter(|(mv, _)| *mv == candidate.mv);
        known.for_each(|(_, sum)| *sum += by_book(None) * share);
    }
    odds.retain(|&(_, share)| share > 0.0);
    odds.sort_by(|one, other| other.1.total_cmp(&one.1));
    odds
}
