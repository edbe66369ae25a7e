//! `banyan bench`: a fixed amount of searching. Its node count is the fingerprint of the search.

use std::error::Error;
use std::time::Instant;

use clap::value_parser;

use crate::chess::Game;
use crate::engine::{Control, Engine, Hold, Purpose};
use crate::eval::{self, Evaluation};
use crate::frontend::console::Console;
use crate::search::{Limits, Statistics};

pub const DEFAULT_DEPTH: u32 = 13;

/// Openings, middlegames open and closed, attacks, endings, and one position from Chess960.
pub const POSITIONS: [&str; 24] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "r1bq1rk1/1pp2pp1/2np1n1p/p1b1p3/2B1P3/2PP1N1P/PP3PP1/RNBQR1K1 w - - 0 9",
    "r2q1rk1/3nbppp/p2pbn2/1p2p3/4P1P1/1NN1BP2/PPPQ3P/2KR1B1R w - - 0 12",
    "r1bq1rk1/pppnn1bp/3p4/3Pp1p1/2P1Pp2/2N2P2/PP2BBPP/R2QNRK1 w - - 0 13",
    "rnb1k1r1/ppq1np1Q/4p3/3pP3/3p4/P1P5/2P1NPPP/R1B1KB1R b KQq - 1 10",
    "r1bqrnk1/1p2bppp/2p2n2/p2p2B1/3P4/P1NBPN2/1PQ2PPP/1R3RK1 b - - 0 12",
    "r1bq1rk1/pp2nppp/4pb2/3n4/3PB3/2N2N2/PP3PPP/R1BQR1K1 w - - 8 12",
    "rq3rk1/1b1nbppp/pp1ppn2/8/2PQP3/1PN2NP1/PB3PBP/R2R2K1 w - - 3 13",
    "rnb1kbnr/pppp1p1p/8/4q3/2B2p2/3P1Q2/PPP3PP/RNB2RK1 b kq - 0 8",
    "r1b1kb1r/ppp2pp1/2p5/4Pn1p/8/2N2N1P/PPP2PP1/R1B2RK1 w - - 0 11",
    "rnb2rk1/pp2ppbp/6p1/8/3PP3/5N2/q2BBPPP/1R1Q1RK1 b - - 1 12",
    "r2qkb1r/pb1n1p2/4pP2/1ppP2B1/2p5/2N3P1/PP3P1P/R2QKB1R b KQkq - 0 13",
    "rn3rk1/1b2q1pp/1ppbpn2/p2pNp2/2PP4/1P4P1/PB1NPPBP/2RQ1RK1 w - - 0 12",
    "2r2rk1/1b2qppp/p3p3/1p1nN3/3P4/1B4Q1/PP3PPP/2R1R1K1 w - - 2 21",
    "3r2k1/pp3pp1/2n1b2p/4p3/2P1N3/1P2B1P1/P4P1P/R4K2 b - - 1 24",
    "r4rk1/5ppp/1qn5/3p4/1p1P1B2/1P3Q1P/5PP1/2RR2K1 b - - 0 26",
    "6k1/5pp1/1q2p2p/3pP3/p2P2Q1/P6P/5PPK/8 w - - 3 38",
    "8/5pk1/6p1/R6p/P6P/r5P1/5PK1/8 w - - 4 44",
    "8/3k1p2/1p2p1p1/p2n3p/P2P3P/1P1K1PP1/3B4/8 b - - 2 40",
    "8/pp3k2/2p3p1/4Pp1p/1P3P1P/P3K1P1/8/8 w - - 0 36",
    "8/2k2b2/1p4p1/p1p2p1p/P1P2P1P/1P2B1P1/4K3/8 w - - 6 47",
    "4r1k1/1Q3pp1/7p/P7/8/4r2P/5PP1/6K1 b - - 0 35",
    "8/1P3k2/5n2/8/2K3p1/8/5R1p/1r6 w - - 0 58",
    "nrbkqbrn/ppp2ppp/8/3pp3/4P3/1N4N1/PPPP1PPP/1RBKQBR1 b KQkq - 1 3",
];

#[derive(clap::Args)]
pub struct Arguments {
    /// The depth to which each position is searched
    #[arg(default_value_t = DEFAULT_DEPTH, value_parser = value_parser!(u32).range(1..=100))]
    depth: u32,
    /// Neural, Classical or Simple
    #[arg(long, value_name = "NAME", default_value_t = Evaluation::default().to_string())]
    evaluation: String,
    /// The threads that search; with more than one the node count varies
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=512))]
    threads: u16,
}

impl Arguments {
    pub fn to_depth(depth: u32) -> Self {
        Self { depth, evaluation: Evaluation::default().to_string(), threads: 1 }
    }
}

pub fn run(arguments: Arguments) -> Result<(), Box<dyn Error>> {
    let control = Control::new(Hold::default());
    let console = Console::default();
    console.send(&measure(&arguments, &control, |line| console.send(line))?);
    Ok(())
}

/// Searches every position on an engine of its own, so that no option can change the count.
/// It prints its progress and returns the summary, which is the line that OpenBench reads.
pub fn measure(
    arguments: &Arguments,
    control: &Control,
    print: impl Fn(&str),
) -> Result<String, Box<dyn Error>> {
    let Arguments { depth, evaluation, threads } = arguments;
    let mut engine = Engine::new()?;
    engine.set_option("Evaluation", evaluation)?;
    engine.set_threads((*threads).into())?;
    let (evaluation, kernel) = (engine.options().evaluation, eval::kernel_name());
    print(&format!("Depth {depth}, evaluation {evaluation}, kernel {kernel}, threads {threads}"));

    let mut total = Statistics::default();
    for fen in POSITIONS {
        engine.new_game();
        let game = Game::new(fen.parse()?);
        let started = Instant::now();
        let line =
            engine.think(&game, &Limits::depth(*depth), Purpose::Analysis, control, &|_| {})?;
        if control.is_stopped() {
            return Err("the bench was stopped before the end".into());
        }
        total.time += started.elapsed();
        total.nodes += line.statistics.nodes;
        print(&format!("{fen:<76} {:>10}", line.statistics.nodes));
    }
    Ok(format!("{} nodes {} nps", total.nodes, total.nodes_per_second()))
}
