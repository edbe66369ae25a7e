//! The reasons that are told where no other is found.

use super::*;

/// The position, the moves as for [`review`], the sentence, and moves in which it doesn't hold.
#[rustfmt::skip]
const CASES: [(&str, &str, &str, &str); 13] = [
    ("rnbqr1k1/pp3ppp/2p2n2/3p4/3P4/2PBBN2/P1PQ1PPP/R3K2R w KQ -",
        "| O-O-O Ne4 Qe1 b5 Kb1 Be6 Ne5 f6 | O-O Ne4 Qc1 a6 Re1 Nd7 a4",
        "It castles into danger: the king on c1 has no pawn cover on the b-file.",
        "| O-O a6 a3 b5 h3 Be6 Rfe1 h6 | O-O-O a6 Kb1 b5 h3 Be6"),
    ("8/1r3pkp/p3p1p1/P3Pn2/1p6/1P2P3/5P1P/2R3RK w - -",
        "| f4 Rb5 Ra1 Nxe3 Rgc1 g5 | Kg2 Rb5 Ra1 h6 Rgd1 g5",
        "It takes a guard from the pawn on e3, which falls to 1... Rb5 2. Ra1 Nxe3.",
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
        "It puts the king on e3, where 1... Rf3+ comes with check.",
        "| Ke1 Nf3+ Kd1 h5 Kc2 h4 | Kg1 Nf3+ Kg2 h5 h3 h4"),
    ("3r1rk1/1p2np2/p3p2p/3p1p1B/1P3P2/P3P2P/5P1K/3R1R2 w - -",
        "| f3 Kg7 b5 a5 Rc1 Rc8 | Rg1+ Kh7 Rc1 Rd7 a4 Rc8",
        "It shuts in the bishop on h5, which then has no safe move.",
        // The pawn goes there anyway.
        "| f3 Kg7 b5 a5 Rc1 Rc8 | Rg1+ Kh7 f3 Rd7 a4 Rc8"),
    ("2krr3/ppq2p2/2p4p/5Pp1/3P4/2P1B2P/PP4Pb/R2QR2K b - -",
        "| Qg3 Bd2 Qc7 Qf3 Bg3 | Bg3 Re2 Qe7 Qf1 g4",
        "It loses time: after 2. Bd2 Qc7 the queen is back on c7.",
        "| Qg3 Bd2 Qd6 Qf3 Bg3 | Bg3 Re2 Qe7 Qf1 g4"),
    ("r1bqk2r/ppp2ppp/3p1nn1/2bPp3/4P3/3B1P2/PPP1N1PP/RNBQK2R w KQkq -",
        "| c4 Nh4 Kf1 Nh5 b3 O-O | h4 Nh5 Bg5 f6 Bd2 O-O",
        "It allows 1... Nh4, which h4 would have prevented.",
        "| c4 Nh4 Kf1 Nh5 b3 O-O | a3 Nh5 b3 f6 Bd2 O-O"),
    ("r2qk2r/pp1n1pp1/1bp1pnb1/6Bp/3PP3/2P3P1/PP3NBP/RN1Q1RK1 b kq -",
        "| Qc7 e5 Nd5 a3 a6 h3 | e5 Na3 O-O Nc4 Bc7 a4",
        "It allows 2. e5, which Black's own e5 would have prevented.",
        "| Qc7 a3 a6 h3 a5 b3 | e5 Na3 O-O Nc4 Bc7 a4"),
    ("r1bk1b1r/ppp2Bpp/5nn1/8/4PP2/2N5/PP4PP/R1B1K1NR w KQ -",
        "| Bxg6 hxg6 Nf3 Bc5 Bd2 a6 | Nf3 Bg4 O-O Bc5+ Kh1 Ke7 Bb3",
        "It opens the h-file for the rook on h8: 1... hxg6.",
        // The trade is only put off.
        "| Bxg6 hxg6 Nf3 Bc5 Bd2 a6 | Nf3 Bg4 Bxg6 hxg6 O-O a6"),
    ("rnbq1rk1/pp3pp1/2p2b1p/3p3P/4p3/4PPQ1/PPPPB1P1/R1B1K1NR b KQ -",
        "| exf3 Nxf3 Re8 O-O c5 d3 | Re8 Qf2 a5 Nh3 Na6 O-O",
        "It helps White develop the knight on g1: 2. Nxf3.",
        "| exf3 Qxf3 Re8 d3 c5 a3 | Re8 Qf2 a5 Nh3 Na6 O-O"),
    ("r2r2k1/1pp2ppp/pn2b3/4P3/1b2P3/PPN5/2P1NPPP/R3KB1R b KQ -",
        "| Bxc3+ Nxc3 a5 f4 a4 b4 | Bc5 g3 a5 Bg2 c6 O-O h6",
        "It trades pieces while behind in material: 2. Nxc3.",
        // As many pieces go in the other line.
        "| Bxc3+ Nxc3 a5 f4 a4 b4 | Bc5 Nf4 a5 Nxe6 fxe6 g3 h6"),
    ("rnbqnrk1/ppp1ppbp/3p2p1/4P3/2PP1P2/2N2N2/PP4PP/R1BQKB1R b KQ -",
        "| Nd7 Be2 a6 O-O h6 a3 | a6 Be2 h6 O-O Nc6 a3",
        "It shuts in the bishop on c8, which then has no safe move.",
        // The knight moves on.
        "| Nd7 Be2 Nb6 O-O h6 a3 | a6 Be2 h6 O-O Nc6 a3"),
];

#[test]
fn each_holds_where_the_lines_show_it_and_not_otherwise() {
    let told = |fen, moves| {
        let (past, review) = written(fen, moves, (Centipawns(0), Centipawns(-90)));
        Reason::find(Tier::Second, &past, &review, &[]).map(|reason| reason.to_string())
    };
    let found = CASES.map(|(fen, shown, _, spoilt)| (told(fen, shown), told(fen, spoilt)));
    for ((_, _, sentence, _), found) in CASES.iter().zip(&found) {
        assert_eq!(found, &(Some(sentence.to_string()), None));
    }
}
