//! Iterative deepening: rounds of growing depth, each steered by the one before.

use std::cmp::Reverse;

use super::clock::{Allowance, Confidence};
use super::context::Context;
use super::parameters as tuned;
use super::root::{Finding, RootMove};
use super::round::{Demand, LONG_SEARCH, Plan, Results};
use super::variety::Variety;
use super::window::Window;
use super::{Assessment, Bound, Limits, Line, Progress};
use crate::chess::Move;
use crate::eval::Score;

const MAX_DEPTH: u32 = 120;
/// Before looking for a mate, an ordinary search to this depth finds a move in case there is none.
const DEPTH_BEFORE_MATE_SEARCH: u32 = 6;
/// A window wider than this saves nothing.
const WIDEST_MARGIN: i32 = 600;

/// Has the workers search one round.
pub type RunRound<'a> = &'a dyn Fn(Plan, &[RootMove]) -> Results;

pub struct Deepening<'a> {
    context: &'a Context<'a>,
    limits: &'a Limits,
    variety: Variety<'a>,
    demand: Demand,
    /// Best first.
    moves: Vec<RootMove>,
    /// What the tablebases say of each root move, if they know the position.
    known: &'a [(Move, Score)],
    /// The deepest findings that can be relied on, best first, and their depth.
    findings: Vec<Finding>,
    depth: u32,
    /// The best move and its score after each finished depth.
    trend: Vec<(Move, Score)>,
}

impl<'a> Deepening<'a> {
    /// There is at least one move.
    pub fn new(
        context: &'a Context,
        limits: &'a Limits,
        mut moves: Vec<RootMove>,
        known: &'a [(Move, Score)],
    ) -> Self {
        let settings = context.settings;
        let is_analysis = settings.lines > 1 || limits.mate.is_some() || !known.is_empty();
        let variety = Variety::new(settings, context.game, is_analysis);
        variety.hand_out_bonuses(&mut moves);
        let demand =
            Demand { lines: settings.lines.clamp(1, moves.len()), margin: variety.margin() };
        Self {
            context,
            limits,
            variety,
            demand,
            moves,
            known,
            findings: Vec::new(),
            depth: 0,
            trend: Vec::new(),
        }
    }

    pub fn search(&mut self, run: RunRound) {
        let deepest = self.limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH);
        match self.limits.mate {
            None => self.deepen(run, deepest),
            Some(moves) => {
                self.deepen(run, deepest.min(DEPTH_BEFORE_MATE_SEARCH));
                self.find_shortest_mate(run, deepest.min(moves.saturating_mul(2)));
            }
        }
    }

    /// Reports the lines once more, with the final statistics, and returns the one to play.
    pub fn conclude(mut self) -> Line {
        if self.findings.is_empty() {
            let settings = self.context.settings;
            let score = settings.evaluation.evaluate(&settings.network, self.context.game.board());
            let moves = vec![self.moves[0].mv];
            self.findings.push(Finding {
                moves,
                score,
                merit: score,
                bound: Bound::Exact,
                selective_depth: 0,
            });
        }
        self.report_findings()
    }

    fn deepen(&mut self, run: RunRound, deepest: u32) {
        for depth in 1..=deepest {
            if !self.finish_depth(run, depth) {
                return;
            }
            self.context.budget.note_first_move();
            let best = &self.findings[0];
            self.trend.push((best.moves[0], best.score));
            self.variety.withdraw_bonuses_if_decided(&mut self.moves, best.score);
            if depth == deepest || self.has_thought_enough() {
                return;
            }
            self.report_findings();
        }
    }

    /// Widens the aspiration window until the scores lie inside it. False if a limit came first.
    fn finish_depth(&mut self, run: RunRound, depth: u32) -> bool {
        let selective = self.context.settings.selective;
        let wants_only_best = self.demand.lines == 1 && self.demand.margin.is_none();
        let mut margin = tuned::aspiration_margin()
            + self.findings.first().map_or(0, |best| best.score.0.abs() / 24);
        let mut plan = Plan {
            depth: depth as i32,
            window: self.first_window(depth, margin),
            demand: self.demand,
            selective,
        };
        loop {
            let Results { findings, is_cut_short, .. } = self.run_round(run, plan);
            let failed_high = findings.first().is_some_and(|best| best.bound == Bound::Lower);
            let failed_low = self.demand.floor(&findings) < plan.window.alpha;
            let is_complete = !is_cut_short && !failed_high && !failed_low;
            if failed_high {
                self.report_bound(&findings[0], depth, Bound::Lower);
            }
            // The previous best is searched first, so whatever leads a partial round has beaten it.
            if is_complete || (wants_only_best && !findings.is_empty()) {
                (self.findings, self.depth) = (findings, depth);
            }
            if is_complete || is_cut_short {
                return is_complete;
            }

            margin += margin / 2 + 1;
            if failed_high {
                plan.window.beta = widened(plan.window.beta, margin);
                // A move that is better than expected can be confirmed with less effort.
                plan.depth -= i32::from(
                    selective && wants_only_best && plan.depth + 2 > depth as i32 && plan.depth > 4,
                );
            } else {
                let previous = Finding { score: plan.window.alpha, ..self.findings[0].clone() };
                self.report_bound(&previous, depth, Bound::Upper);
                plan.window.alpha = widened(plan.window.alpha, -margin);
                plan.depth = depth as i32;
            }
        }
    }

    fn first_window(&self, depth: u32, margin: i32) -> Window {
        match self.findings.first() {
            Some(best) if depth as i32 >= tuned::aspiration_depth() => Window {
                alpha: widened(self.demand.floor(&self.findings), -margin),
                beta: widened(best.merit, margin),
            },
            _ => Window::FULL,
        }
    }

    /// Tries each length in turn with nothing pruned, and a window that only such a mate is above.
    fn find_shortest_mate(&mut self, run: RunRound, most_plies: u32) {
        for plies in (1..=most_plies).step_by(2) {
            let window = Window { alpha: Score::mate_in(plies as usize) - 1, ..Window::FULL };
            let plan = Plan { depth: plies as i32, window, demand: self.demand, selective: false };
            let Results { findings, is_cut_short, .. } = self.run_round(run, plan);
            if !findings.is_empty() {
                let is_new =
                    |old: &Finding| findings.iter().all(|mate| mate.moves[0] != old.moves[0]);
                self.findings.retain(is_new);
                self.findings.splice(..0, findings);
                self.depth = self.depth.max(plies);
                return;
            }
            if is_cut_short {
                return;
            }
        }
    }

    /// Runs a round and orders the moves for the next: the best, then the hardest to refute.
    fn run_round(&mut self, run: RunRound, plan: Plan) -> Results {
        let results = run(plan, &self.moves);
        for effort in &results.efforts {
            self.moves[effort.index].nodes += effort.nodes;
        }
        let leader = self.moves[0].mv;
        self.moves.sort_by_key(|root| {
            let place = results.findings.iter().position(|finding| finding.moves[0] == root.mv);
            (place.unwrap_or(usize::MAX), root.mv != leader, Reverse(root.nodes))
        });
        results
    }

    fn has_thought_enough(&self) -> bool {
        let Some(clock) = self.limits.clock else { return false };
        let (best, budget) = (&self.findings[0], &self.context.budget);
        let allowance = Allowance::new(clock, self.context.settings.move_overhead);
        let is_forced = self.moves.len() == 1 && self.depth >= 4;
        let is_mate_confirmed =
            best.score.mate_plies().is_some_and(|plies| self.depth as usize > 2 * plies + 4);
        let soft = if is_forced || is_mate_confirmed {
            Default::default()
        } else {
            allowance.soft(self.confidence())
        };
        self.limits.mate.is_none() && budget.has_used(soft)
    }

    fn confidence(&self) -> Confidence {
        let (best_move, score) = self.trend[self.trend.len() - 1];
        let (_, earlier_score) = self.trend[self.trend.len().saturating_sub(4)];
        let all_nodes: u64 = self.moves.iter().map(|root| root.nodes).sum();
        Confidence {
            stable_depths: self.trend.iter().rev().take_while(|&&(mv, _)| mv == best_move).count()
                as u32
                - 1,
            node_share: self.moves[0].nodes as f64 / all_nodes.max(1) as f64,
            score_drop: earlier_score - score,
        }
    }

    /// Reports every line, and returns the first.
    fn report_findings(&self) -> Line {
        let chosen = self.variety.choose(&self.findings).expect("there is a finding");
        let first = self.line(chosen, self.depth, 1, Bound::Exact);
        (self.context.report)(Progress::Line(first.clone()));
        for (finding, rank) in self.findings.iter().zip(1..).take(self.demand.lines).skip(1) {
            (self.context.report)(Progress::Line(self.line(
                finding,
                self.depth,
                rank,
                Bound::Exact,
            )));
        }
        first
    }

    fn report_bound(&self, finding: &Finding, depth: u32, bound: Bound) {
        if self.demand.lines == 1 && self.context.budget.elapsed() > LONG_SEARCH {
            (self.context.report)(Progress::Line(self.line(finding, depth, 1, bound)));
        }
    }

    fn line(&self, finding: &Finding, depth: u32, rank: usize, bound: Bound) -> Line {
        let known = self.known.iter().find(|(mv, _)| *mv == finding.moves[0]);
        let score = match known {
            Some(&(_, known)) if finding.score.mate_plies().is_none() => known,
            _ => finding.score,
        };
        Line {
            depth,
            selective_depth: finding.selective_depth as u32,
            rank,
            score: Assessment::of(score),
            bound,
            moves: finding.moves.clone(),
            statistics: self.context.statistics(),
        }
    }
}

/// One edge of a window, moved outwards; all the way once margins in centipawns mean nothing.
fn widened(edge: Score, margin: i32) -> Score {
    if margin.abs() > WIDEST_MARGIN || edge.is_decisive() {
        Score(Score::INFINITE.0 * margin.signum())
    } else {
        edge + margin
    }
}
