//! One half-move of a reviewed game.

use serde::{Serialize, Serializer};

use super::{hundredths, lower_case, words};
use crate::chess::{Board, Color, Move};
use crate::notation::CastlingStyle;
use crate::review::{Judgement, MoveReview, Phase, Try, win_share};
use crate::search::Assessment;

/// A move with what the game's file and the review say about it.
#[derive(Debug, Serialize)]
pub struct PlyRecord {
    #[serde(flatten)]
    pub mv: MoveRecord,
    /// The seconds that the player had left after it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock: Option<f32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub comments: Vec<String>,
    /// None for a pass.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub review: Option<Verdict>,
}

/// A move in its place.
#[derive(Clone, Debug, Serialize)]
pub struct MoveRecord {
    /// Counted from 1, so it is the number of half-moves after the move.
    pub ply: usize,
    pub number: u32,
    #[serde(serialize_with = "lower_case")]
    pub color: Color,
    #[serde(serialize_with = "lower_case")]
    pub phase: Phase,
    /// The position before the move.
    pub fen: String,
    pub san: String,
    pub uci: String,
}

/// What the review makes of a move.
#[derive(Debug, Serialize)]
pub struct Verdict {
    /// The position after the move.
    pub score: Score,
    /// The position before it.
    pub best_score: Score,
    /// Whether one side was far ahead before the move, and still is.
    pub decided: bool,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "mark")]
    pub judgement: Option<Judgement>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<ReasonRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub praise: Option<PraiseRecord>,
    /// All that there is to say: the reason or the praise, and the best move.
    pub text: String,
    pub best: Line,
    /// The move, and the best play after it.
    pub played: Line,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tries: Option<Vec<TryRecord>>,
}

/// What a position is worth to White.
#[derive(Debug, Serialize)]
pub struct Score {
    #[serde(flatten)]
    value: Value,
    #[serde(serialize_with = "hundredths")]
    win_share: f64,
    pub text: String,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "lowercase")]
enum Value {
    Cp(i32),
    /// 0 if the mate is on the board.
    Mate(i32),
}

/// Moves between spaces, as Lichess's API has them. Lists would double the size of a page.
#[derive(Debug, Serialize)]
pub struct Line {
    pub san: String,
    uci: String,
}

#[derive(Debug, Serialize)]
pub struct ReasonRecord {
    kind: &'static str,
    missed: bool,
    /// The kind as a habit that a player could work on.
    pub heading: &'static str,
    text: String,
    squares: Vec<String>,
    pieces: Vec<PieceRecord>,
    /// How far the text goes into the best line if `missed`, and else into the played one.
    plies: usize,
}

#[derive(Debug, Serialize)]
struct PieceRecord {
    square: String,
    /// Its letter in FEN.
    piece: char,
}

#[derive(Debug, Serialize)]
pub struct PraiseRecord {
    kind: &'static str,
    text: String,
}

/// A move that could have been played.
#[derive(Debug, Serialize)]
pub struct TryRecord {
    /// Whether the review would leave it unmarked.
    good: bool,
    score: Score,
    /// The move, and the best play after it.
    line: Line,
}

impl MoveRecord {
    pub fn new(ply: usize, board: &Board, mv: Move) -> Self {
        let (san, uci) = (board.san(mv), mv.to_coordinates(CastlingStyle::Standard));
        let (number, color, phase) = (board.move_number(), board.side_to_move(), Phase::of(board));
        Self { ply, number, color, phase, fen: board.to_string(), san, uci }
    }

    /// As in `15... Nf8`.
    pub fn numbered(&self) -> String {
        let dots = if self.color == Color::White { "." } else { "..." };
        format!("{}{dots} {}", self.number, self.san)
    }
}

impl Verdict {
    pub fn new(mv: &MoveReview, tries: Option<&Vec<Try>>) -> Self {
        let reason = mv.reason.as_ref().map(|reason| ReasonRecord {
            kind: reason.motif.name(),
            missed: reason.is_missed,
            heading: reason.motif.heading(reason.is_missed),
            text: reason.to_string(),
            squares: reason.squares.iter().map(ToString::to_string).collect(),
            pieces: (reason.pieces.iter())
                .map(|(on, piece)| PieceRecord { square: on.to_string(), piece: piece.letter() })
                .collect(),
            plies: reason.line.len(),
        });
        let praise = (mv.praise.as_ref())
            .map(|praise| PraiseRecord { kind: praise.merit.name(), text: praise.to_string() });
        let record = |one: &Try| TryRecord {
            good: one.is_good,
            score: Score::after(mv.player(), one.score),
            line: Line::new(&mv.board, &[&[one.played], &one.reply[..]].concat()),
        };
        Self {
            score: Score::after(mv.player(), mv.score),
            best_score: Score::new(words::for_white(mv.player(), mv.best_score)),
            decided: mv.is_decided(),
            judgement: mv.judgement,
            reason,
            praise,
            text: words::remark(mv),
            best: Line::new(&mv.board, &mv.better_line()),
            played: Line::new(&mv.board, &mv.played_line()),
            tries: tries.map(|tries| tries.iter().map(record).collect()),
        }
    }
}

impl Score {
    pub fn new(for_white: Assessment) -> Self {
        let value = match for_white {
            Assessment::Centipawns(centipawns) => Value::Cp(centipawns),
            Assessment::Mate(moves) => Value::Mate(moves),
        };
        Self { value, win_share: win_share(for_white), text: words::score(for_white) }
    }

    /// The position after a move that is worth so much to its player.
    fn after(player: Color, score: Assessment) -> Self {
        words::after_move(player, score).map(Self::new).unwrap_or_else(|| Self {
            value: Value::Mate(0),
            win_share: win_share(words::for_white(player, score)),
            text: "Checkmate".into(),
        })
    }
}

impl Line {
    pub fn new(start: &Board, moves: &[Move]) -> Self {
        let (mut board, mut san, mut uci) = (*start, Vec::new(), Vec::new());
        for &mv in moves {
            san.push(board.san(mv));
            uci.push(mv.to_coordinates(CastlingStyle::Standard));
            board = board.after(mv);
        }
        Self { san: san.join(" "), uci: uci.join(" ") }
    }
}

fn mark<S: Serializer>(judgement: &Option<Judgement>, serializer: S) -> Result<S::Ok, S::Error> {
    judgement.map(|judgement| judgement.to_string().to_lowercase()).serialize(serializer)
}
