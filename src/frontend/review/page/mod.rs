//! Reviews as one web page that needs nothing else.
//!
//! The markup is an index. Each game's row holds its record as JSON, which the scripts show, and
//! the review in prose for where they don't run, as in a phone's preview of a file. Games are
//! written as they are done, so a page of any length takes no more memory.

mod prose;

use std::io::{self, Write};

use maud::{Markup, PreEscaped, html};
use serde::Serialize;

use super::report;
use crate::chess::Color;
use crate::frontend::web;
use crate::review::model::{GameRecord, words};
use crate::review::player::Report;

/// The end of the page, which holds the seal by which a later review knows it.
pub const AROUND_SEAL: [&str; 2] = ["<!-- ", " -->\n</html>\n"];

pub struct Page<W>(W);

impl<W: Write> Page<W> {
    pub fn begin(mut output: W) -> io::Result<Self> {
        let (head, pieces) = (include_str!("head.html"), web::PIECES);
        let styles = web::STYLES.concat() + include_str!("style.css");
        writeln!(output, "{head}<style>\n{styles}</style>\n</head>\n<body>\n{pieces}")?;
        writeln!(output, "<main id=\"index\">\n<h2>Games</h2>\n<ol id=\"games\">")?;
        Ok(Self(output))
    }

    /// A browser that runs scripts builds nothing from `noscript`, and they read a game's JSON
    /// only to show it. That keeps a page of thousands of games quick to open.
    pub fn add(&mut self, game: &GameRecord) -> io::Result<()> {
        let row = html! {
            li id={ "game-" (game.id) } {
                a.row href={ "#" (game.id) } {
                    span.number { (game.id) }
                    @for color in Color::ALL { (player(game, color)) }
                    span.result { (words::result(game.result).replace("1/2", "½").replace(['-', '*'], "–")) }
                    span.date { (game.date.as_deref().unwrap_or_default()) }
                }
                (data(game)?)
                noscript { (prose::game(game)) }
            }
        };
        writeln!(self.0, "{}", row.into_string())
    }

    pub fn end(mut self, report: Option<&Report>) -> io::Result<W> {
        let rest = html! {
            @if let Some(report) = report {
                div id="report" {
                    (data(report)?)
                    noscript { pre { (anstream::adapter::strip_str(&report::text(report))) } }
                }
            }
            footer { "Reviewed by Banyan" }
        };
        let script = web::bundle(include_str!("main.js"));
        writeln!(self.0, "</ol>\n{}\n</main>", rest.into_string())?;
        writeln!(self.0, "<script type=\"module\">\n{script}</script>\n</body>")?;
        Ok(self.0)
    }
}

fn player(game: &GameRecord, color: Color) -> Markup {
    let player = game.player(color);
    html! {
        span.player {
            span.who {
                span.side.(color.to_string().to_lowercase()) title=(color) {}
                bdi.name { (player.name.clone().unwrap_or_else(|| color.to_string())) }
                @if let Some(rating) = &player.rating { bdi.rating { (rating) } }
            }
            @if let Some(figures) = player.figures {
                span.accuracy { (format!("{}%", figures.accuracy.round())) }
            }
        }
    }
}

/// JSON has `<` only within strings, where it may be escaped. Without one, nothing that a game
/// says can end the element.
fn data(value: &impl Serialize) -> io::Result<Markup> {
    let json = serde_json::to_string(value)?.replace('<', "\\u003c");
    Ok(html! { script type="application/json" { (PreEscaped(json)) } })
}
