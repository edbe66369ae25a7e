//! From a line to a [`Command`], by way of vampirc-uci.
//!
//! That parser is strict about form, panics on some numbers and loses some words. So each line is
//! normalised first, and what would be lost is lifted out. The tests list every such quirk.

use std::ops::RangeInclusive;
use std::time::Duration;

use vampirc_uci::{UciMessage, UciTimeControl};

use super::command::{Command, Go, Refusal};
use crate::chess::Game;
use crate::frontend::commands::bench;
use crate::frontend::console::first_word;
use crate::frontend::protocol::LONGEST_GAME;
use crate::notation::{Input, excerpt};
use crate::search::Clock;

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
            "position" => Ok(Command::Position(position(rest))),
            "debug" | "register" => Ok(Command::Nothing),
            "d" => Ok(Command::Display),
            "eval" => Ok(Command::Evaluate),
            "bench" if rest.is_empty() => Ok(Command::Bench(bench::DEFAULT_DEPTH)),
            "bench" => depth(rest).map(Command::Bench).ok_or(Refusal::Usage("bench [1 to 100]")),
            "xboard" => Ok(Command::Xboard),
            word => match standard(word, rest).transpose() {
                Some(command) => command,
                None => continue,
            },
        };
    }
    if line.is_empty() { Ok(Command::Nothing) } else { Err(Refusal::UnknownCommand(excerpt(line))) }
}

/// Normalises a line and has vampirc-uci parse it. Nothing comes of a word that is no command.
fn standard(word: &str, rest: &str) -> Result<Option<Command>, Refusal> {
    let mut go = Go::default();
    let arguments = match word {
        "go" => match perft_depth(rest) {
            Some(depth) => return Ok(Some(Command::Perft(depth?))),
            None => normal_go(rest, &mut go),
        },
        "setoption" => normal_option(rest),
        _ => String::new(),
    };
    // The parser is safe only on a line that ends in a line feed.
    let messages = vampirc_uci::parse_strict(&format!("{word}{arguments}\n"));
    Ok(Some(match messages.unwrap_or_default().pop() {
        Some(UciMessage::Uci) => Command::Uci,
        Some(UciMessage::IsReady) => Command::IsReady,
        Some(UciMessage::UciNewGame) => Command::NewGame,
        Some(UciMessage::Stop) => Command::Stop,
        Some(UciMessage::PonderHit) => Command::PonderHit,
        Some(UciMessage::Quit) => Command::Quit,
        Some(UciMessage::SetOption { name, value }) => {
            Command::SetOption { name, value: value.unwrap_or_default() }
        }
        Some(UciMessage::Go { time_control, search_control }) => {
            let limits = search_control.unwrap_or_default();
            go.limits.depth = limits.depth.map(u32::from);
            go.limits.mate = limits.mate.map(u32::from);
            go.limits.nodes = limits.nodes;
            Command::Go(Go { clocks: clocks(time_control), ..go })
        }
        _ if word == "setoption" => {
            return Err(Refusal::Usage("setoption name NAME [value VALUE]"));
        }
        _ => return Ok(None),
    }))
}

/// The name's words, each after one blank, and the value whole, since blanks in a path matter.
fn normal_option(mut rest: &str) -> String {
    let mut line = String::new();
    while let Some((word, after)) = first_word(rest) {
        rest = after;
        if word.eq_ignore_ascii_case("value") {
            break;
        }
        line.extend([" ", word]);
    }
    if rest.is_empty() { line } else { format!("{line} value {}", rest.replace('\r', " ")) }
}

/// The limits with their numbers in range. The words that would be lost are put into `go`.
fn normal_go(text: &str, go: &mut Go) -> String {
    const MOST_FLAWS: usize = 3;
    let text = text.to_ascii_lowercase();
    let mut words = text.split_ascii_whitespace().peekable();
    let mut line = String::new();
    while let Some(word) = words.next() {
        if let Some((name, range)) = NUMBERS.iter().find(|(name, _)| *name == word) {
            let value = words.next_if(|word| number(word).is_some()).and_then(number);
            go.flaws.extend(value.is_none().then_some(Refusal::MissingNumber(name)));
            let value = value.unwrap_or(0).clamp(*range.start(), *range.end());
            match *name {
                "movetime" => go.limits.move_time = Some(Duration::from_millis(value as u64)),
                _ => line += &format!(" {name} {value}"),
            }
            continue;
        }
        match (word, &mut go.search_moves) {
            ("ponder", _) => go.ponder = true,
            ("infinite", _) => go.infinite = true,
            ("searchmoves", moves) => _ = moves.get_or_insert_default(),
            (_, Some(moves)) => moves.push(word.into()),
            (_, None) => go.flaws.push(Refusal::StrayWord(excerpt(word))),
        }
    }
    go.flaws.truncate(MOST_FLAWS);
    line
}

/// White's clock and Black's. A client that sends only one still expects an answer, so that one
/// counts for both.
fn clocks(control: Option<UciTimeControl>) -> Option<[Clock; 2]> {
    let UciTimeControl::TimeLeft {
        white_time,
        black_time,
        white_increment,
        black_increment,
        moves_to_go,
    } = control?
    else {
        return None;
    };
    let convert = |time: Option<vampirc_uci::Duration>| time?.to_std().ok();
    let clock = |remaining, increment| {
        let mut clock = Clock::new(convert(remaining)?, convert(increment).unwrap_or_default());
        clock.moves_to_go = moves_to_go.filter(|&moves| moves > 0).map(u32::from);
        Some(clock)
    };
    let white = clock(white_time.or(black_time), white_increment)?;
    Some([white, clock(black_time.or(white_time), black_increment)?])
}

/// vampirc-uci refuses several forms of FEN and the null move, so the board reads both parts.
fn position(text: &str) -> Result<Game, Refusal> {
    let words: Vec<&str> = text.split_ascii_whitespace().collect();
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
    for (number, text) in (1..).zip(moves) {
        let mv = game.board().parse_coordinates_or_null(&text.to_ascii_lowercase());
        game.play(mv.map_err(|error| Refusal::Move(number, error))?).expect("it was found legal");
    }
    Ok(game)
}

/// The depth that follows `perft`, if that word is there.
fn perft_depth(text: &str) -> Option<Result<u32, Refusal>> {
    let mut words = text.split_ascii_whitespace();
    words.find(|word| word.eq_ignore_ascii_case("perft"))?;
    Some(words.next().and_then(depth).ok_or(Refusal::Usage("go perft 1 to 100")))
}

/// A number of any size, with or without decimals.
fn number(word: &str) -> Option<i64> {
    word.parse::<f64>().ok().filter(|number| !number.is_nan()).map(|number| number as i64)
}

fn depth(word: &str) -> Option<u32> {
    word.parse().ok().filter(|depth| (1..=100).contains(depth))
}
