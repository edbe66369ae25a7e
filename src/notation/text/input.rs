//! Lines from a person or another program, of a length that memory can bear.

use std::io::{self, BufRead, Read};

use super::decode;
use crate::notation::excerpt;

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
