//! Reasons where a piece gets to do something, although the line wins nothing by it.

use super::sidelines::with_sidelines;
use super::*;

#[test]
fn a_pin_of_a_piece_under_pressure() {
    let fen = "r4rk1/pbq2pp1/1p3n1p/2b2N2/3pP3/1P3B1P/PBP3P1/2RQ1R1K w - -";
    let moves = "| Nxd4 Qe5 Rf2 Rfd8 c3 a6 Rd2 | a3 a6 Kg1 Kh7 Kh1 Kg8";
    let sentence = "It allows a pin: 1... Qe5 pins the knight on d4 to the bishop on b2.";
    holds(Motif::Pin, fen, moves, sentence);
    // Nothing else attacks the knight, and it is well guarded.
    let fen = "r1bqk2r/pppp1ppp/2n2n2/4p3/4P3/3P4/PPP1BPPP/RNBQK2R b KQkq -";
    proves_nothing(fen, "| a6 Bg5 d6 a3 O-O O-O b5 | h6 a3 d6 O-O O-O h3 a6");
}

#[test]
fn a_pin_that_does_no_harm_in_the_other_line() {
    let fen = "r2q1rk1/3nbppp/p7/1p1p4/3N1P2/3P2P1/PP5P/R1BQ1RK1 w - -";
    let sentence = "It allows a pin: 1... Bc5 pins the knight on d4 to the king.";
    holds(Motif::Pin, fen, "| Qe2 Bc5 Qf2 h6 Be3 Re8 | Be3 Bc5 Bf2 h6 Nf3 Rc8", sentence);
    proves_nothing(fen, "| Qe2 Bc5 Qf2 h6 Be3 Re8 | Qf3 Bc5 Be3 h6 Bf2 Rc8");
}

#[test]
fn checks_that_force_a_pawn_ending() {
    let fen = "4r3/2p3kp/pp4p1/2pPNb2/2P2K1P/P3R3/1P6/8 b - -";
    let moves =
        "| Kf6 Ng4+ Kf7 Nh6+ Kf8 Rxe8+ Kxe8 Nxf5 gxf5 a4 | a5 Ng4 Rxe3 Nxe3 Bd7 Ke5 Kf7 Kf4";
    let sentence =
        "It trades into a bad pawn ending: 2. Ng4+ Kf7 3. Nh6+ Kf8 4. Rxe8+ Kxe8 5. Nxf5 gxf5.";
    holds(Motif::Ending, fen, moves, sentence);
}

#[test]
fn the_queen_comes_in_with_check() {
    let fen = "r4rk1/ppb2ppp/2pq1nn1/3p4/8/P1P1PP1P/1PQBBNP1/2R2RK1 w - -";
    let moves = "| Nh1 Qh2+ Kf2 Rfe8 Qa4 Re6 Rg1 | f4 Rfe8 Rce1 Rad8 g3 b5 Bd3";
    holds(Motif::KingSafety, fen, moves, "It lets the queen in with check: 1... Qh2+.");
    // It comes in either way.
    proves_nothing(fen, "| Nh1 Qh2+ Kf2 Rfe8 Qa4 Re6 Rg1 | Nd1 Qh2+ Kf2 Rfe8 Qa4 Re6 Rg1");
}

#[test]
fn two_attacks_in_a_row() {
    let fen = "5b2/8/p1kp3p/1p3p2/7R/P2P4/KPP2r1P/6R1 w - -";
    let sentence = "It allows two attacks in a row: 1... Be7 2. Rh3 Bg5 hits the rook on h4 and \
                    then the rook on c1.";
    holds(Motif::Tempo, fen, "| Rc1 Be7 Rh3 Bg5 Rb1 f4 b3 | Kb3 f4 Rc1 a5 a4 d5", sentence);
    // The bishop is traded, not chased.
    let opening = "rn1qkbnr/pp2p2p/2p3p1/3ppb2/3P4/2P5/PP2QPPP/RNB1KBNR w KQkq -";
    let told = review(opening, "| a3 e4 h3 h6 b3 a6 | g4 Bxb1 Qxe5 Nf6 Rxb1 Nbd7 Qe2", USUAL);
    assert_ne!(told.map(|reason| reason.motif), Some(Motif::Tempo));
    // The second move attacks nothing.
    proves_nothing(fen, "| Rc1 Be7 Rh3 Bf6 Kb3 f4 c3 | Kb3 f4 Rc1 a5 Ka2 d5");
}

#[test]
fn a_square_that_is_no_longer_guarded() {
    let fen = "r3k2r/pp3ppp/2n1p3/3p4/3P4/4PN2/PP3PPP/R3K2R b KQkq -";
    let moves = "| Ne7 Ne5 a6 a3 b5 b3 O-O | a6 a3 b5 b3 O-O O-O h6";
    assert_eq!(review(fen, moves, USUAL), None, "a knight may be traded there either way");
    let fen = "r3k2r/pp3ppp/2n1p3/3p4/3P4/2Q1P3/PP3PPP/R3K2R b KQkq -";
    let moves = "| Ne7 Qb4 b6 a3 h6 h3 g6 | h6 a3 O-O O-O a6 h3 g6";
    assert_eq!(review(fen, moves, USUAL), None, "b4 is in White's half");
    let moves = "| Ne7 Qa5 h6 a3 O-O h3 g6 | h6 a3 O-O O-O a6 h3 g6";
    holds(Motif::LostSquare, fen, moves, "It gives up control of a5, which allows 2. Qa5.");
}

#[test]
fn a_knight_that_is_driven_to_the_edge_explains_a_blunder() {
    let fen = "rnbqkbnr/ppp1p1pp/8/5p2/3P4/2N2N2/PPP3PP/R1BQKB1R b KQkq -";
    let told = |flight| {
        let moves = format!("| Nc6 d5 {flight} a3 a6 h3 h6 | e6 a3 a6 h3 h6 b3");
        review(fen, &moves, USUAL).map(|reason| reason.to_string())
    };
    assert_eq!(told("Nb8").unwrap(), "It loses time: 2. d5 drives away the knight on c6.");
    assert_eq!(told("Ne5"), None);
}

#[test]
fn a_threat_of_mate_in_two() {
    let fen = "r1r3k1/5p1p/5Pp1/8/8/8/PP1Q2PP/5RK1 b - -";
    let moves = "| Rc7 Rf3 Rd7 Qe3 Rd1+ Kf2 Rad8 | Rd8 Qe3 h5 Qf2 Rd6 a3";
    let told = with_sidelines(fen, moves, (false, 2), &["Rf3 -- Qh6 Rb8 Qg7#"]);
    assert_eq!(told, "It allows 2. Rf3, which threatens to mate in 2, beginning on h6.");
}

#[test]
fn a_threat_of_a_quiet_move() {
    let fen = "4k3/pp3ppp/2n1b3/8/8/8/PP1P1PPP/3RK3 b - -";
    let moves = "| h6 d4 Kf8 a3 a6 h3 g6 | Bd5 f3 h6 a3 a6 h3";
    let told = with_sidelines(fen, moves, (false, 2), &["d4 -- d5 Bd7 dxc6 Bxc6 f3 a6 a3 g6"]);
    assert_eq!(told, "It allows 2. d4, which threatens to win material by moving the pawn to d5.");
    // A move that attacks nothing is no threat, whatever follows it.
    let aimless = ["d4 -- a3 a6 d5 Bd7 dxc6 h5 f3 g6 h3"];
    assert_eq!(with_sidelines(fen, moves, (false, 2), &aimless), "");
}
