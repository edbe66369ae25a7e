//! A tag pair, also as it is left by hand editing or by a program that wraps lines.

use memchr::memchr;

use super::ROSTER;

const OPENING_QUOTES: [char; 3] = ['"', '“', '„'];
const CLOSING_QUOTES: [char; 3] = ['"', '”', '“'];
/// The most lines that a value may be wrapped into.
const MOST_LINES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tag<'a> {
    pub name: &'a str,
    /// With its escapes and line ends.
    raw_value: &'a str,
}

impl<'a> Tag<'a> {
    /// The tag that starts at this text's `[`, and its length.
    pub fn read(text: &'a str) -> Option<(Self, usize)> {
        let inside = text[1..].trim_start_matches(is_blank);
        let is_in_name = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '-');
        let (name, rest) =
            inside.split_at(inside.find(|letter| !is_in_name(letter)).filter(|&end| end > 0)?);
        let (raw_value, after) = match rest.trim_start().strip_prefix(OPENING_QUOTES) {
            Some(quoted) => closed(quoted, 1)
                .or_else(|| half_closed(quoted))
                .or_else(|| closed(quoted, MOST_LINES))?,
            None => unquoted(name, rest)?,
        };
        Some((Self { name, raw_value }, text.len() - after.len()))
    }

    /// A backslash before anything but a quote or a backslash is meant as itself.
    pub fn value(self) -> String {
        if !self.raw_value.bytes().any(|byte| matches!(byte, b'\\' | b'\n')) {
            return self.raw_value.into();
        }
        let parts = self.raw_value.split(r"\\").map(|part| part.replace("\\\"", "\""));
        parts.collect::<Vec<_>>().join("\\").replace(" \n", "\n").replace('\n', " ")
    }
}

/// A number below 8 for each tag that marks a game of chess: those of the roster, and `FEN`.
pub fn rank(name: &str) -> Option<usize> {
    let in_roster = ROSTER.iter().position(|(known, _)| known.eq_ignore_ascii_case(name));
    in_roster.or(name.eq_ignore_ascii_case("FEN").then_some(ROSTER.len()))
}

pub fn first_line(text: &str) -> &str {
    &text[..memchr(b'\n', text.as_bytes()).unwrap_or(text.len())]
}

fn is_blank(letter: char) -> bool {
    letter.is_whitespace() && letter != '\n'
}

/// The value and what follows the tag. It ends at the quote before the bracket, since many
/// programs escape no quotes.
fn closed(quoted: &str, mut lines: usize) -> Option<(&str, &str)> {
    let mut is_escaped = false;
    for (index, byte) in quoted.bytes().enumerate() {
        if byte == b'\n' {
            lines -= 1;
            if lines == 0
                || quoted[index + 1..].trim_start_matches(is_blank).starts_with(['[', '\n'])
            {
                break;
            }
        } else if matches!(byte, b'"' | 0xc0..)
            && let Some(after) = quoted[index..].strip_prefix(CLOSING_QUOTES)
            && let Some(after) = after.trim_start().strip_prefix(']')
            && (!is_escaped || matches!(after.chars().next(), None | Some('\n')))
        {
            return Some((&quoted[..index], after));
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    None
}

/// At the end of a line, either the quote or the bracket will do.
fn half_closed(quoted: &str) -> Option<(&str, &str)> {
    let line = first_line(quoted).trim_end();
    let value = line.strip_suffix(']').or_else(|| line.strip_suffix(CLOSING_QUOTES))?;
    Some((value, &quoted[line.len()..]))
}

/// Remarks such as `[Black resigns]` stand in brackets too. So the name has to be that of data, or
/// one of the roster with another tag on the next line.
fn unquoted<'a>(name: &str, rest: &'a str) -> Option<(&'a str, &'a str)> {
    let end = first_line(rest).find(']').filter(|_| rest.starts_with([' ', '\t', ']']))?;
    let (value, after) = (&rest[..end], &rest[end + 1..]);
    let is_tag = ["Result", "WhiteElo", "BlackElo", "ECO", "FEN"].contains(&name)
        || (rank(name).is_some() && after.trim_start_matches(is_blank).starts_with("\n["));
    is_tag.then(|| (value.trim().trim_matches(['"', '\'', '”']), after))
}
