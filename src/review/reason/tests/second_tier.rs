//! The reasons that are told where no other is found.

use super::*;

/// The position, the moves as for [`review`], the sentence, and moves in which it doesn't hold.
#[rustfmt::skip]
const CASES: [(&str, &str, &str, &str); 21] = [
    ("rnbqr1k1/pp3ppp/2p2n2/3p4/3P4/2PBBN2/P1PQ1PPP/R3K2R w KQ -",
        "| O-O-O Ne4 Qe1 b5 Kb1 Be6 Ne5 f6 | O-O Ne4 Qc1 a6 Re1 Nd7 a4",
        "It castles into danger: the king on c1 has no pawn cover on the b-file.",
        "| O-O a6 a3 b5 h3 Be6 Rfe1 h6 | O-O-O a6 Kb1 b5 h3 Be6"),
    ("8/1r3pkp/p3p1p1/P3Pn2/1p6/1P2P3/5P1P/2R3RK w - -",
        "| f4 Rb5 Ra1 Nxe3 Rgc1 g5 | Kg2 Rb5 Ra1 h6 Rgd1 g5",
        "It stops guarding the pawn on e3, which falls to 1... Rb5 2. Ra1 Nxe3.",
        // The pawn is lost in the other line too.
        "| f4 Rb5 Ra1 Nxe3 Rgc1 g5 | Kg2 Rb5 f3 Nxe3+ Kf2 Nd5"),
    ("2R5/8/pp1r1k1p/3p1pp1/1P3P2/P3KP1P/8/8 b - -",
        "| a5 Kd4 axb4 axb4 Re6 Kxd5 Re3 | d4+ Kd3 Kg6 a4 Kf6 Ra8",
        "It lets the king in: 2. Kd4 attacks the pawn on d5.",
        // Nothing comes of the attack.
        "| a5 Kd4 axb4 axb4 Kg6 Ra8 Kf6 | d4+ Kd3 Kg6 a4 Kf6 Ra8"),
    ("8/2p2k1p/p7/3P1K1P/1pP5/1P6/8/8 w - -",
        "| c5 Ke7 Ke4 h6 Kd3 Kd7 | Ke5 a5 Kd4 Kf6 Kc5 a4 Kxb4 axb3 Kxb3",
        "It misses a way in for the king: 1. Ke5 a5 2. Kd4 Kf6 3. Kc5 attacks the pawn on b4.",
        "| c5 Ke7 Ke4 h6 Kd3 Kd7 | Ke5 a5 Kd4 Kf6 Kc5 Ke7 Kd4 Kd6"),
    ("5r2/1p5p/p3k3/3pB3/3Pp2n/P5P1/1P2RK1P/8 w - -",
        "| Ke3 Rf3+ Kd2 Nf5 Kc2 h5 | Bf4 Nf3 Rc2 Rf7 h3 h5",
        "It puts the king on e3, where 1... Rf3+ gains a tempo.",
        "| Ke1 Nf3+ Kd1 h5 Kc2 h4 | Kg1 Nf3+ Kg2 h5 h3 h4"),
    ("3r1rk1/1p2np2/p3p2p/3p1p1B/1P3P2/P3P2P/5P1K/3R1R2 w - -",
        "| f3 Kg7 b5 a5 Rc1 Rc8 | Rg1+ Kh7 Rc1 Rd7 a4 Rc8",
        "It shuts in the bishop on h5, which then has no safe move.",
        // The pawn goes there anyway.
        "| f3 Kg7 b5 a5 Rc1 Rc8 | Rg1+ Kh7 Rc1 Rd7 f3 Rc8"),
    ("2krr3/ppq2p2/2p4p/5Pp1/3P4/2P1B2P/PP4Pb/R2QR2K b - -",
        "| Qg3 Bd2 Qc7 Qf3 Bg3 | Bg3 Re2 Qe7 Qf1 g4",
        "It loses time: after 2. Bd2 Qc7 the queen is back on c7.",
        "| Qg3 Bd2 Qd6 Qf3 Bg3 | Bg3 Re2 Qe7 Qf1 g4"),
    ("r1bqk2r/ppp2ppp/3p1nn1/2bPp3/4P3/3B1P2/PPP1N1PP/RNBQK2R w KQkq -",
        "| c4 Nh4 Kf1 Nh5 b3 O-O | h4 Nh5 Bg5 f6 Bd2 O-O",
        "It allows 1... Nh4, which the best move would have prevented.",
        "| c4 Nh4 Kf1 Nh5 b3 O-O | a3 Nh5 b3 f6 Bd2 O-O"),
    ("r3k3/pp3ppp/4p3/8/4P3/8/PP3PPP/R3K3 b - -",
        "| a6 e5 h6 a3 b6 h3 | e5 a3 a6 h3 h6 b3",
        "It allows 2. e5, which the best move would have prevented.",
        // It stays in White's half, and attacks nothing.
        "| a6 a4 h6 h3 b6 g3 | e5 a3 a6 h3 h6 b3"),
    ("r1bk1b1r/ppp2Bpp/5nn1/8/4PP2/2N5/PP4PP/R1B1K1NR w KQ -",
        "| Bxg6 hxg6 Nf3 Bc5 Bd2 a6 | Nf3 Bg4 O-O Bc5+ Kh1 Ke7 Bb3",
        "It opens the h-file for the rook on h8: 1... hxg6.",
        // The trade is only put off.
        "| Bxg6 hxg6 Nf3 Bc5 Bd2 a6 | Nf3 Bg4 Bxg6 hxg6 O-O a6"),
    ("rnbq1rk1/pp3pp1/2p2b1p/3p3P/4p3/4PPQ1/PPPPB1P1/R1B1K1NR b KQ -",
        "| exf3 Nxf3 Re8 O-O c5 d3 | Re8 Qf2 a5 Nh3 Na6 O-O",
        "It helps White develop the knight on g1: 2. Nxf3.",
        "| exf3 Qxf3 Re8 d3 c5 a3 | Re8 Qf2 a5 Nh3 Na6 O-O"),
    ("r2r2k1/p4pp1/2n5/8/8/2N5/P4PPP/R2R2K1 b - -",
        "| Rxd1+ Rxd1 a6 a3 g6 h3 | a6 a3 g6 h3 Kg7 g3",
        "It trades pieces while behind in material: 2. Rxd1.",
        // As many pieces go in the other line.
        "| Rxd1+ Rxd1 a6 a3 g6 h3 | Ne5 Na4 Nc4 h3 Nb6 Nxb6 axb6 a3 g6"),
    ("rnbqnrk1/ppp1ppbp/3p2p1/4P3/2PP1P2/2N2N2/PP4PP/R1BQKB1R b KQ -",
        "| Nd7 Be2 a6 O-O h6 a3 | a6 Be2 h6 O-O Nc6 a3",
        "It shuts in the bishop on c8, which then has no safe move.",
        // The knight moves on.
        "| Nd7 Be2 Nb6 O-O h6 a3 | a6 Be2 h6 O-O Nc6 a3"),
    ("8/6p1/5k1p/R4p2/p4P1P/2K3P1/5r2/8 w - -",
        "| Rxa4 Rf3+ Kd2 Kg6 Ra5 Rxg3 Kc2 | Kd4 Kg6 Ra6+ Kh5 Ra5 g6",
        "It allows a double attack: 1... Rf3+ gives check and attacks the pawn on g3.",
        // The line never takes the pawn.
        "| Rxa4 Rf3+ Kd2 Kg6 Ra5 h5 | Kd4 Kg6 Ra6+ Kh5 Ra5 g6"),
    ("r1bqkbnr/pp3ppp/2n5/1B1p4/3Pp3/2N2N2/PPP2PPP/R1BQK2R w KQkq -",
        "| Bxc6+ bxc6 Ne5 Qc7 O-O Bd6 | Ne5 Ne7 f3 a6 Ba4 b5 Bb3",
        "It gives the bishop on b5 for a knight: 1... bxc6.",
        "| Bxc6+ bxc6 Ne5 Qc7 O-O Bd6 | Ne5 Ne7 Bxc6+ bxc6 O-O h6"),
    ("4rrk1/5n1p/2P3b1/pNqP4/Q4pn1/P3p3/1B2B3/1K3R1R w - -",
        "| Ka2 Qxd5+ Ka1 h6 Rc1 Rd8 | Ka1 Qxd5 Rc1 h6 Rc2 Rd8",
        "It puts the king on a2, where 1... Qxd5+ gains a tempo.",
        "| Ka2 h6 Rc1 Rd8 Rc2 Rc8 | Ka1 Qxd5 Rc1 h6 Rc2 Rd8"),
    ("r1b2rk1/2qnbppp/p3pn2/1p2p3/3N4/2N2BP1/PPP1QP1P/R1B1R1K1 w - -",
        "| Bxa8 exd4 Ne4 Rd8 Bd2 Nc5 | Nxe6 fxe6 Bxa8 b4 Ne4 Nd5",
        "It comes too early: the right order is 1. Nxe6 fxe6 2. Bxa8.",
        "| Bxa8 exd4 Ne4 Rd8 Bd2 Nc5 | Nxe6 fxe6 Bg2 b4 Ne4 Nd5"),
    ("2R5/1k4p1/1p2K3/8/P7/1P6/6r1/8 w - -",
        "| Rc3 g5 Rd3 g4 Ke5 Kc6 | Rh8 Rg4 Ke5 g6 Kf6 Kc6",
        "It lets the passed pawn on g7 run: 1... g5 2. Rd3 g4.",
        "| Rc3 g5 Rd3 Kc6 Ke5 Kc5 | Rh8 Rg4 Ke5 g6 Kf6 Kc6"),
    ("rn1qk2r/pppb3p/5p2/2b3B1/8/3Q1N2/PPP3PP/R3KB1R w KQkq -",
        "| Bh6 Qe7+ Qe2 Qxe2+ Bxe2 Nc6 c3 | O-O-O Bd6 Re1+ Kf7 Bh6 Nc6 Qe3 a6",
        "It allows a trade of queens that ends the attack on the king on e8: 1... Qe7+ 2. Qe2 Qxe2+ 3. Bxe2.",
        // There is no attack.
        "| Bh6 Qe7+ Qe2 Qxe2+ Bxe2 Nc6 c3 | Bd2 a6 a3 a5 h3 a4 h4 Nc6"),
    ("8/p1p5/1pp1b3/6k1/7p/2P1KB2/PP4P1/8 b - -",
        "| c5 a3 Bd7 Bd5 Kg6 Kf2 | Bxa2 Bxc6 Be6 Kd4 Bb3 c4",
        "It misses that the pawn on a2 is undefended: 1... Bxa2 takes it.",
        // It is only taken later.
        "| c5 Kd3 Bxa2 Bc6 Be6 Ke3 | Bxa2 Bxc6 Be6 Kd4 Bb3 c4"),
    ("5kr1/1b1p1p2/pp1Ppq1p/2r1n3/P1P3p1/1PN5/3QBPPP/3R1RK1 w - -",
        "| Qe3 Nf3+ Bxf3 gxf3 g3 Qh4 Kh1 Qh3 | Qd4 Qf5 Qe3 Qg5 Qxg5 Rxg5 Bd3 f5",
        "It lets the knight in with check: 1... Nf3+.",
        // The queens go.
        "| Qe3 Nf3+ Bxf3 gxf3 g3 Qg5 Qxg5 Rgxg5 | Qd4 Qf5 Qe3 Qg5 Qxg5 Rxg5 Bd3 f5"),
];

fn told(tier: Tier, fen: &str, moves: &str, [best, played]: [i32; 2]) -> Option<String> {
    let (past, mut review) = written(fen, moves, (Centipawns(best), Centipawns(played)));
    review.judgement = Judgement::of(review.best_score, review.score);
    Reason::find(tier, &past, &review, &[]).map(|reason| reason.to_string())
}

#[test]
fn a_forcing_move_explains_a_grave_blunder_only_in_the_second_tier() {
    let fen = "rnb1k2r/pp2bpp1/2p4p/3qP3/8/3B1N2/PPQ2PPP/R1B2RK1 w kq -";
    let moves = "| Be3 O-O Rad1 Qe6 Qc3 c5 | Bc4 Qa5 Re1 O-O Bd2 Qc7";
    let sentence = "It misses a gain of time: 1. Bc4 drives away the queen on d5.";
    let found = [Tier::First, Tier::Second].map(|tier| told(tier, fen, moves, [500, 100]));
    assert_eq!(found, [None, Some(sentence.into())]);
}

#[test]
fn an_inaccuracy_with_a_large_lead_gets_none() {
    let (fen, moves, ..) = CASES[0];
    assert_eq!(told(Tier::Second, fen, moves, [400, 290]), None);
}

#[test]
fn each_holds_where_the_lines_show_it_and_not_otherwise() {
    let told = |fen, moves| told(Tier::Second, fen, moves, [0, -120]);
    let found = CASES.map(|(fen, shown, _, spoilt)| (told(fen, shown), told(fen, spoilt)));
    for ((_, _, sentence, _), found) in CASES.iter().zip(&found) {
        assert_eq!(found, &(Some(sentence.to_string()), None));
    }
}
