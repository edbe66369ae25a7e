//! Finding where a game ends without playing through it, so that a bad one spoils no other.

use std::ops::Range;

use super::lexer::{Token, Tokens};
use super::{read, tag, word};

/// How far beyond a game's tags the end of a comment that quotes them is waited for.
const LOOKAHEAD: usize = 1 << 16;

/// A stretch of a text: one game, or some other text between games.
#[derive(Clone, Default)]
pub struct Section {
    pub span: Range<usize>,
    /// Whether it has a tag that only chess uses, or starts with a legal move.
    pub is_game: bool,
    /// Whether it has a comment that is never closed.
    pub is_unclosed: bool,
    /// Whether it has a numbered move and a result, and so may be a part of a game.
    pub has_score: bool,
}

impl Section {
    /// The first section of a text, or none if the lines to come could change it. Comments between
    /// games belong to no section.
    pub fn first(text: &str, is_all: bool) -> Option<Self> {
        let mut scan = Scan::default();
        let (mut tokens, mut looked_to) = (Tokens::new(text), 0);
        while let Some((token, span)) = tokens.next() {
            match (scan.stage, token) {
                // A game that lacks its result ends where the tags of the next begin.
                (Stage::Moves, Token::Tag(_)) | (Stage::Tags | Stage::Moves, Token::Wrapper) => {
                    return Some(scan.section);
                }
                (_, Token::Wrapper) => {
                    scan = Scan::default();
                    continue;
                }
                (Stage::Moves, Token::MoveNumber) if scan.starts_anew(text, span.clone()) => {
                    return Some(scan.section);
                }
                (_, Token::UnclosedComment) if !is_all && text.len() < span.end + LOOKAHEAD => {
                    return None;
                }
                (Stage::Moves, Token::BrokenTag) if !scan.section.is_game => {
                    return Some(scan.section);
                }
                (Stage::Tags, Token::Tag(tag)) => {
                    let gap = &text[scan.section.span.end..span.start];
                    if let Some(section) = scan.end_of_bare_tags(tag.name, gap) {
                        return Some(section);
                    }
                }
                _ => {}
            }
            scan.add(token, span);
            if scan.stage == Stage::Ended {
                return Some(scan.section);
            }
            // From here on, plain moves tell nothing more.
            let is_under_way = scan.words > 1 && scan.has_number && scan.section.is_game;
            if token == Token::MoveNumber && is_under_way && scan.section.span.end > looked_to {
                looked_to = tokens.skip_moves();
            }
        }
        (is_all && scan.stage != Stage::Comments).then_some(scan.section)
    }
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
    section: Section,
    stage: Stage,
    nesting: usize,
    words: usize,
    has_number: bool,
    follows_number: bool,
    has_numbered_move: bool,
    /// The tags seen that a game has only once, as bits by [`unique_tag`].
    unique_tags: u8,
    /// The likeliest end if the tags turn out to be those of two games.
    seam: Option<(Gap, Section)>,
}

/// What lies before a tag. The greater, the more it looks like the start of a game.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Gap {
    line_ends: usize,
    precedes_event: bool,
}

impl Scan {
    /// An entry may have tags and no moves. That shows when a tag comes again, or `Event` after an
    /// empty line. With no empty line, a second `Date` or `Result` is more likely a slip.
    fn end_of_bare_tags(&mut self, name: &str, gap: &str) -> Option<Section> {
        let is = |other: &str| other.eq_ignore_ascii_case(name);
        let gap = Gap {
            line_ends: gap.bytes().filter(|&byte| byte == b'\n').count(),
            precedes_event: is("Event"),
        };
        self.seam.take_if(|(widest, _)| *widest <= gap);
        let (widest, section) = self.seam.get_or_insert_with(|| (gap, self.section.clone()));
        let is_repeated = self.unique_tags & unique_tag(name) != 0;
        let names_another = is("Event") || is("White") || is("Black");
        let ends = (is_repeated && (names_another || widest.line_ends > 1))
            || (gap.precedes_event && gap.line_ends > 1);
        ends.then(|| section.clone())
    }

    /// Whether this move number is a line's `1.` after a title, or after a game without a result.
    fn starts_anew(&self, text: &str, number: Range<usize>) -> bool {
        &text.as_bytes()[number.clone()] == b"1."
            && match self.section.is_game {
                true => self.nesting == 0 && self.has_number && self.words > 1,
                false => self.words > 0,
            }
            && text[..number.start].ends_with('\n')
            && !text[number.end..].trim_start().starts_with(['.', '…'])
    }

    #[inline(always)]
    fn add(&mut self, token: Token, span: Range<usize>) {
        let section = &mut self.section;
        let is_tag = matches!(token, Token::Tag(_) | Token::BrokenTag);
        if section.span.is_empty() || (is_tag && self.stage == Stage::Comments) {
            section.span.start = span.start;
        }
        section.span.end = span.end;
        match token {
            Token::Tag(tag) => {
                self.unique_tags |= unique_tag(tag.name);
                section.is_game |= self.unique_tags != 0;
            }
            Token::Word(word) => {
                if self.words == 0 && !section.is_game {
                    // Without its number, `--` is more likely a rule or the start of a signature.
                    let passes = self.has_number && word::is_null_move(word);
                    section.is_game = passes || read::is_first_move(word);
                }
                self.has_numbered_move |= self.follows_number && word.contains(char::is_numeric);
                self.words += 1;
            }
            Token::MoveNumber => self.has_number = true,
            Token::Open => self.nesting += 1,
            Token::Close => self.nesting = self.nesting.saturating_sub(1),
            Token::UnclosedComment => section.is_unclosed = true,
            Token::End(Some(_)) => section.has_score = self.has_numbered_move,
            _ => {}
        }
        self.follows_number = token == Token::MoveNumber;
        self.stage = match token {
            Token::Comment(_) => self.stage,
            Token::End(_) if self.nesting == 0 => Stage::Ended,
            _ if is_tag && self.stage != Stage::Moves => Stage::Tags,
            _ => Stage::Moves,
        };
    }
}

/// A bit for each tag of the roster and for `FEN`, and none for any other.
fn unique_tag(name: &str) -> u8 {
    tag::rank(name).map_or(0, |rank| 1 << rank)
}
