use std::cell::{Cell, RefCell};
use std::io;
use std::time::Duration;

use super::*;
use crate::frontend::terminal::Pipe;
use crate::play::{Plan, Start};

/// A clock that moves only when slept on, and a screen that notes when each text appears.
struct Stage {
    start: Instant,
    elapsed: Cell<Duration>,
    shown: RefCell<Vec<(Duration, String)>>,
}

impl Stage {
    fn new() -> Self {
        Self { start: Instant::now(), elapsed: Cell::default(), shown: RefCell::default() }
    }
}

impl Clock for Stage {
    fn now(&self) -> Instant {
        self.start + self.elapsed.get()
    }

    fn sleep(&self, time: Duration) {
        self.elapsed.set(self.elapsed.get() + time);
    }
}

impl Write for &Stage {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.shown.borrow_mut().push((self.elapsed.get(), String::from_utf8_lossy(bytes).into()));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn each_reply_waits_out_the_delay_after_the_players_move() {
    let stage = Stage::new();
    let console = Console {
        keyboard: &mut Pipe("nonsense\nNf6\nNg8\n".as_bytes()),
        output: &mut &stage,
        clock: &stage,
        look: Look::Plain,
    };
    let plan = Plan {
        human: Color::Black,
        level: Strength::Classic(1),
        start: Start::Position("4k1n1/p7/8/8/8/8/7P/7K w - -".parse().unwrap()),
        delay: Duration::from_secs(2),
        seed: Some(1),
    };
    Session::new(console, Table::new(plan, None).unwrap(), Archive::default(), None)
        .run(false)
        .unwrap();
    let seconds = |start: &str| -> Vec<f64> {
        let shown = stage.shown.borrow();
        let matching = shown.iter().filter(|(_, text)| text.starts_with(start));
        matching.map(|(time, _)| time.as_secs_f64()).collect()
    };
    assert_eq!(seconds("You play 1"), [0.0]);
    assert_eq!(seconds("You play 2"), [2.0]);
    assert_eq!(seconds("Banyan plays"), [0.0, 2.0, 4.0]);
}

#[test]
fn thinking_time_counts_toward_the_delay() {
    for (thinking, total) in [(0, 2000), (1500, 2000), (3000, 3000)] {
        let stage = Stage::new();
        let clock: &dyn Clock = &stage;
        let due = clock.now() + Duration::from_secs(2);
        clock.not_before(due, || clock.sleep(Duration::from_millis(thinking)));
        assert_eq!(stage.elapsed.get(), Duration::from_millis(total));
    }
}
