//! The node of the main search: negamax with alpha-beta, as NegaScout.
//!
//! `PV` says at compile time whether a node has an open window, and so may end up on the principal
//! variation. Such a node takes no shortcut that would leave its line incomplete.

use arrayvec::ArrayVec;

use super::attempt::{Attempt, Best};
use super::extensions::Singularity;
use super::learning::Tried;
use super::node::Node;
use super::pruning::Verdict;
use super::{Searched, Worker};
use crate::chess::{Board, Move};
use crate::eval::{Evaluator, Score};
use crate::platform::cpu;
use crate::search::history::{QuietSlot, Situation};
use crate::search::ordering::{Hints, MovePicker};
use crate::search::threats::Threats;
use crate::search::window::Window;

const MOST_DEFERRED: usize = 16;

impl<E: Evaluator> Worker<'_, E> {
    #[inline(always)]
    pub(super) fn search<const PV: bool>(
        &mut self,
        board: &Board,
        window: Window,
        depth: i32,
        cut_node: bool,
    ) -> Searched {
        if depth <= 0 {
            return self.quiesce::<PV>(board, window);
        }
        self.search_deeper::<PV>(board, window, depth, cut_node)
    }

    fn search_deeper<const PV: bool>(
        &mut self,
        board: &Board,
        window: Window,
        depth: i32,
        cut_node: bool,
    ) -> Searched {
        cpu::accelerated(
            #[inline(always)]
            move || self.search_node::<PV>(board, window, depth, cut_node),
        )
    }

    #[inline(always)]
    fn search_node<const PV: bool>(
        &mut self,
        board: &Board,
        window: Window,
        depth: i32,
        cut_node: bool,
    ) -> Searched {
        if PV {
            self.stack.clear_variation();
        }
        if let Some(score) = self.dead_end(board) {
            return Ok(score);
        }
        if let Some(score) = self.mate_distance(board, window) {
            return Ok(score);
        }
        if !PV && let Some(score) = self.known_draw(board) {
            return Ok(score);
        }
        if !PV && let Some(score) = self.upcoming_repetition(board, window) {
            return Ok(score);
        }
        self.evaluator.anticipate(board);
        let entry = self.probe(board);
        if !PV
            && let Some(score) = self.tt_cutoff(board, entry, window, depth)
            && !self.is_surprising_cutoff(score >= window.beta, cut_node, depth)
        {
            if score >= window.beta && self.selective {
                self.learn_from_tt_cutoff(board, entry, depth);
            }
            return Ok(score);
        }

        if let Some(mv) = entry.and_then(|entry| entry.best_move) {
            self.prefetcher(board)(mv);
        }
        let mut node = Node { cut_node, ..self.assess::<PV>(board, window, depth, entry) };
        if let Some(score) = self.tablebase_cutoff(&mut node) {
            return Ok(score);
        }
        self.stack.descendant(1).killers = [None; 2];
        self.stack.descendant(2).cutoffs = 0;
        if self.selective {
            self.learn_from_evaluation(&node);
            node.depth += self.hindsight::<PV>(&node);
            if !PV && let Some(score) = self.prune_node(&node)? {
                return Ok(score);
            }
            node.depth -= Self::internal_iterative_reduction::<PV>(&node);
        }
        self.search_moves::<PV>(&node)
    }

    pub(super) fn search_moves<const PV: bool>(&mut self, node: &Node) -> Searched {
        cpu::accelerated(
            #[inline(always)]
            move || self.move_loop::<PV>(node),
        )
    }

    #[inline(always)]
    fn move_loop<const PV: bool>(&mut self, node: &Node) -> Searched {
        let (board, teamwork) = (node.board, self.teamwork_at(node));
        let hints = Hints {
            hash_move: node.hash_move,
            killers: self.stack.here().killers,
            recapture: self.stack.ancestor(1).capture,
            threats: Threats::against_mover(board),
        };
        let situation =
            Situation { board, threats: hints.threats.all, earlier: self.stack.moves_before(0) };
        let mut picker = MovePicker::new(&hints);
        let mut best = Best { score: Window::FULL.alpha, mv: None, window: node.window };
        let (mut tried, mut number, prefetch) = (Tried::new(), 0, self.prefetcher(board));
        let marks = teamwork.map(|teamwork| teamwork.abdada.marks(board));
        let mut deferred = ArrayVec::<Attempt, MOST_DEFERRED>::new();

        while let Some(mv) = picker.next(&situation, self.history, prefetch) {
            if Some(mv) == node.excluded {
                continue;
            }
            number += 1;
            prefetch(mv);
            if let Some(team) = teamwork {
                team.scoreboard.prefetch(board.likely_key_after(mv));
            }
            let attempt = self.attempt(&situation, mv, number);
            match self.prune_move(node, &attempt, &best) {
                Verdict::Search => {}
                Verdict::Skip => continue,
                Verdict::SkipQuietMoves => {
                    picker.keep_only_forcing_moves();
                    continue;
                }
            }
            let extension = match self.singularity::<PV>(node, mv)? {
                Singularity::Extend(plies) => plies,
                Singularity::MultiCut(score) => return Ok(score),
            };

            // Another worker's move can wait: by the end, its score is likely to be known.
            let claim = marks.filter(|_| number > 1).map(|marks| marks.claim(board, mv));
            if matches!(claim, Some(None)) && deferred.try_push(attempt).is_ok() {
                continue;
            }
            let score =
                self.race_for_move::<PV>(teamwork, node, &attempt, best.window, extension)?;
            if self.note_attempt::<PV>(&mut best, &mut tried, mv, score) {
                break;
            }
        }
        for attempt in &deferred {
            if best.score < best.window.beta {
                let score = self.race_for_deferred_move::<PV>(node, attempt, best.window)?;
                self.note_attempt::<PV>(&mut best, &mut tried, attempt.mv, score);
            }
        }

        if number == 0 {
            return Ok(if node.excluded.is_some() {
                node.window.alpha
            } else {
                self.without_moves(board)
            });
        }
        best.score = node.proven.clamp(node.window.tempered(best.score, node.depth));
        self.learn(node, &situation, &best, &tried);
        Ok(best.score)
    }

    /// Like [`Self::note_score`], and remembers a move that was tried in vain.
    #[inline(always)]
    fn note_attempt<const PV: bool>(
        &mut self,
        best: &mut Best,
        tried: &mut Tried,
        mv: Move,
        score: Score,
    ) -> bool {
        let cuts = self.note_score::<PV>(best, mv, score);
        if !cuts {
            // Beyond the list's room, a move is too late to be worth blaming.
            let _ = tried.try_push(mv);
        }
        cuts
    }

    /// Takes a move's score into account, and says whether it causes a cutoff.
    #[inline(always)]
    pub(super) fn note_score<const PV: bool>(
        &mut self,
        best: &mut Best,
        mv: Move,
        score: Score,
    ) -> bool {
        best.score = best.score.max(score);
        if score > best.window.alpha {
            (best.mv, best.window.alpha) = (Some(mv), score);
            if PV {
                self.stack.extend_variation(mv);
            }
        }
        score >= best.window.beta
    }

    #[inline(always)]
    fn attempt(&self, situation: &Situation, mv: Move, number: usize) -> Attempt {
        let (is_quiet, killers) = (!situation.board.is_noisy(mv), self.stack.here().killers);
        let history = if is_quiet {
            self.history.quiet(situation, mv)
        } else {
            self.history.noisy(situation.board, mv)
        };
        Attempt {
            mv,
            number,
            is_quiet,
            is_contested: situation.threats.contains(mv.from())
                | situation.threats.contains(mv.to()),
            is_killer: (Some(mv) == killers[0]) | (Some(mv) == killers[1]),
            history,
            slot: QuietSlot::of(situation, mv),
        }
    }

    /// The first move is expected to be the best. The others only have to be shown worse, which a
    /// null window does faster.
    #[inline(always)]
    pub(super) fn search_move<const PV: bool>(
        &mut self,
        node: &Node,
        attempt: &Attempt,
        window: Window,
        extension: i32,
    ) -> Searched {
        self.count_node()?;
        let child = self.enter(node.board, attempt.mv);
        let entry = self.stack.parent_mut();
        (entry.quiet, entry.move_number) =
            (attempt.is_quiet.then_some(attempt.slot), attempt.number);
        let mut depth = node.depth - 1
            + if extension == 0 {
                self.check_extension(node, attempt.mv, &child)
            } else {
                extension
            };
        let score = if attempt.number == 1 {
            -self.search::<PV>(&child, window.flipped(), depth, !PV && !node.cut_node)?
        } else {
            let score = self.scout::<PV>(node, attempt, &child, window.alpha, &mut depth)?;
            if PV && score > window.alpha {
                -self.search::<true>(&child, window.flipped(), depth, false)?
            } else {
                score
            }
        };
        self.leave();
        Ok(score)
    }

    /// Asks whether a move beats alpha, at a reduced depth first. How that turns out adjusts `depth`.
    #[inline(always)]
    fn scout<const PV: bool>(
        &mut self,
        node: &Node,
        attempt: &Attempt,
        child: &Board,
        alpha: Score,
        depth: &mut i32,
    ) -> Searched {
        let window = Window::above(alpha).flipped();
        let reduction = self.late_move_reduction::<PV>(node, attempt, child, alpha).min(*depth - 1);
        if reduction <= 0 {
            return Ok(-self.search::<false>(child, window, *depth, PV || !node.cut_node)?);
        }

        let reduced = *depth - reduction;
        self.stack.parent_mut().reduction = reduction;
        let score = -self.search::<false>(child, window, reduced, true)?;
        self.stack.parent_mut().reduction = 0;
        if score <= alpha {
            return Ok(score);
        }
        *depth += Self::re_search_adjustment(score - alpha, *depth);
        if *depth <= reduced {
            return Ok(score);
        }
        let score = -self.search::<false>(child, window, *depth, !node.cut_node)?;
        if attempt.is_quiet {
            self.learn_from_re_search(score > alpha, *depth);
        }
        Ok(score)
    }
}
