//! The choices that people made in their games, and what there was to see each time.

use std::path::{Path, PathBuf};

use thiserror::Error;

use super::centipawns;
use crate::chess::{Game, Move};
use crate::level::{Model, Scene, Sight, Turn};
use crate::notation::pgn::Entries;
use crate::notation::{Annotation, FileError, Pgn};
use crate::search::{Limits, SearchError, Searcher, Settings, Signals};

/// Cross-validation holds out each of so many parts of the games in turn.
pub const FOLDS: usize = 5;
/// With fewer seconds left, people play whatever is near the hand.
const TIME_TROUBLE: f32 = 30.0;
/// What stands for a calculation in the fit: the best so many moves at this depth.
const CALCULATED_MOVES: usize = 6;
const CALCULATED_DEPTH: u32 = 3;

#[derive(Debug, Error)]
pub enum SampleError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Search(#[from] SearchError),
    #[error("{}: fewer than {} games have a WhiteElo or BlackElo", .0.display(), FOLDS)]
    TooFewGames(PathBuf),
}

pub struct Sample {
    /// Each game with the decisions in it.
    pub(super) games: Vec<(Game, Vec<Decision>)>,
    /// The games that couldn't be read or hold no decision.
    pub skipped: usize,
}

/// A position in which a rated player had a choice, and time for it.
pub(super) struct Decision {
    pub ply: usize,
    pub elo: u32,
    /// One for each legal move.
    pub candidates: Vec<Candidate>,
    pub played: usize,
    pub is_recapture: bool,
    pub can_recapture: bool,
    /// See [`Model::centipawn`].
    pub centipawn: f32,
}

pub(super) struct Candidate {
    pub mv: Move,
    /// The cues that it shows: the place of each one's weight in the model, and its amount.
    pub cues: Vec<(usize, f32)>,
    /// In centipawns, for each [`Sight`].
    pub scores: [i32; Sight::COUNT],
}

impl Sample {
    pub fn read(path: &Path) -> Result<Self, SampleError> {
        let mut sample = Self { games: Vec::new(), skipped: 0 };
        let mut searcher = Searcher::new()?;
        for entry in Entries::open(path)? {
            let game = entry?.read().ok().map(|pgn| decisions(&mut searcher, &pgn));
            match game.filter(|(_, decisions)| !decisions.is_empty()) {
                Some(game) => sample.games.push(game),
                None => sample.skipped += 1,
            }
        }
        if sample.games.len() < FOLDS {
            return Err(SampleError::TooFewGames(path.into()));
        }
        Ok(sample)
    }

    pub fn games(&self) -> usize {
        self.games.len()
    }

    pub fn decisions(&self) -> usize {
        self.games.iter().map(|(_, decisions)| decisions.len()).sum()
    }
}

/// A game, as far as nobody passes in it, with its decisions.
fn decisions(searcher: &mut Searcher, pgn: &Pgn) -> (Game, Vec<Decision>) {
    let (mut game, mut decisions) = (Game::new(*pgn.game().start()), Vec::new());
    for (&mv, ply) in pgn.game().moves().iter().take_while(|mv| !mv.is_null()).zip(1..) {
        let seconds = pgn.annotations(ply).iter().find_map(clock);
        let is_free =
            game.board().count_moves() > 1 && seconds.is_none_or(|left| left >= TIME_TROUBLE);
        let rating = pgn.tag(&format!("{}Elo", game.board().side_to_move()));
        if is_free && let Some(elo @ 1..) = rating.and_then(|text| text.parse().ok()) {
            let mut decision = Decision::new(&game, mv, elo);
            decision.search(searcher, &game);
            decisions.push(decision);
        }
        game.play(mv).expect("the game has been played");
    }
    (game, decisions)
}

/// The seconds in a comment such as `[%clk 0:04:58]`.
fn clock(annotation: &Annotation) -> Option<f32> {
    let Annotation::Comment(text) = annotation else { return None };
    let (time, _) = text.split_once("[%clk")?.1.split_once(']')?;
    time.split(':').try_fold(0.0, |sum, part| Some(sum * 60.0 + part.trim().parse::<f32>().ok()?))
}

impl Decision {
    fn new(game: &Game, played: Move, elo: u32) -> Self {
        let (scene, moves) = (Scene::new(game), game.board().legal_moves());
        let candidate = |&mv: &Move| {
            let (mut cues, mut place) = (Vec::new(), 0);
            scene.describe(mv, |_, amount| {
                place += 1;
                cues.extend((amount != 0.0).then_some((place, amount)));
            });
            Candidate { mv, cues, scores: [0; Sight::COUNT] }
        };
        Self {
            ply: game.moves().len(),
            elo,
            candidates: moves.iter().map(candidate).collect(),
            played: moves.iter().position(|&mv| mv == played).expect("the move is legal"),
            is_recapture: scene.is_recapture(played),
            can_recapture: scene.can_recapture(),
            centipawn: Model::centipawn(game.board()),
        }
    }

    fn search(&mut self, searcher: &mut Searcher, game: &Game) {
        let checked = scores(searcher, game, Limits::depth(Sight::CHECK_DEPTH), usize::MAX);
        let calculated = scores(searcher, game, Limits::depth(CALCULATED_DEPTH), CALCULATED_MOVES);
        for Candidate { mv, scores, .. } in &mut self.candidates {
            let of = |scores: &[(Move, i32)]| {
                let found = scores.iter().find(|(other, _)| other == mv);
                found.map(|&(_, score)| score).ok_or(scores[scores.len() - 1].1)
            };
            let check = of(&checked).unwrap_or_else(|bound| bound);
            // Exact scores for the also-rans would take most of the time, and change little.
            let estimate = calculated[0].1 - (checked[0].1 - check);
            *scores =
                [0, check, of(&calculated).unwrap_or_else(|bound| bound.min(estimate)), check];
        }
    }
}

/// The best so many moves with their scores, as a level's search finds them.
pub(super) fn scores(
    searcher: &mut Searcher,
    game: &Game,
    limits: Limits,
    lines: usize,
) -> Vec<(Move, i32)> {
    let (unlimited, settings, signals) =
        (Limits::default(), Settings::default(), Signals::default());
    let mut turn = Turn::new(searcher, game, &unlimited, &settings, &signals);
    let lines = turn.search(limits, lines, Vec::new());
    lines.iter().map(|line| (line.moves[0], centipawns(line.score))).collect()
}
