//! The one place where a user's file becomes text, however an editor saved it.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;

use super::FileError;

/// What Windows puts at the bytes 0x80 to 0x9f, where Latin-1 has only control characters.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

/// A file's text together with its bytes, so that a part can be replaced and the rest kept as is.
#[derive(Default)]
pub struct TextFile {
    bytes: Vec<u8>,
    text: String,
}

impl TextFile {
    pub const LARGEST_MEBIBYTES: u64 = 64;

    pub fn read(path: &Path) -> Result<Self, FileError> {
        let unreadable = |source| FileError::Unreadable { path: path.into(), source };
        let bytes = read_limited(path, Self::LARGEST_MEBIBYTES << 20).map_err(unreadable)?;
        let file = Self::decode(bytes.ok_or_else(|| FileError::TooLarge(path.into()))?);
        if file.is_binary() { Err(FileError::NotText(path.into())) } else { Ok(file) }
    }

    pub fn decode(bytes: Vec<u8>) -> Self {
        let text = tidy_letters(&bytes).map(|(_, letter)| letter).collect();
        Self { bytes, text }
    }

    /// The text, with `\n` for every line end and without byte-order marks and padding.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The file's bytes with a part of its text replaced, in the file's encoding and line ends.
    pub fn replacing(&self, part: Range<usize>, text: &str) -> Vec<u8> {
        let has_returns = letters(&self.bytes).any(|(_, letter)| letter == '\r');
        let text = text.replace('\n', if has_returns { "\r\n" } else { "\n" });
        let (start, end) = (self.byte_offset(part.start), self.byte_offset(part.end));
        [&self.bytes[..start], &self.encode(&text), &self.bytes[end..]].concat()
    }

    fn byte_offset(&self, text_offset: usize) -> usize {
        let index = self.text[..text_offset].chars().count();
        tidy_letters(&self.bytes).nth(index).map_or(self.bytes.len(), |(offset, _)| offset)
    }

    fn encode(&self, text: &str) -> Vec<u8> {
        if let Some(order) = ByteOrder::of_utf16(&self.bytes) {
            return text.encode_utf16().flat_map(|unit| order.bytes(unit)).collect();
        }
        let to_byte = |letter| (0..=u8::MAX).find(|&byte| from_windows_1252(byte) == letter);
        let is_legacy = str::from_utf8(&self.bytes).is_err();
        let legacy_bytes = is_legacy.then(|| text.chars().map(to_byte).collect()).flatten();
        legacy_bytes.unwrap_or_else(|| text.into())
    }

    /// Archives and databases are full of control characters, and UTF-32 of NULs.
    fn is_binary(&self) -> bool {
        let is_odd = |letter: &char| letter.is_control() && !letter.is_whitespace();
        let utf32_marks: [&[u8]; 2] = [b"\xff\xfe\0\0", b"\0\0\xfe\xff"];
        self.text.chars().take(1024).filter(is_odd).count() > 3
            || utf32_marks.iter().any(|mark| self.bytes.starts_with(mark))
    }
}

/// Nothing if there are more bytes than `limit`. A pipe tells its length only by being read.
fn read_limited(path: &Path, limit: u64) -> io::Result<Option<Vec<u8>>> {
    let file = File::open(path)?;
    if file.metadata()?.len() > limit {
        return Ok(None);
    }
    let mut bytes = Vec::new();
    let length = file.take(limit + 1).read_to_end(&mut bytes)?;
    Ok((length as u64 <= limit).then_some(bytes))
}

#[derive(Clone, Copy)]
enum ByteOrder {
    Little,
    Big,
}

impl ByteOrder {
    /// Without a byte-order mark, UTF-16 shows by being mostly ASCII when read as such.
    fn of_utf16(bytes: &[u8]) -> Option<Self> {
        let (sample, _) = bytes[..bytes.len().min(512)].as_chunks();
        [Self::Little, Self::Big].into_iter().find(|order| {
            let units = || sample.iter().map(|&pair| order.unit(pair));
            let ascii = units().filter(|unit| (1..0x80).contains(unit)).count();
            units().next() == Some(0xfeff) || ascii > (sample.len() / 2).max(2)
        })
    }

    fn unit(self, bytes: [u8; 2]) -> u16 {
        match self {
            Self::Little => u16::from_le_bytes(bytes),
            Self::Big => u16::from_be_bytes(bytes),
        }
    }

    fn bytes(self, unit: u16) -> [u8; 2] {
        match self {
            Self::Little => unit.to_le_bytes(),
            Self::Big => unit.to_be_bytes(),
        }
    }
}

/// The letters that count, each with the offset of its first byte.
fn tidy_letters(bytes: &[u8]) -> impl Iterator<Item = (usize, char)> {
    let mut previous = '\0';
    letters(bytes).filter_map(move |(offset, letter)| {
        match (std::mem::replace(&mut previous, letter), letter) {
            // 0x1a ends a file of DOS, and joined files have byte-order marks in the middle.
            ('\r', '\n') | (_, '\0' | '\x1a' | '\u{feff}' | '\u{200b}') => None,
            (_, '\r') => Some((offset, '\n')),
            _ => Some((offset, letter)),
        }
    })
}

/// Every letter with the offset of its first byte. Whatever is not Unicode is taken for
/// Windows-1252 byte by byte, since a collection of games often mixes the two.
fn letters(bytes: &[u8]) -> impl Iterator<Item = (usize, char)> {
    let with_lengths: Box<dyn Iterator<Item = (char, usize)>> = match ByteOrder::of_utf16(bytes) {
        Some(order) => {
            let units = bytes.as_chunks().0.iter().map(move |&pair| order.unit(pair));
            let letters = char::decode_utf16(units).map(|letter| letter.unwrap_or('\u{fffd}'));
            Box::new(letters.map(|letter| (letter, 2 * letter.len_utf16())))
        }
        None => Box::new(bytes.utf8_chunks().flat_map(|chunk| {
            let valid = chunk.valid().chars().map(|letter| (letter, letter.len_utf8()));
            valid.chain(chunk.invalid().iter().map(|&byte| (from_windows_1252(byte), 1)))
        })),
    };
    with_lengths.scan(0, |offset, (letter, length)| {
        *offset += length;
        Some((*offset - length, letter))
    })
}

fn from_windows_1252(byte: u8) -> char {
    let special = byte.checked_sub(0x80).and_then(|index| WINDOWS_1252.chars().nth(index.into()));
    special.unwrap_or(byte.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn utf16(text: &str, order: ByteOrder) -> Vec<u8> {
        text.encode_utf16().flat_map(|unit| order.bytes(unit)).collect()
    }

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let clean = "Réti’s\ngame\n";
        let forms = [
            clean.into(),
            "Réti’s\r\ngame\r\n".into(),
            "Réti’s\rgame\r".into(),
            "\u{feff}Réti’s\n\u{feff}game\n".into(),
            "Réti’s\0\ngame\0\n\x1a".into(),
            b"R\xe9ti\x92s\ngame\n".into(),
            b"\xef\xbb\xbfR\xe9ti\xe2\x80\x99s\r\ngame\n".into(),
            utf16("\u{feff}Réti’s\r\ngame\r\n", ByteOrder::Little),
            utf16("\u{feff}Réti’s\ngame\n", ByteOrder::Big),
            utf16(clean, ByteOrder::Little),
            utf16(clean, ByteOrder::Big),
        ];
        for bytes in forms {
            assert_eq!(TextFile::decode(bytes.clone()).text(), clean, "{bytes:x?}");
        }
    }

    #[test]
    fn a_replacement_keeps_all_other_bytes_and_follows_their_form() {
        let little = |text| utf16(text, ByteOrder::Little);
        let cases: [(Vec<u8>, Vec<u8>); 4] = [
            ("é\nold\nz".into(), "é\nü\n\nz".into()),
            ("\u{feff}é\0\r\nold\r\nz".into(), "\u{feff}é\0\r\nü\r\n\r\nz".into()),
            (b"\xe9\nold\n\x81".into(), b"\xe9\n\xfc\n\n\x81".into()),
            (little("\u{feff}😀\r\nold\r\n"), little("\u{feff}😀\r\nü\r\n\r\n")),
        ];
        for (before, after) in cases {
            let file = TextFile::decode(before);
            let start = file.text().find("old").unwrap();
            assert_eq!(file.replacing(start..start + 3, "ü\n"), after);
        }
    }

    #[test]
    fn what_is_no_text_file_is_refused_by_name() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        std::fs::write(path("archive"), (0..=255).collect::<Vec<u8>>()).unwrap();
        File::create(path("huge")).unwrap().set_len((64 << 20) + 1).unwrap();
        let cases = [("archive", "not a text file"), ("huge", "64 MiB"), ("absent", "can't read")];
        for (name, cause) in cases {
            let message = TextFile::read(&path(name)).err().unwrap().to_string();
            assert!(message.contains(name) && message.contains(cause), "{message}");
        }
    }
}
