//! What a program asks of the library: a move, an analysis, or an evaluation.

use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use super::{Engine, EngineError, Event, Hold, Purpose, StopHandle};
use crate::chess::{Board, Game, Move, Outcome};
use crate::search::{Assessment, Limits, Line};

impl Engine {
    /// Finds the move to play in the game's current position; it is the first of the line that is
    /// returned. `on_event` is called on the search's threads as it goes.
    ///
    /// Give at least one limit: without any, the call returns only if the position gets solved.
    ///
    /// # Errors
    /// If the search breaks down, as it does when `on_event` panics.
    pub fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        on_event: impl Fn(Event) + Sync,
    ) -> Result<Line, EngineError> {
        self.search_until(game, limits, &StopHandle::new(), on_event)
    }

    /// Like [`Self::search`], but `stop` ends it early, with the best move so far.
    ///
    /// # Errors
    /// If the search breaks down.
    pub fn search_until(
        &mut self,
        game: &Game,
        limits: &Limits,
        stop: &StopHandle,
        on_event: impl Fn(Event) + Sync,
    ) -> Result<Line, EngineError> {
        let control = stop.control(Hold::default());
        let purpose = self.implied_purpose(limits, control.hold);
        let line = self.think(game, limits, purpose, &control, &on_event)?;
        control.wait(self.minimum_time(limits));
        Ok(line)
    }

    /// The best lines in the game's current position, best first: as many as the option `MultiPV`
    /// asks for and there are moves. With no legal move there is one line, without moves.
    ///
    /// Whatever the options say, it is at full strength and leaves nothing to chance or to a book.
    ///
    /// ```
    /// use banyan::{Assessment, Engine, Game, Limits};
    ///
    /// let mut engine = Engine::new()?;
    /// engine.set_option("MultiPV", "3")?;
    /// let game = Game::new("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1".parse()?);
    /// let lines = engine.analyse(&game, &Limits::depth(6), |_| {})?;
    /// assert_eq!((lines.len(), lines[0].score), (3, Assessment::Mate(1)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the search breaks down, as it does when `on_event` panics.
    pub fn analyse(
        &mut self,
        game: &Game,
        limits: &Limits,
        on_event: impl Fn(Event) + Sync,
    ) -> Result<Vec<Line>, EngineError> {
        self.analyse_until(game, limits, &StopHandle::new(), on_event)
    }

    /// Like [`Self::analyse`], but `stop` ends it early, with the lines so far. It needs no limit.
    ///
    /// # Errors
    /// If the search breaks down.
    pub fn analyse_until(
        &mut self,
        game: &Game,
        limits: &Limits,
        stop: &StopHandle,
        on_event: impl Fn(Event) + Sync,
    ) -> Result<Vec<Line>, EngineError> {
        self.analyse_while(game, limits, stop, |event| {
            on_event(event);
            ControlFlow::Continue(())
        })
    }

    /// Like [`Self::analyse_until`], but `on_event` can end this one search too.
    pub(crate) fn analyse_while(
        &mut self,
        game: &Game,
        limits: &Limits,
        stop: &StopHandle,
        on_event: impl Fn(Event) -> ControlFlow<()> + Sync,
    ) -> Result<Vec<Line>, EngineError> {
        let control = stop.control(Hold::default());
        // A search ends by reporting all its lines in order.
        let lines = Mutex::new(Vec::new());
        self.think(game, limits, Purpose::Analysis, &control, &|event| {
            if let Event::Line(line) = &event {
                let mut lines = lines.lock().unwrap_or_else(PoisonError::into_inner);
                lines.truncate(line.rank - 1);
                lines.push(line.clone());
            }
            if on_event(event).is_break() {
                control.stop();
            }
        })?;
        Ok(lines.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    /// The static evaluation: what the position is worth to the side to move without a search, so
    /// with no regard to captures or threats. A position that ends the game has its exact value.
    ///
    /// ```
    /// use banyan::{Assessment, Engine};
    ///
    /// let queen_down = "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 0 1".parse()?;
    /// assert!(Engine::new()?.evaluate(&queen_down) < Assessment::Centipawns(-200));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn evaluate(&self, board: &Board) -> Assessment {
        match Game::new(*board).outcome() {
            Some(Outcome::Checkmate(_)) => Assessment::Mate(0),
            Some(_) => Assessment::Centipawns(0),
            None => Assessment::of(self.static_score(board)),
        }
    }

    /// The moves that `BookFile` has for a position, with their weights.
    pub(crate) fn book_moves(&self, board: &Board) -> Result<Vec<(Move, u16)>, EngineError> {
        let moves = self.book.as_ref().map(|book| book.moves(board));
        moves.unwrap_or(Ok(Vec::new())).map_err(EngineError::file)
    }
}
