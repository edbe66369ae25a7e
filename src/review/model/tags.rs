//! What a game's tags say, where they say anything.

use crate::chess::Color;
use crate::notation::Pgn;

pub fn name(pgn: &Pgn, color: Color) -> Option<String> {
    known_tag(pgn, &color.to_string())
}

pub fn rating(pgn: &Pgn, color: Color) -> Option<String> {
    known_tag(pgn, &format!("{color}Elo"))
}

/// A tag that says something, without the characters that would steer a terminal.
pub fn known_tag(pgn: &Pgn, name: &str) -> Option<String> {
    let value = pgn.tag(name)?.replace(char::is_control, " ");
    let value = value.trim().trim_end_matches(".??");
    value.contains(|letter| !"?-".contains(letter)).then(|| value.into())
}

/// The opening's name, or else its ECO code.
pub fn opening(pgn: &Pgn) -> Option<String> {
    known_tag(pgn, "Opening").or_else(|| known_tag(pgn, "ECO"))
}

/// The game's address on the web. Chess.com gives it as `Link`, and Lichess as `Site`, or in
/// studies and broadcasts under the other two names.
pub fn url(pgn: &Pgn) -> Option<String> {
    let is_address = |value: &String| {
        let Some((scheme, rest)) = value.split_once("://") else { return false };
        ["http", "https"].iter().any(|known| scheme.eq_ignore_ascii_case(known))
            && rest.starts_with(char::is_alphanumeric)
            && !rest.contains(char::is_whitespace)
    };
    let tags = ["Link", "GameURL", "ChapterURL", "Site"];
    tags.into_iter().filter_map(|name| known_tag(pgn, name)).find(is_address)
}
