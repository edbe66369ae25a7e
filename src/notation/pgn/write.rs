//! Writing a game in PGN's export format.

use std::fmt::{self, Write};

use super::{GameResult, Pgn, ROSTER};
use crate::chess::{Board, Color};

const LINE_WIDTH: usize = 79;

impl fmt::Display for Pgn {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_tags(formatter)?;
        writeln!(formatter)?;
        let mut column = 0;
        for item in self.movetext() {
            if column > 0 {
                let fits = column + 1 + item.len() <= LINE_WIDTH;
                formatter.write_char(if fits { ' ' } else { '\n' })?;
                column = if fits { column + 1 } else { 0 };
            }
            formatter.write_str(&item)?;
            column += item.len();
        }
        Ok(())
    }
}

impl Pgn {
    fn write_tags(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut write = |name: &str, value: &str| {
            let value = value.replace('\\', r"\\").replace('"', "\\\"");
            writeln!(formatter, "[{name} \"{}\"]", value.replace(char::is_control, " "))
        };
        for (name, unknown) in ROSTER {
            let value = if name == "Result" { Some(self.result_text()) } else { self.tag(name) };
            write(name, value.unwrap_or(unknown))?;
        }
        for (name, value) in &self.tags {
            if !ROSTER.iter().any(|(known, _)| known.eq_ignore_ascii_case(name)) {
                write(name, value)?;
            }
        }
        let start = self.game.start();
        if needs_chess960(start) && self.tag("Variant").is_none() {
            write("Variant", "Chess960")?;
        }
        if *start != Board::default() || self.tag("Variant").is_some_and(|name| name != "Standard")
        {
            write("SetUp", "1")?;
            write("FEN", &start.to_string())?;
        }
        Ok(())
    }

    /// The pieces of text between which a line may be broken.
    fn movetext(&self) -> Vec<String> {
        let mut items = self.notes[0].clone();
        let mut is_interrupted = true;
        let plies = self.game.boards().iter().zip(self.game.moves()).zip(&self.notes[1..]);
        for ((board, &mv), notes) in plies {
            let is_numbered = is_interrupted || board.side_to_move() == Color::White;
            items.push(if is_numbered { board.numbered_san(mv) } else { board.san(mv) });
            items.extend_from_slice(notes);
            is_interrupted = !notes.is_empty();
        }
        items.push(self.result_text().into());
        items
    }

    fn result_text(&self) -> &'static str {
        self.result.map_or("*", GameResult::as_str)
    }
}

/// Whether a side may castle with a king or rook that doesn't stand where standard chess has it.
fn needs_chess960(board: &Board) -> bool {
    board.placement().any(|(square, piece)| {
        board.castling_rooks().contains(square)
            && (board.king(piece.color()).file() != 4 || !matches!(square.file(), 0 | 7))
    })
}
