//! A reviewed game as it reads without scripts: the moves, and what is said about them.

use maud::{Markup, html};

use crate::chess::Color;
use crate::review::model::{GameRecord, PlyRecord};

pub fn game(game: &GameRecord) -> Markup {
    let facts = [&game.event, &game.site, &game.opening];
    html! {
        .prose {
            p.facts { @for fact in facts.into_iter().flatten() { span { bdi { (fact) } } } }
            @if let Some(url) = &game.url { a.outward href=(url) rel="noreferrer" { (url) } }
            @for comment in &game.comments { blockquote dir="auto" { (comment) } }
            @for moves in game.moves.split_inclusive(has_remarks) {
                p { @for (index, ply) in moves.iter().enumerate() { (name(ply, index == 0)) " " } }
                @if let Some(last) = moves.last() { (remarks(last)) }
            }
        }
    }
}

fn name(ply: &PlyRecord, is_first: bool) -> String {
    let is_numbered = is_first || ply.mv.color == Color::White;
    let name = if is_numbered { ply.mv.numbered() } else { ply.mv.san.clone() };
    match ply.review.as_ref().map(|review| (review.judgement, &review.praise)) {
        Some((Some(judgement), _)) => name + judgement.sign(),
        Some((None, Some(_))) => name + "!",
        _ => name,
    }
}

fn has_remarks(ply: &PlyRecord) -> bool {
    let mut review = ply.review.iter();
    !ply.comments.is_empty() || review.any(|one| one.judgement.is_some() || one.praise.is_some())
}

fn remarks(ply: &PlyRecord) -> Markup {
    html! {
        @if let Some(review) = &ply.review {
            @if let Some(judgement) = review.judgement {
                blockquote {
                    strong { (judgement) } " (" (review.best_score.text) " → " (review.score.text) "). "
                    span.why { (review.text) } " Better: " (review.best.san)
                }
            } @else if review.praise.is_some() {
                blockquote { (review.text) }
            }
        }
        @for comment in &ply.comments { blockquote dir="auto" { (comment) } }
    }
}
