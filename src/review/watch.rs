//! How a caller follows a review, and ends it.

use std::fmt;

use crate::engine::{Notice, StopHandle};

/// How a caller follows a review, and ends it. The callbacks run on the review's threads.
///
/// ```
/// use banyan::{Game, Reviewer, StopHandle, Watch};
///
/// let stop = StopHandle::new();
/// let impatient = |_part: f64| stop.stop();
/// let watch = Watch::new(&stop).on_progress(&impatient);
/// assert_eq!(Reviewer::new()?.game_until(&Game::default(), watch)?, None);
/// # Ok::<(), banyan::EngineError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Watch<'a> {
    pub(crate) stop: &'a StopHandle,
    pub(crate) on_notice: &'a (dyn Fn(Notice) + Sync),
    pub(crate) on_progress: &'a (dyn Fn(f64) + Sync),
    /// It may wait, and so pause the review.
    pub(crate) before_search: &'a (dyn Fn() + Sync),
}

impl<'a> Watch<'a> {
    /// A watch that reports nothing, and ends the review when the handle is stopped.
    pub fn new(stop: &'a StopHandle) -> Self {
        Self { stop, on_notice: &drop, on_progress: &drop, before_search: &|| {} }
    }

    /// Reports each further part of a game that is done, as a fraction. The parts add up to 1.
    #[must_use]
    pub fn on_progress(self, on_progress: &'a (dyn Fn(f64) + Sync)) -> Self {
        Self { on_progress, ..self }
    }

    /// Reports what the user should be told, such as a damaged tablebase.
    #[must_use]
    pub fn on_notice(self, on_notice: &'a (dyn Fn(Notice) + Sync)) -> Self {
        Self { on_notice, ..self }
    }
}

impl fmt::Debug for Watch<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Watch").field("stop", self.stop).finish_non_exhaustive()
    }
}
