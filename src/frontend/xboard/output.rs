//! The lines that the engine writes.

use std::cmp::Reverse;
use std::fmt::Display;

use crate::chess::{Board, Color, Move, Outcome};
use crate::engine::Notice;
use crate::engine::options::{DECLARATIONS, Declaration, Kind};
use crate::frontend::protocol::NAME;
use crate::notation::CastlingStyle;
use crate::search::{Assessment, Line};

/// The options that XBoard has commands for, or no use for.
const NOT_OFFERED: [&str; 7] =
    ["Hash", "Threads", "SyzygyPath", "Ponder", "UCI_Chess960", "UCI_ShowWDL", "UCI_AnalyseMode"];

/// The answer to `protover`.
pub fn features() -> impl Iterator<Item = String> {
    let abilities = [
        format!("myname=\"{NAME}\" variants=\"normal\" egt=\"syzygy\""),
        "ping=1 setboard=1 usermove=1 sigint=0 colors=0 analyze=1 memory=1 smp=1".into(),
        "debug=1 nps=0".into(),
    ];
    let offered = DECLARATIONS.iter().filter(|option| !NOT_OFFERED.contains(&option.name));
    let features = abilities.into_iter().chain(offered.map(option)).chain(["done=1".into()]);
    features.map(|feature| format!("feature {feature}"))
}

fn option(declaration: &Declaration) -> String {
    let control = match &declaration.kind {
        Kind::Button => "button".into(),
        Kind::Check { default } => format!("check {}", u8::from(*default)),
        Kind::Spin { default, min, max } => format!("spin {default} {min} {max}"),
        Kind::Combo { default, choices } => {
            let mark = |choice| format!("{}{choice}", if choice == default { "*" } else { "" });
            format!("combo {}", Vec::from_iter(choices.iter().map(mark)).join(" /// "))
        }
        Kind::Path => "file ".into(),
    };
    format!("option=\"{} -{control}\"", declaration.name.replace(' ', ""))
}

pub fn coordinates(mv: Move) -> String {
    mv.to_coordinates(CastlingStyle::Standard)
}

/// Depth, score, centiseconds, nodes and the moves.
pub fn thinking(line: &Line) -> String {
    const MATE: i32 = 100_000;
    let score = match line.score {
        Assessment::Centipawns(centipawns) => centipawns,
        Assessment::Mate(moves) => moves + if moves > 0 { MATE } else { -MATE },
    };
    let (time, nodes) = (line.statistics.time.as_millis() / 10, line.statistics.nodes);
    let moves: String = line.moves.iter().map(|&mv| format!(" {}", coordinates(mv))).collect();
    format!("{} {score} {time} {nodes}{moves}", line.depth)
}

/// The answer to `bk`: lines that start with a blank, and then an empty one.
pub fn book(board: &Board, mut moves: Vec<(Move, u16)>) -> Vec<String> {
    moves.sort_by_key(|&(_, weight)| Reverse(weight));
    let total = moves.iter().map(|&(_, weight)| f64::from(weight)).sum::<f64>().max(1.0);
    let lines = moves.iter().map(|&(mv, weight)| {
        format!(" {} {:.0}%", board.san(mv), 100.0 * f64::from(weight) / total)
    });
    lines.chain(moves.is_empty().then(|| " No book moves".into())).chain([String::new()]).collect()
}

pub fn result(outcome: Outcome) -> String {
    let score = match outcome.winner() {
        Some(Color::White) => "1-0",
        Some(Color::Black) => "0-1",
        None => "1/2-1/2",
    };
    format!("{score} {{{outcome}}}")
}

pub fn notice(notice: &Notice) -> String {
    match notice {
        Notice::Fault(error) => complaint(error),
        _ => comment(notice),
    }
}

/// A line that only the client's log shows.
pub fn comment(text: impl Display) -> String {
    format!("# {text}")
}

/// For what went wrong without being the client's fault. An `Error` line would end its game.
pub fn complaint(cause: impl Display) -> String {
    format!("tellusererror {cause}")
}

pub fn error(kind: &str, text: &str) -> String {
    format!("Error ({kind}): {text}")
}
