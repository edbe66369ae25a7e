//! How text is spelled in bytes, so that a game can be written back as it was found.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// The encoding and the line ends of a file, or of a game in it.
#[derive(Clone, Copy)]
pub struct Form {
    pub(super) encoding: &'static Encoding,
    /// Whether lines end in CRLF.
    pub(super) has_returns: bool,
}

impl Default for Form {
    fn default() -> Self {
        Self { encoding: UTF_8, has_returns: false }
    }
}

impl Form {
    /// The form of a file that starts with these bytes: UTF-16, or else UTF-8.
    pub(super) fn of(start: &[u8]) -> Self {
        let marked = Encoding::for_bom(start).map(|(encoding, _)| encoding);
        let encoding = marked.or_else(|| unmarked_utf16(start)).unwrap_or(UTF_8);
        Self { encoding, has_returns: false }
    }

    pub(super) fn is_utf16(self) -> bool {
        !self.encoding.is_ascii_compatible()
    }

    /// The bytes for a text. If the encoding lacks one of its letters, all of it is UTF-8.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let text = text.replace('\n', if self.has_returns { "\r\n" } else { "\n" });
        if self.is_utf16() {
            let bytes = if self.encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
            return text.encode_utf16().flat_map(bytes).collect();
        }
        let (bytes, _, lacks_letters) = self.encoding.encode(&text);
        if lacks_letters { text.into_bytes() } else { bytes.into_owned() }
    }
}

/// The likeliest encoding of lines that are not UTF-8.
pub(super) fn guess<'a>(lines: impl Iterator<Item = &'a [u8]>) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    lines.for_each(|line| _ = detector.feed(&without_signs(line), false));
    detector.feed(&[], true);
    detector.guess(None, Utf8Detection::Deny)
}

/// The detector knows prose, and takes a lone `±` or `½` for a letter of some other script. So it
/// isn't shown the signs of chess, nor the punctuation that Windows's code pages share.
fn without_signs(line: &[u8]) -> Vec<u8> {
    let padded = [b" ", line, b" "].concat();
    let shown = |three: &[u8]| match *three {
        [0..0x80, 0x85 | 0x91..=0x94 | 0x96 | 0xa0, 0..0x80] => b' ',
        [0..b'A', 0xb1..=0xb3 | 0xb5 | 0xbd, 0..b'A'] => b' ',
        _ => three[1],
    };
    padded.windows(3).map(shown).collect()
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
