//! What the two protocols share.

use std::sync::Arc;

use super::console::Console;
use crate::engine::options::{Declaration, LOG_FILE};
use crate::engine::{Notice, Queue};

/// What the engine calls itself.
pub const NAME: &str = concat!("Banyan ", env!("CARGO_PKG_VERSION"));

/// The most half-moves in a game. The rules end every game before 18,000.
pub const LONGEST_GAME: usize = 50_000;

/// How the session goes on after a message.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    Continue,
    /// The line was meant for the other protocol.
    Switch,
    /// Let searches with a limit finish, then exit.
    Finish,
    Quit,
}

/// Sets an option in its turn, but opens the log at once, so that it holds the next line.
pub fn set_option(
    (name, value): (String, String),
    console: &Arc<Console>,
    queue: &Queue,
    remark: fn(Notice) -> String,
    complaint: fn(String) -> String,
) {
    let console = Arc::clone(console);
    if Declaration::find(&name).is_none_or(|option| option.name != LOG_FILE) {
        queue.run(move |engine| match engine.set_option(&name, &value) {
            Ok(notices) => notices.into_iter().for_each(|notice| console.send(&remark(notice))),
            Err(error) => console.send(&complaint(error.to_string())),
        });
    } else if let Err(cause) = console.open_log(&value) {
        queue.when_ready(move || console.send(&complaint(cause)));
    }
}
