//! Spending the search where it matters: a glance at every position, and the full limit only on
//! both sides of a move that may deserve a mark.

use std::ops::Range;

use super::judgement::is_tablebase_score;
use super::{Judgement, win_share};
use crate::chess::{Board, Game, Move};
use crate::engine::{Engine, EngineError, Event, Notice, StopHandle};
use crate::search::{Assessment, Limits};

/// What 100 of the network's centipawns are in Stockfish's, for which the win share is defined.
/// `tests/review.rs` prints the factor by which it is off.
const STOCKFISH_CENTIPAWNS: i32 = 100;
/// A glance gets this fraction of the nodes or the time.
const GLANCE_DIVISOR: u32 = 8;
/// A glance that sees the win share fall by so much may have seen a mark's 5 points too dimly.
const SUSPICIOUS_FALL: f64 = 3.5;
/// A line of fewer half-moves shows too little to prove a reason by, and is continued.
const SHORTEST_LINE: usize = 8;

/// What the search has found in one position.
#[derive(Clone, Debug)]
pub struct Finding {
    /// For the side to move.
    pub score: Assessment,
    pub moves: Vec<Move>,
    is_thorough: bool,
}

impl Finding {
    const DRAW: Self =
        Self { score: Assessment::Centipawns(0), moves: Vec::new(), is_thorough: true };

    /// What the move that led here is worth to its player.
    pub fn score_of_last_move(&self) -> Assessment {
        match self.score {
            Assessment::Centipawns(centipawns) => Assessment::Centipawns(-centipawns),
            Assessment::Mate(moves) => Assessment::Mate(i32::from(moves <= 0) - moves),
        }
    }
}

/// One game under search. Its positions are known by the number of half-moves before them.
#[derive(Clone, Copy)]
pub struct Survey<'a> {
    pub game: &'a Game,
    pub limits: &'a Limits,
    pub stop: &'a StopHandle,
    pub on_notice: &'a (dyn Fn(Notice) + Sync),
}

impl Survey<'_> {
    /// Searches these positions from the last backwards, so that the transposition table tells
    /// each search how the game went on. Nothing that the engine did before has any effect.
    pub fn stretch(
        &self,
        engine: &mut Engine,
        plies: Range<usize>,
    ) -> Result<Vec<Finding>, EngineError> {
        engine.new_game();
        let mut findings = Vec::new();
        for ply in plies.rev() {
            findings.insert(0, self.glance(engine, ply, Vec::new())?);
            self.settle(engine, ply, &mut findings)?;
        }
        Ok(findings)
    }

    /// Searches thoroughly until no move between these positions is in doubt. A new score can
    /// cast doubt on the move at its other side.
    pub fn settle(
        &self,
        engine: &mut Engine,
        first_ply: usize,
        findings: &mut [Finding],
    ) -> Result<(), EngineError> {
        loop {
            let moves = self.game.moves()[first_ply..].iter().zip(findings.windows(2));
            let doubtful = moves.enumerate().rev().find_map(|(index, (&mv, pair))| {
                let shallow = pair.iter().rposition(|finding| !finding.is_thorough)?;
                is_suspicious(mv, &pair[0], &pair[1]).then_some(index + shallow)
            });
            let Some(index) = doubtful else { return Ok(()) };
            findings[index] = self.study(engine, first_ply + index)?;
        }
    }

    /// A quick search of these moves, or of all if there are none.
    pub fn glance(
        &self,
        engine: &mut Engine,
        ply: usize,
        search_moves: Vec<Move>,
    ) -> Result<Finding, EngineError> {
        let game = recent_past(self.game, ply);
        if self.has_ended_in_a_draw(ply, &game) {
            return Ok(Finding::DRAW);
        }
        self.search(engine, &game, &Limits { search_moves, ..self.glance_limits() })
    }

    /// A search with the full limit.
    pub fn study(&self, engine: &mut Engine, ply: usize) -> Result<Finding, EngineError> {
        let mut game = recent_past(self.game, ply);
        if self.has_ended_in_a_draw(ply, &game) {
            return Ok(Finding::DRAW);
        }
        let Finding { score, mut moves, .. } = self.search(engine, &game, self.limits)?;
        // A search that is cut off as it changes its mind has little more than a first move.
        let mut played = 0;
        while played < moves.len() && moves.len() < SHORTEST_LINE {
            moves[played..].iter().for_each(|&mv| game.play(mv).expect("a line is legal"));
            played = moves.len();
            if game.outcome().is_none() && game.occurrences() == 1 {
                moves.extend(self.search(engine, &game, &self.glance_limits())?.moves);
            }
        }
        Ok(Finding { score, moves, is_thorough: true })
    }

    /// A draw that could be claimed is one only if the game ends there.
    fn has_ended_in_a_draw(&self, ply: usize, past: &Game) -> bool {
        ply == self.game.moves().len() && past.outcome().is_some_and(|end| end.winner().is_none())
    }

    fn glance_limits(&self) -> Limits {
        Limits {
            nodes: self.limits.nodes.map(|nodes| nodes.div_ceil(GLANCE_DIVISOR.into())),
            move_time: self.limits.move_time.map(|time| time / GLANCE_DIVISOR),
            depth: self.limits.depth.map(|depth| depth - depth / 3),
            ..Limits::default()
        }
    }

    fn search(
        &self,
        engine: &mut Engine,
        game: &Game,
        limits: &Limits,
    ) -> Result<Finding, EngineError> {
        // What is found after a stop is thrown away, so anything will do that ends the survey.
        if self.stop.is_stopped() {
            return Ok(Finding::DRAW);
        }
        let on_event = |event| {
            if let Event::Notice(notice) = event {
                (self.on_notice)(notice);
            }
        };
        let line = engine.analyse_until(game, limits, self.stop, on_event)?.swap_remove(0);
        Ok(Finding { score: on_stockfish_scale(line.score), moves: line.moves, is_thorough: false })
    }
}

/// The game after so many half-moves, from as far back as repetitions and exchanges can reach.
pub fn recent_past(game: &Game, ply: usize) -> Game {
    let first = ply.saturating_sub(Board::FIFTY_MOVES.into());
    let mut past = Game::new(game.boards()[first]);
    for &mv in &game.moves()[first..ply] {
        past.play(mv).expect("the move was played in the game");
    }
    past
}

/// Whether the move may deserve a mark, or the scores on its two sides contradict each other.
fn is_suspicious(mv: Move, before: &Finding, after: &Finding) -> bool {
    let score = after.score_of_last_move();
    let fall = win_share(before.score) - win_share(score);
    let may_be_marked = fall >= SUSPICIOUS_FALL || Judgement::of(before.score, score).is_some();
    !mv.is_null()
        && (fall.abs() >= Judgement::Inaccuracy.least_fall()
            || (may_be_marked && before.moves.first() != Some(&mv)))
}

fn on_stockfish_scale(score: Assessment) -> Assessment {
    match score {
        Assessment::Centipawns(centipawns) if !is_tablebase_score(centipawns) => {
            Assessment::Centipawns(centipawns * STOCKFISH_CENTIPAWNS / 100)
        }
        proven => proven,
    }
}
