//! The ways in which programs and arbiters write a result.

use super::GameResult;
use crate::chess::Color;
use crate::notation::text::with_hyphens;

/// Forfeits, in lower case and without blanks: White's wins, Black's, and the losses of both.
const FORFEITS: [(Option<GameResult>, &[&str]); 3] = [
    (
        Some(GameResult::Win(Color::White)),
        &["+/-", "+-", "+--", "+:-", "1-0f", "1-0ff", "1f-0f", "i-o"],
    ),
    (
        Some(GameResult::Win(Color::Black)),
        &["-/+", "-+", "--+", "-:+", "0-1f", "0-1ff", "0f-1f", "o-i"],
    ),
    (None, &["0-0", "--", "---", "-/-", "-:-", "0:0", "0-0f", "0-0ff", "0f-0f"]),
];

/// The result in points with which a text starts, such as `1-0`, `½:½` or `0.5 - 0.5`, and its
/// length.
#[inline]
pub fn leading(text: &str) -> Option<(GameResult, usize)> {
    let (white, rest) = half_points(text)?;
    let dash = rest.trim_ascii_start().strip_prefix(['-', '–', '—', '−', '‑', ':']);
    let (result, rest) =
        match (white, dash.and_then(|rest| half_points(rest.trim_start_matches(' ')))) {
            (2, Some((0, rest))) => (GameResult::Win(Color::White), rest),
            (0, Some((2, rest))) => (GameResult::Win(Color::Black), rest),
            (1, Some((1, rest))) => (GameResult::Draw, rest),
            (1, None) if text.starts_with(['1', '½']) => (GameResult::Draw, rest),
            _ => return None,
        };
    let goes_on = rest.starts_with(|letter: char| letter.is_alphanumeric() || letter == '-');
    (!goes_on).then_some((result, text.len() - rest.len()))
}

/// Whether the text is a forfeit, and then its result, which a double forfeit lacks.
pub fn forfeit(text: &str) -> Option<Option<GameResult>> {
    let text = with_hyphens(text).to_lowercase().replace(' ', "");
    FORFEITS.iter().find(|(_, spellings)| spellings.contains(&&*text)).map(|&(result, _)| result)
}

/// The result that the value of a `Result` tag states.
pub fn of_tag(value: &str) -> Option<GameResult> {
    leading(value).map(|(result, _)| result).or_else(|| forfeit(value).flatten())
}

/// Whether the value of a `Result` tag says more than this result, or something else.
pub fn adds_to(value: &str, result: Option<GameResult>) -> bool {
    let is_same =
        leading(value).is_some_and(|read| Some(read) == result.map(|it| (it, value.len())));
    !is_same && !["", "*", "?"].contains(&value)
}

#[inline]
fn half_points(text: &str) -> Option<(u8, &str)> {
    let (points, length) = match text.as_bytes() {
        [b'1', b'/', b'2', ..] | [b'0', b'.' | b',', b'5', ..] => (1, 3),
        // The second is `½`.
        [b'.', b'5', ..] | [0xc2, 0xbd, ..] => (1, 2),
        [b'=', ..] => (1, 1),
        [b'1', ..] => (2, 1),
        [b'0', ..] => (0, 1),
        _ => return None,
    };
    Some((points, &text[length..]))
}
