//! New games differ, unless the user asks for the same one.

use std::collections::HashSet;

use banyan::Game;

use crate::client::{Client, play};

/// How many different positions so many new games against itself have reached after 8 plies.
fn positions_reached(setup: &str, games: usize) -> usize {
    let mut client = Client::start();
    client.send(setup);
    let opening = |_| {
        let (mut game, mut moves) = (Game::default(), String::new());
        client.send("ucinewgame");
        for _ in 0..8 {
            let mv =
                client.send(&format!("position startpos moves{moves}; go depth 7")).best_move();
            play(&mut game, &mv);
            moves += &format!(" {mv}");
        }
        // Without the move counters, which would tell transpositions apart.
        game.board().to_string().rsplitn(3, ' ').last().unwrap().to_owned()
    };
    (0..games).map(opening).collect::<HashSet<_>>().len()
}

#[test]
fn with_the_defaults_at_least_every_other_game_is_new() {
    let positions = positions_reached("", 40);
    println!("{positions} positions in 40 games");
    assert!(positions >= 20);
}

#[test]
fn no_variety_or_one_seed_repeats_the_game() {
    assert_eq!(positions_reached("setoption name Variety value 0", 5), 1);
    assert_eq!(positions_reached("setoption name Seed value 42", 5), 1);
}
