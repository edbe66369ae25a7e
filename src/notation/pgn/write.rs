//! Writing a game in PGN's export format.

use std::fmt;

use super::{Annotation, GameResult, Pgn, ROSTER};
use crate::chess::{Board, Color};

const LINE_WIDTH: usize = 79;

impl fmt::Display for Pgn {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, value) in self.exported_tags() {
            let value = value.replace('\\', r"\\").replace('"', "\\\"");
            let value = value.replace(|letter: char| letter.is_ascii_control(), " ");
            writeln!(formatter, "[{name} \"{value}\"]")?;
        }
        let movetext = format!("{} {}", self.movetext(), self.result_text());
        // The line ends that a comment already has stay.
        let mut lines = movetext.trim_start().split('\n').flat_map(wrap);
        lines.try_for_each(|line| write!(formatter, "\n{line}"))
    }
}

impl Pgn {
    /// The roster in its own order, then the others in that of ASCII.
    fn exported_tags(&self) -> Vec<(&str, String)> {
        let roster = ROSTER.map(|(name, unknown)| {
            let value = if name == "Result" {
                self.result_tag.as_deref().or(Some(self.result_text()))
            } else {
                self.tag(name)
            };
            (name, value.unwrap_or(unknown).to_owned())
        });
        let in_roster = |name| ROSTER.iter().any(|(known, _)| known.eq_ignore_ascii_case(name));
        let others = self.tags().filter(|&(name, _)| !in_roster(name));
        let mut others: Vec<_> = others.map(|(name, value)| (name, value.to_owned())).collect();
        let (start, variant) = (self.game.start(), self.tag("Variant"));
        if needs_chess960(start) && variant.is_none() {
            others.push(("Variant", "Chess960".into()));
        }
        if *start != Board::default() || variant.is_some_and(|name| name != "Standard") {
            others.extend([("SetUp", "1".into()), ("FEN", start.to_string())]);
        }
        others.sort_by_key(|&(name, _)| name);
        roster.into_iter().chain(others).collect()
    }

    /// The moves and their annotations, not yet broken into lines.
    pub(super) fn movetext(&self) -> String {
        let mut items: Vec<_> = self.annotations[0].iter().map(Annotation::to_pgn).collect();
        let mut is_interrupted = true;
        let plies = self.game.boards().iter().zip(self.game.moves()).zip(&self.annotations[1..]);
        for ((board, &mv), annotations) in plies {
            let is_numbered = is_interrupted || board.side_to_move() == Color::White;
            items.push(if is_numbered { board.numbered_san(mv) } else { board.san(mv) });
            items.extend(annotations.iter().map(Annotation::to_pgn));
            is_interrupted = !annotations.is_empty();
        }
        items.join(" ")
    }

    fn result_text(&self) -> &'static str {
        self.result.map_or("*", GameResult::as_str)
    }
}

/// Breaks a line at its blanks. Only a word that is too long by itself exceeds the width.
fn wrap(mut text: &str) -> Vec<&str> {
    let mut lines = Vec::new();
    while text.len() > LINE_WIDTH {
        // At the start of a line, these two would make a comment of it.
        let can_start = |&blank: &usize| !text[blank + 1..].starts_with(['%', '#']);
        let mut blanks =
            text.match_indices(' ').map(|(index, _)| index).filter(can_start).peekable();
        let fitting: Vec<_> =
            std::iter::from_fn(|| blanks.next_if(|&at| at <= LINE_WIDTH)).collect();
        let best = fitting.iter().rfind(|&&at| is_good_break(&text[..at], &text[at + 1..]));
        let Some(blank) = best.or(fitting.last()).copied().or_else(|| blanks.next()) else { break };
        lines.push(&text[..blank]);
        text = &text[blank + 1..];
    }
    lines.push(text);
    lines
}

/// A move stays with its number, and a command such as `[%clk 0:03:00]` in one piece. No line
/// should start with `[`, which simple readers take for a tag.
fn is_good_break(before: &str, after: &str) -> bool {
    let undotted = before.trim_end_matches('.');
    let ends_in_number = undotted != before && undotted.ends_with(|end: char| end.is_ascii_digit());
    let is_in_command = before.rfind("[%") > before.rfind(']');
    !ends_in_number && !is_in_command && !after.starts_with(['[', ' ', '}'])
}

/// Whether a side may castle with a king or rook that doesn't stand where standard chess has it.
fn needs_chess960(board: &Board) -> bool {
    board.placement().any(|(square, piece)| {
        board.castling_rooks().contains(square)
            && (board.king(piece.color()).file() != 4 || !matches!(square.file(), 0 | 7))
    })
}
