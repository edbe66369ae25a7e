//! Iterative deepening: rounds of growing depth, each steered by the one before.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::clock::{Allowance, Confidence};
use super::context::Context;
use super::mate::MateSearch;
use super::meter::Halt;
use super::parameters as tuned;
use super::root::{Finding, RootMove};
use super::round::{Demand, LONG_SEARCH, Plan, Results};
use super::tablebases::RootRanks;
use super::variety::Variety;
use super::window::Window;
use super::{Assessment, Bound, Limits, Line, Progress};
use crate::chess::Move;
use crate::eval::{MAX_PLY, Score};
use crate::lookup::Rank;

const MAX_DEPTH: u32 = MAX_PLY as u32;
/// Under a mate limit, the ordinary search goes at least this deep, for a move in case there is none.
const DEPTH_WITHOUT_MATE: u32 = 6;
/// The mate search gets so many nodes for each of the ordinary one, which finds other mates.
const MATE_SEARCH_SHARE: u64 = 5;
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
    ranks: &'a RootRanks,
    mate_search: Option<MateSearch<'a>>,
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
        ranks: &'a RootRanks,
    ) -> Self {
        let settings = context.settings;
        let variety = Variety::new(settings, context.game, !ranks.moves.is_empty());
        variety.hand_out_bonuses(&mut moves);
        let demand =
            Demand { lines: settings.lines.clamp(1, moves.len()), margin: variety.margin() };
        let mate_search = limits.mate.map(|limit| {
            // A depth limit holds for mates too.
            let limit = limits.depth.map_or(limit, |depth| limit.min(depth.div_ceil(2)));
            MateSearch::new(
                context,
                moves.iter().map(|root| root.mv).collect(),
                demand.lines,
                limit,
            )
        });
        Self {
            context,
            limits,
            variety,
            demand,
            moves,
            ranks,
            mate_search,
            findings: Vec::new(),
            depth: 0,
            trend: Vec::new(),
        }
    }

    pub fn search(&mut self, run: RunRound) {
        let deepest = self.limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH);
        for depth in 1..=deepest {
            if !self.finish_depth(run, depth) {
                return;
            }
            self.context.budget.note_first_move();
            let best = &self.findings[0];
            self.trend.push((best.moves[0], best.score));
            self.variety.withdraw_bonuses_if_decided(&mut self.moves, best.score);
            if self.seek_mate(depth == deepest) || depth == deepest || self.has_thought_enough() {
                return;
            }
            self.report_findings();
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
                // The score is unlikely to come back all the way, and a narrow window is cheaper.
                let Window { alpha, beta } = plan.window;
                if wants_only_best && !alpha.is_decisive() && !beta.is_decisive() {
                    plan.window.beta = alpha + (beta - alpha + 1) / 2;
                }
                plan.window.alpha = widened(alpha, -margin);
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

    /// Gives the mate search its turn after a depth, and all the rest after the last. True if that
    /// ends the whole search.
    fn seek_mate(&mut self, is_last_depth: bool) -> bool {
        while let Some(search) = &mut self.mate_search {
            search.note(self.findings[0].score);
            let (all, own) = (self.context.budget.nodes(), search.nodes());
            let turn = if is_last_depth {
                all
            } else {
                ((all - own) * MATE_SEARCH_SHARE).saturating_sub(own)
            };
            match search.advance(turn) {
                Ok(()) => {
                    return self.depth >= DEPTH_WITHOUT_MATE
                        || (self.demand.lines == 1 && !search.mates().is_empty());
                }
                Err(Halt::LimitReached) => return true,
                Err(Halt::CalledOff) if is_last_depth => _ = self.report_findings(),
                Err(Halt::CalledOff) => break,
            }
        }
        false
    }

    /// Runs a round and orders the moves for the next: the best, then the hardest to refute.
    fn run_round(&mut self, run: RunRound, plan: Plan) -> Results {
        let results = run(plan, &self.moves);
        for (root, nodes) in self.moves.iter_mut().zip(&results.nodes) {
            root.nodes += nodes;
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
            allowance.soft(self.context.game.board().move_number(), self.confidence())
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

    /// The findings with the mate search's, best first. What the tablebases say comes before all.
    fn ranked_findings(&self) -> Vec<Finding> {
        let mates = self.mate_search.as_ref().map_or(&[][..], MateSearch::mates);
        let mut findings = [mates, &self.findings].concat();
        findings.sort_by_key(|finding| Reverse((self.ranks.of(finding.moves[0]), finding.merit)));
        let mut seen = HashSet::new();
        findings.retain(|finding| seen.insert(finding.moves[0]));
        findings
    }

    /// Reports every line, and returns the first.
    fn report_findings(&self) -> Line {
        let findings = self.ranked_findings();
        let chosen = self.variety.choose(&findings).expect("there is a finding");
        let shown = [chosen].into_iter().chain(&findings[1..]).take(self.demand.lines);
        let mut lines: Vec<Line> = shown
            .zip(1..)
            .map(|(finding, rank)| self.line(finding, self.depth, rank, finding.bound))
            .collect();
        lines.iter().for_each(|line| (self.context.report)(Progress::Line(line.clone())));
        lines.swap_remove(0)
    }

    fn report_bound(&self, finding: &Finding, depth: u32, bound: Bound) {
        if self.demand.lines == 1 && self.context.budget.elapsed() > LONG_SEARCH {
            (self.context.report)(Progress::Line(self.line(finding, depth, 1, bound)));
        }
    }

    fn line(&self, finding: &Finding, depth: u32, rank: usize, bound: Bound) -> Line {
        let score = match self.ranks.of(finding.moves[0]) {
            Some(Rank { wdl, .. }) if finding.score.mate_plies().is_none() => {
                let score = self.context.settings.probing.score(wdl, 1);
                score.unwrap_or(Score::DRAW)
            }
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
