//! Reasons where no material is won.

use super::*;

const SMALL: (Assessment, Assessment) = (Centipawns(0), Centipawns(-90));

/// The motif, the position, the moves as for [`review`], and the sentence.
#[rustfmt::skip]
const CASES: [(Motif, &str, &str, &str); 18] = [
    (Motif::WeakPawn, "4k3/pp3ppp/2n5/8/1b6/2N5/PPPB1PPP/4K3 w - -",
        "| Be3 Bxc3+ bxc3 Kd7 Kd2 Kd6 Kd3 | a3 Bd6 Ke2 Kd7 Kd1",
        "It leaves White with doubled, isolated pawns on c2 and c3: 1... Bxc3+ 2. bxc3."),
    (Motif::WeakPawn, "r3k3/pp3ppp/4p3/2p5/3P4/4P3/PP3PPP/R3K3 w - -",
        "| Kd2 cxd4 exd4 Kd7 Kd3 Kd6 h3 | Ke2 Ke7 Kd2 Kd7 Ke2",
        "It leaves White with an isolated pawn on d4: 1... cxd4 2. exd4."),
    (Motif::PassedPawn, "r3k3/5ppp/8/2pp4/8/2P5/5PPP/3RK3 w - -",
        "| c4 d4 Ke2 Ke7 Kf1 Ke8 | Ke2 Rd8 Kf1 Ke7 Ke2",
        "It gives Black a passed pawn on d4: 1... d4."),
    (Motif::PassedPawn, "4k1n1/5ppp/8/8/3p4/8/4KPPP/6N1 w - -",
        "| Kf1 d3 g3 Ke7 Kg2 Kd6 | Kd3 Ne7 h3 Kd7 g3",
        "It lets Black get a passed pawn to d3: 1... d3."),
    (Motif::BishopPair, "r3k3/1p1b1ppp/2n5/1B6/8/8/1P3PPP/2B1K2R w - -",
        "| Bxc6 Bxc6 f3 Ke7 Kf2 Ke6 | Be2 Ke7 f3 Kf8 Kf2",
        "It gives up the bishop pair, as the bishop on b5 goes for a knight: 1... Bxc6."),
    (Motif::Outpost, "r3k3/pp3ppp/2n5/4p3/4P3/3P4/PPP2PPP/R3KB2 w - -",
        "| c4 Nd4 Kd2 Ke7 h3 h6 | c3 Ke7 Kd2 h6 h3",
        "It gives Black an outpost on d4, where no pawn can attack the knight: 1... Nd4."),
    (Motif::OpenFile, "r5k1/pp3ppp/4p3/8/8/4P3/PP3PPP/R5K1 w - -",
        "| h3 h6 g3 g6 Kg2 Kg7 | Rc1 h6 h3 g6 g3",
        "It misses the open c-file for the rook on c1: 1. Rc1."),
    (Motif::OpenFile, "2r3k1/pp3ppp/4p3/8/8/4P3/PP3PPP/R4K2 w - -",
        "| h3 Rc2 Rb1 h6 g3 g6 | Ke1 h6 Kd1 g6 h3",
        "It lets a rook in to c2, on the seventh rank: 1... Rc2."),
    (Motif::KingSafety, "r2q1rk1/pp3ppp/8/8/8/8/PP2QPPP/R4RK1 w - -",
        "| g4 a6 a3 b6 b3 h6 | a3 a6 b3 b6 h3",
        "It weakens the pawn cover of the king on g1, on the g-file."),
    (Motif::KingSafety, "r2q1rk1/pp3ppp/8/8/8/8/PP2QPPP/R3K2R w KQ -",
        "| Kf1 a6 a3 b6 b3 h6 | O-O a6 b3 b6 h3",
        "It leaves White with a king on f1 that can no longer castle."),
    (Motif::MateThreat, "3q2k1/5ppp/3b4/8/8/8/3N1PPP/5RK1 w - -",
        "| Nb1 Qh4 g3 Qe7 Kg2 h6 | Nf3 h6 h3 Qe7 g3",
        "It allows an attack on the king: 1... Qh4 threatens mate on h2."),
    (Motif::Tempo, "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq -",
        "| Qg4 Nf6 Qe2 Nc6 c3 d6 | Nc3 Nc6 Nf3 d6 Be2 Be7 d3",
        "It loses time: 1... Nf6 drives away the queen on g4."),
    (Motif::PawnBreak, "rnbqkbnr/ppp2ppp/3p4/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq -",
        "| a3 Nf6 Nc3 Be7 h3 c6 | d4 Nd7 Nc3 Be7 Be2",
        "It misses a break in the centre: 1. d4 strikes at the pawn on e5."),
    (Motif::Development, "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq -",
        "| h3 Nf6 d3 Nc6 a3 d6 | Nf3 Nc6 Bc4 Bc5 d3",
        "It neglects development: 1. Nf3 brings out the knight on g1."),
    (Motif::Activity, "r3k3/pp3ppp/8/8/8/6N1/PP3PPP/R3K3 w - -",
        "| Nh1 a6 a3 b6 b3 h6 | a3 a6 b3 b6 h3",
        "It makes the knight passive: on h1 it has one safe move."),
    (Motif::Trade, "r1bqk2r/pppp1ppp/2n5/2b1p3/2B1P1n1/2NP1N2/PPP2PPP/R1BQ1RK1 b kq -",
        "| Nxf2 Rxf2 Bxf2+ Kxf2 d6 Kg1 O-O h3 | d6 h3 Nf6 Be3 Bb6",
        "It makes a bad trade: 2. Rxf2 Bxf2+ 3. Kxf2 gives White a bishop and a knight for a rook and a pawn."),
    (Motif::Trade, "r2qk2r/ppp2ppp/2n5/8/8/2N5/PP3PPP/R2QK2R w - -",
        "| Qxd8+ Rxd8 a3 a6 h3 h6 | Qc2 a6 a3 h6 h3",
        "It leads to a trade of queens while behind in material: 1... Rxd8."),
    (Motif::PassedPawn, "8/1p2kp2/p6p/2pP4/P7/8/1PPK4/8 b - -",
        "| Kd6 c4 a5 Ke3 Ke5 Kf3 h5 | c4 Ke3 Kd6 Kd4 h5 a5",
        "It gives White a protected passed pawn on d5: 2. c4."),
];

#[test]
fn each_kind_is_told_with_its_square_or_piece() {
    let told = |&(_, fen, moves, _)| review(fen, moves, SMALL).map(|it| (it.motif, it.to_string()));
    let wrong = CASES.iter().filter(|case| told(case) != Some((case.0, case.3.into())));
    assert_eq!(wrong.map(|case| (case.3, told(case))).collect::<Vec<_>>(), []);
}

#[test]
fn an_asset_has_to_last_and_to_be_missing_from_the_other_line() {
    let cases = [
        // The pawns are doubled in both lines.
        (CASES[0].1, "| h3 Bxc3 bxc3 Kd7 Ke2 Kd6 Kd1 | g3 Bxc3 bxc3 Kd7 Ke2 Kd6 Kd1"),
        // The knight doesn't stay.
        (
            "r3k3/pp3ppp/2n5/4p3/2P1P3/3P4/PP3PPP/R3KB2 w - -",
            "| a3 Nd4 Kd2 Nc6 h3 h6 | b3 Ke7 Kd2 h6 h3",
        ),
        // A pawn can still attack it.
        (CASES[5].1, "| a3 Nd4 Kd2 Ke7 h3 h6 | c3 Ke7 Kd2 h6 h3"),
        // The rook gets its file a move later.
        (CASES[6].1, "| h3 h6 Rc1 g6 g3 Kg7 | Rc1 h6 h3 g6 g3"),
        // Nothing is left to attack the king.
        ("r4rk1/pp3ppp/8/8/8/8/PP3PPP/R4RK1 w - -", CASES[8].2),
    ];
    for (fen, moves) in cases {
        assert_eq!(review(fen, moves, SMALL), None, "{moves}");
    }
}

#[test]
fn a_pawn_that_is_given_away_does_not_weaken_the_other_side() {
    let fen = "rnbqkbnr/pp1p2pp/2p2p2/4p3/2B1P3/2N2N2/PPPP1PPP/R1BQK2R b KQkq -";
    let reason = review(fen, "| Nh6 a3 a6 h3 Nf7 b3 g6 | d5 exd5 Bd6 a3 a6 h3 h6", SMALL);
    assert_ne!(reason.map(|reason| reason.motif), Some(Motif::WeakPawn));
}

#[test]
fn a_trifle_does_not_explain_a_collapse() {
    for index in [1, 4, 6, 11, 12, 13, 14] {
        let (motif, fen, moves, _) = CASES[index];
        let reason = review(fen, moves, (Centipawns(0), Centipawns(-600)));
        assert_ne!(reason.map(|reason| reason.motif), Some(motif));
    }
}

#[test]
fn a_reason_gives_its_line_pieces_and_squares() {
    let (_, fen, moves, _) = CASES[10];
    let reason = review(fen, moves, SMALL).unwrap();
    assert_eq!(fen.parse::<Board>().unwrap().numbered_line(&reason.line), "1. Nb1 Qh4");
    let pieces = reason.pieces.iter().map(|(square, piece)| format!("{}{square}", piece.letter()));
    assert_eq!(pieces.collect::<Vec<_>>(), ["qh4", "Kg1"]);
    assert_eq!(
        reason.squares.iter().map(Square::to_string).collect::<Vec<_>>(),
        ["h4", "g1", "h2"]
    );
}

fn motif(fen: &str, moves: &str) -> Option<Motif> {
    review(fen, moves, SMALL).map(|reason| reason.motif)
}

#[test]
fn a_move_does_not_miss_what_it_does_itself() {
    let fen = "rnb1kb1r/ppp1pppp/3q1n2/3p4/3P4/6PP/PPP1PPB1/RNBQK1NR b KQkq -";
    let told = |played| motif(fen, played) == Some(Motif::PawnBreak);
    assert!(told("| a6 a3 h6 b3 g6 Nf3 | c5 c3 a6 a3 h6 b3"));
    assert!(!told("| e5 c3 a6 a3 h6 b3 | c5 c3 a6 a3 h6 b3"));
    // The rook is on the f-file already.
    let fen = "7r/ppp5/3p1p2/4p1kP/2P1P3/1P6/P1P2RP1/1K6 w - -";
    let moves = "| a3 a6 Kb2 b6 Kc3 a5 | Rf5+ Kg4 Rxf6 Rxh5 Kb2 a6 Kc3 b6";
    assert_ne!(motif(fen, moves), Some(Motif::OpenFile));
}

#[test]
fn a_check_that_can_be_blocked_costs_no_castling() {
    let fen = "rnbqkbnr/ppp3pp/4p3/3p4/4p3/2N2Q2/PPPP1PPP/R1B1KBNR w KQkq -";
    let moves = "| Qe3 a6 a3 h6 h3 b6 | Qh5+ Kd7 a3 a6 h3 b6 b3";
    let is_told = |fen: &str| {
        review(fen, moves, SMALL).is_some_and(|reason| reason.to_string().contains("castle"))
    };
    assert!(!is_told(fen) && is_told(&fen.replace("ppp3pp", "ppp4p")));
}
