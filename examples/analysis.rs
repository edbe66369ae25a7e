//! An analysis of the three best moves that runs until another thread stops it.
//!
//! Run it with `cargo run --release --example analysis -- [FEN]`.

use std::error::Error;
use std::thread;
use std::time::Duration;

use banyan::{Board, Engine, Event, Game, Limits, StopHandle};

fn main() -> Result<(), Box<dyn Error>> {
    let board = std::env::args().nth(1).map_or(Ok(Board::default()), |fen| fen.parse())?;
    let mut engine = Engine::new()?;
    engine.set_option("MultiPV", "3")?;
    println!("without a search: {}", engine.evaluate(&board));

    // In a GUI, this would be the button.
    let stop = StopHandle::new();
    let button = stop.clone();
    thread::spawn(move || {
        thread::sleep(Duration::from_secs(1));
        button.stop();
    });

    let show = |event| match event {
        Event::Line(line) if line.rank == 1 => println!("depth {}: {}", line.depth, line.score),
        _ => {}
    };
    for line in engine.analyse_until(&Game::new(board), &Limits::default(), &stop, show)? {
        print!("{}. {}", line.rank, line.score);
        let mut position = board;
        for mv in line.moves {
            print!(" {}", position.san(mv));
            position = position.play(mv)?;
        }
        println!();
    }
    Ok(())
}
