//! When a game was played, and what tells it from others.
//!
//! Two games are the same if they have the same players, start and moves, unless their tags name
//! different occasions. So a game is known again with other comments or fewer tags, and a trap that
//! worked twice against one opponent is two games.

use chrono::NaiveDate;
use ring::digest::{Context, SHA256};

use crate::chess::Color;
use crate::notation::Pgn;
use crate::review::model::tags::{self, known_tag};
use crate::review::player::Name;

pub fn player_key(pgn: &Pgn, color: Color) -> Option<String> {
    tags::name(pgn, color).map(|name| Name::new(&name).key())
}

/// A hash of the players, the start and the moves, which no release may change.
pub fn fingerprint(pgn: &Pgn) -> Vec<u8> {
    let [white, black] = Color::ALL.map(|color| player_key(pgn, color).unwrap_or_default());
    let mut hash = Context::new(&SHA256);
    let moves: String = pgn.game().moves().iter().map(|mv| format!(" {mv}")).collect();
    hash.update(format!("{white}\n{black}\n{}{moves}", pgn.game().start()).as_bytes());
    hash.finish().as_ref()[..16].into()
}

/// The date, time, round, address and result, each on a line, as words. A player without a name
/// is known by their rating.
pub fn occasion(pgn: &Pgn) -> String {
    let result = pgn.result().map(|result| result.to_string());
    let address = tags::url(pgn).and_then(|url| Some(url.split_once("://")?.1.to_owned()));
    let [white, black] = Color::ALL
        .map(|color| tags::rating(pgn, color).filter(|_| tags::name(pgn, color).is_none()));
    let facts = [date(pgn), time(pgn), known_tag(pgn, "Round"), address, result, white, black];
    facts.map(|fact| Vec::from_iter(words(&fact.unwrap_or_default())).join(" ")).join("\n")
}

/// Whether two occasions are equal as far as both are known. A year agrees with each of its days.
pub fn agree(one: &str, other: &str) -> bool {
    let mut facts = one.split('\n').zip(other.split('\n'));
    facts.all(|(one, other)| words(one).zip(words(other)).all(|(one, other)| one == other))
}

/// Without the zeros that may pad a number.
fn words(fact: &str) -> impl Iterator<Item = &str> {
    let words =
        fact.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(|word| if word.len() == 2 { word.strip_prefix('0').unwrap_or(word) } else { word })
}

pub fn date(pgn: &Pgn) -> Option<String> {
    known_tag(pgn, "Date").or_else(|| known_tag(pgn, "UTCDate"))
}

fn time(pgn: &Pgn) -> Option<String> {
    known_tag(pgn, "UTCTime")
}

/// The year, month and day, as far as they are known. With the year last, the rest is ambiguous.
fn calendar(pgn: &Pgn) -> Vec<u32> {
    let date = date(pgn).unwrap_or_default();
    let numbers: Vec<u32> = words(&date).map_while(|word| word.parse().ok()).take(3).collect();
    match numbers[..] {
        [1000..=9999, ..] => numbers,
        [.., year @ 1000..=9999] => vec![year],
        _ => Vec::new(),
    }
}

pub fn day(pgn: &Pgn) -> Option<NaiveDate> {
    let [year, month, day] = calendar(pgn)[..] else { return None };
    NaiveDate::from_ymd_opt(year as i32, month, day)
}

/// A text by which games sort from the oldest, with undated ones first.
pub fn played(pgn: &Pgn) -> String {
    let date: String = calendar(pgn).iter().map(|number| format!("{number:02}")).collect();
    format!("{date} {}", time(pgn).unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(tags: &str) -> Pgn {
        format!("[Event \"?\"] {}\n\n1. e4 *", tags.replace('\'', "\"")).parse().unwrap()
    }

    #[test]
    fn games_differ_only_by_what_both_say() {
        for (one, other, is_same) in [
            ("[White 'Doe, Jo']", "[White 'jo DOE'] [Opening 'B00'] [WhiteElo '900']", true),
            ("[White 'Doe'] [WhiteElo '900']", "[White 'Doe'] [WhiteElo '910']", true),
            ("[White '?'] [WhiteElo '900']", "[White '?'] [WhiteElo '910']", false),
            ("[White 'Doe']", "[Black 'Doe']", false),
            ("[Date '2024.??.??']", "[Date '2024.05.01'] [Round '2']", true),
            ("[Date '2024-5-1']", "[UTCDate '2024.05.01']", true),
            ("[Date '2024.05.02']", "[Date '2024.05.01']", false),
            ("[Round '1']", "[Round '10']", false),
            ("[UTCTime '10:00:00']", "[UTCTime '10:00:40']", false),
            ("[Site 'https://a.example/x1']", "[Site 'http://a.example/x1/black']", true),
            ("[Site 'https://a.example/x1']", "[Link 'https://a.example/X1']", false),
        ] {
            let (one, other) = (game(one), game(other));
            let found = fingerprint(&one) == fingerprint(&other)
                && agree(&occasion(&one), &occasion(&other));
            assert_eq!(found, is_same, "{one}\n{other}");
        }
    }

    #[test]
    fn games_sort_by_as_much_of_their_time_as_is_known() {
        let games = [
            "",
            "[Date '01.02.2023']",
            "[Date '2023.02.??']",
            "[Date '2023.2.3'] [UTCTime '09:00:00']",
            "[Date '2023.02.03'] [UTCTime '10:00:00']",
            "[Date '2023.10.41']",
        ]
        .map(game);
        assert!(games.each_ref().map(played).is_sorted_by(|one, next| one < next));
        let days = games.iter().filter_map(day).map(|day| day.to_string());
        assert_eq!(Vec::from_iter(days), ["2023-02-03"; 2]);
    }
}
