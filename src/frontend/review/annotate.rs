//! A review written into a game's PGN, in place of any earlier one. What a person wrote stays.

use std::ops::RangeInclusive;

use super::comments::{Stripped, has_evaluation, signed, without_review};
use super::variations::{Origin, signed_line};
use crate::chess::Move;
use crate::notation::Pgn;
use crate::notation::pgn::Annotation;
use crate::review::{MoveReview, Review};
use crate::search::Assessment;

/// The glyphs from `!` to `?!`, of which a move has at most one.
const MOVE_GLYPHS: RangeInclusive<u8> = 1..=6;

pub fn annotate(pgn: &mut Pgn, review: &Review) {
    strip(pgn);
    for mv in &review.moves {
        let annotations = pgn.annotations_mut(mv.ply + 1);
        add_comment(annotations, mv);
        if let Some(judgement) = mv.judgement {
            if !MOVE_GLYPHS.into_iter().any(|glyph| annotations.contains(&Annotation::Glyph(glyph)))
            {
                annotations.insert(0, Annotation::Glyph(judgement.glyph()));
            }
            annotations.push(signed_line(mv.board, &mv.better_line()));
            // So that every move that the reason cites can be played through.
            if mv.reason.as_ref().is_some_and(|reason| !reason.is_missed && reason.line.len() > 1) {
                annotations.push(signed_line(mv.board, &mv.played_line()));
            }
        }
    }
}

/// Takes out all that a review replaces.
pub fn strip(pgn: &mut Pgn) {
    for ply in reviewed_plies(pgn) {
        let (origin, mut own_glyph) = (Origin::of(pgn, ply), None);
        let annotations = pgn.annotations_mut(ply + 1);
        annotations.retain_mut(|annotation| match annotation {
            Annotation::Glyph(_) => true,
            Annotation::Comment(comment) => {
                let Stripped { text, mark } = without_review(comment);
                own_glyph = own_glyph.or(mark.map(|mark| mark.glyph()));
                *comment = text;
                !comment.trim_ascii().is_empty()
            }
            Annotation::Variation(variation) => {
                origin.remains_of(variation).map(|remains| *variation = remains).is_some()
            }
        });
        let is_own =
            |one: &Annotation| own_glyph.is_some_and(|glyph| *one == Annotation::Glyph(glyph));
        if let Some(index) = annotations.iter().position(is_own) {
            annotations.remove(index);
        }
    }
}

/// Whether every move has an evaluation, as after a review. One that mates gets none.
pub fn is_annotated(pgn: &Pgn) -> bool {
    let ends_play = |ply: usize| !pgn.game().boards()[ply + 1].has_legal_move();
    reviewed_plies(pgn)
        .into_iter()
        .all(|ply| is_evaluated(pgn.annotations(ply + 1)) || ends_play(ply))
}

fn reviewed_plies(pgn: &Pgn) -> Vec<usize> {
    let moves = pgn.game().moves();
    (0..moves.len()).filter(|&ply| moves[ply] != Move::NULL).collect()
}

fn is_evaluated(annotations: &[Annotation]) -> bool {
    annotations.iter().any(|one| matches!(one, Annotation::Comment(text) if has_evaluation(text)))
}

/// Joins the evaluation and the explanation to the move's first comment, since not every reader
/// keeps several.
fn add_comment(annotations: &mut Vec<Annotation>, mv: &MoveReview) {
    let evaluation =
        mv.evaluation().filter(|_| !is_evaluated(annotations)).map(|score| match score {
            Assessment::Centipawns(centipawns) => {
                format!("[%eval {:.2}]", f64::from(centipawns) / 100.0)
            }
            Assessment::Mate(moves) => format!("[%eval #{moves}]"),
        });
    let agrees =
        mv.judgement.is_some_and(|mark| annotations.contains(&Annotation::Glyph(mark.glyph())));
    let place = annotations.iter().take_while(|one| matches!(one, Annotation::Glyph(_))).count();
    let mut users = None;
    if let Some(Annotation::Comment(comment)) = annotations.get(place) {
        users = Some(comment.trim_ascii().to_owned());
        annotations.remove(place);
    }
    let parts: Vec<String> =
        [evaluation, users, signed(mv, agrees)].into_iter().flatten().collect();
    if !parts.is_empty() {
        annotations.insert(place, Annotation::Comment(format!(" {} ", parts.join(" "))));
    }
}
