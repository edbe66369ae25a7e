//! What the outside world can tell a running search.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

/// The controls of one search. Each search has its own, so a late signal can't reach the next.
#[derive(Debug, Default)]
pub struct Signals {
    stopped: AtomicBool,
    clock_start: OnceLock<Instant>,
}

impl Signals {
    /// For a search whose time counts from now.
    pub fn started() -> Self {
        Self { stopped: AtomicBool::new(false), clock_start: Instant::now().into() }
    }

    /// For a search on the opponent's time: no time limit applies until [`Self::start_clock`].
    pub fn pondering() -> Self {
        Self::default()
    }

    /// Lets the time count from now, unless it counts already.
    pub fn start_clock(&self) {
        self.clock_start.get_or_init(Instant::now);
    }

    /// When the time began to count; none while pondering.
    pub fn clock_start(&self) -> Option<Instant> {
        self.clock_start.get().copied()
    }

    pub fn stop(&self) {
        self.stopped.store(true, Ordering::Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Ordering::Relaxed)
    }
}
