//! What a game says about its moves.

use std::borrow::Cow;

use super::Pgn;
use super::lexer::{Token, hidden_game};
use crate::chess::Board;
use crate::notation::{PgnError, PgnFault};

const DEEPEST_NESTING: usize = 256;

/// A remark that follows a move.
///
/// ```
/// use banyan::{Annotation, Pgn};
///
/// let mut pgn: Pgn = "1. f3? e5 *".parse()?;
/// assert_eq!(pgn.annotations(1), [Annotation::Glyph(2)]);
/// pgn.annotations_mut(1).push(Annotation::Comment("Opens the king.".into()));
/// assert!(pgn.to_string().ends_with("1. f3 $2 {Opens the king.} 1... e5 *"));
/// # Ok::<(), banyan::PgnError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Annotation {
    /// A numeric annotation glyph (NAG), such as 2 for `?`.
    Glyph(u8),
    /// The text between the braces. When it is written, a blank may become a line end, and `}`
    /// becomes `)`.
    Comment(String),
    /// Moves that could have been played instead.
    Variation(Variation),
}

impl Annotation {
    /// The seconds in a comment such as `[%clk 0:04:58]`.
    pub(crate) fn clock(&self) -> Option<f32> {
        let Self::Comment(text) = self else { return None };
        let (time, _) = text.split_once("[%clk")?.1.split_once(']')?;
        let add = |sum: f32, part: &str| Some(sum * 60.0 + part.trim().parse::<f32>().ok()?);
        time.split(':').try_fold(0.0, add).filter(|seconds| (0.0..f32::MAX).contains(seconds))
    }
}

/// Moves that could have been played instead of another. They are kept as text, so a game with an
/// illegal variation is still read and written whole.
///
/// ```
/// use banyan::{Annotation, Board, Pgn, Variation};
///
/// let pgn: Pgn = "1. e4 (1. d4 d5) e5 *".parse()?;
/// let [Annotation::Variation(variation)] = pgn.annotations(1) else { panic!() };
/// let line = variation.read(Board::default())?;
/// assert_eq!(line.game().moves().len(), 2);
/// assert_eq!(Variation::of(&line), *variation);
/// # Ok::<(), banyan::PgnError>(())
/// ```
#[derive(Clone, Debug, Eq)]
pub struct Variation(String);

impl Variation {
    /// The moves and annotations of a game that starts where the variation branches off.
    pub fn of(line: &Pgn) -> Self {
        Self(line.movetext())
    }

    /// The variation as a game from `start`, the position before the move that it replaces.
    ///
    /// # Errors
    /// If its moves are not legal from there.
    pub fn read(&self, start: Board) -> Result<Pgn, PgnError> {
        Pgn::read(&self.0, start, 1)
    }

    /// The text between the parentheses.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Takes the tokens of a variation that has just been opened, up to its end.
    pub(super) fn take<'a>(
        tokens: impl Iterator<Item = (Token<'a>, Cow<'a, str>)>,
    ) -> Result<Self, PgnFault> {
        let (mut text, mut nesting) = (String::new(), 1);
        for (token, source) in tokens {
            match token {
                Token::Open if nesting == DEEPEST_NESTING => {
                    return Err(PgnFault::TooDeep(nesting));
                }
                Token::Open => nesting += 1,
                Token::Close if nesting == 1 => return Ok(Self(text)),
                Token::Close => nesting -= 1,
                _ => {}
            }
            if !text.is_empty() && !text.ends_with('(') && token != Token::Close {
                text.push(' ');
            }
            // What runs to the end of its line goes into braces, since the lines will be new ones.
            match token {
                Token::Comment(comment) => text += &braced(comment),
                Token::BrokenTag => text += &braced(&source),
                _ => text += &source,
            }
        }
        Err(PgnFault::Unclosed("variation"))
    }
}

/// Where the lines were broken makes no difference.
impl PartialEq for Variation {
    fn eq(&self, other: &Self) -> bool {
        self.0.split_whitespace().eq(other.0.split_whitespace())
    }
}

impl std::hash::Hash for Variation {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.0.split_whitespace().for_each(|word| word.hash(state));
    }
}

impl Annotation {
    pub(super) fn to_pgn(&self) -> String {
        match self {
            Self::Glyph(number) => format!("${number}"),
            Self::Comment(text) => braced(text),
            Self::Variation(variation) => format!("({})", variation.0),
        }
    }
}

fn braced(comment: &str) -> String {
    let is_unprintable = |letter: char| letter.is_ascii_control() && letter != '\n';
    let comment = comment.replace('}', ")").replace(is_unprintable, " ");
    // With a game's tags and another brace, it would be read as never closed.
    format!(
        "{{{}}}",
        if hidden_game(&comment).is_some() { comment.replace('{', "(") } else { comment }
    )
}
