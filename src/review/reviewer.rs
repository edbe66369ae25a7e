//! Sharing a game among engines, and turning what they find into a review.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use super::survey::{Finding, Survey, recent_past};
use super::{Judgement, MoveReview, Reason, Review};
use crate::chess::{Game, Move};
use crate::engine::{Engine, EngineError, Notice, StopHandle};
use crate::search::Limits;

/// The positions that one engine searches in a row. It doesn't depend on the number of engines,
/// so neither does the review.
const STRETCH: usize = 16;

/// Reviews games at full strength. Under a limit of nodes or depth, the same game always gets
/// the same review, on any number of threads.
///
/// ```
/// use banyan::{Game, Judgement, Motif, Reviewer};
///
/// let mut game = Game::default();
/// for text in ["f3", "e5", "g4"] {
///     game.play(game.board().parse_san(text)?)?;
/// }
/// let review = Reviewer::new()?.game(&game)?;
/// let last = &review.moves[2];
/// assert_eq!(last.judgement, Some(Judgement::Blunder));
/// assert_eq!(last.reason.as_ref().map(|reason| reason.motif), Some(Motif::Mate));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Reviewer {
    /// At least one, each with one thread.
    engines: Vec<Engine>,
    limits: Limits,
}

/// How a caller follows a review, and ends it.
#[derive(Clone, Copy)]
pub struct Watch<'a> {
    pub stop: &'a StopHandle,
    pub on_notice: &'a (dyn Fn(Notice) + Sync),
    /// Gets each further part of the game that is done, as a fraction of the whole.
    pub on_progress: &'a (dyn Fn(f64) + Sync),
}

impl Reviewer {
    pub(crate) const DEFAULT_NODES: u64 = 100_000;

    /// A reviewer with one thread, and the limit that `banyan review` has by default.
    ///
    /// # Errors
    /// If the thread or the memory can't be had.
    pub fn new() -> Result<Self, EngineError> {
        Self::with_threads(NonZeroUsize::MIN)
    }

    /// A reviewer that shares each game among so many threads.
    ///
    /// # Errors
    /// If the threads or the memory can't be had.
    pub fn with_threads(threads: NonZeroUsize) -> Result<Self, EngineError> {
        let engines = (0..threads.get()).map(|_| Engine::new()).collect::<Result<_, _>>()?;
        Ok(Self { engines, limits: Limits::nodes(Self::DEFAULT_NODES) })
    }

    /// Sets the nodes, depth or time for a position that matters; the others get less. Limits
    /// that have none of the three bring back the default.
    pub fn set_limits(&mut self, limits: &Limits) {
        let &Limits { depth, nodes, move_time, .. } = limits;
        let limits = Limits { depth, nodes, move_time, ..Limits::default() };
        self.limits =
            if limits == Limits::default() { Limits::nodes(Self::DEFAULT_NODES) } else { limits };
    }

    /// Uses the Syzygy tablebases in these folders, which are given as in the option `SyzygyPath`,
    /// and returns what the user should be told about them.
    ///
    /// # Errors
    /// As [`Engine::set_option`].
    pub fn set_tablebases(&mut self, folders: &str) -> Result<Vec<Notice>, EngineError> {
        let mut engines = self.engines.iter_mut();
        engines.try_fold(Vec::new(), |_, engine| engine.set_option("SyzygyPath", folders))
    }

    /// Judges every move of a game.
    ///
    /// # Errors
    /// If a search breaks down.
    pub fn game(&mut self, game: &Game) -> Result<Review, EngineError> {
        let watch = Watch { stop: &StopHandle::new(), on_notice: &drop, on_progress: &drop };
        Ok(self.game_until(game, watch)?.expect("nobody else has the handle"))
    }

    /// Judges only the last move of a game, if it has one, with the full limit.
    ///
    /// # Errors
    /// If a search breaks down.
    pub fn last_move(&mut self, game: &Game) -> Result<Option<MoveReview>, EngineError> {
        let Some(ply) = game.moves().len().checked_sub(1) else { return Ok(None) };
        let (engine, limits) = (&mut self.engines[0], &self.limits);
        let survey = Survey { game, limits, stop: &StopHandle::new(), on_notice: &drop };
        engine.new_game();
        let after = survey.study(engine, ply + 1)?;
        Ok(judge(game, ply, &survey.study(engine, ply)?, &after))
    }

    /// Like [`Self::game`], but gives nothing if it is stopped.
    pub(crate) fn game_until(
        &mut self,
        game: &Game,
        Watch { stop, on_notice, on_progress }: Watch,
    ) -> Result<Option<Review>, EngineError> {
        let survey = Survey { game, limits: &self.limits, stop, on_notice };
        let positions = game.boards().len();
        let mut findings = in_stretches(&mut self.engines, positions, |engine, plies| {
            let part = plies.len() as f64 / positions as f64;
            survey.stretch(engine, plies).inspect(|_| on_progress(part))
        })?;
        // The moves from one stretch to the next are still open.
        self.engines[0].new_game();
        survey.settle(&mut self.engines[0], 0, &mut findings)?;
        let pairs = findings.windows(2).enumerate();
        let moves = pairs.filter_map(|(ply, pair)| judge(game, ply, &pair[0], &pair[1]));
        Ok((!stop.is_stopped()).then(|| Review { moves: moves.collect() }))
    }

    /// The moves besides the best that would have got no mark, as far as a glance at each tells.
    pub(crate) fn good_alternatives(
        &mut self,
        game: &Game,
        mistake: &MoveReview,
        Watch { stop, on_notice, .. }: Watch,
    ) -> Result<Vec<Move>, EngineError> {
        let survey = Survey { game, limits: &self.limits, stop, on_notice };
        let (mut good, mut others) = (Vec::new(), mistake.board.legal_moves());
        others.retain(|mv| *mv != mistake.played && Some(mv) != mistake.best.first());
        self.engines[0].new_game();
        while !others.is_empty() {
            let next = survey.glance(&mut self.engines[0], mistake.ply, others.clone())?;
            let is_good = Judgement::of(mistake.best_score, next.score).is_none();
            let Some(&mv) = next.moves.first().filter(|_| is_good) else { break };
            good.push(mv);
            others.retain(|&other| other != mv);
        }
        Ok(good)
    }
}

/// Has each engine take the next stretch until none is left, and joins the results in order.
fn in_stretches(
    engines: &mut [Engine],
    positions: usize,
    search: impl Fn(&mut Engine, Range<usize>) -> Result<Vec<Finding>, EngineError> + Sync,
) -> Result<Vec<Finding>, EngineError> {
    let next = AtomicUsize::new(0);
    let work = |engine: &mut Engine| -> Vec<_> {
        std::iter::repeat_with(|| next.fetch_add(STRETCH, Ordering::Relaxed))
            .take_while(|&first| first < positions)
            .map(|first| (first, search(engine, first..positions.min(first + STRETCH))))
            .collect()
    };
    // Not rayon's threads: one that waits for an engine's pool would take on other work meanwhile.
    let mut stretches: Vec<_> = thread::scope(|scope| {
        let workers: Vec<_> = engines.iter_mut().map(|one| scope.spawn(|| work(one))).collect();
        let results = workers.into_iter().map(|worker| worker.join());
        results.flat_map(|result| result.unwrap_or_else(|panic| resume_unwind(panic))).collect()
    });
    stretches.sort_by_key(|&(first, _)| first);
    let stretches: Result<Vec<_>, _> = stretches.into_iter().map(|(_, found)| found).collect();
    Ok(stretches?.concat())
}

/// Judges the move after so many half-moves, unless it is a null move.
fn judge(game: &Game, ply: usize, before: &Finding, after: &Finding) -> Option<MoveReview> {
    let mut review = MoveReview {
        ply,
        board: game.boards()[ply],
        played: Some(game.moves()[ply]).filter(|mv| !mv.is_null())?,
        score: after.score_of_last_move(),
        reply: after.moves.clone(),
        best: before.moves.clone(),
        best_score: before.score,
        judgement: None,
        reason: None,
    };
    if !review.is_best() {
        review.judgement = Judgement::of(review.best_score, review.score);
        review.reason =
            review.judgement.and_then(|_| Reason::find(&recent_past(game, ply), &review));
    }
    Some(review)
}
