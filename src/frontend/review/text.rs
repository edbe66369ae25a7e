//! A review in words, for the terminal and for the other forms to quote.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};

use crate::chess::Color;
use crate::notation::Pgn;
use crate::notation::pgn::GameResult;
use crate::review::{Judgement, MoveReview, Review, is_tablebase_score};
use crate::search::Assessment;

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
    let [best, score] = [mv.best_score, mv.score].map(|score| score_for_white(mv, score));
    let Some(judgement) = mv.judgement else {
        return match mv.is_best() || mv.best_score <= mv.score {
            true => format!("{played} is as good as any move ({score}). {}", expected(mv)),
            false => {
                format!("{played} is sound ({score}). Banyan prefers {} ({best}).", better(mv))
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

/// The reason for a mark, if there is one, and the best move.
pub fn explanation(mv: &MoveReview) -> String {
    let reason = mv.reason.as_ref().map_or(String::new(), |reason| format!("{reason} "));
    format!("{reason}{} was best.", mv.board.san(mv.best[0]))
}

/// One of a move's two scores, from White's side.
pub fn score_for_white(mv: &MoveReview, score: Assessment) -> String {
    let sign = mv.player().sign();
    self::score(match score {
        Assessment::Centipawns(centipawns) => Assessment::Centipawns(centipawns * sign),
        Assessment::Mate(moves) => Assessment::Mate(moves * sign),
    })
}

/// A score that is White's.
pub fn score(score: Assessment) -> String {
    let leader = |lead: i32| if lead > 0 { Color::White } else { Color::Black };
    match score {
        Assessment::Mate(moves) => format!("{} mates in {}", leader(moves), moves.abs()),
        Assessment::Centipawns(lead) if is_tablebase_score(lead) => {
            format!("{} wins", leader(lead))
        }
        Assessment::Centipawns(_) => score.to_string(),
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
    format!("{white} - {black}, {}", result(pgn))
}

pub fn result(pgn: &Pgn) -> &'static str {
    pgn.result().map_or("*", GameResult::as_str)
}

pub fn name(pgn: &Pgn, color: Color) -> Option<String> {
    known_tag(pgn, &color.to_string())
}

pub fn rating(pgn: &Pgn, color: Color) -> Option<String> {
    known_tag(pgn, &format!("{color}Elo"))
}

/// A tag that says something, without the characters that would steer a terminal.
pub fn known_tag(pgn: &Pgn, name: &str) -> Option<String> {
    let value = pgn.tag(name)?.replace(char::is_control, " ");
    let value = value.trim().trim_end_matches(".??");
    value.contains(|letter| !"?-".contains(letter)).then(|| value.into())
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

fn style(judgement: Judgement) -> Style {
    let color = match judgement {
        Judgement::Inaccuracy => AnsiColor::Cyan,
        Judgement::Mistake => AnsiColor::Yellow,
        Judgement::Blunder => AnsiColor::Red,
    };
    color.on_default().bold()
}
