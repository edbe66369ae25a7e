//! Sharing a game among engines, and turning what they find into a review.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use super::analyst::{Analyst, Interruption, Searched, continued, recent_past};
use super::model::Tries;
use super::{Judgement, Merit, MoveReview, Praise, Review, Try, Watch};
use crate::chess::Game;
use crate::engine::{Engine, EngineError, Notice, StopHandle};
use crate::search::Limits;

/// The positions that one engine searches in a row. It doesn't depend on the number of engines,
/// so neither does the review.
const STRETCH: usize = 16;
/// The part of a review's work that goes into scores. The rest goes into reasons and praise.
const SCORING: f64 = 0.7;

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

impl Reviewer {
    pub(crate) const DEFAULT_NODES: u64 = 75_000;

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
        let review = self.game_until(game, Watch::new(&StopHandle::new()))?;
        Ok(review.expect("nobody else has the handle"))
    }

    /// Like [`Self::game`], but reports its progress, and gives nothing if it is stopped.
    ///
    /// # Errors
    /// If a search breaks down.
    pub fn game_until(&mut self, game: &Game, watch: Watch) -> Result<Option<Review>, EngineError> {
        let review = unless_stopped(self.review(game, watch))?;
        Ok(review.filter(|_| !watch.stop.is_stopped()))
    }

    /// Judges only the last move of a game, if it has one, with the full limit. In a decided game,
    /// a move that gives a piece away gets a reason although it gets no mark.
    ///
    /// # Errors
    /// If a search breaks down.
    pub fn last_move(&mut self, game: &Game) -> Result<Option<MoveReview>, EngineError> {
        let Some(&played) = game.moves().last().filter(|mv| !mv.is_null()) else { return Ok(None) };
        let (ply, stop) = (game.moves().len() - 1, StopHandle::new());
        let (past, mut analyst) = (recent_past(game, ply), self.analyst(Watch::new(&stop)));
        let mut review = || {
            let (before, after) =
                (analyst.study(&past)?, analyst.study(&continued(&past, &[played]))?);
            let mut review = analyst.judge(&past, (ply, played), [&before, &after])?;
            if review.judgement.is_some() || (review.is_decided() && !review.is_best()) {
                analyst.explain(&past, &mut review)?;
            }
            review.praise = analyst.praise(&past, &review)?;
            Ok(review)
        };
        unless_stopped(review())
    }

    /// Judges every legal move in the position of a move from this game's review, for a player
    /// who looks for a better one. It gives nothing if it is stopped.
    ///
    /// # Errors
    /// If a search breaks down.
    ///
    /// # Panics
    /// If the move is not from this game.
    pub fn tries(
        &mut self,
        game: &Game,
        review: &MoveReview,
        watch: Watch,
    ) -> Result<Option<Vec<Try>>, EngineError> {
        assert_eq!(game.boards().get(review.ply), Some(&review.board), "the move is from the game");
        unless_stopped(self.analyst(watch).tries(&recent_past(game, review.ply), review))
    }

    /// The tries at each of a review's mistakes and blunders, or nothing if it is stopped.
    pub(crate) fn tries_at_errors(
        &mut self,
        game: &Game,
        review: &Review,
        watch: Watch,
    ) -> Result<Option<Tries>, EngineError> {
        let errors = review.moves.iter().filter(|mv| mv.judgement >= Some(Judgement::Mistake));
        let errors: Vec<_> = errors.collect();
        let tries = self.in_stretches((errors.len(), 1), (watch, 1.0), |analyst, stretch| {
            let mut tries = |mv: &MoveReview| analyst.tries(&recent_past(game, mv.ply), mv);
            errors[stretch].iter().map(|mv| Ok((mv.ply, tries(mv)?))).collect()
        });
        unless_stopped(tries.map(Tries::from_iter))
    }

    fn analyst<'a>(&'a mut self, watch: Watch<'a>) -> Analyst<'a> {
        Analyst { engine: &mut self.engines[0], limits: &self.limits, watch }
    }

    fn review(&mut self, game: &Game, watch: Watch) -> Searched<Review> {
        let positions = (game.boards().len(), STRETCH);
        let mut findings = self.in_stretches(positions, (watch, SCORING), |analyst, plies| {
            analyst.stretch(game, plies)
        })?;
        // The moves from one stretch to the next are still open.
        self.analyst(watch).settle(game, 0, &mut findings)?;
        let mut moves =
            self.in_stretches(positions, (watch, 1.0 - SCORING), |analyst, plies| {
                analyst.forget();
                let moves = plies.filter_map(|ply| Some((ply, *game.moves().get(ply)?)));
                let reviews = moves.filter(|(_, mv)| !mv.is_null()).map(|(ply, mv)| {
                    let past = recent_past(game, ply);
                    let mut review =
                        analyst.judge(&past, (ply, mv), [&findings[ply], &findings[ply + 1]])?;
                    if review.judgement.is_some() {
                        analyst.explain(&past, &mut review)?;
                    }
                    review.praise = analyst.praise(&past, &review)?;
                    Ok(review)
                });
                reviews.collect()
            })?;
        for index in 1..moves.len() {
            let punishment = Praise::for_punishing(&moves[index - 1], &moves[index]);
            // That it is the only good move says less than what it punishes.
            let own = moves[index].praise.take();
            moves[index].praise = match own {
                Some(Praise { merit: Merit::OnlyMove, .. }) | None => punishment.or(own),
                _ => own,
            };
        }
        Ok(Review { moves })
    }

    /// Has each engine take the next stretch of this length until no position is left, and joins
    /// the results in order. Together they are this part of the review's progress.
    fn in_stretches<T: Send>(
        &mut self,
        (positions, length): (usize, usize),
        (watch, part): (Watch, f64),
        search: impl Fn(&mut Analyst, Range<usize>) -> Searched<Vec<T>> + Sync,
    ) -> Searched<Vec<T>> {
        let (next, limits) = (AtomicUsize::new(0), &self.limits);
        let work = |engine: &mut Engine| -> Vec<_> {
            let mut analyst = Analyst { engine, limits, watch };
            let firsts = std::iter::repeat_with(|| next.fetch_add(length, Ordering::Relaxed));
            let stretches = firsts.take_while(|&first| first < positions).map(|first| {
                let plies = first..positions.min(first + length);
                let done = part * plies.len() as f64 / positions as f64;
                (first, search(&mut analyst, plies).inspect(|_| (watch.on_progress)(done)))
            });
            stretches.collect()
        };
        // Not rayon's threads: one that waits for an engine's pool would take on other work meanwhile.
        let mut stretches: Vec<_> = thread::scope(|scope| {
            let engines = self.engines.iter_mut();
            let workers: Vec<_> = engines.map(|engine| scope.spawn(|| work(engine))).collect();
            let results = workers.into_iter().map(|worker| worker.join());
            results.flat_map(|result| result.unwrap_or_else(|panic| resume_unwind(panic))).collect()
        });
        stretches.sort_by_key(|&(first, _)| first);
        let stretches: Searched<Vec<_>> = stretches.into_iter().map(|(_, found)| found).collect();
        Ok(stretches?.into_iter().flatten().collect())
    }
}

fn unless_stopped<T>(result: Searched<T>) -> Result<Option<T>, EngineError> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(Interruption::Stopped) => Ok(None),
        Err(Interruption::Failed(error)) => Err(error),
    }
}
