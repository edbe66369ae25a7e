//! Telling the user's words in a comment from commands, and from what a review wrote.
//!
//! A review's words read `Banyan: Blunder. It stalemates. Kf7 was best.` By that frame a later
//! review finds them, also after another program has wrapped them anew or joined them to the user's.

use std::ops::Range;

use crate::review::model::words::explanation;
use crate::review::{Judgement, MoveReview};

/// A command after a reason or a line, such as `[%banyan 3f2a]`, which shows whether it has been changed.
pub const SEAL: &str = "[%banyan";

/// The review's words on a move, if it is marked or praised. `agrees` records that the move had
/// this very glyph from the user, so that no later review takes it for its own.
pub fn signed(mv: &MoveReview, agrees: bool) -> Option<String> {
    let name = if agrees { "Banyan agrees" } else { "Banyan" };
    let (mark, words) = match (mv.judgement, &mv.praise) {
        (Some(judgement), _) => (judgement.to_string(), explanation(mv)),
        (None, Some(praise)) => {
            ("Good move".into(), format!("{praise} {} was best.", mv.board.san(mv.played)))
        }
        (None, None) => return None,
    };
    let seal = match &Vec::from_iter(words.split_whitespace())[..] {
        [reason @ .., _, _, _] if !reason.is_empty() => format!(" {SEAL} {}", checksum(reason)),
        _ => String::new(),
    };
    Some(format!("{name}: {mark}. {words}{seal}"))
}

/// The last word of a seal.
pub fn checksum(words: &[&str]) -> String {
    format!("{:04x}]", crc32fast::hash(words.join(" ").as_bytes()) as u16)
}

/// A comment with a review taken out of it.
pub struct Stripped {
    /// What is left, spaced and broken into lines as it was.
    pub text: String,
    /// The mark whose glyph the review gave the move, unless the move had another.
    pub mark: Option<Judgement>,
}

/// Takes out a review's words, and evaluations that are a bare score. One that gives its depth
/// may have cost hours.
pub fn without_review(comment: &str) -> Stripped {
    let Stripped { text, mark } = without_signed_words(comment);
    let is_bare_score = |command: &str| match command.split_whitespace().collect::<Vec<_>>()[..] {
        ["eval", score] => score.trim_start_matches('#').parse::<f64>().is_ok(),
        _ => false,
    };
    Stripped { text: without_commands(&text, is_bare_score), mark }
}

/// The user's words on one line, without any command.
pub fn users_words(comment: &str) -> String {
    let text = without_commands(&without_signed_words(comment).text, |_| true);
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub fn has_evaluation(comment: &str) -> bool {
    commands(comment).any(|(command, _)| command.split_whitespace().next() == Some("eval"))
}

/// What stands between each `[%` and `]`, and where the whole is.
fn commands(text: &str) -> impl Iterator<Item = (&str, Range<usize>)> {
    text.match_indices("[%").filter_map(|(start, _)| {
        let inside = &text[start + 2..];
        let end = inside.find(['[', ']']).filter(|&end| inside[end..].starts_with(']'))?;
        Some((&inside[..end], start..start + end + 3))
    })
}

fn without_commands(text: &str, is_unwanted: impl Fn(&str) -> bool) -> String {
    cut(text, commands(text).filter(|(command, _)| is_unwanted(command)).map(|(_, span)| span))
}

fn without_signed_words(text: &str) -> Stripped {
    let words: Vec<&str> = text.split_whitespace().collect();
    let start = |index: usize| words[index].as_ptr().addr() - text.as_ptr().addr();
    let span =
        |range: Range<usize>| start(range.start)..start(range.end - 1) + words[range.end - 1].len();
    let (mut spans, mut mark, mut open) = (Vec::new(), None, None);
    for index in 0..words.len() {
        if let Some((length, own_mark)) = heading(&words[index..]) {
            open = Some((index..index + length, own_mark));
        } else if let [_, "was", last, ..] = words[index..]
            && last.starts_with("best.")
            && let Some((heading, own_mark)) = open.take_if(|(heading, _)| heading.end <= index)
        {
            let (mut ending, reason) =
                (start(index)..start(index + 2) + "best.".len(), &words[heading.end..index]);
            let is_untouched = match words[index + 2..] {
                ["best.", SEAL, stated, ..] if stated.get(4..5) == Some("]") => {
                    ending.end = start(index + 4) + 5;
                    stated.starts_with(&checksum(reason))
                }
                _ => is_reason(reason),
            };
            if is_untouched {
                spans.push(start(heading.start)..ending.end);
            } else {
                spans.extend([span(heading), ending]);
            }
            mark = mark.or(own_mark);
        }
    }
    Stripped { text: cut(text, spans), mark }
}

/// The number of words in the heading that these begin with, and the mark that it lays claim to.
fn heading(words: &[&str]) -> Option<(usize, Option<Judgement>)> {
    let mark = |word: &str| Judgement::ALL.into_iter().find(|mark| word == format!("{mark}."));
    match words {
        ["Banyan:", "Good", "move.", ..] => Some((3, None)),
        ["Banyan:", word, ..] => Some((2, Some(mark(word)?))),
        ["Banyan", "agrees:", word, ..] => mark(word).map(|_| (3, None)),
        _ => None,
    }
}

/// Without a seal, which 0.1.0 didn't write and a GUI may drop: a review gives no reason, or one
/// sentence about the move. Anything else has been written into.
fn is_reason(words: &[&str]) -> bool {
    let is_move_number = |word: &str| word.trim_end_matches('.').parse::<u32>().is_ok();
    let ends_sentence = |word: &&str| word.ends_with(['.', '!', '?']) && !is_move_number(word);
    match words {
        ["It", within @ .., last] => last.ends_with('.') && !within.iter().any(ends_sentence),
        _ => words.is_empty(),
    }
}

/// The text without these spans, which are in order. Of the gaps on both sides of one, that with
/// more line ends stays, so that paragraphs do.
fn cut(text: &str, spans: impl IntoIterator<Item = Range<usize>>) -> String {
    let (mut kept, mut rest) = (String::new(), 0);
    for span in spans {
        kept += &text[rest..span.start];
        rest = text.len() - text[span.end..].trim_ascii_start().len();
        let before = kept.split_off(kept.trim_ascii_end().len());
        let gaps = [&text[span.end..rest], &before];
        kept +=
            gaps.into_iter().max_by_key(|gap| (gap.matches('\n').count(), gap.len())).unwrap_or("");
    }
    kept + &text[rest..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sealed_reason_stays_once_a_person_has_written_into_it() {
        let seal = format!("{SEAL}\n{}", checksum(&["It", "stalemates."]));
        let kept = |reason| {
            without_review(&format!("Banyan: Blunder. {reason} Kf7 was best. {seal}Hm")).text
        };
        assert_eq!(kept("It\nstalemates.").trim(), "Hm");
        assert_eq!(kept("It again stalemates.").trim(), "It again stalemates. Hm");
    }

    #[test]
    fn only_bare_evaluations_and_signed_words_are_taken_out() {
        let blunder = Some(Judgement::Blunder);
        let cases = [
            ("[%eval\n0.3][%clk 0:01:00] Hm", "[%clk 0:01:00] Hm", None),
            (
                "[%eval #-3] One.\n\nTwo,  too. [%eval -1]\n\nThree.",
                "One.\n\nTwo,  too.\n\nThree.",
                None,
            ),
            ("A Banyan:\nBlunder. It stalemates. Kf7 was\nbest. B", "A B", blunder),
            ("Banyan: Blunder. It allows mate in 1: 2... Qh4#. Nc3 was best.Why?", "Why?", blunder),
            ("Banyan: Good move. It is the only good move. Kf7 was best.", "", None),
            ("Banyan agrees: Blunder. Kf7 was best.", "", None),
            (
                "Banyan: Blunder. Look! It stalemates. Kf7 was best.",
                "Look! It stalemates.",
                blunder,
            ),
            ("Banyan: Blunder. It stalemates. Sad. Kf7 was best.", "It stalemates. Sad.", blunder),
            (
                "Banyan: Mistake. No. Banyan: Blunder. Kf7 was best.",
                "Banyan: Mistake. No.",
                blunder,
            ),
        ];
        for (comment, text, mark) in cases {
            let stripped = without_review(comment);
            assert_eq!((stripped.text.trim(), stripped.mark), (text, mark));
        }
        for comment in [
            "Banyan: my engine. Kf7 was best.",
            "Banyan: Mistake. was best.",
            "Banyan: Mistake. Really?",
            "[%evaluation 3] [%eval 1",
            "[%eval 0.25,45] [%eval #3,20] [%eval 0.25, 45] [%eval 0.3 at depth 40]",
        ] {
            assert_eq!(without_review(comment).text, comment);
        }
    }
}
