//! Claims to material that another defence spoils, in whole or in part.

use super::*;

/// The sentence, given sidelines of the reply or the best line that leave it after so many plies.
pub fn with_sidelines(
    fen: &str,
    moves: &str,
    (is_missed, plies): (bool, usize),
    sidelines: &[&str],
) -> String {
    let (past, review) = written(fen, moves, USUAL);
    let start = if is_missed { review.board } else { review.board.after(review.played) };
    let sidelines: Vec<_> = sidelines.iter().map(|text| line(start, text)).collect();
    let branch =
        Branch { is_missed, stem: sidelines[0][..plies].to_vec(), sidelines, is_hollow: false };
    Reason::find(Tier::First, &past, &review, &[branch])
        .map(|it| it.to_string())
        .unwrap_or_default()
}

#[test]
fn a_fork_that_one_answer_meets_wins_nothing() {
    let fen = "rn3b1r/ppp2kpp/8/8/1PP1pn2/P7/3P1PPP/RNB1K2R w KQ -";
    let moves = "| g3 Nd3+ Kf1 Nxc1 Nc3 Nd3 | O-O Nc6 Bb2 Rd8 g3 Ne6";
    let told = |sideline| with_sidelines(fen, moves, (false, 1), &[sideline]);
    assert!(told("Nd3+ Kf1 Nxc1 Kg2 Nd3 h3").ends_with("wins a bishop."));
    assert!(!told("Nd3+ Ke2 Nxc1+ Rxc1 Nc6 Nc3").contains("wins"));
}

#[test]
fn a_pawn_that_the_defender_lets_go_by_choice_is_not_won() {
    let fen = "rnb1kbnr/ppp1pppp/8/3q4/8/8/PPPP1PPP/RNBQKBNR w KQkq -";
    let moves = "| c4 Qe4+ Ne2 Qxc4 Nbc3 e5 d4 | Nc3 Qa5 d4 Nf6 Nf3 c6";
    assert!(review(fen, moves, USUAL).unwrap().to_string().ends_with("wins a pawn."));
    let told = with_sidelines(fen, moves, (false, 1), &["Qe4+ Qe2 Qxe2+ Bxe2 e5 Nc3 Nc6"]);
    assert!(!told.contains("wins"), "{told}");
}

#[test]
fn only_what_every_answer_concedes_is_named() {
    let fen = "r5k1/5ppp/1q1b1n2/1p1p1p2/1np2P2/2N1PB1P/1BPP2P1/3Q1R1K b - -";
    let moves = "| d4 Bxa8 h6 Ne2 Kh7 Bf3 | Bc5 Ne2 h6 Kh2 Kh7";
    let told = |sideline| with_sidelines(fen, moves, (false, 1), &[sideline]);
    let start = "It leaves the rook on a8 undefended: 2. Bxa8";
    assert_eq!(told("Bxa8 g6 Ne2 Kg7 Bf3"), format!("{start} wins it."));
    assert_eq!(told("Bxa8 dxc3 Bxc3 g6 Bf3 Kg7"), format!("{start} takes it."));

    let fen = "r4rk1/pbp2ppp/1p1bpn2/n2qN3/3P1P2/2PB1N2/PP4PP/R1BQ1RK1 b - -";
    let moves = "| Ng4 c4 Qxc4 Bxc4 h6 Bd3 Nf6 | b5 Qe2 a6 h3 h6";
    let told = with_sidelines(fen, moves, (false, 1), &["c4 Qxe5 fxe5 Be7 h3 Nh6 a3"]);
    assert!(told.ends_with("no safe square, and wins at least a rook's worth."), "{told}");
}

#[test]
fn a_comparison_has_to_hold_against_the_sidelines_of_the_other_line() {
    let fen = "r1b3k1/pp3rPp/2n5/6N1/8/4p3/P2RBPP1/5K1R w - -";
    let moves = "| Bg4 exd2 Bd1 Bf5 Nf3 a6 g3 | Bc4 exd2 Bxf7+ Kxg7 Ke2 Bf5 Bb3 a6 g3";
    let told = |sideline| with_sidelines(fen, moves, (true, 1), &[sideline]);
    assert_eq!(
        told("Bc4 exd2 Bxf7+ Kxg7 Ke2 a6 Bb3 Bf5"),
        "It loses more than it has to: 1... exd2 wins a rook, which is more than Bc4 costs."
    );
    assert!(!told("Bc4 exd2 Ke2 Kxg7 g3 Rf5 f4 a6").contains("more than"));
}

#[test]
fn a_comparison_names_what_is_left_of_a_gain_that_a_desperado_swells() {
    let fen = "3r1rk1/ppp1Rppp/2n5/8/2b5/5N2/PP3PPb/RNBQ2K1 w - -";
    let moves =
        "| Nxh2 Rxd1+ Nf1 Rxc1 Rxc7 Bxf1 Rxc6 bxc6 Kh2 h5 | Kxh2 Rxd1 Re1 Rxe1 Nxe1 Re8 Be3 Ne5";
    let sideline = "Rxd1+ Nf1 Rxc1 Rxc7 Bxf1 a3 Rd8 Kh2 h5 b3 h4";
    let told = with_sidelines(fen, moves, (false, 5), &[sideline]);
    assert!(told.ends_with("at least 11 pawns' worth, which is more than Kxh2 costs."), "{told}");
}

#[test]
fn a_line_that_leads_nowhere_gives_no_reason() {
    let (past, review) =
        written("4k3/8/2b5/8/8/5N2/6P1/4K3 w - -", "| g4 Bxf3 Kf2 Bc6 | Kf2 Kf7", USUAL);
    let told = |is_hollow| {
        let stem = review.reply[..1].to_vec();
        Reason::find(
            Tier::First,
            &past,
            &review,
            &[Branch { is_missed: false, stem, sidelines: vec![], is_hollow }],
        )
    };
    assert!(told(false).is_some() && told(true).is_none());
}

#[test]
fn the_defenders_last_move_is_not_said_to_win() {
    let fen = "r5k1/5ppp/3b1n2/1p3p2/1npq1P2/2N2B1P/1BPP2P1/3Q1R1K w - -";
    let sentence = "It misses that the rook on a8 is undefended: after 1. Bxa8 Bxf4, White wins a rook for a pawn.";
    holds(Motif::HangingPiece, fen, "| Ne2 Qb6 g3 Re8 | Bxa8 Bxf4 Bf3 h6", sentence);
}

#[test]
fn a_piece_for_pawns_is_a_bad_trade_even_if_one_more_pawn_may_fall() {
    let fen = "r1bqkbnr/pp1ppppp/2n5/2p5/2B1P3/8/PPPP1PPP/RNBQK1NR w KQkq -";
    let moves = "| Bxf7+ Kxf7 Qh5+ g6 Qxc5 Nf6 Nf3 d5 e5 Ne8 | Nf3 Nf6 Nc3 e6 d4 cxd4 Nxd4 d6";
    let told = |sideline| with_sidelines(fen, moves, (false, 4), &[sideline]);
    assert_eq!(
        told("Kxf7 Qh5+ g6 Qxc5 d5 exd5 Nd4 Kd1 e6"),
        "It makes a bad trade: 1... Kxf7 2. Qh5+ g6 3. Qxc5 gives Black a bishop for two pawns."
    );
    assert_eq!(told("Kxf7 Qh5+ g6 Qxc5 Nd4 Qxd4 Nf6 Nc3 d6"), "");
}

#[test]
fn a_check_before_taking_back_gives_nothing_back() {
    let fen = "r2qk2r/pp1b1ppp/2n2n2/1Bb5/Q2P4/2N2N2/PP3PPP/R1B1K2R b KQkq -";
    let moves = "| Bxd4 Nxd4 O-O O-O a6 Bxc6 bxc6 Nde2 Nd5 | Bd6 O-O O-O Bg5 a6 Bd3 h6";
    let told = |sideline| with_sidelines(fen, moves, (false, 1), &[sideline]);
    let start = "Nxd4 Nxd4 Qxd4 Bxb5 Qe5+ Qe7 Qxe7+ Kxe7";
    let [taken, spared] = ["Nxb5 Rhe8 O-O", "Be3 Bc6 O-O"].map(|end| format!("{start} {end}"));
    assert_eq!(told(&taken), "It loses a bishop for a pawn: 2. Nxd4.");
    assert!(!told(&spared).contains("a bishop"));
}

#[test]
fn a_tactic_that_a_trade_ends_is_not_credited_with_what_falls_later() {
    let fen = "r2q1rk1/p2n1ppp/1pp5/2b2p2/5P2/1P2n1NP/PBPN2PK/R2Q1R2 w - -";
    let moves = "| Qh5 Nf6 Qf3 Nfg4+ Kh1 Qxd2 Bxg7 Kxg7 Nxf5+ Kh8 hxg4 Nxf5 gxf5 Qxc2 Qh3 f6 \
                 | Qf3 Nf6 Nc4 Nxf1+ Rxf1 Qd5 Bxf6 Qxf3 Rxf3 gxf6 Nxf5 Rfd8 Rg3+ Kh8";
    let told = |sideline| with_sidelines(fen, moves, (false, 1), &[sideline]);
    let moved_away = told("Nf6 Qe2 Re8 Qf3 Nfg4+ Kh1 Qxd2 Bxg7 Re6 Bb2 Nxf1 Nxf1 Qxc2");
    assert!(moved_away.contains("discovered attack"), "{moved_away}");
    let traded = told("Nf6 Bxf6 Qxf6 Rfe1 Rad8 Nf3 Nxc2 Ng5 Qg6 Rad1 Nxe1 Qxh7+ Qxh7 Nxh7 Kxh7");
    assert!(!traded.contains("wins"), "{traded}");
}
