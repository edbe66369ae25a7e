//! PGN cut into tokens. Any text can be cut: what is wrong with it is a token too.

use std::ops::Range;

use memchr::{memchr, memchr_iter};

use super::tag::{self, Tag, first_line};
use super::{GameResult, result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Tag(Tag<'a>),
    /// The rest of a line that starts as a tag and is none.
    BrokenTag,
    /// What a forum or a chat has around a game, such as `[pgn]`.
    Wrapper,
    Comment(&'a str),
    /// It reaches to the next game's tags, or else to the end.
    UnclosedComment,
    Open,
    Close,
    MoveNumber,
    /// The end of a game, which `*` leaves open.
    End(Option<GameResult>),
    /// A move or a sign, if all is well.
    Word(&'a str),
}

/// The tokens of a text, each with its place.
#[derive(Clone)]
pub struct Tokens<'a> {
    text: &'a str,
    offset: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0 }
    }

    /// Passes over moves and their numbers far faster than cutting them would. It stops before a
    /// line's `1.`, and early enough for a result such as `1 - 0`. Returns how far it has looked.
    pub fn skip_moves(&mut self) -> usize {
        const IS_PLAIN: [bool; 256] = {
            let (mut table, mut byte) = ([false; 256], 0u8);
            while byte < 0x80 {
                table[byte as usize] =
                    byte.is_ascii_alphanumeric() || matches!(byte, b' ' | b'.' | b'+');
                byte += 1;
            }
            table
        };
        let rest = &self.text.as_bytes()[self.offset..];
        let stops = |&at: &usize| {
            !IS_PLAIN[usize::from(rest[at])]
                && (rest[at] != b'\n' || rest[at..].starts_with(b"\n1."))
        };
        let stop = (0..rest.len()).find(stops).unwrap_or(rest.len());
        let last_blank = rest[..stop].trim_ascii_end().iter().rposition(u8::is_ascii_whitespace);
        let end = self.offset + stop;
        self.offset += rest[..last_blank.unwrap_or(0)].trim_ascii_end().len();
        end
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = (Token<'a>, Range<usize>);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (start, bytes) = (self.offset, self.text.as_bytes());
            let first = *bytes.get(start)?;
            if matches!(first, b' ' | b'\t'..=b'\r' | b',') {
                self.offset += 1;
                continue;
            }
            let rest = &self.text[start..];
            let (token, length) = match first {
                // An email quotes its lines so.
                b'>' if (start == 0 || bytes[start - 1] == b'\n') && !rest.starts_with(">=") => {
                    self.offset += rest.len() - rest.trim_start_matches(['>', ' ']).len();
                    continue;
                }
                b'A'..=b'Z' | b'a'..=b'z' => word(rest),
                b'[' => bracket(rest),
                b'{' => comment(rest),
                b';' => line_comment(rest),
                b'%' | b'#' if start == 0 || bytes[start - 1] == b'\n' => line_comment(rest),
                b'(' => (Token::Open, 1),
                b')' => (Token::Close, 1),
                b'*' => (Token::End(None), 1),
                b'<' | b'`' if wrapper(rest).is_some() => (Token::Wrapper, wrapper(rest)?),
                0x80.. if rest.starts_with(char::is_whitespace) => {
                    self.offset += rest.len() - rest.trim_start().len();
                    continue;
                }
                _ => number(rest).unwrap_or_else(|| word(rest)),
            };
            self.offset += length;
            return Some((token, start..self.offset));
        }
    }
}

/// Where the tags of another game begin in a comment.
pub fn hidden_game(comment: &str) -> Option<usize> {
    let starts_game = |&at: &usize| {
        Tag::read(&comment[at..]).is_some_and(|(tag, _)| tag::rank(tag.name).is_some())
    };
    memchr_iter(b'[', comment.as_bytes()).find(starts_game)
}

/// A comment may quote a game's tags. But if another `{` comes before its `}`, that is the other's.
fn comment(text: &str) -> (Token<'_>, usize) {
    let end = memchr(b'}', text.as_bytes());
    let inside = &text[1..end.unwrap_or(text.len())];
    let is_doubtful = end.is_none() || memchr(b'{', inside.as_bytes()).is_some();
    match (is_doubtful.then(|| hidden_game(inside)).flatten(), end) {
        (Some(game), _) => (Token::UnclosedComment, 1 + inside[..game].trim_end().len()),
        (None, Some(end)) => (Token::Comment(inside), end + 1),
        (None, None) => (Token::UnclosedComment, text.len()),
    }
}

fn line_comment(text: &str) -> (Token<'_>, usize) {
    let line = first_line(text);
    (Token::Comment(&line[1..]), line.len())
}

fn bracket(text: &str) -> (Token<'_>, usize) {
    if let Some((tag, length)) = Tag::read(text) {
        return (Token::Tag(tag), length);
    }
    if let Some(length) = wrapper(text) {
        return (Token::Wrapper, length);
    }
    let line = first_line(text);
    // A command such as `[%clk 0:03:00]` that has lost its braces, or a sign such as `[#]`.
    match line.find(']').filter(|_| line[1..].starts_with(['%', '#', '+', ']'])) {
        Some(end) => (Token::Comment(&line[..=end]), end + 1),
        None => (Token::BrokenTag, line.len()),
    }
}

/// The length of a mark of BBCode or HTML, or of Markdown's fence.
fn wrapper(text: &str) -> Option<usize> {
    let is_name = |word: &str| {
        ["pgn", "code", "pre", "quote"].iter().any(|name| name.eq_ignore_ascii_case(word))
    };
    let name = |text: &str| text.bytes().take_while(u8::is_ascii_alphabetic).count();
    if let Some(rest) = text.strip_prefix("```") {
        let language = &rest[..name(rest)];
        return Some(
            3 + if is_name(language) || rest[language.len()..].starts_with('\n') {
                language.len()
            } else {
                0
            },
        );
    }
    let inside = text[1..].trim_start_matches('/');
    is_name(&inside[..name(inside)]).then(|| Some(first_line(text).find([']', '>'])? + 1))?
}

/// A result or the number of a move. It is looked for first, since `1.e4` has no blank in it.
#[inline(always)]
fn number(text: &str) -> Option<(Token<'_>, usize)> {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    if digits > 0
        && !text.starts_with('0')
        && matches!(text.as_bytes()[digits..], [b'.', 0..=b'-' | b'0'..=0x7f, ..])
    {
        return Some((Token::MoveNumber, digits + 1));
    }
    if let Some((result, length)) = result::leading(text) {
        return Some((Token::End(Some(result)), length));
    }
    let length = text.len() - text[digits..].trim_start_matches(['.', '…']).len();
    let is_bare = || digits > 0 && !text.starts_with('0') && word(text).1 == digits;
    (length > digits || is_bare()).then_some((Token::MoveNumber, length))
}

#[inline(always)]
fn word(text: &str) -> (Token<'_>, usize) {
    let bytes = text.as_bytes();
    let mut end = 1;
    while let Some(byte) = bytes.get(end) {
        match byte {
            // An old way to write a promotion.
            b'(' if matches!(bytes[end - 1..], [b'1' | b'8', _, b'A'..=b'Z', b')', ..]) => end += 3,
            b' ' | b'\t'..=b'\r' | b'[' | b'{' | b'(' | b')' | b';' | b'*' | b'$' | b',' | b'`' => {
                break;
            }
            0xc0.. if text[end..].starts_with(char::is_whitespace) => break,
            // What follows a check needs no blank: `Qf7#1-0`.
            b'+' | b'#' if bytes.get(end + 1).is_some_and(u8::is_ascii_digit) => {
                end += 1;
                break;
            }
            _ => end += 1,
        }
    }
    (Token::Word(&text[..end]), end)
}
