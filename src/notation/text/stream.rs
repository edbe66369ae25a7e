//! A window that moves over a text file, so that memory doesn't grow with the file.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::form::{Decoded, Form};
use crate::notation::FileError;
use crate::platform::open_to_read;

const FIRST_READ: usize = 1 << 16;

pub struct TextStream<R> {
    source: R,
    /// For messages.
    name: PathBuf,
    form: Form,
    window: Vec<u8>,
    /// How many bytes came before the window.
    passed: u64,
    decoded: Decoded,
    /// The part of the decoded text that is still ahead, up to the end of its last whole line.
    start: usize,
    end: usize,
    /// The number, from 1, of the line at `start`.
    line: usize,
    is_exhausted: bool,
}

impl TextStream<File> {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let unreadable = |source| FileError::Unreadable { path: path.into(), source };
        Ok(Self::new(open_to_read(path).map_err(unreadable)?, path))
    }
}

impl<R: Read> TextStream<R> {
    pub fn new(source: R, name: &Path) -> Self {
        Self {
            source,
            name: name.into(),
            form: Form::default(),
            window: Vec::new(),
            passed: 0,
            decoded: Decoded::default(),
            start: 0,
            end: 0,
            line: 1,
            is_exhausted: false,
        }
    }

    /// Whole lines, or all that is left once the source is exhausted.
    pub fn ahead(&self) -> &str {
        &self.decoded.text[self.start..self.end]
    }

    pub fn is_exhausted(&self) -> bool {
        self.is_exhausted
    }

    pub fn form(&self) -> Form {
        self.form
    }

    pub fn line(&self) -> usize {
        self.line
    }

    /// Where the text ahead starts in the source's bytes.
    pub fn position(&self) -> u64 {
        self.passed + self.decoded.byte_offset(self.start) as u64
    }

    pub fn advance(&mut self, length: usize) {
        self.line += self.ahead()[..length].bytes().filter(|&byte| byte == b'\n').count();
        self.start += length;
    }

    /// At least doubles what is ahead, which keeps reading linear. False if there was no more.
    pub fn read_more(&mut self) -> Result<bool, FileError> {
        if self.is_exhausted {
            return Ok(false);
        }
        let is_first = self.passed == 0 && self.window.is_empty();
        let used = (self.position() - self.passed) as usize;
        if self.window.len() - used > FileError::MOST_MEBIBYTES << 20 {
            return Err(FileError::TooLarge { path: self.name.clone(), line: self.line });
        }
        self.passed += used as u64;
        self.window.drain(..used);

        let room = (FileError::MOST_MEBIBYTES << 20) + 1 - self.window.len();
        let wanted = self.window.len().max(FIRST_READ).min(room);
        let read = self.source.by_ref().take(wanted as u64).read_to_end(&mut self.window);
        let unreadable = |source| FileError::Unreadable { path: self.name.clone(), source };
        self.is_exhausted = read.map_err(unreadable)? < wanted;

        if is_first {
            self.form = Form::of(&self.window);
        }
        self.decoded = self.form.decode(&self.window);
        self.form.has_returns |= self.decoded.has_returns;
        let text = &self.decoded.text;
        let whole_lines = text.rfind('\n').map_or(0, |index| index + 1);
        (self.start, self.end) = (0, if self.is_exhausted { text.len() } else { whole_lines });
        if is_first && self.is_binary() {
            return Err(FileError::NotText(self.name.clone()));
        }
        Ok(true)
    }

    /// Archives and databases are full of control characters, and UTF-32 of NULs.
    fn is_binary(&self) -> bool {
        let is_odd = |letter: &char| letter.is_control() && !letter.is_whitespace();
        let utf32_marks: [&[u8]; 2] = [b"\xff\xfe\0\0", b"\0\0\xfe\xff"];
        self.decoded.text.chars().take(1024).filter(is_odd).count() > 3
            || utf32_marks.iter().any(|mark| self.window.starts_with(mark))
    }
}
