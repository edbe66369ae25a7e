//! Collections are joined from files in different encodings, so each game is decoded on its own.
//!
//! Its bounds must then be found in the bytes. Only whole lines can be trusted there: in Shift-JIS,
//! for one, the second byte of a letter may look like a brace.

use memchr::memchr2_iter;

pub const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Text without tags is cut at the first line end after so many bytes. No game is that large.
const LONGEST: usize = 8 << 20;

/// How many bytes come before the next game's tags, or none if more must be read to tell.
pub fn length(bytes: &[u8]) -> Option<usize> {
    let (mut start, mut first_tag, mut has_moves) = (0, None, false);
    for end in memchr2_iter(b'\n', b'\r', bytes) {
        let line = &bytes[start..end];
        if line.starts_with(BYTE_ORDER_MARK) && start > 0 || start > LONGEST && !line.is_empty() {
            return Some(start);
        }
        let line = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line).trim_ascii();
        if let [b'[', b'A'..=b'Z', ..] = line {
            let name = line.split(u8::is_ascii_whitespace).next();
            if has_moves || name == first_tag {
                return Some(start);
            }
            first_tag = first_tag.or(name);
        } else {
            has_moves |= line.last().is_some_and(|&last| last != b']');
        }
        start = end + 1;
    }
    None
}
