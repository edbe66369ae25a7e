//! From a line to a [`Command`], by way of vampirc-uci.
//!
//! That parser is strict about form, panics on some numbers and loses some words. So each line is
//! normalised first, and what would be lost is lifted out. The tests list every such quirk.

use std::ops::RangeInclusive;
use std::time::Duration;

use vampirc_uci::{UciMessage, UciMove, UciTimeControl};

use super::command::{Clocks, Command, Go, Refusal};
use crate::chess::Game;
use crate::frontend::bench;
use crate::frontend::console::{Input, first_word};
use crate::frontend::session::LONGEST_GAME;
use crate::notation::{MoveError, excerpt};

/// The largest number that vampirc-uci reads: 31 years, or days of nodes.
const TWELVE_DIGITS: i64 = 999_999_999_999;

/// The words of `go` that take a number, and the range into which it is clamped.
const NUMBERS: [(&str, RangeInclusive<i64>); 9] = [
    ("wtime", 0..=TWELVE_DIGITS),
    ("btime", 0..=TWELVE_DIGITS),
    ("winc", 0..=TWELVE_DIGITS),
    ("binc", 0..=TWELVE_DIGITS),
    ("movestogo", 0..=255),
    ("movetime", 0..=TWELVE_DIGITS),
    ("depth", 1..=255),
    ("mate", 1..=255),
    ("nodes", 1..=TWELVE_DIGITS),
];

pub fn parse(input: &Input) -> Result<Command, Refusal> {
    match (input, parse_line(input.text())) {
        (Input::Line(_), parsed) => parsed,
        (_, Ok(Command::Position(_))) => Ok(Command::Position(Err(Refusal::LineTooLong))),
        (Input::TooLong(_), _) => Err(Refusal::LineTooLong),
    }
}

/// Words before the first command are skipped, as the UCI text asks.
fn parse_line(line: &str) -> Result<Command, Refusal> {
    let mut rest = line;
    while let Some((word, after)) = first_word(rest) {
        rest = after;
        return match word.to_ascii_lowercase().as_str() {
            "position" => Ok(Command::Position(position(&words(rest)))),
            "go" => go(&words(rest)),
            "setoption" => set_option(rest),
            "debug" | "register" => Ok(Command::Nothing),
            "d" => Ok(Command::Display),
            "eval" => Ok(Command::Evaluate),
            "bench" if rest.is_empty() => Ok(Command::Bench(bench::DEFAULT_DEPTH)),
            "bench" => depth(rest).map(Command::Bench).ok_or(Refusal::Usage("bench [1 to 100]")),
            "xboard" => Ok(Command::Xboard),
            word => match strictly(word) {
                Some(UciMessage::Uci) => Ok(Command::Uci),
                Some(UciMessage::IsReady) => Ok(Command::IsReady),
                Some(UciMessage::UciNewGame) => Ok(Command::NewGame),
                Some(UciMessage::Stop) => Ok(Command::Stop),
                Some(UciMessage::PonderHit) => Ok(Command::PonderHit),
                Some(UciMessage::Quit) => Ok(Command::Quit),
                _ => continue,
            },
        };
    }
    if line.is_empty() { Ok(Command::Nothing) } else { Err(Refusal::UnknownCommand(excerpt(line))) }
}

/// The one door to vampirc-uci's parser, which is safe only on a line that ends in a line feed.
fn strictly(line: &str) -> Option<UciMessage> {
    vampirc_uci::parse_strict(&format!("{line}\n")).ok()?.pop()
}

fn set_option(text: &str) -> Result<Command, Refusal> {
    // The value is cut off whole, since the blanks inside a path matter.
    let (mut line, mut rest) = (String::from("setoption"), text);
    while let Some((word, after)) = first_word(rest) {
        rest = after;
        if word.eq_ignore_ascii_case("value") {
            break;
        }
        line.extend([" ", word]);
    }
    if !rest.is_empty() {
        line.extend([" value ", &rest.replace('\r', " ")]);
    }
    match strictly(&line) {
        Some(UciMessage::SetOption { name, value }) => {
            Ok(Command::SetOption { name, value: value.unwrap_or_default() })
        }
        _ => Err(Refusal::Usage("setoption name NAME [value VALUE]")),
    }
}

fn position(words: &[&str]) -> Result<Game, Refusal> {
    let mut parts = words.splitn(2, |word| word.eq_ignore_ascii_case("moves"));
    let (start, moves) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let mut game = match start {
        [word] if word.eq_ignore_ascii_case("startpos") => Game::default(),
        [word, fen @ ..] if word.eq_ignore_ascii_case("fen") => Game::new(fen.join(" ").parse()?),
        _ => return Err(Refusal::Usage("position startpos|fen FEN [moves MOVE...]")),
    };
    if moves.len() > LONGEST_GAME {
        return Err(Refusal::GameTooLong);
    }
    for (number, text) in (1..).zip(read_moves(moves)) {
        let mv = text.and_then(|text| game.board().parse_coordinates(&text));
        game.play(mv.map_err(|error| Refusal::Move(number, error))?).expect("it was found legal");
    }
    Ok(game)
}

/// Reads moves in batches, which bounds the parser's memory, and singly where a batch has a flaw.
fn read_moves(words: &[&str]) -> Vec<Result<String, MoveError>> {
    fn batch(words: &[&str]) -> Option<Vec<UciMove>> {
        match strictly(&format!("position startpos moves {}", words.join(" ")))? {
            UciMessage::Position { moves, .. } if moves.len() == words.len() => Some(moves),
            _ => None,
        }
    }
    let read = |words: &[&str]| match (batch(words), words) {
        (Some(moves), _) => moves.iter().map(|mv| Ok(mv.to_string().to_lowercase())).collect(),
        (None, [word]) => vec![Err(MoveError::Unreadable(excerpt(word)))],
        (None, _) => words.chunks(1).flat_map(read_moves).collect(),
    };
    words.chunks(256).flat_map(read).collect()
}

fn go(words: &[&str]) -> Result<Command, Refusal> {
    const MOST_FLAWS: usize = 3;
    let words: Vec<String> = words.iter().map(|word| word.to_ascii_lowercase()).collect();
    let mut words = words.iter().map(String::as_str).peekable();
    let mut go = Go::default();
    let mut line = String::from("go");
    while let Some(word) = words.next() {
        if let Some((name, range)) = NUMBERS.iter().find(|(name, _)| *name == word) {
            let value = words.next_if(|word| number(word).is_some()).and_then(number);
            go.flaws.extend(value.is_none().then_some(Refusal::MissingNumber(name)));
            let value = value.unwrap_or(0).clamp(*range.start(), *range.end());
            match *name {
                "movetime" => go.move_time = Some(Duration::from_millis(value as u64)),
                _ => line += &format!(" {name} {value}"),
            }
            continue;
        }
        match (word, &mut go.search_moves) {
            ("ponder", _) => go.ponder = true,
            ("infinite", _) => go.infinite = true,
            ("perft", _) => {
                let depth = words.next().and_then(depth);
                return depth.map(Command::Perft).ok_or(Refusal::Usage("go perft 1 to 100"));
            }
            ("searchmoves", moves) => _ = moves.get_or_insert_default(),
            (_, Some(moves)) => moves.extend(read_moves(&[word]).into_iter().flatten()),
            (_, None) => go.flaws.push(Refusal::StrayWord(excerpt(word))),
        }
    }
    go.flaws.truncate(MOST_FLAWS);
    Ok(Command::Go(with_numbers(go, &line)))
}

/// Adds the limits of a normalised `go` line.
fn with_numbers(mut go: Go, line: &str) -> Go {
    let Some(UciMessage::Go { time_control, search_control }) = strictly(line) else {
        unreachable!("'{line}' is in normal form");
    };
    if let Some(control) = search_control {
        go.depth = control.depth.map(u32::from);
        go.mate = control.mate.map(u32::from);
        go.nodes = control.nodes;
    }
    if let Some(UciTimeControl::TimeLeft {
        white_time,
        black_time,
        white_increment,
        black_increment,
        moves_to_go,
    }) = time_control
    {
        let convert = |time: Option<vampirc_uci::Duration>| time?.to_std().ok();
        go.clocks = Some(Clocks {
            remaining: [white_time, black_time].map(convert),
            increment: [white_increment, black_increment].map(convert),
            moves_to_go: moves_to_go.filter(|&moves| moves > 0).map(u32::from),
        });
    }
    go
}

/// A number of any size, with or without decimals.
fn number(word: &str) -> Option<i64> {
    word.parse::<f64>().ok().filter(|number| !number.is_nan()).map(|number| number as i64)
}

fn depth(word: &str) -> Option<u32> {
    word.parse().ok().filter(|depth| (1..=100).contains(depth))
}

fn words(text: &str) -> Vec<&str> {
    text.split_ascii_whitespace().collect()
}
