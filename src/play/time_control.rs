//! The players' clocks. They are kept in the game's PGN, so they are saved and taken back with it.

use std::time::Duration;

use crate::chess::Color;
use crate::notation::{Annotation, Pgn};

/// In whole seconds, as the tag `TimeControl` has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    pub initial: Duration,
    pub increment: Duration,
}

impl TimeControl {
    pub fn of(pgn: &Pgn) -> Option<Self> {
        let seconds = |text: &str| text.parse().ok().map(Duration::from_secs);
        let (initial, increment) = pgn.tag("TimeControl")?.split_once('+')?;
        Some(Self { initial: seconds(initial)?, increment: seconds(increment)? })
    }

    pub fn write_into(self, pgn: &mut Pgn) {
        let (initial, increment) = (self.initial.as_secs(), self.increment.as_secs());
        pgn.set_tag("TimeControl", &format!("{initial}+{increment}"));
    }

    /// Each side's first move is free.
    pub fn has_started(pgn: &Pgn) -> bool {
        pgn.game().moves().len() >= 2
    }

    /// What a side had left after its last move.
    pub fn time_left(self, pgn: &Pgn, side: Color) -> Duration {
        let game = pgn.game();
        let last = (0..game.moves().len()).rfind(|&ply| game.boards()[ply].side_to_move() == side);
        let noted =
            last.and_then(|ply| pgn.annotations(ply + 1).iter().find_map(Annotation::clock));
        noted.map_or(self.initial, |seconds| Duration::from_millis((seconds * 1e3).round() as u64))
    }

    /// The clock's reading after a move that the side to move makes in this time.
    pub fn press(self, pgn: &Pgn, spent: Duration) -> Annotation {
        let mut left = self.time_left(pgn, pgn.game().board().side_to_move());
        if Self::has_started(pgn) {
            left = left.saturating_sub(spent) + self.increment;
        }
        let tenths = (left.as_millis() + 50) / 100;
        let (minutes, seconds) = (tenths / 600, tenths / 10 % 60);
        let time = format!("{}:{:02}:{seconds:02}.{}", minutes / 60, minutes % 60, tenths % 10);
        Annotation::Comment(format!("[%clk {time}]"))
    }
}
