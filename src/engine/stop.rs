//! Ending a library call's search from another thread.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use super::{Control, Hold};

/// Stops searches from another thread, or from their own `on_event`.
///
/// Its clones are the same handle, and it may serve any number of searches and engines. Once
/// stopped it stays so, and therefore can't come too early: a search that starts later takes only
/// the moment that it needs to find a move.
///
/// ```
/// use banyan::{Engine, Game, Limits, StopHandle};
///
/// let stop = StopHandle::new();
/// let remote = stop.clone();
/// std::thread::spawn(move || remote.stop());
/// let lines = Engine::new()?.analyse_until(&Game::default(), &Limits::default(), &stop, |_| {})?;
/// assert!(stop.is_stopped() && !lines[0].moves.is_empty());
/// # Ok::<(), banyan::EngineError>(())
/// ```
#[derive(Clone, Default)]
pub struct StopHandle(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    is_stopped: bool,
    searches: Vec<Weak<Control>>,
}

impl StopHandle {
    /// A handle that has not been stopped.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes every search that was given this handle return what it has found. It doesn't wait.
    pub fn stop(&self) {
        let mut state = self.state();
        state.is_stopped = true;
        state.searches.iter().filter_map(Weak::upgrade).for_each(|search| search.stop());
    }

    /// Whether [`Self::stop`] has been called.
    pub fn is_stopped(&self) -> bool {
        self.state().is_stopped
    }

    /// The controls of a search that starts now.
    pub(crate) fn control(&self, hold: Hold) -> Arc<Control> {
        let control = Arc::new(Control::new(hold));
        let mut state = self.state();
        if state.is_stopped {
            control.stop();
        }
        state.searches.retain(|search| search.strong_count() > 0);
        state.searches.push(Arc::downgrade(&control));
        control
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for StopHandle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("StopHandle").field("is_stopped", &self.is_stopped()).finish()
    }
}
