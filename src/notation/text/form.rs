//! From a file's bytes to tidy text and back, so that a part can be replaced and the rest kept.

use std::collections::HashMap;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::decode_run;

/// How a file spells its text.
#[derive(Clone, Copy, Default)]
pub struct Form {
    utf16: Option<&'static Encoding>,
    /// Whether lines end in CRLF.
    pub has_returns: bool,
}

impl Form {
    /// The form of a file that starts with these bytes.
    pub fn of(start: &[u8]) -> Self {
        let marked = Encoding::for_bom(start).map(|(encoding, _)| encoding);
        let encoding = marked.or_else(|| unmarked_utf16(start));
        let utf16 = encoding.filter(|encoding| !encoding.is_ascii_compatible());
        Self { utf16, has_returns: false }
    }

    pub fn decode(self, bytes: &[u8]) -> Decoded {
        let mut decoded = Decoded { is_wide: self.utf16.is_some(), ..Decoded::default() };
        if let Some(utf16) = self.utf16 {
            let (text, _) =
                utf16.decode_without_bom_handling(bytes.as_chunks::<2>().0.as_flattened());
            for letter in text.chars() {
                decoded.push(letter.encode_utf8(&mut [0; 4]), 2 * letter.len_utf16());
            }
        } else {
            runs(bytes).for_each(|run| decoded.push(&decode_run(run), run.len()));
        }
        decoded
    }

    /// The bytes for a text that takes the place of `old`. Outside UTF-16, what both share keeps
    /// its old bytes, whatever their encoding was, and what is new is UTF-8.
    pub fn encode(self, text: &str, old: &[u8]) -> Vec<u8> {
        let text = text.replace('\n', if self.has_returns { "\r\n" } else { "\n" });
        if let Some(utf16) = self.utf16 {
            let bytes = if utf16 == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
            return text.encode_utf16().flat_map(bytes).collect();
        }
        let mut spellings = HashMap::new();
        for run in runs(old).filter(|run| !run.is_ascii()) {
            let utf8 = decode_run(run).into_owned().into_bytes();
            // What stood there in two encodings becomes UTF-8.
            if utf8 == run || !spellings.contains_key(&utf8) {
                spellings.insert(utf8, run);
            }
        }
        runs(text.as_bytes()).flat_map(|run| *spellings.get(run).unwrap_or(&run)).copied().collect()
    }
}

/// No library finds UTF-16 without its byte-order mark, and Banyan 0.1.0 saved to such files. It
/// shows by being mostly ASCII when read as such.
fn unmarked_utf16(start: &[u8]) -> Option<&'static Encoding> {
    let sample = &start[..start.len().min(512)];
    [UTF_16LE, UTF_16BE].into_iter().find(|utf16| {
        let (text, _) = utf16.decode_without_bom_handling(sample);
        text.bytes().filter(|byte| (1..0x80).contains(byte)).count() > (sample.len() / 4).max(2)
    })
}

/// Runs of plain ASCII, of other letters, and of padding, and each byte of a line end.
fn runs(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let class = |byte: &u8| match byte {
        b'\r' | b'\n' => None,
        // 0x1a ends a file of DOS.
        0 | 0x1a => Some(0),
        _ => Some(1 + byte / 0x80),
    };
    bytes.chunk_by(move |left, right| class(left).is_some() && class(left) == class(right))
}

/// Text with `\n` for every line end and without byte-order marks and padding.
#[derive(Default)]
pub struct Decoded {
    pub text: String,
    pub has_returns: bool,
    is_wide: bool,
    follows_return: bool,
    byte_count: usize,
    /// Offsets in the text and in the bytes, wherever the two get out of step.
    anchors: Vec<(usize, usize)>,
}

impl Decoded {
    /// Where a place in the text is in the bytes. What was dropped there counts as before it.
    pub fn byte_offset(&self, text_offset: usize) -> usize {
        let next = self.anchors.partition_point(|&(offset, _)| offset <= text_offset);
        let end = self.anchors.get(next).map_or(self.byte_count, |&(_, offset)| offset);
        self.in_step(self.anchors[..next].last(), text_offset).min(end)
    }

    fn in_step(&self, anchor: Option<&(usize, usize)>, text_offset: usize) -> usize {
        let (text, bytes) = anchor.copied().unwrap_or_default();
        bytes + (text_offset - text) * if self.is_wide { 2 } else { 1 }
    }

    fn push(&mut self, run: &str, byte_count: usize) {
        let follows_return = std::mem::replace(&mut self.follows_return, run == "\r");
        self.has_returns |= self.follows_return;
        match run.as_bytes() {
            b"\r" => self.text.push('\n'),
            b"\n" if follows_return => {}
            [0 | 0x1a, ..] => {}
            [..0x80, ..] => self.text.push_str(run),
            // Joined files have byte-order marks in the middle.
            _ => self.text.extend(run.split(['\u{feff}', '\u{200b}'])),
        }
        self.byte_count += byte_count;
        if self.in_step(self.anchors.last(), self.text.len()) != self.byte_count {
            self.anchors.pop_if(|&mut (offset, _)| offset == self.text.len());
            self.anchors.push((self.text.len(), self.byte_count));
        }
    }
}
