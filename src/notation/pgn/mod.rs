//! Portable Game Notation.

mod annotation;
mod entries;
mod language;
mod lexer;
mod read;
mod reader;
mod result;
mod section;
mod tag;
#[cfg(test)]
mod tests;
mod variant;
mod word;
mod write;

pub use annotation::{Annotation, Variation};
pub use entries::{Ending, Entries, Entry, Place, checksum};
pub use reader::PgnReader;

use std::fmt;

use crate::chess::{Board, Color, Game, IllegalMove, Move, Outcome};

/// The tags that every game has, in their order, each with the value that stands for "unknown".
const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

/// A game with all that PGN says about it. [`str::parse`] reads one, and a [`PgnReader`] many.
/// `Display` writes the export format, without a final line end.
///
/// ```
/// use banyan::{GameResult, Pgn};
///
/// let mut pgn: Pgn = "[White \"Réti\"] 1.Nf3 {Flexible.} *".parse()?;
/// assert_eq!(pgn.tag("White"), Some("Réti"));
/// pgn.play(pgn.game().board().parse_san("d5")?)?;
/// pgn.set_result(Some(GameResult::Draw));
/// assert!(pgn.to_string().ends_with("\n\n1. Nf3 {Flexible.} 1... d5 1/2-1/2"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pgn {
    tags: Vec<(String, String)>,
    game: Game,
    /// For each position of the game, what follows the move that led to it.
    annotations: Vec<Vec<Annotation>>,
    result: Option<GameResult>,
    /// The `Result` tag as it was read, if it says more or otherwise, as that of a forfeit does.
    result_tag: Option<String>,
}

/// How a game ended, whether by the rules, by resignation or by agreement.
///
/// ```
/// use banyan::{Color, GameResult, Outcome};
///
/// assert_eq!(GameResult::of(Outcome::Checkmate(Color::Black)).to_string(), "0-1");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameResult {
    /// This side won.
    Win(Color),
    /// Neither did.
    Draw,
}

impl GameResult {
    /// The result that the rules give.
    pub fn of(outcome: Outcome) -> Self {
        outcome.winner().map_or(Self::Draw, Self::Win)
    }

    /// `1-0`, `0-1` or `1/2-1/2`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Win(Color::White) => "1-0",
            Self::Win(Color::Black) => "0-1",
            Self::Draw => "1/2-1/2",
        }
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}

impl Default for Pgn {
    fn default() -> Self {
        Self::new(Board::default())
    }
}

/// The game with no tags, and with a result if the rules have ended it.
impl From<Game> for Pgn {
    fn from(game: Game) -> Self {
        let annotations = vec![Vec::new(); game.boards().len()];
        let result = game.outcome().map(GameResult::of);
        Self { tags: Vec::new(), game, annotations, result, result_tag: None }
    }
}

impl Pgn {
    /// A game that starts from this position, with no moves and no result.
    pub fn new(start: Board) -> Self {
        let annotations = vec![Vec::new()];
        Self {
            tags: Vec::new(),
            game: Game::new(start),
            annotations,
            result: None,
            result_tag: None,
        }
    }

    /// The main line. It may hold [`Move::NULL`].
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Nothing while the game goes on, or if both sides have forfeited it. A `Result` tag such as
    /// `+/-` or `0-0` is written back as it was read, until the result is changed.
    pub fn result(&self) -> Option<GameResult> {
        self.result
    }

    /// Records a result that the board doesn't show, such as a resignation.
    pub fn set_result(&mut self, result: Option<GameResult>) {
        (self.result, self.result_tag) = (result, None);
    }

    /// The names and values of the tags. `Result`, `SetUp` and `FEN` are not among them: they are
    /// written from [`Self::result`] and [`Game::start`].
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The value of one of [`Self::tags`]. Names match without regard to case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags().find(|(other, _)| other.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// Adds or replaces one of [`Self::tags`]. What can't be part of a name becomes `_`. `Result`
    /// sets the result, and `SetUp` and `FEN` are ignored.
    pub fn set_tag(&mut self, name: &str, value: &str) {
        let name = name.replace(|letter: char| !letter.is_alphanumeric(), "_");
        match name.to_ascii_lowercase().as_str() {
            "result" => self.set_result(result::of_tag(value.trim())),
            "" | "setup" | "fen" => {}
            _ => {
                self.remove_tag(&name);
                self.tags.push((name, value.into()));
            }
        }
    }

    /// Removes one of [`Self::tags`].
    pub fn remove_tag(&mut self, name: &str) {
        self.tags.retain(|(other, _)| !other.eq_ignore_ascii_case(name));
    }

    /// What follows the move that completes this many plies; at 0, what precedes the first move.
    ///
    /// # Panics
    /// If the game is shorter.
    pub fn annotations(&self, ply: usize) -> &[Annotation] {
        &self.annotations[ply]
    }

    /// [`Self::annotations`], to be edited. They are written in this order.
    ///
    /// # Panics
    /// If the game is shorter.
    pub fn annotations_mut(&mut self, ply: usize) -> &mut Vec<Annotation> {
        &mut self.annotations[ply]
    }

    /// Plays a move, also after the game's recorded end. The rules then decide the result, and the
    /// tags `Termination`, `PlyCount` and `CurrentPosition` are dropped.
    ///
    /// # Errors
    /// If the move is not legal; the game is then unchanged.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.game.play(mv)?;
        self.annotations.push(Vec::new());
        self.update_result();
        Ok(())
    }

    /// Takes back the last move with its annotations. The result and tags follow as in
    /// [`Self::play`].
    pub fn undo(&mut self) -> Option<Move> {
        let mv = self.game.undo()?;
        self.annotations.pop();
        self.update_result();
        Some(mv)
    }

    pub(crate) fn resign(&mut self, loser: Color) {
        self.update_result();
        self.result = Some(GameResult::Win(!loser));
    }

    /// Lets the rules alone decide the result, and drops the tags that told of another end.
    pub(crate) fn update_result(&mut self) {
        self.set_result(self.game.outcome().map(GameResult::of));
        for name in ["Termination", "PlyCount", "CurrentPosition"] {
            self.remove_tag(name);
        }
    }
}
