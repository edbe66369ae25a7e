//! PGN cut into tokens. Any text can be cut: what is wrong with it is a token too.

use std::ops::Range;

use super::GameResult;
use crate::chess::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    /// The value still has its escapes.
    Tag {
        name: &'a str,
        value: &'a str,
    },
    /// The rest of a line that starts as a tag and is none.
    BrokenTag,
    Comment(&'a str),
    UnclosedComment,
    Open,
    Close,
    MoveNumber,
    /// The end of a game, which `*` leaves open.
    End(Option<GameResult>),
    /// A move or a glyph, if all is well.
    Word(&'a str),
}

/// The tokens of a text, each with its place.
pub fn tokens(text: &str) -> impl Iterator<Item = (Token<'_>, Range<usize>)> {
    let mut offset = 0;
    std::iter::from_fn(move || {
        let rest = text[offset..].trim_start();
        let start = text.len() - rest.len();
        let (token, length) = match rest.chars().next()? {
            '[' => read_tag(rest).unwrap_or_else(|| (Token::BrokenTag, first_line(rest).len())),
            '{' => match rest.find('}') {
                Some(end) => (Token::Comment(&rest[1..end]), end + 1),
                None => (Token::UnclosedComment, rest.len()),
            },
            ';' | '%' | '#' if starts_comment(&text[..start], rest) => {
                let line = first_line(rest);
                (Token::Comment(&line[1..]), line.len())
            }
            '(' => (Token::Open, 1),
            ')' => (Token::Close, 1),
            '*' => (Token::End(None), 1),
            _ => read_word(rest),
        };
        offset = start + length;
        Some((token, start..offset))
    })
}

/// The result that a game's last token or its `Result` tag states.
pub fn read_result(text: &str) -> Option<GameResult> {
    match text {
        "1-0" | "1–0" => Some(GameResult::Win(Color::White)),
        "0-1" | "0–1" => Some(GameResult::Win(Color::Black)),
        "1/2-1/2" | "1/2–1/2" | "1/2" | "½-½" | "½–½" => Some(GameResult::Draw),
        _ => None,
    }
}

fn starts_comment(before: &str, rest: &str) -> bool {
    rest.starts_with(';') || before.is_empty() || before.ends_with('\n')
}

fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or(text)
}

/// The value ends at the quote before the bracket, since many programs escape no quotes.
fn read_tag(text: &str) -> Option<(Token<'_>, usize)> {
    let is_blank = |letter: char| letter.is_whitespace() && letter != '\n';
    let inside = text[1..].trim_start_matches(is_blank);
    let name_length = inside.find(|letter: char| !letter.is_alphanumeric() && letter != '_');
    let (name, rest) = inside.split_at(name_length.filter(|&length| length > 0)?);
    let quoted = rest.trim_start_matches(is_blank).strip_prefix(['"', '“'])?;
    let mut is_escaped = false;
    for (index, letter) in quoted.char_indices().take_while(|&(_, letter)| letter != '\n') {
        if matches!(letter, '"' | '”')
            && let after = quoted[index + letter.len_utf8()..].trim_start_matches(is_blank)
            && let Some(after) = after.strip_prefix(']')
            && (!is_escaped || matches!(after.chars().next(), None | Some('\n')))
        {
            return Some((Token::Tag { name, value: &quoted[..index] }, text.len() - after.len()));
        }
        is_escaped = letter == '\\' && !is_escaped;
    }
    None
}

fn read_word(text: &str) -> (Token<'_>, usize) {
    // The number is looked for first, since `1.e4` has no space in it.
    let after_digits = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let after_dots = after_digits.trim_start_matches(['.', '…']);
    if after_dots.len() < after_digits.len() {
        return (Token::MoveNumber, text.len() - after_dots.len());
    }
    let ends_word = |letter: char| letter.is_whitespace() || "[{();*$".contains(letter);
    let end = text.char_indices().skip(1).find(|&(_, letter)| ends_word(letter));
    let word = &text[..end.map_or(text.len(), |(index, _)| index)];
    let is_number = word.len() == text.len() - after_digits.len() && !word.starts_with('0');
    let token = match read_result(word) {
        Some(result) => Token::End(Some(result)),
        None if is_number => Token::MoveNumber,
        None => Token::Word(word),
    };
    (token, word.len())
}
