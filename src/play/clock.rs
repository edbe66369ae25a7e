//! Time, behind a trait so that tests need not wait.

use std::time::{Duration, Instant};

pub trait Clock {
    fn now(&self) -> Instant;

    fn sleep(&self, time: Duration);
}

impl dyn Clock + '_ {
    /// Does the work at once, and holds its result back until it is due.
    pub fn not_before<T>(&self, due: Instant, work: impl FnOnce() -> T) -> T {
        let result = work();
        self.sleep(due.saturating_duration_since(self.now()));
        result
    }
}

pub struct SystemClock;

impl Clock for SystemClock {
    fn now(&self) -> Instant {
        Instant::now()
    }

    fn sleep(&self, time: Duration) {
        std::thread::sleep(time);
    }
}
