//! A chess clock that runs on nodes, so that a timed game doesn't depend on the machine.

use std::time::Duration;

use super::Clock;
use crate::chess::Board;

/// What so many nodes take at a rate in nodes a millisecond.
pub fn time_of(nodes: u64, rate: u64) -> Duration {
    Duration::from_micros(nodes.saturating_mul(1000) / rate)
}

/// For each side, it starts from the real clock at the first move and then keeps its own account.
#[derive(Default)]
pub struct NodeClock([Option<Account>; 2]);

#[derive(Clone, Copy)]
struct Account {
    /// The time at the start, which is given again after each time control.
    period: Duration,
    remaining: Duration,
    last_move: u32,
}

impl NodeClock {
    /// The clock to search by, in place of the real one.
    pub fn read(&self, board: &Board, real: Clock) -> Clock {
        Clock { remaining: self.account(board, real).remaining, ..real }
    }

    /// Books a move that took so many nodes.
    pub fn press(&mut self, board: &Board, real: Clock, nodes: u64, rate: u64) {
        let Account { period, remaining, .. } = self.account(board, real);
        let refill = if real.moves_to_go == Some(1) { period } else { Duration::ZERO };
        let left = remaining.saturating_sub(time_of(nodes, rate));
        let remaining = left.saturating_add(real.increment).saturating_add(refill);
        self.0[board.side_to_move().index()] =
            Some(Account { period, remaining, last_move: board.move_number() });
    }

    /// A game that has not moved on is another game.
    fn account(&self, board: &Board, real: Clock) -> Account {
        let fresh = Account { period: real.remaining, remaining: real.remaining, last_move: 0 };
        let own = self.0[board.side_to_move().index()];
        own.filter(|account| account.last_move < board.move_number()).unwrap_or(fresh)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_first_reading_of_the_real_clock_counts() {
        let ms = Duration::from_millis;
        let board = |number: u32| format!("4k3/8/8/8/8/8/8/R3K3 w - - 0 {number}").parse().unwrap();
        let real = |left, to_go| Clock { moves_to_go: Some(to_go), ..Clock::new(ms(left), ms(10)) };
        let mut clock = NodeClock::default();
        clock.press(&board(1), real(1000, 2), 30_000, 100);
        assert_eq!(clock.read(&board(2), real(5, 1)).remaining, ms(710));
        clock.press(&board(2), real(5, 1), 20_000, 100);
        assert_eq!(clock.read(&board(3), real(999, 2)).remaining, ms(1520));
        assert_eq!(clock.read(&board(1), real(400, 2)).remaining, ms(400));
    }
}
