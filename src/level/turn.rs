//! The searches that a level makes for one move, which share the caller's limits.

use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use crate::chess::{Game, Move};
use crate::eval::Evaluation;
use crate::search::{Bound, Handicap, Limits, Line, Progress, Searcher, Settings, Signals};

/// The nodes that a reported score rests on, unless the choice itself took more.
const NODES_TO_SCORE: u64 = 3000;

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

    /// The line of the move whose score and bonus add up to the most.
    pub fn weigh(&mut self, bonuses: Vec<(Move, i32)>, depth: Option<u32>, nodes: u64) -> Line {
        let limits = Limits { depth, search_moves: self.candidates(), ..Limits::nodes(nodes) };
        self.search(limits, 1, bonuses).remove(0)
    }

    /// The lines of the best so many of some moves, best first; at least one.
    pub fn score(&mut self, moves: Vec<Move>, lines: usize) -> Vec<Line> {
        let nodes = NODES_TO_SCORE * lines.min(moves.len()) as u64;
        self.search(Limits { search_moves: moves, ..Limits::nodes(nodes) }, lines, Vec::new())
    }

    /// Whether [`Self::score`] has the nodes to see more than the searches so far.
    pub(super) fn could_improve_score(&self) -> bool {
        let has_nodes = self.limits.nodes.is_none_or(|most| most >= 2 * self.nodes);
        self.nodes < NODES_TO_SCORE && has_nodes
    }

    /// Searches within both the level's own limits and what is left of the caller's.
    pub fn search(&mut self, own: Limits, lines: usize, bonuses: Vec<(Move, i32)>) -> Vec<Line> {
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
            handicap: Some(Handicap { bonuses }),
            ..self.settings.clone()
        };
        let latest = Mutex::new(Vec::new());
        let keep = |progress| {
            if let Progress::Line(line @ Line { bound: Bound::Exact, rank: 2.., .. }) = progress {
                let mut latest = latest.lock().unwrap_or_else(PoisonError::into_inner);
                latest.truncate(line.rank - 2);
                latest.push(line);
            }
        };
        let first = self.searcher.search(self.game, &limits, &settings, self.signals, &keep);
        self.nodes += first.statistics.nodes;
        let mut lines = latest.into_inner().unwrap_or_else(PoisonError::into_inner);
        lines.insert(0, first);
        for line in &mut lines {
            (line.statistics.nodes, line.statistics.time) = (self.nodes, self.started.elapsed());
        }
        lines
    }
}
