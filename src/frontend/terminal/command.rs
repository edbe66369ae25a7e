//! What the player types.

use std::path::PathBuf;

pub const HELP: &str = "\
Type a move such as e4, Nf3, exd5, e2e4, O-O or e8=Q, or one of these:
  moves      list the legal moves
  hint       suggest a move
  eval       say who stands better
  why        judge your last move; why banyan judges Banyan's
  review     go over the game, once it has ended
  undo       take back your move and the reply
  redo       put back what undo took
  level N    go on against a rating of N, or full
  history    list the moves so far
  board      show the board again
  flip       turn the board round
  fen        show the position as FEN
  save FILE  save the game as PGN; other games in the file are kept
  resign     give up this game
  new        start another game
  quit       leave";

/// The commands as far as Tab can complete them.
pub const WORDS: [&str; 18] = [
    "board",
    "eval",
    "fen",
    "flip",
    "help",
    "hint",
    "history",
    "level ",
    "moves",
    "new",
    "quit",
    "redo",
    "resign",
    "review",
    "save ",
    "undo",
    "why",
    "why banyan",
];

#[derive(Debug, PartialEq, Eq)]
pub enum Command {
    Help,
    Moves,
    Hint,
    Eval,
    Why {
        of_banyan: bool,
    },
    Review,
    Undo,
    Redo,
    /// With whatever follows the word.
    Level(String),
    History,
    Board,
    Flip,
    Fen,
    Save(Option<PathBuf>),
    Resign,
    New,
    Quit,
    Nothing,
    /// Whatever is no command.
    Move(String),
}

impl Command {
    pub fn parse(line: &str) -> Self {
        let line = line.trim();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match (word.to_ascii_lowercase().as_str(), rest) {
            ("", _) => Self::Nothing,
            ("help" | "?", _) => Self::Help,
            ("moves", "") => Self::Moves,
            ("hint", "") => Self::Hint,
            ("eval", "") => Self::Eval,
            ("why" | "why?", "") => Self::Why { of_banyan: false },
            ("why", whose) if whose.trim().eq_ignore_ascii_case("banyan") => {
                Self::Why { of_banyan: true }
            }
            ("review", "") => Self::Review,
            ("undo", "") => Self::Undo,
            ("redo", "") => Self::Redo,
            ("level", level) => Self::Level(level.trim().into()),
            ("history", "") => Self::History,
            ("board", "") => Self::Board,
            ("flip", "") => Self::Flip,
            ("fen", "") => Self::Fen,
            ("save", name) => Self::Save(path(name)),
            ("resign", "") => Self::Resign,
            ("new", "" | "game") => Self::New,
            ("quit" | "exit", "") => Self::Quit,
            _ => Self::Move(without_number(line).into()),
        }
    }
}

/// No shell has seen the name, so its quotes and its `~` are still there.
fn path(name: &str) -> Option<PathBuf> {
    let name = name.trim().trim_matches(['"', '\'']);
    match name.strip_prefix("~/").zip(std::env::home_dir()) {
        Some((rest, home)) => Some(home.join(rest)),
        None => (!name.is_empty()).then(|| name.into()),
    }
}

fn without_number(text: &str) -> &str {
    let rest = text.trim_start_matches(|letter: char| letter.is_ascii_digit()).strip_prefix('.');
    rest.map_or(text, |rest| rest.trim_start_matches(['.', ' ']))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_read_as_people_type_them() {
        let cases = [
            ("  ", Command::Nothing),
            (" UNDO ", Command::Undo),
            ("save", Command::Save(None)),
            ("Save  \"My Games.pgn\"", Command::Save(Some("My Games.pgn".into()))),
            ("12... Nf6", Command::Move("Nf6".into())),
            ("Why  Banyan", Command::Why { of_banyan: true }),
            ("level  900", Command::Level("900".into())),
            ("0-0", Command::Move("0-0".into())),
            ("undo 3", Command::Move("undo 3".into())),
        ];
        for (line, command) in cases {
            assert_eq!(Command::parse(line), command);
        }
    }

    #[test]
    fn what_is_completed_is_a_command_and_has_help() {
        for word in WORDS {
            assert!(!matches!(Command::parse(word), Command::Move(_)), "{word}");
            assert!(word == "help" || HELP.contains(word), "{word}");
        }
    }
}
