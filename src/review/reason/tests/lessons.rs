//! Sentences that a line would bear out to the letter, but that teach the wrong thing.

use super::*;

/// The words that must not be said, the centipawns lost, the position and the moves.
#[rustfmt::skip]
const MISLEADING: [(&str, i32, &str, &str); 10] = [
    // The bishop pins the pawn's defender, and the knight only loses its own.
    ("double attack", 100, "2r3k1/p4p1p/1p2r1p1/4n1B1/4B3/5P1P/P4P2/3R2K1 b - -",
        "| f6 Bd5 Kf7 Bc1 Rc5 Bb3 a6 Kg2 | Kg7 Be3 f6 h4 Ree8 h5 Red8 Re1"),
    ("drives away", 100, "r1bqk2r/1p3pp1/p3pb1p/2pnN3/2B5/P2P4/1PP2PPP/RN1Q1RK1 w kq -",
        "| d4 cxd4 Nf3 O-O Nxd4 b5 Bd3 Bb7 Nd2 Rc8 | Re1 Qc7 Qe2 O-O Nd2 b5 Bxd5 exd5 c3"),
    ("passive", 100, "r2q1rk1/1b3pp1/pp2pb1p/4N3/2Bp1n2/P7/1PPN1PPP/R2QR1K1 w - -",
        "| Ndf3 Bxe5 Rxe5 Qf6 Re1 Rac8 Bd3 Rfd8 a4 | Bf1 Bxe5 Rxe5 Qf6 Re1 Rac8 Ne4 Qg6 Ng3"),
    // The move that was played takes a file too.
    ("f-file", 100, "8/1R6/2pb4/p2p4/3P1k2/P1P5/1Pr5/3K4 b - -",
        "| Rg2 Rd7 Rg6 Kc2 Ke4 Ra7 Rg2+ Kb3 Bf4 | Rf2 Rd7 Bf8 Kc1 Ke3 Kb1 Kd3 Rh7 a4"),
    ("e-file", 100, "2q2rk1/6p1/pp2Rb1p/8/3pQ2P/P7/1PP2P2/R5K1 w - -",
        "| Rxb6 Re8 Qd3 Qd7 Rxa6 Bxh4 Qg6 Rf8 | Re1 d3 cxd3 Bxb2 Rxb6 Bxa3 Rc6 Qd8 Re3 Bb2"),
    // The rook is taken at once.
    ("g-file", 100, "r6k/1pp3qp/3p1N2/p1nP2B1/6Rp/P7/1PP3K1/5R2 b - -",
        "| Qg6 Bxh4 Qxc2+ Rf2 Qd1 Kh2 h5 Rg5 Rf8 | Rg8 Nxg8 Kxg8 Kh3 h5 Rg2 Nd7 a4 b6"),
    ("threatens mate", 200, "6k1/pp4pp/1q3p2/4pPQ1/1n2P1K1/3r3P/PP2N3/6R1 w - -",
        "| Qh5 Kf8 Rg3 Qf2 Kh4 Rxg3 Nxg3 Qe3 Qg4 Nd3 | Qc1 Qc6 Qxc6 bxc6 Nc3 Rd2 Kf3 a6 Rd1"),
    // Both moves take the rook.
    ("settles for less", 400, "2R2rk1/1p3pp1/5b1p/5q1b/B2pR3/P2P1N1P/1P3PP1/3Q2K1 b - -",
        "| Rxc8 Kh1 Qxe4 dxe4 Kf8 Bb3 b6 Ba2 Kg8 | Qxc8 g4 Bg6 Re1 h5 Ne5 Bxe5 Rxe5 hxg4 hxg4"),
    // The pinned rook takes the queen.
    ("pins", 100, "4rrk1/p3nppp/8/2q5/4Q2P/3P2P1/P4P2/4R1K1 b - -",
        "| Nd5 Qxe8 Rxe8 Rxe8+ Qf8 Rxf8+ Kxf8 a3 Nc3 h5 | a5 d4 Qd6 h5 Qh6 Qb1 Nc6 Qd1"),
    ("passed pawn", 300, "5b1k/p4p2/7p/1P1p1Q2/q3rB1p/4P3/5PP1/1R4K1 b - -",
        "| Rb4 Rxb4 Qxb4 Qxf7 Qe7 Qxe7 Bxe7 Be5+ Kg8 Bd4 | Kg8 Qxd5 Qc4 Rd1 Qxd5 Rxd5 f6 Rd8 Kf7"),
];

#[test]
fn what_is_beside_the_point_is_not_said() {
    let said = MISLEADING.into_iter().filter_map(|(words, loss, fen, moves)| {
        let reason = review(fen, moves, (Centipawns(0), Centipawns(-loss)))?;
        Some(reason.to_string()).filter(|sentence| sentence.contains(words))
    });
    assert_eq!(said.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_piece_left_hanging_comes_before_a_pawn_left_untaken() {
    holds(
        Motif::HangingPiece,
        "2kr4/ppp1p2p/2n3p1/2bP1bB1/8/2P2N2/PP4PP/4RR1K b - -",
        "| Re8 dxc6 Bd3 b4 Bxf1 bxc5 Bc4 Ne5 Bxa2 Ra1 | Rxd5 b4 Bd3 bxc5 Bxf1 Rxf1 Rxc5 Bd2 Ra5 Ra1",
        "It leaves the knight on c6 exposed to a pawn: 2. dxc6 takes it.",
    );
}

#[test]
fn a_defender_that_blocks_a_check_and_still_guards_is_pinned_and_not_drawn_away() {
    holds(
        Motif::Pin,
        "r1bk1bnr/ppp3pp/2n5/4ppB1/4P3/2N2N2/PPP2PPP/R3KB1R b KQ -",
        "| Be7 O-O-O+ Bd7 exf5 Bxg5+ Nxg5 Nh6 Bd3 Ke7 Rhe1 | Nf6 O-O-O+ Bd6 Bb5 Ke7 Bxc6 bxc6 Rhe1",
        "It allows a pin: after 2. O-O-O+ Bd7, 3. exf5 takes the pawn on f5, as the bishop on d7 is \
         pinned to the king, and wins a pawn.",
    );
}
