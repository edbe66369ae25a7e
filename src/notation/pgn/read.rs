//! Reading one game. Its main line is played through; its variations are kept as they are written.

use std::ops::Range;

use super::lexer::{Token, read_result, tokens};
use super::{Pgn, Section};
use crate::chess::{Board, Game};
use crate::notation::{PgnError, PgnFault, excerpt};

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

impl Section<'_> {
    pub fn read(&self) -> Result<Pgn, PgnError> {
        let fault_at = |offset, fault| PgnError { line: self.line_at(offset), fault };
        if self.span.len() > Pgn::LARGEST_MEBIBYTES << 20 {
            return Err(fault_at(self.span.start, PgnFault::TooLarge));
        }
        let mut pgn = Pgn::new(Board::default());
        let mut tokens = tokens(self.file, self.span.clone());
        while let Some((token, span)) = tokens.next() {
            let added = match token {
                Token::Open => variation_end(&mut tokens)
                    .map(|end| pgn.add_note(self.file[span.start..end].into())),
                _ => pgn.add(token, &self.file[span.clone()]),
            };
            added.map_err(|fault| fault_at(span.start, fault))?;
        }
        Ok(pgn)
    }
}

/// Takes the tokens of a variation that has just been opened, and gives the offset after it.
fn variation_end<'a>(
    tokens: impl Iterator<Item = (Token<'a>, Range<usize>)>,
) -> Result<usize, PgnFault> {
    let mut nesting = 1;
    for (token, span) in tokens {
        match token {
            Token::Open if nesting == Pgn::DEEPEST_NESTING => return Err(PgnFault::TooDeep),
            Token::Open => nesting += 1,
            Token::Close if nesting == 1 => return Ok(span.end),
            Token::Close => nesting -= 1,
            _ => {}
        }
    }
    Err(PgnFault::Unclosed("variation"))
}

impl Pgn {
    fn add(&mut self, token: Token, source: &str) -> Result<(), PgnFault> {
        match token {
            Token::Tag { name, value } => self.add_tag(name, unescape(value))?,
            Token::Comment(text) => self.add_note(format!("{{{}}}", text.replace('}', ")"))),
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
            self.add_note(format!("${number}"));
        } else if !["e.p.", "ep", "+", "#"].contains(&word) {
            let san = word.trim_end_matches(['!', '?']);
            self.add_move(san)?;
            if let Some(number) = glyph(&word[san.len()..]) {
                self.add_note(format!("${number}"));
            }
        }
        Ok(())
    }

    fn add_move(&mut self, san: &str) -> Result<(), PgnFault> {
        if self.game.moves().len() == Self::MOST_PLIES {
            return Err(PgnFault::TooLong);
        }
        let board = self.game.board();
        let number = board.move_number();
        let mv = board.parse_san(san).map_err(|source| PgnFault::Move { number, source })?;
        self.game.play(mv).expect("a move that was read is legal");
        self.notes.push(Vec::new());
        Ok(())
    }

    fn add_note(&mut self, note: String) {
        self.notes[self.game.moves().len()].push(note);
    }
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
