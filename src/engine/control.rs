//! Steering one search from another thread, and holding its answer back until it is wanted.

use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use crate::search::Signals;

/// When a search's answer is wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hold {
    /// Not before [`Control::stop`].
    pub until_stop: bool,
    /// Not before [`Control::ponder_hit`], which also starts the clock.
    pub until_ponder_hit: bool,
}

/// The controls of one search.
pub struct Control {
    pub(super) signals: Signals,
    pub(super) hold: Hold,
    /// Taken between a signal and the wake-up, so that a waiter can't miss both.
    lock: Mutex<()>,
    signalled: Condvar,
}

impl Control {
    pub fn new(hold: Hold) -> Self {
        let signals = if hold.until_ponder_hit { Signals::pondering() } else { Signals::started() };
        Self { signals, hold, lock: Mutex::new(()), signalled: Condvar::new() }
    }

    pub fn stop(&self) {
        self.signals.stop();
        self.wake();
    }

    pub fn ponder_hit(&self) {
        self.signals.start_clock();
        self.wake();
    }

    pub fn is_stopped(&self) -> bool {
        self.signals.is_stopped()
    }

    /// Whether the search would go on for ever without another signal.
    pub(super) fn is_held(&self) -> bool {
        self.hold.until_stop || self.signals.clock_start().is_none()
    }

    /// Returns when the search is stopped, or is not held and `minimum` has passed on its clock.
    pub(super) fn wait(&self, minimum: Duration) {
        let guard = self.lock.lock().unwrap_or_else(PoisonError::into_inner);
        let guard = self.signalled.wait_while(guard, |()| self.is_held() && !self.is_stopped());
        let guard = guard.unwrap_or_else(PoisonError::into_inner);
        let spent = self.signals.clock_start().map_or(minimum, |start| start.elapsed());
        let rest = minimum.saturating_sub(spent);
        drop(self.signalled.wait_timeout_while(guard, rest, |()| !self.is_stopped()));
    }

    fn wake(&self) {
        drop(self.lock.lock());
        self.signalled.notify_all();
    }
}
