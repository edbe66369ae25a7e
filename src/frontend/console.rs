//! The lines that pass between a GUI and the engine, and their log.

use std::fs::File;
use std::io::{self, BufRead, Read, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use crate::engine::paths;
use crate::notation::{decode, excerpt};
use crate::platform::open_to_append;

/// The most bytes in a line of input, without its ending.
const LONGEST_LINE: usize = 1 << 20;

pub const TOO_LONG: &str = "the line is longer than 1 MiB";

/// A line of input, trimmed.
#[derive(Debug, PartialEq, Eq)]
pub enum Input {
    Line(String),
    /// Only the start of the line has been kept.
    TooLong(String),
}

impl Input {
    /// The next line, or none at the end of the input.
    pub fn read(source: &mut impl BufRead) -> io::Result<Option<Self>> {
        const LONGEST_ENDING: usize = "\r\n".len();
        let mut bytes = Vec::new();
        let most = (LONGEST_LINE + LONGEST_ENDING) as u64;
        if source.by_ref().take(most).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        }
        let is_whole = bytes.pop_if(|byte| *byte == b'\n').is_some();
        bytes.pop_if(|byte| *byte == b'\r');
        if bytes.len() <= LONGEST_LINE {
            return Ok(Some(Self::Line(trimmed_text(&bytes))));
        }
        if !is_whole {
            source.skip_until(b'\n')?;
        }
        Ok(Some(Self::TooLong(excerpt(&trimmed_text(&bytes).replace('\t', " ")))))
    }

    pub fn text(&self) -> &str {
        let (Self::Line(text) | Self::TooLong(text)) = self;
        text
    }
}

fn trimmed_text(bytes: &[u8]) -> String {
    decode(bytes).trim_start_matches('\u{feff}').trim_ascii().into()
}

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

#[cfg(test)]
mod tests {
    use super::*;

    fn read_all(mut bytes: &[u8]) -> Vec<Input> {
        std::iter::from_fn(|| Input::read(&mut bytes).unwrap()).collect()
    }

    #[test]
    fn lines_are_read_as_clients_write_them() {
        let bytes = b"\xef\xbb\xbfuci\r\n\n\xef\xbb\xbf d\xe9j\xe0\t\nd\xc3\xa9j\xc3\xa0\nquit";
        let expected = ["uci", "", "déjà", "déjà", "quit"].map(|text| Input::Line(text.into()));
        assert_eq!(read_all(bytes), expected);
    }

    #[test]
    fn only_a_line_over_the_limit_is_refused_and_the_next_is_intact() {
        for (excess, ending) in
            [0, 1, 2, 3, 5000].into_iter().flat_map(|n| [(n, "\n"), (n, "\r\n")])
        {
            let text = "x".repeat(LONGEST_LINE + excess) + ending + "next\n";
            let [first, second] = &read_all(text.as_bytes())[..] else { panic!("not two lines") };
            assert_eq!(matches!(first, Input::TooLong(_)), excess > 0, "{excess} {ending:?}");
            assert_eq!(second.text(), "next");
        }
    }
}
