//! Reasons for grave errors where the line shows no lasting gain: threats, attacks and races.

use super::sidelines::with_sidelines;
use super::*;

/// The motif, the position, the moves as for [`review`], and the sentence.
#[rustfmt::skip]
const CASES: [(Motif, &str, &str, &str); 5] = [
    (Motif::HangingPiece, "2rq1r1k/p1p2ppp/1p3nn1/3Pp3/2P1P3/2Q3P1/PB3PBP/R2R2K1 w - -",
        "| Bh3 Nxe4 Qc2 f5 Bxf5 Rxf5 Qxe4 Qg5 h4 | Ba3 Re8 h3 h6 Kh2 Kg8",
        "It leaves the pawn on e4 undefended: 1... Nxe4 takes it."),
    (Motif::Material, "rnbqkb1r/pp1p2pp/2p2p1n/4p3/2B1P3/2NP1N2/PPP2PPP/R1BQK2R b KQkq -",
        "| g5 Nxe5 Qe7 Nf3 d5 Bb3 dxe4 O-O Bg4 h3 | Nf7 a3 d6 O-O Be7 h3 O-O",
        "It allows 2. Nxe5, which takes the pawn on e5, as capturing the knight would be worse."),
    (Motif::KingSafety, "2k4r/ppp1r3/5n1p/4q3/4B3/PP1PP2P/2P2P2/R2QK2R w KQ -",
        "| f4 Qc3+ Kf1 Nxe4 Rg1 Ng3+ Rxg3 Rd8 Qe2 a6 | Bf3 Rd8 Rg1 Kb8 Kd2 Rf7",
        "It allows an attack on the king, with checks by two pieces: 1... Qc3+ 2. Kf1 Nxe4 3. Rg1 Ng3+."),
    (Motif::KingSafety, "5rk1/pprq2pp/2n1pb2/3p2P1/3P4/P2BB2P/1P3P2/2RQ1RK1 b - -",
        "| Be7 Bxh7+ Kxh7 Qg4 Kg8 g6 a6 | Bd8 a4 g6 h4 a6 Kg2",
        "It allows a sacrifice: 2. Bxh7+ takes the pawn on h7 from beside the king."),
    (Motif::Promotion, "8/7k/8/P7/8/1p6/3K4/8 w - -",
        "| a6 b2 a7 b1=Q a8=Q Qb2+ Ke3 Kg6 | Kc3 Kg6 a6 Kf6 a7 Ke6",
        "It lets the pawn on b3 queen: 1... b2 2. a7 b1=Q."),
];

#[test]
fn each_kind_is_told_with_its_moves() {
    let told = |&(_, fen, moves, _)| review(fen, moves, USUAL).map(|it| (it.motif, it.to_string()));
    let wrong = CASES.iter().filter(|case| told(case) != Some((case.0, case.3.into())));
    assert_eq!(wrong.map(|case| (case.3, told(case))).collect::<Vec<_>>(), []);
}

#[test]
fn a_sharp_line_does_not_explain_an_inaccuracy() {
    for (motif, fen, moves, _) in &CASES[1..] {
        let (past, mut review) = written(fen, moves, (Centipawns(0), Centipawns(-70)));
        review.judgement = Some(Judgement::Inaccuracy);
        let reason =
            Reason::find(Tier::First, &past, &review, &[]).filter(|reason| reason.motif == *motif);
        assert!(reason.is_none_or(|it| !CASES.iter().any(|case| case.3 == it.sentence)), "{moves}");
    }
}

#[test]
fn a_capture_is_not_immune_if_taking_back_is_as_good() {
    let (_, fen, moves, _) = CASES[1];
    let told = with_sidelines(fen, moves, (false, 1), &["Nxe5 fxe5 Qh5+ Nf7 Qxf7#"]);
    assert!(!told.contains("would be worse"), "{told}");
}

#[test]
fn a_threat_has_to_take_more_than_a_step_or_a_trade_to_meet() {
    let fen = "1r1qk2r/pp2nppp/2pbp3/3p4/3P4/2PBPN2/PP3PPP/RQ2K2R w KQk -";
    let moves = "| Bxh7 g6 Ng5 Nf5 f4 a6 | b4 g6 O-O O-O g3 a6";
    let told = with_sidelines(fen, moves, (false, 2), &["g6 -- Rxh7 h3 a6 a3"]);
    assert_eq!(told, "It allows 1... g6, which threatens to take the bishop on h7.");

    let fen = "r3k3/pp3ppp/2n5/8/2B5/8/PP3PPP/4K2R w - -";
    let moves = "| h3 Na5 Be2 h6 a3 a6 | Be2 Kf8 h3 h6 a3 a6";
    assert_eq!(with_sidelines(fen, moves, (false, 2), &["Na5 -- Nxc4 a3 a6 g3"]), "");

    let fen = "r3q1k1/p1b3pp/2pPp3/4p3/NP2Pr2/P2Q4/5PPP/R4RK1 b - -";
    let moves = "| Bb6 Nxb6 axb6 h3 h6 g3 Rf7 | Bb8 h3 h6 g3 Rf7 Kg2";
    let told = with_sidelines(fen, moves, (false, 2), &["Nxb6 -- Nxa8 Qxa8 h3 h6 g3"]);
    assert!(!told.contains("threatens"), "{told}");
}

#[test]
fn a_move_is_said_to_do_only_what_it_does() {
    let told = |fen, moves, score| {
        review(fen, moves, (Centipawns(0), Centipawns(score)))
            .map(|it| it.sentence)
            .unwrap_or_default()
    };
    // The knight on e4 has attacked the bishop all along.
    let fen = "2r4k/p7/3b2p1/PP4Pp/4Nn1P/8/5P2/5RK1 b - -";
    let hit = told(fen, "| Nh3+ Kg2 Nf4+ Kf3 Bc7 Rc1 Kg7 | Bc7 Ra1 Kg7 Kf1 Kf7", -120);
    assert!(!hit.contains("bishop on d6"), "{hit}");
    // White only takes back.
    let fen = "rnbqk2r/1p3ppp/4p3/p2pn1N1/3p4/3B4/PPPB1PPP/R2QK2R w KQkq -";
    let threat = told(fen, "| a3 h6 Nf3 Nbc6 O-O O-O | Qh5 Nxd3+ cxd3 Qe7 O-O h6", -70);
    assert!(!threat.contains("threatens mate"), "{threat}");
    // It is the rook that attacks the bishop.
    let fen = "rnbqk2r/1p5B/4ppp1/p2pn1N1/3p4/8/PPPBQPPP/R3K2R w KQkq -";
    let trap = told(fen, "| f4 fxg5 fxe5 Rxh7 O-O Nc6 | Nf3 Rxh7 Nxe5 fxe5 Qxe5 Nc6", -250);
    assert!(!trap.contains("attacks the bishop"), "{trap}");
    // Whether the pawn stays won is left open.
    let fen = "r5k1/2p3bp/2p2qp1/p1Pp1p2/3PrP2/P7/1P1Q1BPP/3R1RK1 b - -";
    let pawn = told(fen, "| Rae8 Qxa5 h6 Qd2 Kh7 | a4 h3 h6 Kh2 Kh7", -70);
    assert_eq!(pawn, "It leaves the pawn on a5 undefended: 2. Qxa5 takes it.");
}

#[test]
fn a_piece_that_is_traded_after_its_capture_was_not_baited() {
    let fen = "r1b1k2r/ppp1qppp/2np4/8/4P3/8/PPP2PPP/RN1QK1NR w KQkq -";
    let moves = "| Nf3 Qxe4+ Qe2 Qxe2+ Kxe2 O-O Nc3 | Nc3 O-O Nge2 Re8 f3 a6";
    // The sideline spoils the gain, so only the capture is left to tell.
    let told = with_sidelines(fen, moves, (false, 1), &["Qxe4+ Kf1 Qxc2 Qxc2 O-O Nc3 a6"]);
    assert_eq!(told, "It leaves the pawn on e4 undefended: 1... Qxe4+ takes it.");
}

#[test]
fn a_recapture_that_is_declined_is_mentioned() {
    let fen = "4rrk1/2pR1p1p/p4pq1/1p6/8/2B1Nb2/PPP3PP/4Q1K1 w - -";
    let moves = "| Qf2 Rxe3 Rd2 Rfe8 a3 h6 b3 | Rd2 h6 a3 Kh7 b3 Kg8";
    let sentence = "It loses material: 1... Rxe3 wins a knight, and taking back is no better.";
    holds(Motif::Material, fen, moves, sentence);
}

#[test]
fn a_pawn_that_can_be_taken_back_after_a_trade_is_not_won() {
    let fen = "r4r2/ppqnn1bk/2p1b1pp/3ppp2/4PP2/3P2PP/PPP3BN/R1BQRN1K w - -";
    let moves = "| Rb1 fxe4 dxe4 dxe4 Ng4 Rad8 Qe2 Nf5 Bxe4 Bxa2 | exf5 Nxf5 fxe5 Nxe5 Bf4 Qd6";
    proves_no_gain(fen, moves);
}

#[test]
fn a_last_pawn_that_is_given_up_by_choice_explains_no_draw() {
    let (fen, scores) = ("5k2/8/8/5KP1/8/8/8/8 w - -", (Centipawns(800), Centipawns(0)));
    let moves = "| g6 Kg8 g7 Kxg7 | Kg6 Ke7 Kh7 Ke6 g6";
    assert_ne!(review(fen, moves, scores).map(|reason| reason.motif), Some(Motif::Draw));
    let sentence = "It allows a draw by insufficient material: 1... Kxe4.";
    let fen = "8/8/8/4k3/8/8/4P3/4K3 w - -";
    holds_at(scores, Motif::Draw, fen, "| e4 Kxe4 | Kd2 Kd5 Kd3", sentence);
}

#[test]
fn a_capture_before_the_move_is_said_to_count() {
    let fen = "rn2kb2/pp6/4bq2/2p5/4p1n1/3P3Q/PPP2PPP/R1B1KBNR w KQq -";
    let moves = "Qxg4 | Bd6 Qg5 Qh8 a3 a6 | Bxg4 a3 a6 b3 b6";
    let sentence = "It misses that the queen on g4 is undefended: 1... Bxg4 wins the queen for a \
                    knight, counting what was just taken.";
    holds(Motif::HangingPiece, fen, moves, sentence);
}

#[test]
fn a_missed_pawn_does_not_explain_a_lost_game() {
    let fen = "r3qrk1/p2np1bp/1pp3b1/3p4/3Pn1Q1/1NP2N1P/PP3PP1/R1B1KB1R w KQ -";
    let moves = "| a3 a6 a4 b5 a5 h6 | Qe6+ Kh8 Qxc6 a6 a3 h6 a4";
    let is_told = |best, played, words: &str| {
        let reason = review(fen, moves, (Centipawns(best), Centipawns(played)));
        reason.is_some_and(|reason| reason.to_string().contains(words))
    };
    assert!(is_told(450, 0, "with a pawn at stake") && !is_told(50, -400, "a pawn"));
}

#[test]
fn a_threat_that_the_move_makes_too_is_not_missed() {
    let fen = "rn2k2r/pp1qb1Nb/2p2n1p/8/3P3P/6N1/PPP2PP1/R1BQ1RK1 b kq -";
    let threat = ["Kf7 -- Kxg7 a3 a6 b3 b6 c3"];
    let told = |played| {
        let moves = format!("| {played} N7h5 a6 a3 b6 b3 | Kf7 Bxh6 Bg6 a3 a6 b3");
        with_sidelines(fen, &moves, (true, 2), &threat).contains("threatens")
    };
    assert!(told("Kd8") && !told("Kf8"));
}

#[test]
fn an_in_between_move() {
    let fen = "1r1q1rk1/p2n2pp/3Qpn2/p1p2p2/2PP4/B1P1P1P1/4NPKP/1R1R4 b - -";
    let (later, at_once) = ("Qxe6+ Kh8 Rxb1 Qa8+ d5 a4", "Rxb1 Re8 Rb5 Qc8 Rxa5 Qb7+ Kg1 Ne4");
    let words = "an in-between move: 2. Qxe6+ Kh8 3. Rxb1 takes the pawn on e6 before taking back.";
    let allowed = format!("| Rxb1 {later} | Re8 Nf4 Rxb1 Rxb1 Qa8+ Kg1 Nb6 Qxc5 Nfd7 Qd6");
    holds(Motif::InBetweenMove, fen, &allowed, &format!("It allows {words}"));
    let missed = format!("Rxb1 | {at_once} | {later}");
    holds(Motif::InBetweenMove, fen, &missed, &format!("It misses {words}"));

    // The pawn can be had after taking back too.
    let motif = |moves: &str| review(fen, moves, USUAL).map(|reason| reason.motif);
    let anyway = format!("Rxb1 | Rxb1 a6 Qxe6+ Kh8 Kg1 h6 | {later}");
    assert_ne!(motif(&anyway), Some(Motif::InBetweenMove));
}

#[test]
fn a_long_mate_is_the_reason_where_the_game_stays_won() {
    let fen = "5r2/2p3kp/6p1/1p6/3n4/5Q2/4RPPP/1N4K1 w - -";
    let moves = "| Qc3 c5 Re7+ Rf7 Qxc5 Nf5 | Re7+ Kg8 Qd5+ Ne6 Qxe6+ Kh8 Qe5+ Rf6 Qxf6+ Kg8 Qg7#";
    let motif = |after| review(fen, moves, (Mate(6), Centipawns(after))).unwrap().motif;
    assert_eq!([motif(800), motif(100)], [Motif::Mate, Motif::Material]);
}

#[test]
fn pawns_that_fall_one_by_one_do_not_hide_the_loss_of_a_queen() {
    let fen = "3r1rk1/ppp1Rppp/2n5/8/2b5/5N2/PP3PPb/RNBQ2K1 w - -";
    let moves = "| Nxh2 Rxd1+ Nf1 Rxc1 Rxc7 Bxf1 Kh2 Re8 Rxb7 Ne5 Rxa7 h5 a4 \
                 | Kxh2 Rxd1 Re1 Rxe1 Nxe1 Re8 Be3 Ne5 Kg3 Ba6";
    let told = review(fen, moves, (Centipawns(250), Centipawns(-640))).unwrap().to_string();
    assert!(told.contains("Rxd1+") && told.contains("wins at least 9 pawns' worth"), "{told}");
}

#[test]
fn a_third_repetition_explains_the_loss_of_a_small_lead() {
    let (fen, scores) = ("r5k1/5pp1/7p/8/8/8/4PPPP/1R4K1 b - -", (Centipawns(120), Centipawns(0)));
    let moves = "Rc8 Rd1 Ra8 Rb1 Rc8 Rd1 Ra8 | Rb1 | e4 Ra2 g3 Kf8";
    holds_at(scores, Motif::Draw, fen, moves, "It allows a draw by repetition.");
}
