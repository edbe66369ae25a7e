//! Reviews the games of a PGN file, or without one a short game of its own.
//!
//! `cargo run --release --example review -- GAMES.pgn`

use std::error::Error;
use std::fs::File;

use banyan::{Color, Pgn, PgnReader, Reviewer};

const LEGALS_MATE: &str =
    "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5#";

fn main() -> Result<(), Box<dyn Error>> {
    let mut reviewer = Reviewer::with_threads(std::thread::available_parallelism()?)?;
    match std::env::args_os().nth(1) {
        Some(path) => {
            PgnReader::new(File::open(path)?).try_for_each(|pgn| report(&mut reviewer, &pgn?))
        }
        None => report(&mut reviewer, &LEGALS_MATE.parse()?),
    }
}

fn report(reviewer: &mut Reviewer, pgn: &Pgn) -> Result<(), Box<dyn Error>> {
    let review = reviewer.game(pgn.game())?;
    for player in [Color::White, Color::Black] {
        if let Some(performance) = review.performance(player) {
            println!("{player}: {:.0}% accuracy", performance.accuracy);
        }
    }
    for mv in &review.moves {
        let Some(judgement) = mv.judgement else { continue };
        let (number, played) = (mv.board.move_number(), mv.board.san(mv.played));
        println!(
            "Move {number}, {played}{}: {} was best.",
            judgement.sign(),
            mv.board.san(mv.best[0])
        );
        if let Some(reason) = &mv.reason {
            println!("    {reason}");
        }
    }
    Ok(())
}
