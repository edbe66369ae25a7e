//! The search against minimax, against proven mates, and on whatever can be set up.

mod answers;
mod any_position;
mod exact;
mod mates;
mod neural;
#[path = "../reference/mod.rs"]
mod reference;
mod variety;

use banyan::{Engine, Game, Limits, Line};

/// The options that these tests vary.
#[derive(Clone, Copy)]
struct Settings {
    evaluation: &'static str,
    selective: bool,
    variety: i32,
    seed: u64,
    lines: usize,
}

const FULL_STRENGTH: Settings =
    Settings { evaluation: "Neural", selective: true, variety: 0, seed: 0, lines: 1 };

/// The settings under which the score is that of minimax.
const PLAIN: Settings = Settings { evaluation: "Simple", selective: false, ..FULL_STRENGTH };

fn engine(threads: usize) -> Engine {
    let mut engine = Engine::new().unwrap();
    engine.set_option("Hash", "1").unwrap();
    engine.set_option("Threads", &threads.to_string()).unwrap();
    engine
}

fn start_afresh(engine: &mut Engine, settings: &Settings) {
    let options = [
        ("Evaluation", settings.evaluation.to_string()),
        ("Selective", settings.selective.to_string()),
        ("Variety", settings.variety.to_string()),
        // 0 would ask for a random seed.
        ("Seed", (settings.seed + 1).to_string()),
        ("MultiPV", settings.lines.to_string()),
    ];
    for (name, value) in options {
        engine.set_option(name, &value).unwrap();
    }
    engine.new_game();
}

fn search(engine: &mut Engine, game: &Game, limits: &Limits, settings: &Settings) -> Line {
    start_afresh(engine, settings);
    engine.search(game, limits, |_| {}).unwrap()
}

/// The oracle's score for the move that a line starts with.
fn score_of(line: &Line, scores: &[(String, i32)]) -> i32 {
    scores.iter().find(|(name, _)| *name == format!("{:?}", line.moves[0])).unwrap().1
}

fn best(scores: &[(String, i32)]) -> i32 {
    scores.iter().map(|&(_, score)| score).max().unwrap()
}
