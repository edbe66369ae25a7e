//! Playing like a person of some rating. All that a level changes is decided here.
//!
//! In a well-known position it plays what people play (`openings`). Elsewhere one network says which
//! moves come to mind (`cues`, `policy`), an ordinary search scores those, and a second network
//! says how often people play each (`shortlist`).

mod cues;
mod familiar;
mod habits;
mod model;
pub mod network;
mod odds;
mod openings;
mod policy;
mod rating;
mod risk;
mod shortlist;
#[cfg(test)]
mod tests;
mod turn;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

pub use {
    cues::Scene,
    habits::{Habits, RATINGS},
    model::Model,
    odds::odds,
    shortlist::{Candidate, Shortlist, loss},
    turn::Turn,
};
#[cfg(feature = "train")]
pub use {
    habits::RUNG,
    openings::{Entry, Openings},
    policy::{Player, inputs as policy_inputs},
    rating::{BANDS, Blend},
    shortlist::Grade,
    turn::centipawns,
};

use crate::chess::{Board, Game, Move};
use crate::search::{Limits, Line, Progress, Searcher, Settings, Signals};

/// The `Skill Level` that stands for full strength.
pub const FULL_SKILL: u32 = 20;
/// Enough to mate with king and rook, at the lowest level. Each ply of depth doubles it.
const NODES_TO_FINISH: u64 = 3000;
/// Until this move a level that is out of book still varies its play as much as people do.
const LAST_VARIED_MOVE: u32 = 4;

/// An opponent of some rating on Lichess's scale.
pub struct Level {
    elo: u32,
}

/// The move that a level has chosen.
pub struct Choice {
    pub mv: Move,
    /// What it saw, if it searched.
    pub line: Option<Line>,
}

impl Level {
    /// The level of a rating, or of the nearest one in [`RATINGS`].
    pub fn new(elo: u32) -> Self {
        Self { elo: elo.clamp(*RATINGS.start(), *RATINGS.end()) }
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
            Some(line) if !turn.could_improve(&line) => line,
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
        let mut random = Xoshiro256PlusPlus::seed_from_u64(turn.settings.seed_at(board));
        let (model, habits) = (Model::built_in(), Habits::at(self.elo));
        if has_to_finish(board) {
            let nodes = NODES_TO_FINISH << (habits.depth - Habits::at(0).depth);
            let limits = Limits { search_moves: turn.candidates(), ..Limits::nodes(nodes) };
            let line = turn.search(limits, 1).last.remove(0);
            return Choice { mv: line.moves[0], line: Some(line) };
        }

        let mut moves = turn.candidates();
        let is_vigilant = random.random::<f32>() < habits.vigilance;
        if is_vigilant {
            moves = familiar::without_mates(board, moves);
        }
        if let [mv] = moves[..] {
            return Choice { mv, line: None };
        }
        if let Some(mv) = model.openings.draw(board, &moves, self.elo, &mut random) {
            return Choice { mv, line: None };
        }

        let scene = Scene::new(game);
        let list = Shortlist::new(turn, &scene, moves, &model.policy, self.elo, habits.depth);
        let is_early = board.move_number() <= LAST_VARIED_MOVE;
        let habits = if is_early { Habits { temperature: 1.0, ..habits } } else { habits };
        let gift = list.candidates.iter().find(|one| {
            is_vigilant && one.score == list.best_score() && familiar::accepts_gift(board, one.mv)
        });
        let odds = model.selector.odds(&list.inputs());
        let Candidate { mv, line, .. } =
            gift.unwrap_or_else(|| draw(&list, &odds, habits, &mut random));
        Choice { mv: *mv, line: line.clone() }
    }
}

/// A low temperature alone would make a level's moves likelier for a person, but rid it of a
/// person's errors. So the odds as they are decide how bad a move it plays, and the temperature only
/// which of the moves that are so bad.
fn draw<'a>(
    list: &'a Shortlist,
    odds: &[f32],
    habits: Habits,
    random: &mut Xoshiro256PlusPlus,
) -> &'a Candidate {
    const LARGEST_LOSS: i32 = 300;
    let best = list.best_score();
    let logit = |candidate: &Candidate, odds: f32| {
        odds.ln() - habits.care * loss(best, candidate.score).min(LARGEST_LOSS) as f32 / 100.0
    };
    // To take the greatest logit after adding Gumbel noise is to draw with the logits' odds.
    let mut draw = |temperature: f32, is_wanted: &dyn Fn(&Candidate) -> bool| {
        let mut gumbel = || -(-random.random_range(f32::MIN_POSITIVE..1.0).ln()).ln();
        let wanted = list.candidates.iter().zip(odds).filter(|(one, _)| is_wanted(one));
        let noisy = wanted.map(|(one, &odds)| (one, logit(one, odds) + temperature * gumbel()));
        noisy.max_by(|one, other| one.1.total_cmp(&other.1)).expect("there is a candidate").0
    };
    let grade = list.grade(draw(1.0, &|_| true).score);
    draw(habits.temperature, &|one| list.grade(one.score) == grade)
}

/// Whether the side to move has a won game that only technique will end: it faces a bare king, or
/// is a piece ahead and has for eight moves neither captured nor moved a pawn.
fn has_to_finish(board: &Board) -> bool {
    let faces_bare_king = !board.by_color(!board.side_to_move()).has_many();
    faces_bare_king || (board.halfmove_clock() >= 16 && cues::material_lead(board) >= 3)
}
