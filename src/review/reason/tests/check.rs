//! Claims that rest on a bad move at the end of a line.

use super::*;
use crate::engine::{Engine, StopHandle};
use crate::review::Watch;
use crate::review::analyst::Analyst;
use crate::search::Limits;

/// The sentences before and after the check.
fn checked(fen: &str, moves: &str, scores: (Assessment, Assessment)) -> [String; 2] {
    let (past, mut review) = written(fen, moves, scores);
    let unchecked = Reason::find(Tier::First, &past, &review, &[]);
    let (engine, stop) = (&mut Engine::new().unwrap(), StopHandle::new());
    let mut analyst = Analyst { engine, limits: &Limits::nodes(20_000), watch: Watch::new(&stop) };
    analyst.explain(&past, &mut review).unwrap();
    [unchecked, review.reason].map(|reason| reason.map(|it| it.to_string()).unwrap_or_default())
}

#[test]
fn a_capture_that_is_taken_back_wins_less() {
    // The line forgets to take the knight on a3.
    let fen = "4k2r/5ppp/8/8/1n6/8/1B3PPP/R3K3 w - -";
    let moves = "| Ra3 Nc2+ Kd2 Nxa3 h3 h6 g3 Kd7 | Ke2 Kd7 Kd2 f6 Kc3";
    let [before, after] = checked(fen, moves, USUAL);
    assert!(before.ends_with("wins a rook."), "{before}");
    assert!(!after.contains("wins a rook"), "{after}");
}

#[test]
fn a_loss_that_the_defender_can_avoid_is_no_reason() {
    let fen = "r2qk3/pp3ppp/8/4n3/8/8/PP3PPP/RNQ1K3 w - -";
    let moves = "| h3 Rc8 a3 Rxc1+ Ke2 Qd6 | Nc3 h6 Ke2 a6 Qc2";
    let [before, after] = checked(fen, moves, (Centipawns(0), Centipawns(-100)));
    assert!(before.contains("the queen") && !after.contains("2. a3"), "{before} {after}");
}
