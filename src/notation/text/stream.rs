//! A window that moves over a text file, so that memory doesn't grow with the file.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::decoded::Decoded;
use super::{Form, Source, is_compressed};
use crate::notation::FileError;

const FIRST_READ: usize = 1 << 16;
const MOST_BYTES: usize = FileError::MOST_MEBIBYTES << 20;

pub struct TextStream<R = Source> {
    source: R,
    /// For messages.
    name: PathBuf,
    bytes_read: u64,
    undecoded: Vec<u8>,
    decoded: Decoded,
    /// Where the part of the decoded text starts that is still ahead.
    start: usize,
    /// The number, from 1, of the line at `start`.
    line: usize,
    is_exhausted: bool,
    /// Held back until what came before it has been used, as in a download that broke off.
    fault: Option<io::Error>,
}

impl TextStream {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        Ok(Self::new(Source::open(path)?, Source::name(path)))
    }
}

impl<R: Read> TextStream<R> {
    pub fn new(source: R, name: &Path) -> Self {
        Self {
            source,
            name: name.into(),
            bytes_read: 0,
            undecoded: Vec::new(),
            decoded: Decoded::default(),
            start: 0,
            line: 1,
            is_exhausted: false,
            fault: None,
        }
    }

    /// Whole lines, or all that is left once the source is exhausted.
    pub fn ahead(&self) -> &str {
        &self.decoded.text[self.start..]
    }

    pub fn is_exhausted(&self) -> bool {
        self.is_exhausted
    }

    /// The form of so much of the text ahead. For none, it is that of text to be added.
    pub fn form(&self, length: usize) -> Form {
        if length == 0 {
            return self.decoded.form;
        }
        self.decoded.form_of(self.start..self.start + length)
    }

    pub fn line(&self) -> usize {
        self.line
    }

    /// Where the text ahead starts in the source's bytes.
    pub fn position(&self) -> u64 {
        self.decoded.byte_offset(self.start)
    }

    pub fn advance(&mut self, length: usize) {
        self.line += memchr::memchr_iter(b'\n', &self.ahead().as_bytes()[..length]).count();
        self.start += length;
    }

    /// The next line with its number, or none at the end.
    pub fn next_line(&mut self) -> Result<Option<(usize, String)>, FileError> {
        while self.ahead().is_empty() {
            if !self.read_more()? {
                return Ok(None);
            }
        }
        let line = self.ahead().split_inclusive('\n').next().unwrap_or_default().to_owned();
        let number = self.line;
        self.advance(line.len());
        Ok(Some((number, line)))
    }

    /// Doubles the bytes that are ahead, which keeps reading linear. False if there were no more.
    pub fn read_more(&mut self) -> Result<bool, FileError> {
        if let Some(source) = self.fault.take() {
            return Err(FileError::Unreadable { path: self.name.clone(), source });
        }
        if self.is_exhausted {
            return Ok(false);
        }
        let held = (self.bytes_read - self.position()) as usize;
        if held > MOST_BYTES {
            return Err(FileError::TooLarge { path: self.name.clone(), line: self.line });
        }
        self.decoded.forget(std::mem::take(&mut self.start));

        let (wanted, before) =
            (held.max(FIRST_READ).min(MOST_BYTES + 1 - held), self.undecoded.len());
        self.fault =
            self.source.by_ref().take(wanted as u64).read_to_end(&mut self.undecoded).err();
        let count = self.undecoded.len() - before;
        self.is_exhausted = count < wanted && self.fault.is_none();

        if self.bytes_read == 0 {
            if is_compressed(&self.undecoded) {
                return Err(FileError::Compressed(self.name.clone()));
            }
            self.decoded = Decoded::new(Form::of(&self.undecoded));
            if is_binary(&self.undecoded, self.decoded.form) {
                return Err(FileError::NotText(self.name.clone()));
            }
        }
        self.bytes_read += count as u64;
        let used = self.decoded.extend(&self.undecoded, self.is_exhausted);
        self.undecoded.drain(..used);
        Ok(true)
    }
}

/// Archives and databases are full of control characters, and UTF-32 of NULs.
fn is_binary(start: &[u8], form: Form) -> bool {
    let (text, _) = form.encoding.decode_without_bom_handling(&start[..start.len().min(1024)]);
    let is_odd =
        |letter: &char| letter.is_ascii_control() && !"\0\t\n\x0b\x0c\r\x1a".contains(*letter);
    let utf32_marks: [&[u8]; 2] = [b"\xff\xfe\0\0", b"\0\0\xfe\xff"];
    text.chars().filter(is_odd).count() > 3
        || utf32_marks.iter().any(|mark| start.starts_with(mark))
}
