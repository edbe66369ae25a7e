//! The lines that the engine writes. vampirc-uci writes those that it gets right; its `info` has
//! no `wdl`, no mate beyond 127 moves and a misspelt `currmovenumber`.

use std::fmt::Display;

use vampirc_uci::{UciMessage, UciOptionConfig};

use crate::chess::{Board, Move, Piece, Square};
use crate::engine::options::{DECLARATIONS, Declaration, Kind, Options};
use crate::engine::{Event, paths};
use crate::frontend::protocol::NAME;
use crate::notation::CastlingStyle;
use crate::search::{Assessment, Bound, Line, Statistics};

pub const NO_MOVE: &str = "bestmove 0000";

/// The answer to `uci`.
pub fn introduction() -> impl Iterator<Item = String> {
    let id = [UciMessage::id_name(NAME), UciMessage::id_author("the Banyan developers")];
    let options = DECLARATIONS.iter().map(option).map(UciMessage::Option);
    id.into_iter().chain(options).chain([UciMessage::UciOk]).map(|message| message.to_string())
}

fn option(declaration: &Declaration) -> UciOptionConfig {
    let name = declaration.name.into();
    let wide = |number: &i32| Some(i64::from(*number));
    match &declaration.kind {
        Kind::Button => UciOptionConfig::Button { name },
        Kind::Check { default } => UciOptionConfig::Check { name, default: Some(*default) },
        Kind::Spin { default, min, max } => {
            UciOptionConfig::Spin { name, default: wide(default), min: wide(min), max: wide(max) }
        }
        Kind::Combo { default, choices } => {
            UciOptionConfig::Combo { name, default: Some(default.clone()), var: choices.clone() }
        }
        Kind::Path => UciOptionConfig::String { name, default: Some(paths::EMPTY.into()) },
    }
}

pub fn remark(text: impl Display) -> String {
    UciMessage::info_string(text.to_string()).to_string()
}

pub fn error(cause: impl Display) -> String {
    remark(format_args!("error: {cause}"))
}

/// The board from White's side, and its FEN.
pub fn diagram(board: &Board) -> Vec<String> {
    let row = |rank: u8| {
        let pieces = (0..8).map(|file| board.piece_on(Square::at(file, rank)));
        let cells = pieces.flat_map(|piece| [' ', piece.map_or('.', Piece::letter)]);
        format!("{} |{}", rank + 1, String::from_iter(cells))
    };
    let footer = ["+-- a b c d e f g h".into(), format!("Fen: {board}")];
    (0..8).rev().map(row).chain(footer).collect()
}

/// How the news of one search is written.
pub struct Format {
    board: Board,
    pub castling: CastlingStyle,
    show_wdl: bool,
}

impl Format {
    pub fn new(board: &Board, options: &Options) -> Self {
        let castling =
            if options.chess960 { CastlingStyle::Chess960 } else { CastlingStyle::Standard };
        Self { board: *board, castling, show_wdl: options.show_wdl }
    }

    pub fn event(&self, event: &Event) -> String {
        match event {
            Event::Line(line) if line.moves.is_empty() => {
                format!("info depth 0 score {}", score(line.score))
            }
            Event::Line(line) => self.line(line),
            Event::CurrentMove { depth, mv, number } => {
                format!("info depth {depth} currmove {} currmovenumber {number}", self.mv(*mv))
            }
            Event::Pulse(statistics) => format!("info {}", work(statistics)),
            Event::Notice(notice) => remark(notice),
        }
    }

    pub fn best_move(&self, line: &Line) -> String {
        match line.moves[..] {
            [] => NO_MOVE.into(),
            [best] => format!("bestmove {}", self.mv(best)),
            [best, reply, ..] => format!("bestmove {} ponder {}", self.mv(best), self.mv(reply)),
        }
    }

    fn mv(&self, mv: Move) -> String {
        mv.to_coordinates(self.castling)
    }

    fn line(&self, line: &Line) -> String {
        let Line { depth, selective_depth, rank, .. } = line;
        let mut text = format!("info depth {depth} seldepth {selective_depth} multipv {rank}");
        text += &format!(" score {}", score(line.score));
        text += match line.bound {
            Bound::Exact => "",
            Bound::Lower => " lowerbound",
            Bound::Upper => " upperbound",
        };
        if self.show_wdl {
            let [win, draw, loss] = line.score.wdl(&self.board);
            text += &format!(" wdl {win} {draw} {loss}");
        }
        let moves: Vec<_> = line.moves.iter().map(|&mv| self.mv(mv)).collect();
        format!("{text} {} pv {}", work(&line.statistics), moves.join(" "))
    }
}

fn score(assessment: Assessment) -> String {
    match assessment {
        Assessment::Centipawns(centipawns) => format!("cp {centipawns}"),
        Assessment::Mate(moves) => format!("mate {moves}"),
    }
}

fn work(statistics: &Statistics) -> String {
    let Statistics { nodes, time, table_fill, tablebase_hits } = *statistics;
    let speed = statistics.nodes_per_second();
    let hits = if tablebase_hits > 0 { format!(" tbhits {tablebase_hits}") } else { String::new() };
    format!("nodes {nodes} nps {speed} hashfull {table_fill}{hits} time {}", time.as_millis())
}
