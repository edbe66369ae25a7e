//! The one facade over search, evaluation, book and tablebases, shared by every front end.

mod calls;
mod control;
mod error;
mod event;
pub mod options;
pub mod paths;
mod queue;
mod stop;
#[cfg(test)]
mod tests;
mod think;

use std::fmt;
use std::sync::Arc;

pub use control::{Control, Hold};
pub use error::EngineError;
pub use event::{Event, Notice};
use options::{Applied, Declaration, Options};
pub use queue::Queue;
pub use stop::StopHandle;
pub use think::Purpose;

use crate::chess::Board;
use crate::eval::{Evaluation, Network, Score, classical};
use crate::lookup::{Book, Tablebases};
use crate::notation::excerpt;
use crate::search::{NodeClock, Searcher};

/// A chess engine: its options, its threads, and what it has learnt in the current game.
///
/// ```
/// use banyan::{Assessment, Engine, Game, Limits};
///
/// let mut engine = Engine::new()?;
/// engine.set_option("Threads", "2")?;
/// let game = Game::new("7k/8/8/8/8/8/R7/1R2K3 w - - 0 1".parse()?);
/// assert_eq!(engine.search(&game, &Limits::depth(10), |_| {})?.score, Assessment::Mate(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine {
    searcher: Searcher,
    options: Options,
    network: Arc<Network>,
    book: Option<Book>,
    tablebases: Option<Arc<Tablebases>>,
    /// The seed that was drawn for this game, once one has been needed.
    drawn_seed: Option<u32>,
    node_clock: NodeClock,
}

impl fmt::Debug for Engine {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Engine").finish_non_exhaustive()
    }
}

impl Engine {
    /// An engine with every option at its default: one thread and a table of 16 MiB.
    ///
    /// # Errors
    /// If the thread or the memory can't be had.
    pub fn new() -> Result<Self, EngineError> {
        Ok(Self {
            searcher: Searcher::new().map_err(EngineError::search)?,
            options: Options::DEFAULT,
            network: Network::built_in(),
            book: None,
            tablebases: None,
            drawn_seed: None,
            node_clock: NodeClock::default(),
        })
    }

    /// Sets an option by its UCI name, such as `Hash`, `Threads`, `Variety` or `MultiPV`, and
    /// returns what the user should be told about it. A number out of range is clamped.
    ///
    /// # Errors
    /// If there is no such option, the value doesn't suit it, or what it asks for can't be had.
    /// The option then keeps its value, except that a bad `BookFile` leaves no book.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<Vec<Notice>, EngineError> {
        let option = Declaration::find(name);
        let option = option.ok_or_else(|| EngineError::UnknownOption(excerpt(name)))?;
        (option.apply)(self, value.trim())
    }

    /// Forgets all earlier searches and, unless `Seed` is set, draws a new seed.
    pub fn new_game(&mut self) {
        self.searcher.clear();
        self.drawn_seed = None;
        self.node_clock = NodeClock::default();
    }

    pub(crate) fn options(&self) -> &Options {
        &self.options
    }

    /// For the options that are plain data, which the caller keeps within their ranges.
    pub(crate) fn options_mut(&mut self) -> &mut Options {
        &mut self.options
    }

    /// The position's worth to the side to move, without a search.
    fn static_score(&self, board: &Board) -> Score {
        self.options.evaluation.evaluate(&self.network, board)
    }

    /// The evaluation in words, with its terms where it has any.
    pub(crate) fn explain(&self, board: &Board) -> String {
        let evaluation = self.options.evaluation;
        let pawns = f64::from(self.static_score(board).0 * board.side_to_move().sign()) / 100.0;
        let verdict = format!("{evaluation} evaluation: {pawns:+.2} for White");
        match evaluation {
            Evaluation::Classical => {
                format!("{}\n{verdict}", classical::explain(board).to_string().trim_end())
            }
            Evaluation::Neural | Evaluation::Simple => verdict,
        }
    }

    pub(crate) fn set_table_size(&mut self, mebibytes: i32) -> Result<(), EngineError> {
        if mebibytes != self.options.mebibytes {
            self.searcher.set_table_size(mebibytes as usize).map_err(EngineError::search)?;
            self.options.mebibytes = mebibytes;
        }
        Ok(())
    }

    pub(crate) fn set_threads(&mut self, threads: i32) -> Result<(), EngineError> {
        self.searcher.set_threads(threads as usize).map_err(EngineError::search)
    }

    fn open_book(&mut self, text: &str) -> Applied {
        self.book = None;
        if let Some(path) = paths::path(text) {
            self.book = Some(Book::open(&path).map_err(EngineError::file)?);
        }
        Ok(Vec::new())
    }

    fn open_tablebases(&mut self, text: &str) -> Applied {
        let folders = paths::folders(text);
        let had_tables = self.tablebases.take().is_some();
        let mut notices = Vec::new();
        if !folders.is_empty() {
            let (tablebases, errors) = Tablebases::open(&folders);
            notices.extend(errors.into_iter().map(EngineError::file).map(Notice::Fault));
            notices.push(Notice::Tablebases(tablebases.count()));
            self.tablebases = (tablebases.count() > 0).then(|| Arc::new(tablebases));
        }
        // Stored scores rest on the tables that were open when they were found.
        if had_tables || self.tablebases.is_some() {
            self.searcher.clear();
        }
        Ok(notices)
    }

    fn load_network(&mut self, text: &str) -> Applied {
        self.network = match paths::path(text) {
            Some(path) => Arc::new(Network::load(&path).map_err(EngineError::file)?),
            None => Network::built_in(),
        };
        Ok(Vec::new())
    }
}
