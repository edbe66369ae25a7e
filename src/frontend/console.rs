//! The lines that go to a GUI, and the log of both directions.

use std::fs::File;
use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use crate::engine::paths;
use crate::notation::{Input, excerpt};
use crate::platform::open_to_append;

/// The first word of a text, and the rest without the blanks around it.
pub fn first_word(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_ascii();
    let end = text.find(|letter: char| letter.is_ascii_whitespace()).unwrap_or(text.len());
    (end > 0).then(|| (&text[..end], text[end..].trim_ascii()))
}

/// Standard output, shared by all threads, and the `Debug Log File`.
#[derive(Default)]
pub struct Console {
    log: Mutex<Log>,
}

#[derive(Default)]
enum Log {
    #[default]
    Closed,
    Open(File),
    Failed(io::Error),
}

impl Console {
    /// Writes a whole line. If nobody is listening any more, the process ends.
    pub fn send(&self, line: &str) {
        // A path in a message may hold anything, and must not start a line of its own.
        let line = line.replace(char::is_control, "?");
        let mut stdout = io::stdout().lock();
        self.record('>', &line);
        if stdout.write_all((line + "\n").as_bytes()).and_then(|()| stdout.flush()).is_err() {
            std::process::exit(0);
        }
    }

    pub fn record_input(&self, input: &Input) {
        self.record('<', input.text());
    }

    /// Appends to the file that an option's value names, or stops logging if it names none.
    pub fn open_log(&self, value: &str) -> Result<(), String> {
        let mut log = Log::Closed;
        if let Some(path) = paths::path(value) {
            let file = open_to_append(&path);
            let name = excerpt(&path.to_string_lossy());
            log = Log::Open(file.map_err(|error| format!("can't write to {name}: {error}"))?);
        }
        *self.log() = log;
        Ok(())
    }

    /// Why the log has broken off, once.
    pub fn take_log_failure(&self) -> Option<String> {
        let mut log = self.log();
        let Log::Failed(error) = &*log else { return None };
        let message = format!("the log file ends here: {error}");
        *log = Log::Closed;
        Some(message)
    }

    fn record(&self, direction: char, line: &str) {
        let mut log = self.log();
        if let Log::Open(file) = &mut *log {
            let now = humantime::format_rfc3339_millis(SystemTime::now());
            if let Err(error) = file.write_all(format!("{now} {direction} {line}\n").as_bytes()) {
                *log = Log::Failed(error);
            }
        }
    }

    fn log(&self) -> MutexGuard<'_, Log> {
        self.log.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
