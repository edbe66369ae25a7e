//! Reading one game. Its main line is played through; its variations are kept as they are written.

use super::lexer::{Token, read_result, tokens};
use super::{Annotation, Pgn, Variation};
use crate::chess::{Board, Game};
use crate::notation::{PgnError, PgnFault, excerpt};

const LARGEST_MEBIBYTES: usize = 8;
const MOST_PLIES: usize = 50_000;

/// The signs that people write for the numeric annotation glyphs, with their numbers.
#[rustfmt::skip]
const SIGNS: [(&str, u8); 22] = [
    ("!", 1), ("?", 2), ("!!", 3), ("??", 4), ("!?", 5), ("?!", 6), ("=", 10), ("∞", 13),
    ("+=", 14), ("+/=", 14), ("⩲", 14), ("=+", 15), ("=/+", 15), ("⩱", 15), ("+/-", 16), ("±", 16),
    ("-/+", 17), ("∓", 17), ("+-", 18), ("+−", 18), ("-+", 19), ("N", 146),
];

/// The values of the `Variant` tag that mean the rules of chess, in lower case and without blanks.
const VARIANTS: [&str; 11] = [
    "",
    "standard",
    "normal",
    "chess",
    "classical",
    "fromposition",
    "chess960",
    "960",
    "fischerandom",
    "fischerrandom",
    "frc",
];

impl Pgn {
    /// Reads one game, or a variation from `start`. The text begins on `first_line` of its file.
    pub(super) fn read(text: &str, start: Board, first_line: usize) -> Result<Self, PgnError> {
        if text.len() > LARGEST_MEBIBYTES << 20 {
            return Err(PgnError {
                line: first_line,
                fault: PgnFault::TooLarge(LARGEST_MEBIBYTES),
            });
        }
        let mut pgn = Self::new(start);
        let mut tokens = tokens(text);
        while let Some((token, span)) = tokens.next() {
            let added = match token {
                Token::Open => {
                    Variation::take((&mut tokens).map(|(token, span)| (token, &text[span])))
                        .map(|variation| pgn.annotate(Annotation::Variation(variation)))
                }
                _ => pgn.add(token, &text[span.clone()]),
            };
            let line = || first_line + text[..span.start].matches('\n').count();
            added.map_err(|fault| PgnError { line: line(), fault })?;
        }
        Ok(pgn)
    }

    fn add(&mut self, token: Token, source: &str) -> Result<(), PgnFault> {
        match token {
            Token::Tag { name, value } => self.add_tag(name, unescape(value))?,
            Token::Comment(text) => self.annotate(Annotation::Comment(text.into())),
            Token::Word(word) => self.add_word(word)?,
            Token::End(result) => self.result = result,
            Token::MoveNumber => {}
            Token::BrokenTag => return Err(PgnFault::BrokenTag(excerpt(source))),
            Token::UnclosedComment => return Err(PgnFault::Unclosed("comment")),
            Token::Open | Token::Close => return Err(PgnFault::StrayParenthesis),
        }
        Ok(())
    }

    fn add_tag(&mut self, name: &str, value: String) -> Result<(), PgnFault> {
        match name.to_ascii_lowercase().as_str() {
            "fen" if !value.trim().is_empty() => self.game = Game::new(value.parse()?),
            "result" => self.result = read_result(value.trim()),
            // Like the result, the start is written anew from the game.
            "fen" | "setup" => {}
            "variant" if !VARIANTS.contains(&&*value.to_lowercase().replace([' ', '-'], "")) => {
                return Err(PgnFault::Variant(excerpt(&value)));
            }
            _ => self.tags.push((name.into(), value)),
        }
        Ok(())
    }

    fn add_word(&mut self, word: &str) -> Result<(), PgnFault> {
        if let Some(number) = glyph(word) {
            self.annotate(Annotation::Glyph(number));
        } else if !["e.p.", "ep", "+", "#"].contains(&word) {
            let san = word.trim_end_matches(['!', '?']);
            self.add_move(san)?;
            if let Some(number) = glyph(&word[san.len()..]) {
                self.annotate(Annotation::Glyph(number));
            }
        }
        Ok(())
    }

    fn add_move(&mut self, san: &str) -> Result<(), PgnFault> {
        if self.game.moves().len() == MOST_PLIES {
            return Err(PgnFault::TooLong(MOST_PLIES));
        }
        let board = self.game.board();
        let number = board.move_number();
        let mv = if is_null_move(san) { board.null_move(san) } else { board.parse_san(san) };
        let mv = mv.map_err(|source| PgnFault::Move { number, source })?;
        self.game.play(mv).expect("a move that was read is legal");
        self.annotations.push(Vec::new());
        Ok(())
    }

    fn annotate(&mut self, annotation: Annotation) {
        self.annotations[self.game.moves().len()].push(annotation);
    }
}

/// The standard has no null move, and programs write it in all these ways.
pub fn is_null_move(word: &str) -> bool {
    ["--", "Z0", "0000", "@@@@"].contains(&word)
}

fn glyph(word: &str) -> Option<u8> {
    match word.strip_prefix('$') {
        Some(number) => number.parse().ok(),
        None => SIGNS.iter().find(|(sign, _)| *sign == word).map(|&(_, number)| number),
    }
}

/// A backslash before anything but a quote or a backslash is meant as itself.
fn unescape(value: &str) -> String {
    let parts: Vec<String> = value.split(r"\\").map(|part| part.replace("\\\"", "\"")).collect();
    parts.join("\\")
}
