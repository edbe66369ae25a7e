//! Whether the user is waiting for an engine, so that reviews give way.

use std::sync::{Condvar, Mutex};

use super::locked;

#[derive(Default)]
pub struct Foreground {
    searches: Mutex<usize>,
    ended: Condvar,
}

/// Reviews wait while one of these lives.
pub struct Precedence<'a>(&'a Foreground);

impl Foreground {
    pub fn enter(&self) -> Precedence<'_> {
        *locked(&self.searches) += 1;
        Precedence(self)
    }

    pub fn is_busy(&self) -> bool {
        *locked(&self.searches) > 0
    }

    pub fn give_way(&self) {
        drop(self.ended.wait_while(locked(&self.searches), |searches| *searches > 0));
    }
}

impl Drop for Precedence<'_> {
    fn drop(&mut self) {
        *locked(&self.0.searches) -= 1;
        self.0.ended.notify_all();
    }
}
