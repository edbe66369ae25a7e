//! The searches that a level makes for one move, which share the caller's limits.

use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use crate::chess::{Game, Move};
use crate::eval::Evaluation;
use crate::search::{Assessment, Bound, Limits, Line, Progress, Searcher, Settings, Signals};

/// The nodes that a reported score rests on, unless the choice itself was searched so deep.
const NODES_TO_SCORE: u64 = 3000;
const DEPTH_TO_SCORE: u32 = 7;

/// The lines of a search, best first.
pub struct Findings {
    /// At depth 1, if it got so far.
    pub first: Vec<Line>,
    /// At least one.
    pub last: Vec<Line>,
}

pub struct Turn<'a> {
    searcher: &'a mut Searcher,
    pub(super) game: &'a Game,
    limits: &'a Limits,
    pub(super) settings: &'a Settings,
    signals: &'a Signals,
    started: Instant,
    nodes: u64,
}

impl<'a> Turn<'a> {
    pub fn new(
        searcher: &'a mut Searcher,
        game: &'a Game,
        limits: &'a Limits,
        settings: &'a Settings,
        signals: &'a Signals,
    ) -> Self {
        Self { searcher, game, limits, settings, signals, started: Instant::now(), nodes: 0 }
    }

    /// The legal moves that the limits allow.
    pub fn candidates(&self) -> Vec<Move> {
        let legal = self.game.board().legal_moves();
        let is_wanted = |mv: &Move| self.limits.search_moves.contains(mv);
        let wanted: Vec<Move> = legal.iter().copied().filter(is_wanted).collect();
        if wanted.is_empty() { legal } else { wanted }
    }

    /// The lines of the best so many of some moves, best first; at least one.
    pub fn score(&mut self, moves: Vec<Move>, lines: usize) -> Vec<Line> {
        let nodes = NODES_TO_SCORE * lines.min(moves.len()) as u64;
        self.search(Limits { search_moves: moves, ..Limits::nodes(nodes) }, lines).last
    }

    /// Whether [`Self::score`] has the nodes to see more than a line does.
    pub(super) fn could_improve(&self, line: &Line) -> bool {
        let has_nodes = self.limits.nodes.is_none_or(|most| most >= 2 * self.nodes);
        line.depth < DEPTH_TO_SCORE && has_nodes
    }

    /// Searches within both the level's own limits and what is left of the caller's.
    pub fn search(&mut self, own: Limits, lines: usize) -> Findings {
        let nodes_left = self.limits.nodes.map(|most| most.saturating_sub(self.nodes));
        let limits = Limits {
            depth: own.depth.into_iter().chain(self.limits.depth).min(),
            nodes: own.nodes.into_iter().chain(nodes_left).min(),
            search_moves: own.search_moves,
            ..self.limits.clone()
        };
        // The model is fitted to this kind of search, and people don't look endings up.
        let settings = Settings {
            evaluation: Evaluation::Neural,
            selective: true,
            tablebases: None,
            variety: 0,
            lines,
            is_isolated: true,
            ..self.settings.clone()
        };
        let reported = Mutex::new(Findings { first: Vec::new(), last: Vec::new() });
        let keep = |progress| {
            let Progress::Line(line @ Line { bound: Bound::Exact, .. }) = progress else { return };
            let mut reported = reported.lock().unwrap_or_else(PoisonError::into_inner);
            if line.depth == 1 {
                reported.first.push(line.clone());
            }
            if line.rank > 1 {
                reported.last.truncate(line.rank - 2);
                reported.last.push(line);
            }
        };
        let best = self.searcher.search(self.game, &limits, &settings, self.signals, &keep);
        self.nodes += best.statistics.nodes;
        let mut findings = reported.into_inner().unwrap_or_else(PoisonError::into_inner);
        findings.last.insert(0, best);
        for line in &mut findings.last {
            (line.statistics.nodes, line.statistics.time) = (self.nodes, self.started.elapsed());
        }
        findings
    }
}

/// A score as a number, with a mate beyond any material.
pub fn centipawns(score: Assessment) -> i32 {
    const MATE: i32 = 3000;
    match score {
        Assessment::Centipawns(centipawns) => centipawns.clamp(-MATE, MATE),
        Assessment::Mate(moves @ 1..) => 2 * MATE - 100 * moves.min(20),
        Assessment::Mate(moves) => -2 * MATE - 100 * moves.max(-20),
    }
}
