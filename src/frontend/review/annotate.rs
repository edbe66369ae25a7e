//! A review written into a game's PGN, in place of any earlier one.

use super::LONGEST_LINE;
use super::comments::{signed, users_part};
use crate::chess::Board;
use crate::notation::Pgn;
use crate::notation::pgn::{Annotation, Variation};
use crate::review::{Judgement, MoveReview, Review};
use crate::search::Assessment;

/// The comment that ends each of Banyan's variations.
const LINE_SIGNATURE: &str = "Banyan's line";
/// The glyphs from `!` to `?!`, of which a move has at most one.
const MOVE_GLYPHS: std::ops::RangeInclusive<u8> = 1..=6;

pub fn annotate(pgn: &mut Pgn, review: &Review) {
    for mv in &review.moves {
        let annotations = pgn.annotations_mut(mv.ply + 1);
        annotations.retain_mut(|annotation| keep_users_part(annotation, mv));
        add_comment(annotations, mv);
        if let Some(judgement) = mv.judgement {
            annotations.insert(0, Annotation::Glyph(judgement.glyph()));
            annotations.push(Annotation::Variation(better_line(mv)));
        }
    }
}

/// Takes out what the review replaces, and tells whether anything is left.
fn keep_users_part(annotation: &mut Annotation, mv: &MoveReview) -> bool {
    match annotation {
        Annotation::Glyph(glyph) if mv.judgement.is_some() => !MOVE_GLYPHS.contains(glyph),
        Annotation::Glyph(glyph) => Judgement::ALL.iter().all(|mark| mark.glyph() != *glyph),
        Annotation::Comment(comment) => {
            let kept = users_part(comment, "[%eval ");
            if !kept.split_whitespace().eq(comment.split_whitespace()) {
                *comment = format!(" {kept} ");
            }
            !kept.is_empty()
        }
        Annotation::Variation(variation) => !is_banyans(variation, &mv.board),
    }
}

/// Joins the evaluation and the explanation to the move's first comment, since not every reader
/// keeps several.
fn add_comment(annotations: &mut Vec<Annotation>, mv: &MoveReview) {
    let evaluation = mv.evaluation().map(|score| match score {
        Assessment::Centipawns(centipawns) => {
            format!("[%eval {:.2}]", f64::from(centipawns) / 100.0)
        }
        Assessment::Mate(moves) => format!("[%eval #{moves}]"),
    });
    let place = annotations.iter().take_while(|one| matches!(one, Annotation::Glyph(_))).count();
    let mut users = None;
    if let Some(Annotation::Comment(comment)) = annotations.get(place) {
        users = Some(comment.trim().to_owned());
        annotations.remove(place);
    }
    let parts: Vec<String> = [evaluation, users, signed(mv)].into_iter().flatten().collect();
    if !parts.is_empty() {
        annotations.insert(place, Annotation::Comment(format!(" {} ", parts.join(" "))));
    }
}

fn better_line(mv: &MoveReview) -> Variation {
    let mut line = Pgn::new(mv.board);
    for &best in mv.best.iter().take(LONGEST_LINE) {
        line.play(best).expect("the engine's lines are legal");
    }
    let end = line.game().moves().len();
    line.annotations_mut(end).push(Annotation::Comment(format!(" {LINE_SIGNATURE} ")));
    Variation::of(&line)
}

/// Whether a review wrote the variation, and nobody has added to it since.
fn is_banyans(variation: &Variation, board: &Board) -> bool {
    variation.read(*board).is_ok_and(|line| {
        let end = line.game().moves().len();
        let is_signed = matches!(line.annotations(end), [Annotation::Comment(comment)]
            if comment.split_whitespace().eq(LINE_SIGNATURE.split(' ')));
        is_signed && (0..end).all(|ply| line.annotations(ply).is_empty())
    })
}
