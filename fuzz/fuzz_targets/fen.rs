//! Whatever the FEN reader accepts is written back the same, and can be searched.
#![no_main]

use std::sync::{LazyLock, Mutex};

use banyan::{Board, Engine, Game, Limits};

static ENGINE: LazyLock<Mutex<Engine>> = LazyLock::new(|| {
    let mut engine = Engine::new().unwrap();
    engine.set_option("Hash", "1").unwrap();
    engine.set_option("Seed", "1").unwrap();
    Mutex::new(engine)
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(board) = text.parse::<Board>() else { return };
    assert_eq!(board.to_string().parse(), Ok(board));

    let mut engine = ENGINE.lock().unwrap();
    engine.new_game();
    let line = engine.search(&Game::new(board), &Limits::nodes(300), |_| {}).unwrap();
    assert_eq!(line.moves.is_empty(), board.legal_moves().is_empty());
    line.moves.into_iter().try_fold(board, |board, mv| board.play(mv)).unwrap();
});
