//! Reviews as one web page that needs nothing else.
//!
//! The markup holds all that is known, and reads well by itself where scripts don't run, as in a
//! phone's preview of a file. The scripts add the board, and know no more chess than how to move
//! a piece. Games are written as they are done, so a page of any length takes no more memory.

mod game;

use std::io::{self, Write};

use maud::html;

use super::Reviewed;
use super::text::{known_tag, name};
use crate::chess::Color;
use crate::review::{Judgement, MoveReview, Phase};

const HEAD: &str = concat!(
    include_str!("head.html"),
    "<style>\n",
    include_str!("style.css"),
    "</style>\n</head>\n<body>\n",
    include_str!("pieces.svg"),
    include_str!("body.html"),
    "<ol id=\"games\">\n",
);
const FOOT: &str = concat!(
    "</ol>\n</main>\n<footer>Reviewed by Banyan</footer>\n<script>\n\"use strict\";\n",
    include_str!("board.js"),
    include_str!("game.js"),
    include_str!("index.js"),
    "</script>\n</body>\n",
);
/// The end of the page, which holds the seal by which a later review knows it.
pub const AROUND_SEAL: [&str; 2] = ["<!-- ", " -->\n</html>\n"];

pub struct Page<W>(W);

impl<W: Write> Page<W> {
    pub fn begin(mut output: W) -> io::Result<Self> {
        output.write_all(HEAD.as_bytes())?;
        Ok(Self(output))
    }

    /// Adds the game's row of the index, with the game inside. A browser that runs scripts builds
    /// nothing from `noscript`, which keeps a page of thousands of games quick to open.
    pub fn add(&mut self, game: &Reviewed) -> io::Result<()> {
        let Reviewed { number, pgn, review, .. } = game;
        let row = html! {
            li id={ "game-" (number) } {
                a.row href={ "#" (number) } {
                    span.number { (number) }
                    @for color in Color::ALL {
                        span.player data-name=[name(pgn, color)] data-errors=(errors(game, color)) {
                            (game::player(pgn, color))
                            @if let Some(figures) = review.performance(color) {
                                span.accuracy { (format!("{:.0}%", figures.accuracy)) }
                            }
                        }
                    }
                    span.result { (game::result(pgn)) }
                    span.date { (known_tag(pgn, "Date").unwrap_or_default()) }
                }
                noscript { (game::article(game)) }
            }
        };
        writeln!(self.0, "{}", row.into_string())
    }

    pub fn end(mut self) -> io::Result<W> {
        self.0.write_all(FOOT.as_bytes())?;
        Ok(self.0)
    }
}

/// A player's mistakes and blunders for the index to count, each as `ply,phase,kind;`.
fn errors(game: &Reviewed, player: Color) -> String {
    let is_error =
        |mv: &&MoveReview| mv.player() == player && mv.judgement >= Some(Judgement::Mistake);
    let entry = |mv: &MoveReview| {
        let phase = match mv.phase() {
            Phase::Opening => 0,
            Phase::Middlegame => 1,
            Phase::Endgame => 2,
        };
        format!("{},{phase},{};", mv.ply + 1, habit(mv))
    };
    game.review.moves.iter().filter(is_error).map(entry).collect()
}

/// The kind of mistake, as a habit that a player could work on.
fn habit(mv: &MoveReview) -> String {
    mv.reason.as_ref().map_or("", |reason| reason.motif.heading(reason.is_missed)).into()
}
