//! XBoard's time controls, which are set once and then hold for every move.

use std::time::Duration;

use crate::search::{Clock, Limits};

/// `base` for each `moves` moves, or for the game if that is 0, and `increment` after each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    pub moves: u32,
    pub base: Duration,
    pub increment: Duration,
}

#[derive(Clone, Copy)]
enum Pace {
    Period(Period),
    PerMove(Duration),
}

pub struct TimeControl {
    pace: Pace,
    /// The half-move from which a level's moves are counted.
    first_ply: usize,
    /// The engine's clock as the client last told it.
    pub remaining: Option<Duration>,
    pub depth: Option<u32>,
}

/// XBoard's own default: 40 moves in 5 minutes.
impl Default for TimeControl {
    fn default() -> Self {
        let period =
            Period { moves: 40, base: Duration::from_secs(300), increment: Duration::ZERO };
        Self { pace: Pace::Period(period), first_ply: 0, remaining: None, depth: None }
    }
}

impl TimeControl {
    pub fn set_period(&mut self, period: Period, ply: usize) {
        *self = Self { pace: Pace::Period(period), first_ply: ply, remaining: None, ..*self };
    }

    pub fn set_move_time(&mut self, time: Duration) {
        *self = Self { pace: Pace::PerMove(time), remaining: None, ..*self };
    }

    /// Only the pace outlasts a game.
    pub fn new_game(&mut self) {
        *self = Self { pace: self.pace, ..Self::default() };
    }

    pub fn count_moves_from_start(&mut self) {
        self.first_ply = 0;
    }

    /// The limits of the search after `ply` half-moves.
    pub fn limits(&self, ply: usize) -> Limits {
        let mut limits =
            Limits { depth: self.depth.map(|depth| depth.max(1)), ..Limits::default() };
        match (self.pace, self.remaining) {
            (Pace::Period(Period { moves, base, increment }), remaining) => {
                let played = (ply.saturating_sub(self.first_ply) / 2) as u32;
                let moves_to_go = played.checked_rem(moves).map(|played| moves - played);
                let remaining = remaining.unwrap_or(base);
                limits.clock = Some(Clock { remaining, increment, moves_to_go });
            }
            // Cute Chess rounds a move's time down to whole seconds, and sends the true one as `time`.
            (Pace::PerMove(Duration::ZERO), Some(remaining)) => limits.move_time = Some(remaining),
            (Pace::PerMove(time), remaining) => {
                limits.move_time = Some(time.min(remaining.unwrap_or(time)));
            }
        }
        limits
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn moves_to_go_count_from_the_level() {
        for (moves, set_at, ply, expected) in [
            (40, 0, 0, Some(40)),
            (40, 0, 79, Some(1)),
            (40, 0, 80, Some(40)),
            (5, 31, 35, Some(3)),
            (0, 0, 10, None),
        ] {
            let mut control = TimeControl::default();
            control.set_period(Period { moves, base: SECOND, increment: SECOND }, set_at);
            assert_eq!(control.limits(ply).clock.unwrap().moves_to_go, expected, "{moves} {ply}");
        }
    }

    #[test]
    fn a_fixed_time_yields_to_the_clock() {
        for (fixed, told, expected) in
            [(3, None, 3), (3, Some(2), 2), (3, Some(9), 3), (0, Some(2), 2)]
        {
            let mut control = TimeControl::default();
            control.set_move_time(SECOND * fixed);
            control.remaining = told.map(|seconds| SECOND * seconds);
            assert_eq!(control.limits(0), Limits::move_time(SECOND * expected));
        }
    }
}
