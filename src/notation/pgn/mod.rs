//! Portable Game Notation.

mod lexer;
mod read;
mod sections;
#[cfg(test)]
mod tests;
mod write;

pub use sections::{Section, sections};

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

/// A game with all that PGN says about it. Its `Display` is the PGN, without a final line end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pgn {
    tags: Vec<(String, String)>,
    game: Game,
    /// For each position of the game, the glyphs, comments and variations that follow the move
    /// that led to it, each as PGN.
    notes: Vec<Vec<String>>,
    result: Option<GameResult>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    Win(Color),
    Draw,
}

impl GameResult {
    pub fn of(outcome: Outcome) -> Self {
        outcome.winner().map_or(Self::Draw, Self::Win)
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Win(Color::White) => "1-0",
            Self::Win(Color::Black) => "0-1",
            Self::Draw => "1/2-1/2",
        }
    }
}

impl Pgn {
    pub const LARGEST_MEBIBYTES: usize = 8;
    pub const MOST_PLIES: usize = 50_000;
    pub const DEEPEST_NESTING: usize = 256;

    pub fn new(start: Board) -> Self {
        Self { tags: Vec::new(), game: Game::new(start), notes: vec![Vec::new()], result: None }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Nothing while the game goes on.
    pub fn result(&self) -> Option<GameResult> {
        self.result
    }

    pub fn tag(&self, name: &str) -> Option<&str> {
        let tag = self.tags.iter().find(|(other, _)| other.eq_ignore_ascii_case(name));
        tag.map(|(_, value)| value.as_str())
    }

    pub fn set_tag(&mut self, name: &str, value: &str) {
        self.remove_tag(name);
        self.tags.push((name.into(), value.into()));
    }

    /// Plays a move, also after the game's recorded end.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.game.play(mv)?;
        self.notes.push(Vec::new());
        self.update_result();
        Ok(())
    }

    /// Takes back the last move, with the notes on it.
    pub fn undo(&mut self) -> Option<Move> {
        let mv = self.game.undo()?;
        self.notes.pop();
        self.update_result();
        Some(mv)
    }

    pub fn resign(&mut self, loser: Color) {
        self.update_result();
        self.result = Some(GameResult::Win(!loser));
    }

    /// Lets the rules alone decide the result, and drops the tags that told of another end.
    pub fn update_result(&mut self) {
        self.result = self.game.outcome().map(GameResult::of);
        for name in ["Termination", "PlyCount", "CurrentPosition"] {
            self.remove_tag(name);
        }
    }

    fn remove_tag(&mut self, name: &str) {
        self.tags.retain(|(other, _)| !other.eq_ignore_ascii_case(name));
    }
}
