//! Finding the games in a file without playing through them, so that a bad one spoils no other.

use std::ops::Range;

use super::ROSTER;
use super::lexer::{Token, tokens};
use crate::chess::Board;

/// A stretch of a file: one game, or some other text between games.
#[derive(Clone, Debug)]
pub struct Section<'a> {
    pub(super) file: &'a str,
    pub span: Range<usize>,
    /// Whether it has a tag that only chess uses, or starts with a legal move.
    pub is_game: bool,
    /// Whether it ends in a comment that would swallow whatever is added to the file.
    pub is_unclosed: bool,
}

impl<'a> Section<'a> {
    pub fn text(&self) -> &'a str {
        &self.file[self.span.clone()]
    }

    /// The number, from 1, of the line on which it starts.
    pub fn line(&self) -> usize {
        self.line_at(self.span.start)
    }

    pub(super) fn line_at(&self, offset: usize) -> usize {
        self.file[..offset].matches('\n').count() + 1
    }
}

/// The sections of a file. Comments between games belong to none.
pub fn sections(file: &str) -> impl Iterator<Item = Section<'_>> {
    let mut tokens = tokens(file, 0..file.len()).peekable();
    std::iter::from_fn(move || {
        let mut scan = Scan::default();
        while let Some((token, span)) = tokens.next_if(|&(token, _)| !scan.ends_before(token)) {
            scan.add(token, span);
        }
        let Scan { span, is_game, is_unclosed, .. } = scan;
        (scan.stage != Stage::Comments).then_some(Section {
            file,
            span: span?,
            is_game,
            is_unclosed,
        })
    })
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Comments,
    Tags,
    Moves,
    Ended,
}

/// What has been seen of one section.
#[derive(Default)]
struct Scan {
    span: Option<Range<usize>>,
    stage: Stage,
    nesting: usize,
    has_event: bool,
    has_word: bool,
    is_game: bool,
    is_unclosed: bool,
}

impl Scan {
    /// A game that lacks its result ends where the tags of the next begin.
    fn ends_before(&self, token: Token) -> bool {
        match (self.stage, token) {
            (Stage::Ended, _) | (Stage::Moves, Token::Tag { .. }) => true,
            (Stage::Moves, Token::BrokenTag) => !self.is_game,
            (Stage::Tags, Token::Tag { name: "Event", .. }) => self.has_event,
            _ => false,
        }
    }

    fn add(&mut self, token: Token, span: Range<usize>) {
        let is_tag = matches!(token, Token::Tag { .. } | Token::BrokenTag);
        let earlier = self.span.take().filter(|_| !(is_tag && self.stage == Stage::Comments));
        self.span = Some(earlier.map_or(span.start, |earlier| earlier.start)..span.end);
        self.stage = match token {
            Token::Comment(_) => self.stage,
            Token::End(_) if self.nesting == 0 => Stage::Ended,
            _ if is_tag && self.stage != Stage::Moves => Stage::Tags,
            _ => Stage::Moves,
        };
        match token {
            Token::Tag { name, .. } => {
                let mut known = ROSTER.iter().map(|tag| tag.0).chain(["FEN"]);
                self.is_game |= known.any(|known| known.eq_ignore_ascii_case(name));
                self.has_event |= name == "Event";
            }
            Token::Word(word) if !self.has_word => {
                self.has_word = true;
                self.is_game = self.is_game || Board::default().parse_san(word).is_ok();
            }
            Token::Open => self.nesting += 1,
            Token::Close => self.nesting = self.nesting.saturating_sub(1),
            Token::UnclosedComment => self.is_unclosed = true,
            _ => {}
        }
    }
}
