//! What an XBoard client can ask for.

use std::time::Duration;

use super::clock::Period;
use crate::chess::Board;
use crate::frontend::console::first_word;
use crate::notation::{Input, MoveError, TOO_LONG, excerpt};

#[derive(Debug, PartialEq)]
pub enum Command {
    Protover,
    Ping(String),
    New,
    /// The position, or why it is refused.
    SetBoard(Result<Board, String>),
    Move(String),
    /// Take back so many half-moves.
    Undo(usize),
    /// Stop playing: `force`, `result`, and `exit` from analysis.
    Force,
    Go,
    PlayOther,
    Analyze,
    MoveNow,
    Hint,
    Book,
    Post(bool),
    Level(Period),
    MoveTime(Duration),
    Depth(u32),
    Time(Duration),
    SetOption {
        name: String,
        value: String,
    },
    /// An empty line, or a command that needs no action.
    Nothing,
    /// The kind of error, and the text that has it.
    Error(&'static str, String),
    Uci,
    Quit,
    EndOfInput,
}

impl Command {
    pub fn parse(input: &Input) -> Self {
        let text = input.text();
        match (input, Self::parse_line(text)) {
            (Input::Line(_), Some(command)) => command,
            (Input::Line(_), None) => Self::Error("bad argument", excerpt(text)),
            (_, Some(Self::SetBoard(_))) => Self::SetBoard(Err(TOO_LONG.into())),
            (Input::TooLong(_), _) => Self::Error(TOO_LONG, excerpt(text)),
        }
    }

    fn parse_line(line: &str) -> Option<Self> {
        let Some((word, rest)) = first_word(line) else { return Some(Self::Nothing) };
        let option =
            |name: &str, value: &str| Self::SetOption { name: name.into(), value: value.into() };
        Some(match word {
            "protover" => Self::Protover,
            "ping" => Self::Ping(excerpt(rest)),
            "new" => Self::New,
            "setboard" => Self::SetBoard(rest.parse::<Board>().map_err(|error| error.to_string())),
            "usermove" => Self::Move(excerpt(first_word(rest)?.0)),
            "undo" => Self::Undo(1),
            "remove" => Self::Undo(2),
            "force" | "result" | "exit" => Self::Force,
            "go" => Self::Go,
            "playother" => Self::PlayOther,
            "analyze" => Self::Analyze,
            "?" => Self::MoveNow,
            "hint" => Self::Hint,
            "bk" => Self::Book,
            "post" => Self::Post(true),
            "nopost" => Self::Post(false),
            "level" => Self::Level(level(rest)?),
            "st" => Self::MoveTime(duration(rest, 1.0)?),
            "sd" => Self::Depth(number(rest)? as u32),
            "time" => Self::Time(duration(rest, 0.01)?),
            // Cute Chess sends -1 when its user has chosen no size.
            "memory" | "cores" if number(rest)? < 1.0 => Self::Nothing,
            "memory" => option("Hash", rest),
            "cores" => option("Threads", rest),
            "egtpath" => match first_word(rest)? {
                ("syzygy", folders) => option("SyzygyPath", folders),
                _ => Self::Error("unsupported tablebases", excerpt(line)),
            },
            "option" => {
                let (name, value) = rest.split_once('=').unwrap_or((rest, ""));
                option(name, value)
            }
            "variant" if rest == "normal" => Self::Nothing,
            "variant" => Self::Error("unsupported variant", excerpt(line)),
            "xboard" | "accepted" | "rejected" | "otim" | "hard" | "easy" | "draw" | "random"
            | "computer" | "name" | "rating" | "ics" | "." => Self::Nothing,
            "uci" => Self::Uci,
            "quit" => Self::Quit,
            _ if looks_like_a_move(word) => Self::Move(word.into()),
            _ => Self::Error("unknown command", excerpt(word)),
        })
    }

    /// Whether it ends the engine's thinking and drops the move. Other commands wait for the move.
    pub fn cancels_thinking(&self) -> bool {
        matches!(
            self,
            Self::New
                | Self::SetBoard(_)
                | Self::Undo(_)
                | Self::Force
                | Self::Analyze
                | Self::Quit
        )
    }

    /// Whether an analysis can go on regardless of it. Otherwise the analysis starts afresh.
    pub fn spares_analysis(&self) -> bool {
        matches!(
            self,
            Self::Ping(_) | Self::Post(_) | Self::Time(_) | Self::Nothing | Self::Error(..)
        )
    }
}

fn looks_like_a_move(word: &str) -> bool {
    !matches!(Board::default().parse_coordinates_or_null(word), Err(MoveError::Unreadable(_)))
}

/// `MOVES MINUTES[:SECONDS] INCREMENT`. The protocol reserves what follows the time, as in `25+5`.
fn level(text: &str) -> Option<Period> {
    let words: Vec<&str> = text.split_ascii_whitespace().collect();
    let [moves, base, increment] = words[..] else { return None };
    let is_foreign = |&(index, letter): &_| index > 0 && !matches!(letter, '0'..='9' | '.' | ':');
    let base = base.char_indices().find(is_foreign).map_or(base, |(end, _)| &base[..end]);
    let (minutes, seconds) = base.split_once(':').unwrap_or((base, "0"));
    Some(Period {
        moves: number(moves)? as u32,
        base: duration(minutes, 60.0)? + duration(seconds, 1.0)?,
        increment: duration(increment, 1.0)?,
    })
}

/// A time in units of so many seconds. A negative one is none at all.
fn duration(text: &str, unit: f64) -> Option<Duration> {
    const THIRTY_YEARS: f64 = 1e9;
    Some(Duration::from_secs_f64((number(text)? * unit).clamp(0.0, THIRTY_YEARS)))
}

fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| !number.is_nan())
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;

    fn parse(line: &str) -> Command {
        Command::parse(&Input::Line(line.into()))
    }

    #[test]
    fn lines_are_read_as_clients_write_them() {
        let ms = Duration::from_millis;
        let level = |moves, base, increment| {
            Command::Level(Period { moves, base: ms(base), increment: ms(increment) })
        };
        let option =
            |name: &str, value: &str| Command::SetOption { name: name.into(), value: value.into() };
        for (line, expected) in [
            ("level 0 4:57 3.0", level(0, 297_000, 3000)),
            ("level 0 0 0.02", level(0, 0, 20)),
            ("level 40\t5  0", level(40, 300_000, 0)),
            ("level 40 25+5 0", level(40, 1_500_000, 0)),
            ("level 0 0:30/x 1", level(0, 30_000, 1000)),
            ("level 40 5", Command::Error("bad argument", "level 40 5".into())),
            ("st 0.01", Command::MoveTime(ms(10))),
            ("time -12", Command::Time(ms(0))),
            ("memory -1", Command::Nothing),
            ("memory 64", option("Hash", "64")),
            ("egtpath syzygy C:\\my  tables", option("SyzygyPath", "C:\\my  tables")),
            ("option BookFile=a=b.bin", option("BookFile", "a=b.bin")),
            ("b2b3", Command::Move("b2b3".into())),
            ("usermove e7e8q", Command::Move("e7e8q".into())),
            ("result 1-0 {White mates}", Command::Force),
            ("e2e9 now", Command::Error("unknown command", "e2e9".into())),
        ] {
            assert_eq!(parse(line), expected, "{line}");
        }
    }

    #[test]
    fn random_lines_never_panic_or_echo_control_characters() {
        let pieces: Vec<&str> =
            "level st sd time memory cores egtpath syzygy option setboard ping \
            usermove variant = : 0 -0 -1 1e400 -inf NaN 2.5 4:57 e2e4 é \0 4k3/8/8/8/8/8/8/4K2R w -"
                .split(' ')
                .collect();
        let mut chance = Xoshiro256PlusPlus::seed_from_u64(1);
        for _ in 0..20_000 {
            let mut line = String::new();
            for _ in 0..chance.random_range(0..6) {
                line += pieces.choose(&mut chance).unwrap();
                line += [" ", " ", " ", "\t", ""].choose(&mut chance).unwrap();
            }
            if let Command::Error(_, echo) | Command::Ping(echo) | Command::Move(echo) =
                parse(&line)
            {
                assert!(!echo.contains(char::is_control), "{line:?}");
            }
        }
    }
}
