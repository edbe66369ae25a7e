//! Telling the user's words in a comment from commands, and from what a review wrote.

use super::text::explanation;
use crate::review::{Judgement, MoveReview};

/// What a review's words begin and end with. By these a later review finds them, also after
/// another program has wrapped them anew or joined them to the user's.
const SIGNATURE: (&str, &str) = ("Banyan:", " was best.");

/// The review's words on a move, if it is marked.
pub fn signed(mv: &MoveReview) -> Option<String> {
    mv.judgement.map(|judgement| format!("{} {judgement}. {}", SIGNATURE.0, explanation(mv)))
}

/// A comment on one line, without a review's words and without the commands that begin like this.
pub fn users_part(comment: &str, command: &str) -> String {
    let one_line = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let words = Judgement::ALL.map(|mark| (format!("{} {mark}. ", SIGNATURE.0), SIGNATURE.1));
    let parts = words.into_iter().chain([(command.into(), "]")]);
    one_line(&parts.fold(one_line(comment), |text, (start, end)| without(&text, &start, end)))
}

fn without(mut text: &str, start: &str, end: &str) -> String {
    let mut kept = String::new();
    while let Some((before, rest)) = text.split_once(start)
        && let Some((_, after)) = rest.split_once(end)
    {
        kept += before;
        text = after;
    }
    kept + text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_evaluations_and_signed_words_are_taken_out() {
        let cases = [
            ("[%eval\n0.3][%clk 0:01:00] Hm", "[%clk 0:01:00] Hm"),
            ("A Banyan:\nBlunder. It stalemates. Kf7 was\nbest. B", "A B"),
            ("Banyan: my engine. Kf7 was best.", "Banyan: my engine. Kf7 was best."),
            ("Banyan: Mistake. Really?", "Banyan: Mistake. Really?"),
            ("[%evaluation 3] [%eval 1", "[%evaluation 3] [%eval 1"),
        ];
        for (comment, expected) in cases {
            assert_eq!(users_part(comment, "[%eval "), expected);
        }
    }
}
