//! Reading one game. Its main line is played through; its variations are kept as they are written.

use std::borrow::Cow;

use super::language::{LANGUAGES, Language, is_foreign};
use super::lexer::{Token, Tokens};
use super::tag::Tag;
use super::variant::Rules;
use super::{Annotation, Pgn, Variation, result, word};
use crate::chess::{Board, Game};
use crate::notation::text::with_hyphens;
use crate::notation::{MoveError, PgnError, PgnFault, excerpt};

const LARGEST_MEBIBYTES: usize = 8;
const MOST_PLIES: usize = 50_000;

/// A game, or a fault and its offset in the text.
type Outcome = Result<Pgn, (usize, PgnFault)>;

impl Pgn {
    /// Reads one game, or a variation from `start`. The text begins on `first_line` of its file.
    pub(super) fn read(text: &str, start: Board, first_line: usize) -> Result<Self, PgnError> {
        let outcome = if text.len() > LARGEST_MEBIBYTES << 20 {
            Err((0, PgnFault::TooLarge(LARGEST_MEBIBYTES)))
        } else {
            read_in_any_language(text, start)
        };
        let line = |offset| first_line + text[..offset].matches('\n').count();
        outcome.map_err(|(offset, fault)| PgnError { line: line(offset), fault })
    }
}

/// A game has one language. All that have its piece letters are tried, and must agree.
fn read_in_any_language(text: &str, start: Board) -> Outcome {
    let mut english = Reader::new(text, start, None);
    let mut outcome = english.read();
    if outcome.is_ok() && !english.has_pawn_letter {
        return outcome.map(|()| english.pgn);
    }
    let moves = Tokens::new(text).filter_map(|(token, _)| match token {
        Token::Word(word) => Some(word::split(word).0),
        _ => None,
    });
    let has_foreign_move = moves.clone().any(is_foreign);
    let fits = |language: &&Language| {
        has_foreign_move && moves.clone().all(|mv| language.translate(mv).is_some())
    };
    let mut found: Option<(&Language, Pgn)> = None;
    for language in LANGUAGES.iter().filter(fits) {
        let mut reader = Reader::new(text, start, Some(language));
        match (reader.read(), &found) {
            (Ok(()), None) => found = Some((language, reader.pgn)),
            (Ok(()), Some((first, pgn))) if *pgn != reader.pgn => {
                return Err((0, PgnFault::TwoLanguages(first.name, language.name)));
            }
            // The language that gets furthest is likely to be the game's.
            (Err((offset, fault)), _)
                if outcome.as_ref().is_err_and(|(best, _)| offset > *best) =>
            {
                outcome = Err((offset, PgnFault::Translated(language.name, fault.into())));
            }
            _ => {}
        }
    }
    found.map_or(outcome.map(|()| english.pgn), |(_, pgn)| Ok(pgn))
}

struct Reader<'a> {
    text: &'a str,
    tokens: Tokens<'a>,
    /// None for English.
    language: Option<&'a Language>,
    pgn: Pgn,
    /// `P` is an English pawn, but more often a Dutch knight.
    has_pawn_letter: bool,
    /// The offset of a comment that holds a `{`. It may have swallowed moves for lack of its `}`.
    doubtful_comment: Option<usize>,
    /// Whether it holds the next moves' number too, and no later number has shown that none is lost.
    has_lost_count: bool,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str, start: Board, language: Option<&'a Language>) -> Self {
        let (tokens, mut pgn) = (Tokens::new(text), Pgn::new(start));
        // A guess that saves most games the copying of their positions.
        let plies = (text.len() / 6).min(160);
        pgn.game.reserve(plies);
        pgn.annotations.reserve(plies);
        pgn.tags.reserve(plies.min(16));
        Self {
            text,
            tokens,
            language,
            pgn,
            has_pawn_letter: false,
            doubtful_comment: None,
            has_lost_count: false,
        }
    }

    fn read(&mut self) -> Result<(), (usize, PgnFault)> {
        while let Some((token, span)) = self.tokens.next() {
            let source = || &self.text[span.clone()];
            let added = match token {
                Token::Word(word) => self.add_word(word, span.start),
                Token::MoveNumber if self.doubtful_comment.is_some() && !self.is_due(source()) => {
                    Err(PgnFault::LostBrace)
                }
                Token::MoveNumber => {
                    self.has_lost_count = false;
                    Ok(())
                }
                Token::Wrapper | Token::End(None) => Ok(()),
                Token::Tag(tag) => self.add_tag(tag),
                Token::Comment(comment) => {
                    if let Some((swallowed, next)) = comment.rsplit_once('{') {
                        self.doubtful_comment = Some(span.start);
                        self.has_lost_count |=
                            !next.trim().is_empty() && self.goes_on_in(swallowed);
                    }
                    self.annotate([Annotation::Comment(comment.into())]);
                    Ok(())
                }
                Token::Open => self.add_variation(),
                Token::End(result) => {
                    self.pgn.result = result;
                    Ok(())
                }
                Token::BrokenTag => Err(PgnFault::BrokenTag(excerpt(source()))),
                Token::UnclosedComment => Err(PgnFault::Unclosed("comment")),
                Token::Close => Err(PgnFault::StrayParenthesis),
            };
            added.map_err(|fault| match (fault, self.doubtful_comment) {
                (PgnFault::LostBrace | PgnFault::Move { .. }, Some(comment)) => {
                    (comment, PgnFault::LostBrace)
                }
                (fault, _) => (span.start, fault),
            })?;
        }
        if let Some(comment) = self.doubtful_comment.filter(|_| self.has_lost_count) {
            return Err((comment, PgnFault::LostBrace));
        }
        self.pgn.result_tag.take_if(|value| !result::adds_to(value, self.pgn.result));
        self.check_castling().map_err(|fault| (0, fault))
    }

    /// Whether this is the number of the next move.
    fn is_due(&self, number: &str) -> bool {
        let number = number.trim_end_matches(['.', '…']).parse();
        number.ok().is_none_or(|number: u32| number == self.pgn.game.board().move_number())
    }

    /// Whether a text numbers the next move, or the one after it.
    fn goes_on_in(&self, text: &str) -> bool {
        let next = self.pgn.game.board().move_number();
        let numbers = Tokens::new(text).filter(|(token, _)| *token == Token::MoveNumber);
        let mut numbers =
            numbers.filter_map(|(_, span)| text[span].strip_suffix('.')?.parse().ok());
        numbers.any(|number: u32| number.checked_sub(next).is_some_and(|ahead| ahead <= 1))
    }

    fn add_tag(&mut self, tag: Tag) -> Result<(), PgnFault> {
        let (value, is) = (tag.value(), |name: &str| name.eq_ignore_ascii_case(tag.name));
        if is("FEN") && !value.trim().is_empty() {
            self.pgn.game = Game::new(value.parse()?);
        } else if is("Result") {
            self.pgn.result = result::of_tag(value.trim());
            self.pgn.result_tag = Some(value.trim().into());
        } else if is("Variant") && Rules::of(&value) == Rules::Other {
            return Err(PgnFault::Variant(excerpt(&value)));
        } else if !is("FEN") && !is("SetUp") {
            // Those two are written anew from the game.
            self.pgn.tags.push((tag.name.into(), value));
        }
        Ok(())
    }

    fn check_castling(&self) -> Result<(), PgnFault> {
        let Some(variant) = self.pgn.tag("Variant") else { return Ok(()) };
        let mut moves = self.pgn.game.moves().iter();
        let is_odd = moves.any(|mv| mv.is_castling() && !mv.is_standard_castling());
        if is_odd && Rules::of(variant) == Rules::OwnCastling {
            Err(PgnFault::Variant(excerpt(variant)))
        } else {
            Ok(())
        }
    }

    fn add_variation(&mut self) -> Result<(), PgnFault> {
        let (text, language) = (self.text, self.language);
        let tokens = self.tokens.by_ref().map(|(token, span)| match (token, language) {
            (Token::Word(word), Some(_)) => {
                let (mv, signs) = word::split(word);
                (token, in_english(mv, language) + signs)
            }
            _ => (token, text[span].into()),
        });
        let variation = Variation::take(tokens)?;
        self.annotate([Annotation::Variation(variation)]);
        Ok(())
    }

    fn add_word(&mut self, word: &str, offset: usize) -> Result<(), PgnFault> {
        if !matches!(word.as_bytes()[0], b'A'..=b'Z' | b'a'..=b'h' | b'$') && self.add_forfeit(word)
        {
            return Ok(());
        }
        let number = self.pgn.game.board().move_number();
        let at_move = |source| PgnFault::Move { number, source };
        let unreadable = || at_move(MoveError::Unreadable(excerpt(word)));
        let (mv, signs) = word::split(word);
        if self.pgn.game.moves().len() == MOST_PLIES && !mv.is_empty() {
            return Err(PgnFault::TooLong(MOST_PLIES));
        }
        // Here these are no novelty and no diagram, and `1. N f3` must not move the pawn.
        if matches!(word, "N" | "D") && self.text[..offset].trim_end().ends_with('.') {
            return Err(unreadable());
        }
        let played = if mv.is_empty() { Ok(()) } else { self.play(mv) };
        if !matches!(signs, "" | "+" | "#") {
            let is_check = !mv.is_empty() && self.pgn.game.board().is_check();
            self.annotate(word::annotations(signs, is_check).ok_or_else(unreadable)?);
        }
        played.map_err(at_move)
    }

    /// A forfeit may stand in place of the result. But `0-0` is also castling, and `+/-` a sign:
    /// those count only where the tag says the same, or in a game without moves.
    fn add_forfeit(&mut self, word: &str) -> bool {
        if !self.tokens.clone().all(|(token, _)| matches!(token, Token::Comment(_))) {
            return false;
        }
        let Some(forfeit) = result::forfeit(word) else { return false };
        let Pgn { result, result_tag, game, .. } = &mut self.pgn;
        if result_tag.as_deref().and_then(result::forfeit) == Some(forfeit) {
            return true;
        }
        let is_unplayed = *game == Game::default() && !word::is_null_move(word);
        if !is_unplayed && has_other_meaning(word) {
            return false;
        }
        if !result_tag.as_deref().is_some_and(|value| result::adds_to(value, forfeit)) {
            *result_tag = Some(word.into());
        }
        *result = forfeit.or(*result);
        true
    }

    fn play(&mut self, text: &str) -> Result<(), MoveError> {
        let (board, text) = (self.pgn.game.board(), in_english(text, self.language));
        self.has_pawn_letter |= text.starts_with('P');
        match board.parse_san(&text) {
            Ok(mv) => self.pgn.game.play_unchecked(mv),
            Err(_) if word::is_null_move(&text) => {
                self.pgn.game.play(board.null_move(&text)?).expect("passing has been tried");
            }
            Err(error) => return Err(error),
        }
        self.pgn.annotations.push(Vec::new());
        Ok(())
    }

    fn annotate(&mut self, annotations: impl IntoIterator<Item = Annotation>) {
        self.pgn.annotations[self.pgn.game.moves().len()].extend(annotations);
    }
}

fn in_english<'a>(mv: &'a str, language: Option<&Language>) -> Cow<'a, str> {
    language.and_then(|language| language.translate(mv)).map_or(mv.into(), Cow::Owned)
}

fn has_other_meaning(forfeit: &str) -> bool {
    let plain = with_hyphens(forfeit);
    ["0-0", "--", "+/-", "-/+", "+-", "-+", "+--", "--+"].contains(&&*plain)
}

/// Whether a game of standard chess can begin with this word, in any language.
pub fn is_first_move(word: &str) -> bool {
    let (mv, start) = (word::split(word).0, Board::default());
    let is_legal = |mv: &str| start.parse_san(mv).is_ok();
    is_legal(mv)
        || LANGUAGES.iter().filter_map(|language| language.translate(mv)).any(|mv| is_legal(&mv))
}
