//! Tidy text that remembers where it stands among its file's bytes, and in which encoding.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_8, UTF_16LE};
use memchr::memchr3;

use super::form::{self, Form};
use super::passage::{self, BYTE_ORDER_MARK};

/// Text with `\n` for every line end and without byte-order marks and padding.
#[derive(Default)]
pub struct Decoded {
    pub text: String,
    /// That of the file as a whole.
    pub form: Form,
    follows_return: bool,
    byte_count: u64,
    /// Offsets in the text and in the bytes, wherever the two get out of step.
    anchors: Vec<(usize, u64)>,
    /// The passages that are not plain ASCII, outside UTF-16.
    encodings: Vec<(Range<usize>, &'static Encoding)>,
}

impl Decoded {
    pub fn new(form: Form) -> Self {
        Self { form, ..Self::default() }
    }

    /// Decodes as many whole lines as can be without the bytes that follow, or all if none do.
    /// Returns how many bytes that took.
    pub fn extend(&mut self, bytes: &[u8], is_all: bool) -> usize {
        if self.form.is_utf16() {
            return self.extend_utf16(bytes, is_all);
        }
        let mut rest = bytes;
        while !rest.is_empty()
            && let Some(length) = passage::length(rest).or(is_all.then_some(rest.len()))
        {
            self.push_passage(&rest[..length]);
            rest = &rest[length..];
        }
        bytes.len() - rest.len()
    }

    /// Drops the start of the text.
    pub fn forget(&mut self, length: usize) {
        let start = self.byte_offset(length);
        self.text.drain(..length);
        self.anchors.retain(|&(offset, _)| offset > length);
        self.anchors.iter_mut().for_each(|(offset, _)| *offset -= length);
        self.anchors.insert(0, (0, start));
        self.encodings.retain(|(span, _)| span.end > length);
        for (span, _) in &mut self.encodings {
            *span = span.start.saturating_sub(length)..span.end - length;
        }
    }

    /// Where a place in the text is in the bytes. What was dropped there counts as before it.
    pub fn byte_offset(&self, text_offset: usize) -> u64 {
        let next = self.anchors.partition_point(|&(offset, _)| offset <= text_offset);
        self.in_step(self.anchors[..next].last(), text_offset)
    }

    /// The form of a part of the text. What stood in two encodings would be written in UTF-8.
    pub fn form_of(&self, part: Range<usize>) -> Form {
        let first = self.encodings.partition_point(|(span, _)| span.end <= part.start);
        let within = self.encodings[first..].iter().take_while(|(span, _)| span.start < part.end);
        let encodings = within.map(|&(_, encoding)| encoding);
        let encoding = encodings.reduce(|one, other| if one == other { one } else { UTF_8 });
        Form { encoding: encoding.unwrap_or(self.form.encoding), ..self.form }
    }

    fn in_step(&self, anchor: Option<&(usize, u64)>, text_offset: usize) -> u64 {
        let (text, bytes) = anchor.copied().unwrap_or_default();
        bytes + (text_offset - text) as u64 * if self.form.is_utf16() { 2 } else { 1 }
    }

    fn extend_utf16(&mut self, bytes: &[u8], is_all: bool) -> usize {
        let encoding = self.form.encoding;
        let number = if encoding == UTF_16LE { u16::from_le_bytes } else { u16::from_be_bytes };
        let units = bytes.as_chunks().0;
        let last_line_end = units.iter().rposition(|&unit| matches!(number(unit), 0x0a | 0x0d));
        let count = if is_all { units.len() } else { last_line_end.map_or(0, |index| index + 1) };
        self.push_unicode(&encoding.decode_without_bom_handling(&bytes[..2 * count]).0);
        2 * count
    }

    fn push_passage(&mut self, bytes: &[u8]) {
        // An editor puts this mark before whatever the file holds.
        let passage = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes);
        self.push("", bytes.len() - passage.len());
        let start = self.text.len();
        let encoding = match str::from_utf8(passage) {
            Ok(text) => {
                self.push_unicode(text);
                UTF_8
            }
            Err(_) => self.push_legacy(passage),
        };
        if !passage.is_ascii() {
            self.encodings.push((start..self.text.len(), encoding));
        }
    }

    fn push_legacy(&mut self, passage: &[u8]) -> &'static Encoding {
        let lines = || passage.split_inclusive(|byte| b"\r\n".contains(byte));
        let encoding = form::guess(lines().filter(|line| !is_utf8_but_for_a_slip(line)));
        // Two programs may have written into one game. But in Chinese, a name may be UTF-8 by chance.
        let is_utf8 = |line: &[u8]| {
            line.is_ascii() || (encoding.is_single_byte() && is_utf8_but_for_a_slip(line))
        };
        for line in lines() {
            if is_utf8(line) {
                for chunk in line.utf8_chunks() {
                    self.push_unicode(chunk.valid());
                    for byte in chunk.invalid().chunks(1) {
                        self.push(&encoding.decode_without_bom_handling(byte).0, 1);
                    }
                }
                continue;
            }
            // Byte by byte, to learn how many each letter takes.
            let mut decoder = encoding.new_decoder_without_bom_handling();
            let (mut letter, mut start) = (String::with_capacity(16), 0);
            for end in 1..=line.len() {
                _ = decoder.decode_to_string(&line[end - 1..end], &mut letter, end == line.len());
                if !letter.is_empty() {
                    self.push(&letter, end - start);
                    letter.clear();
                    start = end;
                }
            }
        }
        if lines().any(|line| !line.is_ascii() && is_utf8(line)) { UTF_8 } else { encoding }
    }

    /// For text that stood in the file's own encoding.
    fn push_unicode(&mut self, mut text: &str) {
        let is_ascii = text.is_ascii();
        while let Some(letter) = text.chars().next() {
            let plain = match text.as_bytes() {
                _ if self.follows_return || letter == '\r' => Some(0),
                bytes if is_ascii => memchr3(b'\r', 0, 0x1a, bytes),
                bytes => bytes.iter().position(|byte| matches!(byte, b'\r' | 0 | 0x1a | 0x80..)),
            };
            let (piece, rest) = text.split_at(plain.unwrap_or(text.len()).max(letter.len_utf8()));
            let is_utf16 = self.form.is_utf16();
            self.push(piece, if is_utf16 { 2 * piece.encode_utf16().count() } else { piece.len() });
            text = rest;
        }
    }

    /// Adds one letter, or a run of ASCII that needs no tidying.
    fn push(&mut self, piece: &str, byte_count: usize) {
        let follows_return = std::mem::replace(&mut self.follows_return, piece == "\r");
        self.form.has_returns |= self.follows_return;
        match piece {
            "\r" => self.text.push('\n'),
            "\n" if follows_return => {}
            // 0x1a ends a file of DOS, and joined files have byte-order marks in the middle.
            "\0" | "\x1a" | "\u{feff}" | "\u{200b}" => {}
            _ => self.text.push_str(piece),
        }
        self.byte_count += byte_count as u64;
        if self.in_step(self.anchors.last(), self.text.len()) != self.byte_count {
            self.anchors.pop_if(|&mut (offset, _)| offset == self.text.len());
            self.anchors.push((self.text.len(), self.byte_count));
        }
    }
}

/// A program that limits a tag's length may cut its last letter in two.
fn is_utf8_but_for_a_slip(line: &[u8]) -> bool {
    let slips = line.utf8_chunks().filter(|chunk| !chunk.invalid().is_empty()).count();
    slips == 0 || (slips == 1 && line.utf8_chunks().any(|chunk| !chunk.valid().is_ascii()))
}
