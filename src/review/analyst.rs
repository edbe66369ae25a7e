//! The searches of a review: how much each gets, and what it finds.

use std::ops::ControlFlow;

use super::Watch;
use super::judgement::is_tablebase_score;
use crate::chess::{Board, Game, Move};
use crate::engine::{Engine, EngineError, Event};
use crate::search::{Assessment, Bound, Limits, Line};

/// What 100 of the network's centipawns are in Stockfish's, for which the win share is defined.
/// `tests/review/lichess.rs` prints the factor by which it is off.
const STOCKFISH_CENTIPAWNS: i32 = 100;
/// A line of fewer half-moves shows too little to prove a reason by, and is continued.
const SHORTEST_LINE: usize = 8;
/// How many times the work of one depth the next takes.
const BRANCHING: f64 = 1.6;

/// How much of the review's limit a search gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// Enough to see that a move is hopeless.
    Peek,
    /// What every position gets.
    Glance,
    /// Enough to confirm what is about to be said.
    Check,
    /// Enough to compare a few moves.
    Comparison,
    /// All of it. Only this can give a mark.
    Study,
}

impl Effort {
    /// What nodes and time are divided by, and the twelfths of the depth.
    fn shares(self) -> (u32, u32) {
        match self {
            Self::Peek => (64, 4),
            Self::Glance => (8, 8),
            Self::Check => (5, 9),
            Self::Comparison => (2, 10),
            Self::Study => (1, 12),
        }
    }

    /// Its part of the whole limit, from 0 to 1.
    pub fn part(self) -> f64 {
        f64::from(self.shares().0).recip()
    }

    fn share_of(self, limits: &Limits) -> Limits {
        let (divisor, twelfths_of_depth) = self.shares();
        Limits {
            nodes: limits.nodes.map(|nodes| nodes.div_ceil(divisor.into())),
            move_time: limits.move_time.map(|time| time / divisor),
            depth: limits.depth.map(|depth| depth.saturating_mul(twelfths_of_depth).div_ceil(12)),
            ..Limits::default()
        }
    }
}

/// The part of its limit, from 0 to 1, that a search had used when it found this line.
fn progress(limits: &Limits, Line { depth, statistics, .. }: &Line) -> f64 {
    let parts = [
        limits.nodes.map(|nodes| statistics.nodes as f64 / nodes as f64),
        limits.move_time.map(|time| statistics.time.div_duration_f64(time)),
        limits.depth.map(|limit| BRANCHING.powf(f64::from(*depth) - f64::from(limit))),
    ];
    parts.into_iter().flatten().fold(0.0, f64::max)
}

/// What a search has found in one position.
#[derive(Clone, Debug)]
pub struct Finding {
    /// For the side to move.
    pub score: Assessment,
    pub moves: Vec<Move>,
    pub effort: Effort,
    /// Whether the position is a draw, or can be claimed as one.
    pub is_drawn: bool,
}

impl Finding {
    /// What the move that led here is worth to its player. Either side may claim a draw, so the
    /// move is worth no more and no less, even if the game goes on.
    pub fn score_of_last_move(&self) -> Assessment {
        match self.score {
            _ if self.is_drawn => Assessment::Centipawns(0),
            Assessment::Centipawns(centipawns) => Assessment::Centipawns(-centipawns),
            Assessment::Mate(moves) => Assessment::Mate(i32::from(moves <= 0) - moves),
        }
    }

    /// The best play after the move that led here.
    pub fn reply(&self) -> Vec<Move> {
        if self.is_drawn { Vec::new() } else { self.moves.clone() }
    }
}

/// Why a review ends early.
#[derive(Debug)]
pub enum Interruption {
    Stopped,
    Failed(EngineError),
}

/// The result of work that searches.
pub type Searched<T> = Result<T, Interruption>;

/// An engine at work on a review.
pub struct Analyst<'a> {
    pub engine: &'a mut Engine,
    pub limits: &'a Limits,
    pub watch: Watch<'a>,
}

impl Analyst<'_> {
    /// Makes what follows independent of all earlier searches.
    pub fn forget(&mut self) {
        self.engine.new_game();
    }

    /// A search with the full limit and an empty table. It depends on nothing but the game so far,
    /// so a move gets the same mark in a game, alone, and as a try.
    pub fn study(&mut self, game: &Game) -> Searched<Finding> {
        self.forget();
        let mut finding = self.search(game, Effort::Study)?;
        self.lengthen(game, &mut finding.moves)?;
        Ok(finding)
    }

    /// The search of [`Self::study`], which ends after any depth that `is_enough` accepts. That is
    /// given what has been found, and the part of the limit that it took.
    pub fn study_until(
        &mut self,
        game: &Game,
        is_enough: impl Fn(&Finding, f64) -> bool + Sync,
    ) -> Searched<Finding> {
        self.forget();
        Ok(self.run(game, Effort::Study, Vec::new(), 1, &is_enough)?.swap_remove(0))
    }

    /// A search that is cut off as it changes its mind has little more than a first move.
    pub fn lengthen(&mut self, game: &Game, line: &mut Vec<Move>) -> Searched<()> {
        self.lengthen_to(SHORTEST_LINE, Effort::Glance, game, line)
    }

    /// Continues a line until it has so many half-moves, or ends the game.
    pub fn lengthen_to(
        &mut self,
        plies: usize,
        effort: Effort,
        game: &Game,
        line: &mut Vec<Move>,
    ) -> Searched<()> {
        while (1..plies).contains(&line.len()) {
            let end = continued(game, line);
            if end.outcome().is_some() || end.occurrences() > 1 {
                break;
            }
            line.extend(self.search(&end, effort)?.moves);
        }
        Ok(())
    }

    pub fn search(&mut self, game: &Game, effort: Effort) -> Searched<Finding> {
        self.search_among(game, effort, Vec::new())
    }

    /// The best of the moves other than this one, if there are any.
    pub fn second_best(
        &mut self,
        game: &Game,
        effort: Effort,
        first: Move,
    ) -> Searched<Option<Finding>> {
        let mut others = game.board().legal_moves();
        others.retain(|&mv| mv != first);
        (!others.is_empty()).then(|| self.search_among(game, effort, others)).transpose()
    }

    /// A search of these moves, or of all if there are none.
    pub fn search_among(
        &mut self,
        game: &Game,
        effort: Effort,
        search_moves: Vec<Move>,
    ) -> Searched<Finding> {
        Ok(self.best_lines(game, effort, search_moves, 1)?.swap_remove(0))
    }

    /// Up to so many lines, from the best one down.
    pub fn best_lines(
        &mut self,
        game: &Game,
        effort: Effort,
        search_moves: Vec<Move>,
        count: u8,
    ) -> Searched<Vec<Finding>> {
        self.run(game, effort, search_moves, count, &|_, _| false)
    }

    fn run(
        &mut self,
        game: &Game,
        effort: Effort,
        search_moves: Vec<Move>,
        count: u8,
        is_enough: &(dyn Fn(&Finding, f64) -> bool + Sync),
    ) -> Searched<Vec<Finding>> {
        let Watch { stop, on_notice, before_search, .. } = self.watch;
        before_search();
        let limits = Limits { search_moves, ..effort.share_of(self.limits) };
        let is_drawn = game.outcome().is_some_and(|end| end.winner().is_none());
        let finding = |Line { score, moves, .. }| Finding {
            score: on_stockfish_scale(score),
            moves,
            effort,
            is_drawn,
        };
        let on_event = |event| {
            match event {
                Event::Notice(notice) => on_notice(notice),
                Event::Line(line) if line.bound == Bound::Exact => {
                    let progress = progress(&limits, &line);
                    if is_enough(&finding(line), progress) {
                        return ControlFlow::Break(());
                    }
                }
                _ => {}
            }
            ControlFlow::Continue(())
        };
        self.engine.options_mut().lines = count.into();
        let lines = self.engine.analyse_while(game, &limits, stop, on_event);
        let lines = lines.map_err(Interruption::Failed)?;
        if stop.is_stopped() {
            return Err(Interruption::Stopped);
        }
        Ok(lines.into_iter().map(finding).collect())
    }
}

/// The game after so many half-moves, from as far back as repetitions and exchanges can reach.
pub fn recent_past(game: &Game, ply: usize) -> Game {
    let first = ply.saturating_sub(Board::FIFTY_MOVES.into());
    continued(&Game::new(game.boards()[first]), &game.moves()[first..ply])
}

/// The game after these further moves, which are legal.
pub fn continued(game: &Game, moves: &[Move]) -> Game {
    let mut game = game.clone();
    moves.iter().for_each(|&mv| game.play(mv).expect("the moves of games and lines are legal"));
    game
}

fn on_stockfish_scale(score: Assessment) -> Assessment {
    match score {
        Assessment::Centipawns(centipawns) if !is_tablebase_score(centipawns) => {
            Assessment::Centipawns(centipawns * STOCKFISH_CENTIPAWNS / 100)
        }
        proven => proven,
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;
    use crate::engine::StopHandle;

    #[test]
    fn a_study_that_ends_early_is_the_start_of_the_whole_one() {
        let (mut engine, stop) = (Engine::new().unwrap(), StopHandle::new());
        for limits in [Limits::nodes(20_000), Limits::depth(9)] {
            let watch = Watch::new(&stop);
            let mut analyst = Analyst { engine: &mut engine, limits: &limits, watch };
            let [early, whole] = [0.2, f64::INFINITY].map(|enough| {
                let steps = Mutex::new(Vec::new());
                let found = analyst.study_until(&Game::default(), |found, progress| {
                    steps.lock().unwrap().push((found.score, progress));
                    progress >= enough
                });
                (found.unwrap().score, steps.into_inner().unwrap())
            });
            let last = early.1.iter().position(|&(_, progress)| progress >= 0.2).unwrap();
            assert_eq!(early.1[..=last], whole.1[..=last]);
            assert!(early.1.last().unwrap().1 < 0.7, "{early:?}");
            assert_eq!(whole.1.last().unwrap().1, 1.0);
            assert_eq!(whole.0, analyst.study(&Game::default()).unwrap().score);
        }
    }
}
