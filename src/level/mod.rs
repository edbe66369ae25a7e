//! Playing like a person of some rating. All that a level changes is decided here.
//!
//! For each move the level draws how far it looks (`habits`), and how much each legal move appeals
//! to it (`cues`, `model`). The appeal becomes the move's bonus in an ordinary search, whose
//! evaluation stays true.

mod cues;
mod habits;
mod model;
#[cfg(test)]
mod tests;
mod turn;
mod weights;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

pub use habits::RATINGS;
pub use {
    cues::Scene,
    model::{Model, Sight},
    turn::Turn,
};
#[cfg(feature = "train")]
pub use {habits::RUNG, model::Weight};

use crate::chess::{Board, Game, Move};
use crate::search::{Limits, Line, Progress, Searcher, Settings, Signals};
use habits::Habits;

/// The `Skill Level` that stands for full strength.
pub const FULL_SKILL: u32 = 20;
/// No appeal outweighs more, which also keeps a move's merit clear of the mate scores.
const LARGEST_BONUS: f32 = 2000.0;

/// An opponent of some rating on Lichess's scale.
pub struct Level {
    elo: u32,
    model: Model,
}

/// The move that a level has chosen.
pub struct Choice {
    pub mv: Move,
    /// What it saw, unless it only glanced.
    pub line: Option<Line>,
}

impl Level {
    /// The level of a rating, or of the nearest one in [`RATINGS`].
    pub fn new(elo: u32) -> Self {
        Self::with_model(elo, Model::built_in())
    }

    pub fn with_model(elo: u32, model: Model) -> Self {
        Self { elo: elo.clamp(*RATINGS.start(), *RATINGS.end()), model }
    }

    /// The skills below [`FULL_SKILL`] are spread evenly over the ratings.
    pub fn for_skill(skill: u32) -> Option<Self> {
        let (lowest, highest) = RATINGS.into_inner();
        (skill < FULL_SKILL)
            .then(|| Self::new(lowest + (highest - lowest) * skill / (FULL_SKILL - 1)))
    }

    /// Like [`Searcher::search`], but the first line is that of the level's move, and the lines
    /// are reported only once. Their scores owe nothing to the level's taste.
    pub fn play(
        &self,
        searcher: &mut Searcher,
        game: &Game,
        limits: &Limits,
        settings: &Settings,
        signals: &Signals,
        report: &(dyn Fn(Progress) + Sync),
    ) -> Line {
        if !game.board().has_legal_move() {
            return searcher.search(game, limits, settings, signals, report);
        }
        let mut turn = Turn::new(searcher, game, limits, settings, signals);
        let Choice { mv, line } = self.choose(&mut turn);
        let first = match line {
            Some(line) if !turn.could_improve_score() => line,
            seen => {
                // Time may run out before the second search is as deep as the first.
                let scored = turn.score(vec![mv], 1).remove(0);
                let deeper = seen.filter(|seen| seen.depth > scored.depth);
                Line { statistics: scored.statistics, ..deeper.unwrap_or(scored) }
            }
        };
        let mut others = turn.candidates();
        others.retain(|&other| other != mv);
        let mut lines = vec![first];
        if settings.lines > 1 && !others.is_empty() {
            lines.extend(turn.score(others, settings.lines - 1));
        }
        let statistics = lines[lines.len() - 1].statistics;
        for (line, rank) in lines.iter_mut().zip(1..) {
            (line.rank, line.statistics) = (rank, statistics);
            report(Progress::Line(line.clone()));
        }
        lines.remove(0)
    }

    /// There has to be a legal move.
    pub fn choose(&self, turn: &mut Turn) -> Choice {
        let (game, board) = (turn.game, turn.game.board());
        let seed = turn.settings.seed ^ board.key().rotate_left(board.move_number());
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let habits = Habits::at(self.elo);
        let habits = if has_to_finish(board) { habits.to_finish() } else { habits };
        let scene = Scene::new(game);
        let (sight, temperature) = match habits.sight(random.random()) {
            Sight::Glance | Sight::Check if scene.can_recapture() => (Sight::Reflex, 0.0),
            Sight::Glance | Sight::Check if scene.is_alarming() => (Sight::Check, 0.0),
            sight => (sight, habits.temperature),
        };
        let taste = self.model.taste(sight, self.elo);

        // To take the greatest after adding Gumbel noise is to draw with the model's odds. Unlike
        // the draw itself, that needs no exact score for every move.
        let mut gumbel = || -(-random.random_range(f32::MIN_POSITIVE..1.0).ln()).ln();
        let appeal = |mv| (mv, taste.appeal(&scene, mv) + temperature * gumbel());
        let appeals: Vec<(Move, f32)> = turn.candidates().into_iter().map(appeal).collect();
        let favourite = appeals.iter().max_by(|one, other| one.1.total_cmp(&other.1));
        let &(favourite, greatest) = favourite.expect("there is a legal move");

        let (depth, nodes, instinct) = match sight {
            Sight::Glance => return Choice { mv: favourite, line: None },
            Sight::Check | Sight::Reflex => (Some(Sight::CHECK_DEPTH), Sight::CHECK_NODES, 1.0),
            Sight::Calculation => (None, habits.nodes as u64, habits.instinct),
        };
        let centipawns = instinct / taste.per_centipawn(board);
        let bonus = |appeal: f32| ((appeal - greatest) * centipawns).max(-LARGEST_BONUS) as i32;
        let bonuses = appeals.into_iter().map(|(mv, appeal)| (mv, bonus(appeal))).collect();
        let line = turn.weigh(bonuses, depth, nodes);
        Choice { mv: line.moves[0], line: Some(line) }
    }
}

/// Whether the side to move has a won game that only technique will end: it faces a bare king, or
/// is a piece ahead and has for eight moves neither captured nor moved a pawn.
fn has_to_finish(board: &Board) -> bool {
    let faces_bare_king = !board.by_color(!board.side_to_move()).has_many();
    faces_bare_king || (board.halfmove_clock() >= 16 && cues::material_lead(board) >= 3)
}
