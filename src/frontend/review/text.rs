//! A review in words, for the terminal.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};

use crate::chess::Color;
use crate::notation::Pgn;
use crate::review::model::tags::{name, rating};
use crate::review::model::words::{self, Standing, explanation};
use crate::review::{Judgement, MoveReview, Review};

/// The most half-moves of a line that are shown in a sentence.
const SHORT_LINE: usize = 5;

/// Both players' figures and the moments that decided the game, with colour for `anstream`.
pub fn summary(pgn: &Pgn, review: &Review) -> String {
    let names = Color::ALL.map(|color| player(pgn, color));
    let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    let mut text = format!("{:width$}  Accuracy  Avg. loss  Inaccuracies  Mistakes  Blunders", "");
    for (color, name) in Color::ALL.into_iter().zip(names) {
        let Some(figures) = review.performance(color) else { continue };
        let (accuracy, loss) = (figures.accuracy, figures.average_centipawn_loss);
        let [inaccuracies, mistakes, blunders] = Judgement::ALL.map(|mark| figures.count(mark));
        let counts = format!("{inaccuracies:12}  {mistakes:8}  {blunders:8}");
        let _ = write!(text, "\n{name:width$}  {accuracy:7.0}%  {loss:9.0}  {counts}");
    }
    text.push('\n');
    let moments = review.deciding_moments();
    if moments.is_empty() {
        text.push_str("\nNo move deserves a mark.");
    }
    for moment in moments {
        let _ = write!(text, "\n{}", verdict(moment));
    }
    text
}

/// What is to be said of one move, marked or not, with colour for `anstream`.
pub fn verdict(mv: &MoveReview) -> String {
    let played = mv.board.numbered_san(mv.played);
    let [best, score] =
        [mv.best_score, mv.score].map(|score| words::score(words::for_white(mv.player(), score)));
    let Some(judgement) = mv.judgement else {
        return match (&mv.praise, Standing::of(mv)) {
            (Some(praise), _) => {
                format!("{played}! Good move ({score}). {praise} {}", expected(mv))
            }
            (_, Standing::AsGoodAsAny) => {
                format!("{played} is as good as any move ({score}). {}", expected(mv))
            }
            (_, Standing::Sound) => {
                format!("{played} is sound ({score}). Banyan prefers {} ({best}).", better(mv))
            }
            (_, Standing::TooLateToMatter) => {
                format!("{played} gets no mark ({best} to {score}). {}", words::remark(mv))
            }
        }
        .trim_end()
        .into();
    };
    let style = style(judgement);
    let head = format!("{style}{played}{} {judgement}{style:#}", judgement.sign());
    match &mv.reason {
        Some(_) => format!("{head} ({best} to {score}). {}", explanation(mv)),
        None => format!("{head} ({best} to {score}). Best was {}.", better(mv)),
    }
}

/// A player's name, or the colour if the game has none, and the rating.
fn player(pgn: &Pgn, color: Color) -> String {
    let name = name(pgn, color).unwrap_or_else(|| color.to_string());
    rating(pgn, color).map_or(name.clone(), |rating| format!("{name} ({rating})"))
}

/// Who played, and how it ended.
pub fn title(pgn: &Pgn) -> String {
    let [white, black] = Color::ALL.map(|color| player(pgn, color));
    format!("{white} - {black}, {}", words::result(pgn.result()))
}

fn better(mv: &MoveReview) -> String {
    mv.board.numbered_line(&mv.best[..mv.best.len().min(SHORT_LINE)])
}

fn expected(mv: &MoveReview) -> String {
    match &mv.reply[..mv.reply.len().min(SHORT_LINE)] {
        [] => String::new(),
        reply => format!("Banyan expects {}.", mv.board.after(mv.played).numbered_line(reply)),
    }
}

pub fn style(judgement: Judgement) -> Style {
    let color = match judgement {
        Judgement::Inaccuracy => AnsiColor::Cyan,
        Judgement::Mistake => AnsiColor::Yellow,
        Judgement::Blunder => AnsiColor::Red,
    };
    color.on_default().bold()
}
