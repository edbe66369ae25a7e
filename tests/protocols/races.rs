//! Thousands of well-formed commands in a random order, with random gaps between them.

use std::thread::sleep;
use std::time::Duration;

use banyan::{Board, Game};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Chance;

use crate::client::{Client, is_legal, play, starting};

const COMMANDS: usize = 3000;

fn pause(chance: &mut Chance) {
    if chance.random_ratio(1, 4) {
        sleep(Duration::from_micros(chance.random_range(0..1500)));
    }
}

fn pick(choices: &'static str, chance: &mut Chance) -> &'static str {
    Vec::from_iter(choices.split('|')).choose(chance).unwrap().trim()
}

fn random_move(board: &Board, chance: &mut Chance) -> Option<String> {
    board.legal_moves().choose(chance).map(|mv| mv.to_coordinates(Default::default()))
}

/// A position from a random game, with a move to make.
fn random_board(chance: &mut Chance) -> Board {
    let mut board = Board::default();
    for _ in 0..chance.random_range(0..120) {
        let next = board.play(*board.legal_moves().choose(chance).unwrap()).unwrap();
        if !next.legal_moves().is_empty() {
            board = next;
        }
    }
    board
}

#[test]
fn each_go_gets_one_legal_move_and_each_isready_one_readyok() {
    const SEARCHES: &str = "go | go infinite | go depth 3 | go depth 60 | go nodes 300 | go mate 2 \
        | go movetime 2 | go wtime 40 btime 40 | go ponder wtime 40 btime 40 | go ponder depth 2";
    const OPTIONS: &str = "Threads value 1 | Threads value 3 | Hash value 1 | Hash value 2 \
        | Clear Hash | MultiPV value 1 | MultiPV value 3 | Evaluation value Simple \
        | Evaluation value Neural | UCI_LimitStrength value true | UCI_LimitStrength value false \
        | Minimum Thinking Time value 0 | Minimum Thinking Time value 3";
    let (mut client, mut chance) = (Client::start(), Chance::seed_from_u64(1));
    let (mut board, mut searched, mut pings) = (Board::default(), Vec::new(), 0);
    for _ in 0..COMMANDS {
        let command = match chance.random_range(0..8) {
            0 | 1 => {
                searched.push(board);
                pick(SEARCHES, &mut chance).into()
            }
            2 => {
                board = random_board(&mut chance);
                format!("position fen {board}")
            }
            3 => format!("setoption name {}", pick(OPTIONS, &mut chance)),
            4 => {
                pings += 1;
                "isready".into()
            }
            _ => {
                pick("stop | stop | stop | ponderhit | ponderhit | ucinewgame", &mut chance).into()
            }
        };
        client.send(&command);
        pause(&mut chance);
    }
    let lines = client.send("stop").finish();
    assert_eq!(starting("info string error", &lines), [""; 0]);
    assert_eq!(starting("readyok", &lines).len(), pings);
    let answers = starting("bestmove ", &lines);
    assert_eq!(answers.len(), searched.len());
    for (answer, board) in answers.iter().zip(&searched) {
        assert!(is_legal(board, answer.split(' ').next().unwrap()), "{answer} in {board}");
    }
}

/// Each round ends in `force` and a `ping`, by which time the engine has moved once or not at all.
/// The client's copy of the game must stay true, or a later move of either side is illegal.
#[test]
fn xboard_stays_in_step_with_its_client() {
    const NOISE: &str = "? | post | nopost | . | time 30 | otim 30 | sd 2 | sd 60 | st 0.02 \
        | level 0 0:01 0 | cores 1 | cores 3 | memory 1 | memory 2 | option ClearHash | hard";
    const PER_ROUND: usize = 5;
    let (mut client, mut chance) = (Client::start(), Chance::seed_from_u64(2));
    let (mut game, mut engine_moves) = (Game::default(), 0);
    client.send("xboard; new; force; st 0.02");
    for round in 0..COMMANDS / PER_ROUND {
        if game.outcome().is_some() || chance.random_ratio(1, 30) {
            game = Game::new(random_board(&mut chance));
            client.send(&format!("new; force; setboard {}", game.board()));
        } else if chance.random_ratio(1, 8) && game.undo().is_some() {
            client.send("undo");
        }
        let start = pick("go | go | analyze | playother", &mut chance);
        client.send(start);
        if start != "go" {
            let mv = random_move(game.board(), &mut chance).unwrap();
            play(&mut game, &mv);
            client.send(&format!("usermove {mv}"));
        }
        for _ in 0..2 {
            pause(&mut chance);
            client.send(pick(NOISE, &mut chance));
        }
        let is_demanded = start == "go" && chance.random();
        let mut lines = Vec::new();
        if is_demanded {
            lines = client.send("?; ping move").until("pong move");
        }
        pause(&mut chance);
        lines.extend(client.send(&format!("force; ping {round}")).until("pong"));

        assert_eq!(lines.last(), Some(&format!("pong {round}")));
        let is_complaint = |line: &String| {
            ["Error", "Illegal", "tell"].iter().any(|start| line.starts_with(start))
        };
        assert!(!lines.iter().any(is_complaint), "{lines:#?}");
        let moves = starting("move ", &lines);
        let allowed = usize::from(is_demanded)..=usize::from(start != "analyze");
        assert!(allowed.contains(&moves.len()), "{start}: {lines:#?}");
        moves.iter().for_each(|mv| play(&mut game, mv));
        engine_moves += moves.len();
    }
    assert!(engine_moves > 100 && client.finish().is_empty());
}
