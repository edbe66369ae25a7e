//! Drawing the board.

use std::fmt;

use anstyle::{Ansi256Color, Style};

use crate::chess::{Bitboard, Color, Game, Piece, Square};

#[derive(Clone, Copy)]
pub enum Look {
    Colour,
    Plain,
}

/// A game's position as seen by the side at the bottom.
pub struct Diagram<'a> {
    pub game: &'a Game,
    pub bottom: Color,
    pub look: Look,
}

#[derive(Clone, Copy)]
enum Mark {
    None,
    LastMove,
    Check,
}

impl Diagram<'_> {
    fn mark(&self, square: Square) -> Mark {
        let (board, last) =
            (self.game.board(), self.game.moves().last().filter(|mv| !mv.is_null()));
        if board.is_check() && square == board.king(board.side_to_move()) {
            Mark::Check
        } else if last.is_some_and(|mv| [mv.from(), mv.destination()].contains(&square)) {
            Mark::LastMove
        } else {
            Mark::None
        }
    }

    fn cell(&self, square: Square) -> String {
        let (piece, mark) = (self.game.board().piece_on(square), self.mark(square));
        match self.look {
            Look::Colour => colour_cell(piece, mark, Bitboard::LIGHT_SQUARES.contains(square)),
            Look::Plain => plain_cell(piece, mark),
        }
    }
}

impl fmt::Display for Diagram<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let square = |column: u8, row: u8| match self.bottom {
            Color::White => Square::at(column, 7 - row),
            Color::Black => Square::at(7 - column, row),
        };
        for row in 0..8 {
            let cells: String = (0..8).map(|column| self.cell(square(column, row))).collect();
            writeln!(formatter, " {} {}", square(0, row).rank() + 1, cells.trim_end())?;
        }
        formatter.write_str("  ")?;
        (0..8).try_for_each(|column| write!(formatter, "  {}", square(column, 0).file_letter()))
    }
}

fn plain_cell(piece: Option<Piece>, mark: Mark) -> String {
    let letter = piece.map_or('.', Piece::letter);
    match mark {
        Mark::None => format!(" {letter} "),
        Mark::LastMove => format!("[{letter}]"),
        Mark::Check => format!("!{letter}!"),
    }
}

/// Every colour is fixed, so the board looks the same under any theme. The squares are mid-tones,
/// on which both white and black pieces show.
fn colour_cell(piece: Option<Piece>, mark: Mark, is_light: bool) -> String {
    // Both sides get the solid glyphs; U+FE0E keeps the pawn from being drawn as an emoji.
    const GLYPHS: [&str; 6] = ["♟\u{fe0e}", "♞", "♝", "♜", "♛", "♚"];
    const INKS: [u8; 2] = [231, 16];
    let paper = match (mark, is_light) {
        (Mark::None, true) => 173,
        (Mark::None, false) => 130,
        (Mark::LastMove, true) => 107,
        (Mark::LastMove, false) => 64,
        (Mark::Check, _) => 196,
    };
    let ink = piece.map(|piece| Ansi256Color(INKS[piece.color().index()]).into());
    let style = Style::new().fg_color(ink).bg_color(Some(Ansi256Color(paper).into()));
    format!("{style} {} {style:#}", piece.map_or(" ", |piece| GLYPHS[piece.kind().index()]))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after_check(bottom: Color, look: Look) -> String {
        let mut game = Game::new("4k3/8/8/8/8/8/8/R3K3 w - -".parse().unwrap());
        game.play(game.board().parse_san("Ra8").unwrap()).unwrap();
        Diagram { game: &game, bottom, look }.to_string()
    }

    #[test]
    fn the_plain_board_marks_the_last_move_and_the_check_from_either_side() {
        let rows = |bottom| {
            let text = after_check(bottom, Look::Plain);
            [0, 7, 8].map(|row| text.lines().nth(row).unwrap().to_owned())
        };
        #[rustfmt::skip]
        assert_eq!([rows(Color::White), rows(Color::Black)], [[
            " 8 [R] .  .  . !k! .  .  .",
            " 1 [.] .  .  .  K  .  .  .",
            "    a  b  c  d  e  f  g  h",
        ], [
            " 1  .  .  .  K  .  .  . [.]",
            " 8  .  .  . !k! .  .  . [R]",
            "    h  g  f  e  d  c  b  a",
        ]]);
    }

    #[test]
    fn the_coloured_board_marks_them_too() {
        let text = after_check(Color::White, Look::Colour);
        assert!(text.contains(&colour_cell(Piece::from_letter('k'), Mark::Check, true)));
        assert!(text.contains(&colour_cell(Piece::from_letter('R'), Mark::LastMove, true)));
        assert!(text.contains(&colour_cell(None, Mark::LastMove, false)));
    }
}
