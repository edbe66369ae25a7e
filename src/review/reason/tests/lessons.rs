//! Sentences that a line would bear out to the letter, but that teach the wrong thing.

use super::*;

/// The words that must not be said, the centipawns lost, the position and the moves.
#[rustfmt::skip]
const MISLEADING: [(&str, i32, &str, &str); 13] = [
    // The rook behind the king is only traded.
    ("skewer", 800, "r5k1/p1p1r1b1/1pb1Nn2/4pP2/7P/2NP2R1/PPP1B1P1/6K1 b - -",
        "| Kf7 Rxg7+ Ke8 Nxc7+ Kd7 Rxe7+ Kxe7 Nxa8 Bxa8 g4 | Rae8 Rg5 Kh8 g4 e4 Nxg7 Rxg7 Rxg7 Kxg7 g5"),
    // The f-pawn fights for the centre.
    ("pawn cover", 110, "r2qr1k1/2p2pbp/2p3p1/p1Ppp3/3P4/P3P1B1/1P1Q1PPP/R4RK1 b - -",
        "| f5 Bxe5 Bxe5 dxe5 Rxe5 b4 Re4 Rfc1 axb4 axb4 | exd4 exd4 Re4 Be5 Bxe5 dxe5 Qe7 Rae1 Qxe5 b3"),
    // The queens come off.
    ("pawn cover", 100, "8/1p1nqpkp/2p2bp1/p3p3/PPB1P3/2PQ1N1P/5PP1/2K5 w - -",
        "| Kc2 axb4 cxb4 Qxb4 Bxf7 Nc5 Qc4 Qxa4+ Qxa4 Nxa4 | Qd2 Qd8 Bb3 Be7 Kd1 Qc7 Ke2 h6 g3 Nf6"),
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

#[test]
fn a_recapture_that_is_declined_for_its_pawn_ending_says_so() {
    holds(
        Motif::Material,
        "8/8/3n1k2/1p2pBp1/1P2P3/5KP1/8/8 w - -",
        "| Kg4 Nxf5 Kf3 Nd4+ Ke3 Nc2+ Kd2 Nxb4 Kc3 Na6 | Bd7 Ke7 Bc6 Kf6 Kg4 Kg6 Bd5 Ne8 Ba8 Nc7",
        "It loses material: 1... Nxf5 wins a bishop, and the pawn ending after taking back is no better.",
    );
}

#[test]
fn a_piece_that_is_taken_and_mostly_paid_back_wins_a_pawn_on_balance() {
    holds(
        Motif::Pin,
        "rn1q1rk1/ppp1bpp1/3p1n2/4p1Qb/2B1P3/3P1P2/PPP3PP/RNB2RK1 b - -",
        "| Bg6 Qxg6 d5 Bxd5 Nxd5 Qg3 Nf4 Kh1 Qd6 Nc3 | Nbd7 Kh1 a6 Nc3 Bg6 Bb3 c6 f4 exf4",
        "It allows a pin: 2. Qxg6 takes the bishop on g6, as the pawn on f7 is pinned to the king, \
         and wins a pawn on balance.",
    );
}

#[test]
fn a_pawn_that_a_tactic_has_yet_to_take_is_only_at_stake() {
    holds(
        Motif::Skewer,
        "4r2k/R6p/5n2/2p5/5p2/P1PB3P/1P3K2/8 w - -",
        "| b4 Re3 Bf5 Rxc3 b5 Rb3 a4 c4 Rf7 Nd5 | Rc7 Re5 Rc6 Kg7 Bc4 h5",
        "It allows a skewer: 1... Re3 attacks the bishop on d3 with the pawn on c3 behind it, with a \
         pawn at stake.",
    );
}

#[test]
fn a_guard_that_need_not_be_avenged_is_all_that_is_sure_to_go() {
    holds(
        Motif::RemovedDefender,
        "r3k2r/p1nq1n1p/1p1p1bp1/3Pp1N1/7P/P1N1B2R/1PPQ1P2/2KR4 w kq -",
        "| Nce4 Bxg5 hxg5 Qxh3 Qc3 O-O-O a4 Qd7 a5 | Rf3 Bxg5 hxg5 Qg4 Rg3 Qf5 f3 O-O-O a4",
        "It allows the removal of a defender: 1... Bxg5 removes the knight on g5, which guards the \
         rook on h3, and wins at least a piece.",
    );
}

#[test]
fn a_pawn_is_not_won_while_a_piece_hangs() {
    proves_no_gain(
        "r1b1qrk1/ppp3pp/2nb4/4p1B1/5p2/2NP1N1P/PPP2PP1/R2QR1K1 w - -",
        "| a3 h6 Bh4 a6 Kh1 Kh8 b3 | d4 h6 dxe5 Bb4 Bh4 Be6 a3 Ba5 b3",
    );
}
