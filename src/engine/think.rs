//! From a request for a move to its answer: seed, book, search, and the wait afterwards.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{Control, Engine, EngineError, Event, Hold, Notice};
use crate::chess::{Board, Game};
use crate::level::Level;
use crate::search::{self, Assessment, Bound, Clock, Limits, Line, Settings, Statistics};

/// A book move is searched this deep, to give it a score and a move to ponder on.
const BOOK_DEPTH: u32 = 4;

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// A move in a game, subject to the book, the level, `Variety` and `Contempt`.
    Play,
    /// The truth: full strength, and nothing left to chance.
    Analysis,
}

impl Engine {
    /// What a request means that can't say, as UCI's `go` can't.
    pub(crate) fn implied_purpose(&self, limits: &Limits, hold: Hold) -> Purpose {
        let is_open_ended = hold.until_stop || limits.is_unlimited() || limits.mate.is_some();
        if is_open_ended || self.options.analyse_mode { Purpose::Analysis } else { Purpose::Play }
    }

    /// Like [`Self::search`], for a client that is waiting: the answer comes when the control
    /// wants it and has a legal move whatever happens. The control is left stopped.
    pub(crate) fn answer(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        on_event: impl Fn(Event) + Sync,
    ) -> Line {
        let purpose = self.implied_purpose(limits, control.hold);
        let line = self.think(game, limits, purpose, control, &on_event).unwrap_or_else(|error| {
            let line = any_line(game.board(), limits);
            on_event(Event::Notice(Notice::Fault(error)));
            on_event(Event::Line(line.clone()));
            line
        });
        control.wait(self.minimum_time(limits));
        // Clients skip what is said before the ponder hit, and the search may have ended by then.
        if control.hold.until_ponder_hit {
            on_event(Event::Line(line.clone()));
        }
        control.stop();
        line
    }

    /// Returns as soon as the search ends. A panic, also in the book or a table, becomes an error.
    pub(crate) fn think(
        &mut self,
        game: &Game,
        limits: &Limits,
        purpose: Purpose,
        control: &Control,
        on_event: &(dyn Fn(Event) + Sync),
    ) -> Result<Line, EngineError> {
        let attempt =
            AssertUnwindSafe(|| self.think_unguarded(game, limits, purpose, control, on_event));
        catch_unwind(attempt).map_err(|panic| {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let cause = text.or(panic.downcast_ref().copied()).unwrap_or("a worker panicked");
            EngineError::search(format!("the search failed, which is a bug: {cause}"))
        })
    }

    fn think_unguarded(
        &mut self,
        game: &Game,
        limits: &Limits,
        purpose: Purpose,
        control: &Control,
        on_event: &(dyn Fn(Event) + Sync),
    ) -> Line {
        let mut settings = self.analysis_settings();
        let (mut from_book, mut level) = (None, None);
        if purpose == Purpose::Play {
            settings.seed = self.seed(on_event).into();
            level = self.level();
            if settings.lines == 1 {
                settings.variety = self.options.variety;
                settings.contempt = self.options.contempt;
                from_book = self.book_limits(game.board(), limits, settings.seed);
            }
        }
        let real_clock = limits.clock.filter(|_| settings.nodes_per_ms > 0);
        let clock =
            real_clock.map(|real| self.node_clock.read(game.board(), real)).or(limits.clock);
        let limits = &Limits { clock, ..from_book.unwrap_or_else(|| limits.clone()) };
        let report = |progress| on_event(Event::of(progress));
        let (searcher, signals) = (&mut self.searcher, &control.signals);
        let line = match level {
            Some(level) => level.play(searcher, game, limits, &settings, signals, &report),
            None => searcher.search(game, limits, &settings, signals, &report),
        };
        if let Some(real) = real_clock {
            self.node_clock.press(game.board(), real, line.statistics.nodes, settings.nodes_per_ms);
        }
        for error in self.tablebases.iter().flat_map(|tablebases| tablebases.take_errors()) {
            on_event(Event::Notice(Notice::Fault(EngineError::file(error))));
        }
        line
    }

    /// Full strength, and nothing left to chance.
    fn analysis_settings(&self) -> Settings {
        Settings {
            evaluation: self.options.evaluation,
            network: self.network.clone(),
            selective: self.options.selective,
            lines: self.options.lines as usize,
            move_overhead: self.overhead(),
            nodes_per_ms: self.options.nodes_per_ms as u64,
            tablebases: self.tablebases.clone(),
            probing: self.options.probing,
            ..Settings::default()
        }
    }

    fn level(&self) -> Option<Level> {
        let rated = self.options.limit_strength.then(|| Level::new(self.options.elo as u32));
        rated.or_else(|| Level::for_skill(self.options.skill as u32))
    }

    fn overhead(&self) -> Duration {
        Duration::from_millis(self.options.overhead_ms as u64)
    }

    /// This game's seed. One that the user didn't choose is announced when it is drawn.
    fn seed(&mut self, on_event: &dyn Fn(Event)) -> u32 {
        if self.options.seed != 0 {
            return self.options.seed as u32;
        }
        *self.drawn_seed.get_or_insert_with(|| {
            let seed = rand::random_range(1..=i32::MAX as u32);
            on_event(Event::Notice(Notice::Seed(seed)));
            seed
        })
    }

    /// The limits narrowed to a glance at a move from the book, if the book has one.
    fn book_limits(&self, board: &Board, limits: &Limits, seed: u64) -> Option<Limits> {
        let is_wanted = self.options.own_book && limits.search_moves.is_empty();
        let book = self.book.as_ref().filter(|_| is_wanted)?;
        let mv = book.choose(board, &mut Xoshiro256PlusPlus::seed_from_u64(seed ^ board.key()))?;
        let depth = limits.depth.map_or(BOOK_DEPTH, |depth| depth.min(BOOK_DEPTH));
        Some(Limits { depth: Some(depth), search_moves: vec![mv], ..limits.clone() })
    }

    /// `Minimum Thinking Time`, cut to what the clock can afford on every move of the game.
    pub(super) fn minimum_time(&self, limits: &Limits) -> Duration {
        let wanted = Duration::from_millis(self.options.minimum_ms as u64);
        let caps =
            [search::time_allowed(limits, self.overhead()), limits.clock.map(Clock::sustainable)];
        caps.into_iter().flatten().fold(wanted, Duration::min)
    }
}

/// The last resort: a legal move, if possible one of those asked for.
fn any_line(board: &Board, limits: &Limits) -> Line {
    let legal = board.legal_moves();
    let mv = legal.iter().find(|mv| limits.search_moves.contains(mv)).or(legal.first());
    Line {
        depth: 0,
        selective_depth: 0,
        rank: 1,
        score: Assessment::Centipawns(0),
        bound: Bound::Exact,
        moves: Vec::from_iter(mv.copied()),
        statistics: Statistics::default(),
    }
}
