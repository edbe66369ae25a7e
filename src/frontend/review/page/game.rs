//! One game's markup. A *step* is the position after so many half-moves.

use maud::{Markup, html};

use crate::chess::{Board, Color, Move};
use crate::frontend::review::comments::users_words;
use crate::frontend::review::text::{self, explanation, known_tag, score_for_white};
use crate::frontend::review::{LONGEST_LINE, Reviewed};
use crate::notation::pgn::Annotation;
use crate::notation::{CastlingStyle, Pgn};
use crate::review::{Judgement, MoveReview, Performance, Review};

pub fn article(game: &Reviewed) -> Markup {
    let Reviewed { pgn, review, .. } = game;
    let facts = ["Event", "Site", "Date", "Opening"].map(|name| known_tag(pgn, name));
    html! {
        article data-start=(pgn.game().start()) {
            header {
                h1 {
                    (player(pgn, Color::White))
                    span.result { (result(pgn)) }
                    (player(pgn, Color::Black))
                }
                p.facts { @for fact in facts.iter().flatten() { span { bdi { (fact) } } } }
            }
            .stage {}
            (graph(pgn, review))
            section.notes aria-live="polite" {
                @for step in 0..=pgn.game().moves().len() { (note(game, step)) }
            }
            (figures(review))
            (moments(review))
            (move_list(pgn, review))
        }
    }
}

pub fn player(pgn: &Pgn, color: Color) -> Markup {
    html! {
        span.who {
            (side(color))
            bdi.name { (text::name(pgn, color).unwrap_or_else(|| color.to_string())) }
            @if let Some(rating) = text::rating(pgn, color) { bdi.rating { (rating) } }
        }
    }
}

fn side(color: Color) -> Markup {
    html! { span.side.(lower_case(color)) title=(color) {} }
}

pub fn result(pgn: &Pgn) -> String {
    text::result(pgn).replace("1/2", "½").replace(['-', '*'], "–")
}

/// White's win share over the game.
fn graph(pgn: &Pgn, review: &Review) -> Markup {
    let steps = pgn.game().moves().len().max(1) as f64;
    let point = |step: usize, share: f64| (100.0 * step as f64 / steps, 100.0 - share);
    let after = |mv: &MoveReview| point(mv.ply + 1, mv.white_share(mv.score));
    let start = review.moves.first().map(|mv| point(0, mv.white_share(mv.best_score)));
    let points = start.into_iter().chain(review.moves.iter().map(after));
    let outline: String = points.map(|(x, y)| format!("L{x:.2} {y:.1}")).collect();
    html! {
        section.graph { .plot {
            svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img"
                aria-label="White's winning chances over the game" {
                path.area d={ "M0 100" (outline) "H100V100z" } {}
                path.even d="M0 50H100" {}
            }
            @for mv in &review.moves {
                @if let Some(judgement) = mv.judgement {
                    @let (x, y) = after(mv);
                    span.pin data-step=(mv.ply + 1) style=(format!("left:{x:.2}%;top:{y:.1}%")) {
                        (badge(judgement))
                    }
                }
            }
        } }
    }
}

fn figures(review: &Review) -> Markup {
    let sides = Color::ALL.map(|color| review.performance(color));
    let row = |label: Markup, value: &dyn Fn(Performance) -> String| {
        html! { tr { th scope="row" { (label) } @for side in sides { td { (side.map_or("–".into(), value)) } } } }
    };
    let plurals = ["Inaccuracies", "Mistakes", "Blunders"];
    html! {
        section.figures { table {
            thead { tr { td {} @for color in Color::ALL { th scope="col" { (side(color)) " " (color) } } } }
            tbody {
                (row(html! { "Accuracy" }, &|side| format!("{:.0}%", side.accuracy)))
                (row(html! { abbr title="Average centipawn loss" { "Avg. loss" } }, &|side| format!("{:.0}", side.average_centipawn_loss)))
                @for (mark, plural) in Judgement::ALL.into_iter().zip(plurals) {
                    (row(html! { (badge(mark)) " " (plural) }, &|side| side.count(mark).to_string()))
                }
            }
        } }
    }
}

fn moments(review: &Review) -> Markup {
    let moments = review.deciding_moments();
    html! {
        @if !moments.is_empty() {
            section.moments {
                h2 { "Deciding moments" }
                @for mv in moments {
                    button data-step=(mv.ply + 1) {
                        (mv.board.numbered_san(mv.played)) " "
                        @if let Some(judgement) = mv.judgement { (badge(judgement)) }
                    }
                }
            }
        }
    }
}

fn move_list(pgn: &Pgn, review: &Review) -> Markup {
    let game = pgn.game();
    html! {
        section.moves aria-label="Moves" {
            @for (ply, (board, &played)) in game.boards().iter().zip(game.moves()).enumerate() {
                @let mv = review.at(ply);
                @if ply == 0 || board.side_to_move() == Color::White {
                    span.number { (board.move_number()) }
                }
                button.move.(lower_case(board.side_to_move()))
                    data-step=(ply + 1)
                    data-move=(coordinates(played))
                    data-name=(board.numbered_san(played))
                    data-score=[mv.map(score_after)]
                    data-best=[mv.filter(|mv| !mv.is_best()).map(|mv| board.san(mv.best[0]))] {
                    (board.san(played))
                    @if let Some(judgement) = mv.and_then(|mv| mv.judgement) { " " (badge(judgement)) }
                }
            }
        }
    }
}

/// The position after the move, from White's side.
fn score_after(mv: &MoveReview) -> String {
    mv.evaluation().map_or("Checkmate".into(), text::score)
}

/// What is to be said at a step, if anything: the mark with its lines, and the user's comments.
fn note(game: &Reviewed, step: usize) -> Markup {
    let words = |annotation: &Annotation| match annotation {
        Annotation::Comment(text) => Some(users_words(text)),
        _ => None,
    };
    let comments = game.pgn.annotations(step).iter().filter_map(words);
    let comments: Vec<String> = comments.filter(|text| !text.is_empty()).collect();
    let mv = step.checked_sub(1).and_then(|ply| game.review.at(ply));
    let mark = mv.and_then(|mv| Some((mv, mv.judgement?)));
    html! {
        @if mark.is_some() || !comments.is_empty() {
            .note data-note=(step) {
                @if let Some((mv, judgement)) = mark { (verdict(game, mv, judgement)) }
                @for comment in comments { blockquote dir="auto" { (comment) } }
            }
        }
    }
}

fn verdict(game: &Reviewed, mv: &MoveReview, judgement: Judgement) -> Markup {
    let [best, score] = [mv.best_score, mv.score].map(|score| score_for_white(mv, score));
    let named = |&one: &Move| format!("{}:{}", coordinates(one), mv.board.san(one));
    let joined = |moves: &[Move]| moves.iter().map(named).collect::<Vec<_>>().join(" ");
    html! {
        h2 {
            (badge(judgement)) " " (mv.board.numbered_san(mv.played)) " · " (judgement) " "
            span.score { (best) " → " (score) }
        }
        p.why { (with_numbers_attached(&explanation(mv))) }
        p.line.better { span.label { "Better" } (line(&mv.board, &mv.best)) }
        @if !mv.reply.is_empty() {
            p.line.played { span.label { "Played" } (line(&mv.board, &[&[mv.played], &mv.reply[..]].concat())) }
        }
        @if let Some(good) = game.alternatives.get(&mv.ply) {
            button.try.action data-legal=(joined(&mv.board.legal_moves())) data-good=(joined(good)) {
                "Try it yourself"
            }
        }
    }
}

fn line(start: &Board, moves: &[Move]) -> Markup {
    let boards = moves
        .iter()
        .scan(*start, |board, &mv| Some(std::mem::replace(board, Board::after(board, mv))));
    html! {
        span.steps {
            @for (index, (before, &mv)) in boards.zip(moves).take(LONGEST_LINE).enumerate() {
                button data-move=(coordinates(mv)) {
                    @if index == 0 || before.side_to_move() == Color::White {
                        (before.numbered_san(mv))
                    } @else {
                        (before.san(mv))
                    }
                }
            }
        }
    }
}

/// Keeps a line from breaking between a move's number and the move.
fn with_numbers_attached(text: &str) -> String {
    let is_number = |word: &str| word.starts_with(char::is_numeric) && word.ends_with(". ");
    let attach = |word: &str| word.replace(' ', if is_number(word) { "\u{a0}" } else { " " });
    text.split_inclusive(' ').map(attach).collect()
}

/// The sign tells the marks apart, and so do shape and colour.
fn badge(judgement: Judgement) -> Markup {
    html! { abbr.badge.(lower_case(judgement)) title=(judgement) { (judgement.sign()) } }
}

/// Castling is the king's move to its rook, so that the script needs no rule for Chess960.
fn coordinates(mv: Move) -> String {
    if mv.is_null() { "--".into() } else { mv.to_coordinates(CastlingStyle::Chess960) }
}

fn lower_case(name: impl ToString) -> String {
    name.to_string().to_lowercase()
}
