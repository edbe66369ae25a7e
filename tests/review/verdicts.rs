//! Verdicts that a club player would see to be right or wrong. None depends on an exact score.

use std::num::NonZeroUsize;
use std::sync::Mutex;

use banyan::{Color, Game, Limits, Merit, Motif, MoveReview, Review, Reviewer, StopHandle, Watch};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const OPERA: &str = "e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5 \
                     Bxb5+ Nbd7 O-O-O Rd8 Rxd7 Rxd7 Rd1 Qe6 Bxd7+ Nxd7 Qb8+ Nxb8 Rd8#";

fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(fen.parse().unwrap());
    for san in moves.split_whitespace() {
        game.play(game.board().parse_san(san).unwrap()).unwrap();
    }
    game
}

fn reviewer(threads: usize) -> Reviewer {
    let mut reviewer = Reviewer::with_threads(NonZeroUsize::new(threads).unwrap()).unwrap();
    reviewer.set_limits(&Limits::nodes(16_000));
    reviewer
}

fn review(fen: &str, moves: &str) -> Review {
    reviewer(1).game(&game(fen, moves)).unwrap()
}

fn last_move(fen: &str, moves: &str) -> MoveReview {
    reviewer(1).last_move(&game(fen, moves)).unwrap().unwrap()
}

#[test]
fn a_won_ending_played_out_has_no_marks_and_costs_no_accuracy() {
    let cases = [
        ("8/1Q6/8/2k3K1/8/8/8/8 w - -", "Kf4 Kc4 Qc6+ Kd4 Qb5 Kc3 Ke3 Kc2 Qb4 Kc1 Kd3 Kd1 Qd2#"),
        ("8/8/8/8/8/2K5/7R/3k4 b - -", "Ke1 Kd3 Kf1 Ke3 Kg1 Ra2 Kh1 Kf3 Kg1 Kg3 Kh1 Ra1#"),
    ];
    for (fen, moves) in cases {
        let review = review(fen, moves);
        let defender = review.performance(Color::Black).unwrap();
        assert!(defender.accuracy > 99.0, "{fen}: {defender:?}");
        let mut black = review.moves.iter().filter(|mv| mv.board.side_to_move() == Color::Black);
        assert!(black.all(|mv| mv.judgement.is_none()), "{fen}");
    }
}

#[test]
fn a_repetition_that_could_be_claimed_is_a_draw_although_the_game_goes_on() {
    let moves = "Qe3 Rb8 Qe2 Ra8 Qe3 Rb8 Qe2 Ra8 Qe3 Rb8 g3 Rd8";
    let review = review("r5k1/5pp1/7p/8/8/7P/4QPP1/6K1 w - -", moves);
    assert!(review.performance(Color::Black).unwrap().accuracy > 80.0);
    assert_eq!(review.moves[8].reason.as_ref().map(|reason| reason.motif), Some(Motif::Draw));
}

#[test]
fn a_queen_thrown_away_in_a_lost_game_is_pointed_out() {
    let mv = last_move("rr2q1k1/1nnb1ppp/8/8/8/8/5PPP/3Q2K1 w - -", "h3 h6 Qa4");
    assert!(mv.is_decided(), "{mv:?}");
    assert!(mv.reason.as_ref().is_some_and(|reason| !reason.is_missed), "{mv:?}");
}

#[test]
fn a_try_gets_the_verdict_of_a_review() {
    let (earlier, stop) = ("e4 e5 Qh5 Nc6 Bc4", StopHandle::new());
    let (played, mut reviewer) = (game(START, &format!("{earlier} Nf6")), reviewer(1));
    let blunder = reviewer.game(&played).unwrap().moves.pop().unwrap();
    let tries = reviewer.tries(&played, &blunder, Watch::new(&stop)).unwrap().unwrap();
    assert_eq!(tries.len(), blunder.board.legal_moves().len());
    assert!(tries.iter().any(|tried| tried.is_good && tried.played == blunder.best[0]));
    for tried in tries {
        let san = blunder.board.san(tried.played);
        let alone = reviewer.last_move(&game(START, &format!("{earlier} {san}"))).unwrap().unwrap();
        assert_eq!(tried.is_good, alone.judgement.is_none(), "{san}");
        assert!(!tried.reply.is_empty(), "{san}");
    }
}

#[test]
fn every_cited_move_is_in_a_line_that_is_shown() {
    let review = review(START, OPERA);
    let reasons = review.moves.iter().filter_map(|mv| Some((mv, mv.reason.as_ref()?)));
    assert!(reasons.clone().count() >= 2);
    for (mv, reason) in reasons {
        let shown = if reason.is_missed { mv.better_line() } else { mv.played_line() };
        assert!(shown.starts_with(&reason.line) && !reason.pieces.is_empty(), "{reason:?}");
    }
}

#[test]
fn hard_moves_are_praised_and_obvious_ones_are_not() {
    let merit = |mv: &MoveReview| mv.praise.as_ref().map(|praise| praise.merit);
    let opera = review(START, OPERA);
    assert_eq!(merit(&opera.moves[30]), Some(Merit::Sacrifice));
    // The first move, a recapture, and a forced move.
    assert_eq!([0, 8, 31].map(|ply| merit(&opera.moves[ply])), [None; 3]);
    assert_eq!(merit(&last_move("8/4k3/4P3/4K3/8/8/8/8 b - -", "Ke8")), Some(Merit::OnlyMove));
    // The bishop is attacked, and has one safe square.
    assert_eq!(merit(&last_move(START, "d4 Nf6 Bg5 h6 Bh4 g5 Bg3")), None);
    let punished = review(START, "e4 e5 Nf3 Qh4 Nxh4");
    assert_eq!(merit(&punished.moves[4]), Some(Merit::Punishment));
}

#[test]
fn a_piece_that_uncovers_a_larger_capture_is_no_sacrifice() {
    // After Nxe5 the bishop can take the rook, whatever White plays first.
    let fen = "r1bqkb1r/p4ppp/2n1pn2/2p3B1/2p5/5NP1/PP2PPBP/RN1Q1RK1 w kq -";
    let mut reviewer = reviewer(1);
    for nodes in [8_000, 16_000, 50_000, 100_000] {
        reviewer.set_limits(&Limits::nodes(nodes));
        let praise = reviewer.game(&game(fen, "Ne5")).unwrap().moves.remove(0).praise;
        assert_ne!(praise.map(|praise| praise.merit), Some(Merit::Sacrifice), "{nodes}");
    }
}

#[test]
fn a_punishment_names_its_tactic() {
    let review = review("4k2r/5ppp/8/8/1n6/8/5PPP/R3K1N1 w - -", "h3 Nc2+");
    let praise = review.moves[1].praise.as_ref().map(ToString::to_string);
    assert_eq!(praise.as_deref(), Some("It punishes the blunder 1. h3 with a fork."));
}

#[test]
fn progress_adds_up_and_threads_change_nothing() {
    let (stop, done) = (StopHandle::new(), Mutex::new(0.0));
    let add = |part: f64| *done.lock().unwrap() += part;
    let watch = Watch::new(&stop).on_progress(&add);
    let shared = reviewer(3).game_until(&game(START, OPERA), watch).unwrap();
    assert_eq!(shared, Some(review(START, OPERA)));
    assert!((*done.lock().unwrap() - 1.0).abs() < 1e-9);
}

#[test]
fn a_review_that_is_stopped_gives_nothing() {
    let stop = StopHandle::new();
    let impatient = |_: f64| stop.stop();
    let watch = Watch::new(&stop).on_progress(&impatient);
    assert_eq!(reviewer(1).game_until(&game(START, OPERA), watch).unwrap(), None);
}
