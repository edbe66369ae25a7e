//! How much of the clock one move gets.

use std::time::Duration;

use super::parameters as tuned;
use super::{Clock, Limits};

/// The longest that a search with these limits may take, if they limit its time at all.
pub fn time_allowed(limits: &Limits, overhead: Duration) -> Option<Duration> {
    // An overhead that is meant for a whole game on a slow link must not swallow a short move.
    let fixed = limits.move_time.map(|time| time - overhead.min(time / 2));
    let on_clock = limits.clock.map(|clock| Allowance::new(clock, overhead).hard);
    fixed.into_iter().chain(on_clock).min()
}

/// The time for one move of a game on the clock.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    /// No new depth starts after this time, as scaled by [`Confidence`].
    soft: Duration,
    /// The search is broken off at this time.
    hard: Duration,
}

/// How settled the choice of move looks after a depth.
#[derive(Clone, Copy, Debug)]
pub struct Confidence {
    /// For how many depths in a row the best move has stayed the same.
    pub stable_depths: u32,
    /// The best move's part of all nodes, from 0 to 1: the others were refuted with the rest.
    pub node_share: f64,
    /// The centipawns by which the score has fallen lately.
    pub score_drop: i32,
}

impl Allowance {
    pub fn new(clock: Clock, overhead: Duration) -> Self {
        // Beyond this, more time changes nothing, and the arithmetic below can't overflow.
        const A_YEAR: Duration = Duration::from_secs(365 * 24 * 3600);
        const MOVES_RESERVED_FOR: u32 = 60;
        // A busy machine can stall a process for tens of milliseconds, and a long game with an
        // increment would otherwise be played with less than that on the clock.
        const CUSHION: Duration = Duration::from_millis(100);
        let increment = clock.increment.min(A_YEAR);
        let to_go = clock.moves_to_go.filter(|&moves| moves > 0).unwrap_or(u32::MAX);

        // Even an instant move costs some time, which only an increment gives back.
        let drain = (overhead / 4).saturating_sub(increment) * to_go.min(MOVES_RESERVED_FOR);
        let left = clock.remaining.min(A_YEAR).saturating_sub(overhead);
        let usable = left.saturating_sub(drain.max(CUSHION)).max(left / 8);

        let moves = to_go.min(tuned::clock_horizon() as u32);
        let share = usable / moves + increment.mul_f64(percent(tuned::clock_increment_percent()));
        // The increment comes after the move, so only what is on the clock can be spent.
        let most = usable.mul_f64(if moves == 1 { 0.8 } else { 0.55 });
        let hard = share.mul_f64(percent(tuned::clock_hard_percent())).min(most);
        Self { soft: share.mul_f64(percent(tuned::clock_soft_percent())).min(hard), hard }
    }

    /// The time after which no new depth should start.
    pub fn soft(&self, move_number: u32, confidence: Confidence) -> Duration {
        let doubt =
            percent(tuned::clock_unstable_percent()) / f64::from(confidence.stable_depths + 1);
        let rivalry = 0.55 + percent(tuned::clock_share_percent()) * (1.0 - confidence.node_share);
        let drop = confidence.score_drop.clamp(-10, 40);
        let trouble = 1.0 + f64::from(drop) / f64::from(tuned::clock_drop_divisor());
        self.soft.mul_f64((0.8 + doubt) * rivalry * trouble * stage_share(move_number))
    }
}

/// The clock is fullest when the moves matter least, so the opening leaves time to the middlegame.
fn stage_share(move_number: u32) -> f64 {
    let progress = (f64::from(move_number) / f64::from(tuned::clock_opening_moves())).min(1.0);
    let (first, later) =
        (percent(tuned::clock_first_move_percent()), percent(tuned::clock_middlegame_percent()));
    first + (later - first) * progress
}

fn percent(value: i32) -> f64 {
    f64::from(value) / 100.0
}

#[cfg(test)]
mod tests {
    use super::*;

    const OVERHEAD: Duration = Duration::from_millis(10);
    const USUAL: Confidence = Confidence { stable_depths: 3, node_share: 0.7, score_drop: 0 };

    fn clock(remaining: u64, increment: u64, moves_to_go: Option<u32>) -> Clock {
        let (remaining, increment) =
            (Duration::from_millis(remaining), Duration::from_millis(increment));
        Clock { remaining, increment, moves_to_go }
    }

    #[test]
    fn the_hard_limit_leaves_the_overhead_on_any_clock() {
        for remaining in [0, 1, 11, 400, 60_000, u64::MAX] {
            for increment in [0, 20, 3_000, u64::MAX] {
                for moves_to_go in [None, Some(0), Some(1), Some(2), Some(u32::MAX)] {
                    let clock = clock(remaining, increment, moves_to_go);
                    let hard = Allowance::new(clock, OVERHEAD).hard;
                    assert!(hard <= clock.remaining.saturating_sub(OVERHEAD), "{clock:?}");
                }
            }
        }
    }

    #[test]
    fn the_last_moves_before_the_control_get_a_fair_share() {
        let mut clock = clock(40_000, 0, None);
        for moves_to_go in (1..=40).rev() {
            clock.moves_to_go = Some(moves_to_go);
            let allowance = Allowance::new(clock, OVERHEAD);
            // A depth that starts just before the soft limit runs well past it.
            let spent = allowance.soft(41 - moves_to_go, USUAL).mul_f64(1.3).min(allowance.hard);
            assert!(spent > Duration::from_millis(500), "{spent:?} with {moves_to_go} to go");
            clock.remaining -= spent;
        }
    }

    #[test]
    fn a_long_game_keeps_enough_on_the_clock_to_survive_a_stall() {
        for (remaining, increment) in [(500, 5), (1_000, 10), (2_000, 20), (60_000, 1_000)] {
            let mut clock = clock(remaining, increment, None);
            for _ in 0..300 {
                clock.remaining -= Allowance::new(clock, OVERHEAD).hard;
                assert!(clock.remaining > Duration::from_millis(70), "{clock:?}");
                clock.remaining += clock.increment;
            }
        }
    }

    #[test]
    fn the_overhead_takes_at_most_half_of_a_move_time() {
        for (time, overhead, allowed) in
            [(1000, 100, 900), (100, 100, 50), (100, 5000, 50), (0, 10, 0)]
        {
            let [time, overhead, allowed] = [time, overhead, allowed].map(Duration::from_millis);
            assert_eq!(time_allowed(&Limits::move_time(time), overhead), Some(allowed));
        }
    }

    #[test]
    fn the_opening_gets_less_than_the_middlegame() {
        let allowance = Allowance::new(clock(60_000, 600, None), OVERHEAD);
        let [early, middle, late] = [5, 25, u32::MAX].map(|number| allowance.soft(number, USUAL));
        assert!(early < middle.mul_f64(0.8) && middle == late, "{early:?} {middle:?} {late:?}");
    }

    #[test]
    fn doubt_buys_time() {
        let allowance = Allowance::new(clock(60_000, 0, None), OVERHEAD);
        let doubts = [
            Confidence { stable_depths: 0, ..USUAL },
            Confidence { node_share: 0.3, ..USUAL },
            Confidence { score_drop: 30, ..USUAL },
        ];
        for doubt in doubts {
            assert!(allowance.soft(20, doubt) > allowance.soft(20, USUAL), "{doubt:?}");
        }
    }
}
