//! Each kind of reason where it holds, and where it only seems to. The lines are written out, so
//! nothing depends on the search.

mod any_lines;
mod check;
mod lessons;
mod positional;
mod pressure;
mod second_tier;
mod sharp;
mod sidelines;

use super::*;
use crate::chess::Board;
use crate::review::Judgement;
use crate::search::Assessment::{self, Centipawns, Mate};

/// A position, and moves from it: the game's up to a `|`, the move with the reply to it up to
/// another, and then the best line.
fn review(fen: &str, moves: &str, scores: (Assessment, Assessment)) -> Option<Reason> {
    let (past, review) = written(fen, moves, scores);
    Reason::find(Tier::First, &past, &review, &[])
}

/// The game before the move, and the move's review without a reason.
fn written(fen: &str, moves: &str, scores: (Assessment, Assessment)) -> (Game, MoveReview) {
    let [earlier, played, best] = moves.split('|').collect::<Vec<_>>()[..] else {
        panic!("{moves}")
    };
    let mut past = Game::new(fen.parse().unwrap());
    line(*past.board(), earlier).into_iter().for_each(|mv| past.play(mv).unwrap());
    let review = marked(&past, &line(*past.board(), played), line(*past.board(), best), scores);
    (past, review)
}

/// The first move of a line as a blunder.
fn marked(
    past: &Game,
    line: &[Move],
    best: Vec<Move>,
    scores: (Assessment, Assessment),
) -> MoveReview {
    let (ply, reply, judgement) =
        (past.moves().len(), line[1..].to_vec(), Some(Judgement::Blunder));
    MoveReview { ply, reply, best, judgement, ..MoveReview::scored(*past.board(), line[0], scores) }
}

/// Moves in SAN, and `--` for a pass.
fn line(start: Board, text: &str) -> Vec<Move> {
    let mut game = Game::new(start);
    for san in text.split_whitespace() {
        let mv = if san == "--" { Move::NULL } else { game.board().parse_san(san).unwrap() };
        game.play(mv).unwrap();
    }
    game.moves().to_vec()
}

const USUAL: (Assessment, Assessment) = (Centipawns(0), Centipawns(-250));

#[track_caller]
fn holds_at(
    scores: (Assessment, Assessment),
    motif: Motif,
    fen: &str,
    moves: &str,
    sentence: &str,
) {
    let reason = review(fen, moves, scores).expect("there is a reason");
    assert_eq!((reason.motif, &*reason.to_string()), (motif, sentence));
    let is_missed = ["It misses", "It fails"].iter().any(|start| sentence.starts_with(start));
    assert_eq!(reason.is_missed, is_missed);
}

#[track_caller]
fn holds(motif: Motif, fen: &str, moves: &str, sentence: &str) {
    holds_at(USUAL, motif, fen, moves, sentence);
}

#[track_caller]
fn proves_nothing(fen: &str, moves: &str) {
    assert_eq!(review(fen, moves, USUAL), None);
}

/// No material is won or lost, whatever else may be said.
#[track_caller]
fn proves_no_gain(fen: &str, moves: &str) {
    let reason = review(fen, moves, USUAL);
    assert_eq!(
        reason.filter(|reason| reason.to_string().contains("wins")
            || reason.motif == Motif::Material
            || reason.motif == Motif::Promotion),
        None
    );
}

/// Material is lost, but not by a tactic that has a name.
#[track_caller]
fn proves_only_material(fen: &str, moves: &str) {
    assert_eq!(review(fen, moves, USUAL).map(|reason| reason.motif), Some(Motif::Material));
}

#[test]
fn hanging_piece() {
    let (motif, fen) = (Motif::HangingPiece, "4k3/8/2b5/8/8/5N2/6P1/4K3 w - -");
    let sentence = "It leaves the knight on f3 undefended: 1... Bxf3 wins it.";
    holds(motif, fen, "| g4 Bxf3 Kf2 Bc6 | Kf2 Kf7", sentence);
    let sentence = "It misses that the knight on f3 is undefended: 1... Bxf3 wins it.";
    holds(motif, fen, "g4 | Kf7 Kf2 Kg7 | Bxf3 Kf2 Bc6", sentence);
    // The best line loses it too.
    proves_nothing(fen, "| g4 Bxf3 Kf2 Bc6 | g3 Bxf3 Kf2 Bc6");
    // It is bait.
    proves_nothing("4k3/8/2b5/8/8/5N2/6P1/4K1Q1 w - -", "| g4 Bxf3 Qe3+ Kd7 Qxf3 Kd6 | Kf2 Kf7");
}

#[test]
fn a_pawn_does_not_explain_a_collapse() {
    let (fen, moves) = ("4k3/8/2b5/8/8/8/5PP1/4K3 w - -", "| Kd2 Bxg2 Ke3 Kf7 | f3 Kf7");
    assert!(review(fen, moves, USUAL).is_some());
    assert_eq!(review(fen, moves, (Centipawns(-100), Centipawns(-900))), None);
}

#[test]
fn recapture() {
    let sentence = "It loses a knight for a pawn: 1... exd5.";
    holds(
        Motif::Recapture,
        "4k3/8/4p3/3p4/8/2N5/8/4K3 w - -",
        "| Nxd5 exd5 Kd2 | Kd2 Kf7",
        sentence,
    );
    // An even trade.
    proves_nothing("4k3/7p/2b5/3n4/8/2N5/8/4K3 w - -", "| Nxd5 Bxd5 Kd2 | Ne2 Kf7");

    let (fen, moves) = ("4k3/8/2b5/8/8/5N2/6P1/4K1Q1 b - -", "Bxf3 | Kd2 Bc6 Kc3 | gxf3 Kf7");
    holds(Motif::Recapture, fen, moves, "It fails to take back: 2. gxf3 takes the bishop on f3.");
    // It takes back after a check.
    proves_nothing(fen, "Bxf3 | Qe3+ Kd7 gxf3 Kd6 | gxf3 Kf7");
}

#[test]
fn fork() {
    let fen = "4k3/8/8/8/3n4/8/7P/R3K3 w - -";
    let sentence =
        "It allows a fork: 1... Nc2+ attacks the king and the rook on a1 and wins a rook.";
    holds(Motif::Fork, fen, "| h3 Nc2+ Kd2 Nxa1 h4 | Kd2 Kd7", sentence);
    let sentence = sentence.replace("allows", "misses");
    holds(Motif::Fork, fen, "h3 | Kd7 Kd2 Kd6 | Nc2+ Kd2 Nxa1 h4", &sentence);
    // The knight is simply taken.
    proves_nothing("4k3/8/8/8/3n4/8/7P/R2BK3 w - -", "| h3 Nc2+ Bxc2 Kd7 | Kd2 Kd7");
    // The other piece that it attacks is guarded, and worth no more than the knight.
    proves_only_material("4k3/8/8/8/3n4/8/7P/R3BK2 w - -", "| h3 Nc2 h4 Nxa1 h5 | Kf2 Kd7");
}

#[test]
fn a_tactic_is_no_reason_if_it_comes_anyway_or_is_not_what_wins() {
    // The best line allows the same fork, and only gets more in return.
    let fen = "r1b1k2r/1pp1nppp/2np2q1/pNb1p1B1/2B1P2P/3P1Q2/PPP1NPP1/R3K2R b KQkq -";
    proves_only_material(fen, "| a4 Nxc7+ Kd8 Nxa8 h6 Be3 | f6 Nxc7+ Kd8 Nxa8 fxg5 a3");
    // The knight does attack two pieces from g6, but it wins by taking one after another.
    let fen = "r2q1rk1/pp2bppp/2np1nb1/2p5/2B1P1PN/2N4P/PPP2P2/R1BQR1K1 b - -";
    proves_only_material(fen, "| Nxe4 Nxg6 Nxc3 Nxe7+ Qxe7 bxc3 Qf6 Re3 | Nd7 Nf5 Nde5 Bf1");
    // The pawn that falls later is guarded when the queen gives check.
    let fen = "r3k2r/1pp2p2/p2p4/2bBp3/P2nP1Pq/3PBP2/1PP3P1/R2Q1RK1 b q -";
    proves_only_material(fen, "| c6 Bc4 Rh7 | Qh2+ Kf2 Rh3 Ke1 Qxg2 c3 Ne6");
    // The move takes the very knight that the best line takes later.
    let fen = "r3k2r/1pp2p2/p2p4/3Bp3/P3P1P1/3PBPq1/1P4P1/n2Q1RK1 w kq -";
    proves_no_gain(
        fen,
        "| Qxa1 Rh2 Rf2 Qh4 Bxf7+ Kf8 Bh6+ Kxf7 Qa2+ Kg6 | Qd2 c6 Ba2 Nc2 Qxc2 Rd8",
    );
}

#[test]
fn a_sacrifice_that_nothing_forces_is_no_loss() {
    let fen = "5r1k/2p3p1/B3pq1p/3bnp2/1P6/8/P3QPPP/R2R2K1 w - -";
    proves_nothing(fen, "| Qh5 Ng6 g3 f4 Qe2 Ne5 Rxd5 exd5 Rc1 Nc6 | f3 Ra8 a4 Ng6 b5 Nf4");
}

#[test]
fn material_is_counted_from_the_move_and_without_later_trades() {
    let fen = "rnb1r1k1/ppp2ppp/8/3P4/4Pq2/5N2/PPP1QPPP/1K1R1B1R b - -";
    let sentence = "It loses the queen for a rook: 2... Qxe4.";
    holds(Motif::Recapture, fen, "Rxe4 | Qxe4 Qxe4 Re1 Qa4 | Qd3 Re8 Qd4", sentence);
    let fen = "r2r2k1/pbpn1pp1/1p2pn1p/4p3/1bBP4/2N2N1P/PPP2PP1/R2Q1RK1 w - -";
    let moves = "| Nxe5 Nxe5 dxe5 Rxd1 Rfxd1 Bxc3 bxc3 Nd5 | dxe5 Nd5 Nxd5 exd5 Be2";
    let sentence =
        "It loses material: 1... Nxe5 2. dxe5 Rxd1 3. Rfxd1 wins the queen for a rook and a pawn.";
    holds(Motif::Material, fen, moves, sentence);
}

#[test]
fn pin() {
    let sentence =
        "It allows a pin: 1... Re8 pins the queen on e2 to the king and wins the queen for a rook.";
    holds(
        Motif::Pin,
        "r4k2/7p/8/8/8/8/8/3QK3 w - -",
        "| Qe2 Re8 Qxe8+ Kxe8 Kd2 | Kf2 Kg7",
        sentence,
    );
    // Nothing guards the rook.
    proves_nothing("r5k1/7p/8/8/8/8/8/3QK3 w - -", "| Qe2 Re8 Qxe8+ Kg7 | Kf2 Kg7");

    let sentence = "It allows a pin: 1... f5 attacks the knight on e4, which is pinned to the king, \
                    and wins a knight.";
    let fen = "4r1k1/5p2/8/8/4N3/3P4/7P/4K3 w - -";
    holds(Motif::Pin, fen, "| h3 f5 Kd2 fxe4 dxe4 Rxe4 h4 | Kd2 Kg7", sentence);

    let sentence = "It allows a pin: 1... Qxg3+ takes the knight on g3, as the pawn on f2 is pinned \
                    to the king, and wins a knight.";
    holds(
        Motif::Pin,
        "6k1/b7/3q4/8/8/6N1/5P2/5K2 w - -",
        "| Kg1 Qxg3+ Kf1 Kg7 | Kg2 Kg7",
        sentence,
    );
}

#[test]
fn skewer() {
    let moves = "| Ke3 Re8+ Kf2 Rxe1 Kxe1 Kg7 | Kc3 Kg7";
    let sentence = "It allows a skewer: 1... Re8+ attacks the king with the queen on e1 behind it \
                    and wins the queen for a rook.";
    holds(Motif::Skewer, "r5k1/7p/8/8/8/3K4/8/4Q3 w - -", moves, sentence);
    // It only trades rooks.
    proves_no_gain("r5k1/7p/8/8/8/3K4/8/4R3 w - -", moves);
}

#[test]
fn discovered_attack() {
    let fen = "3r2k1/8/3b4/8/8/8/7P/4Q1K1 w - -";
    let sentence = "It allows a discovered attack: 1... Bxh2+ uncovers the rook on d8 against the \
                    queen on d2 and wins the queen and a pawn for a bishop.";
    holds(Motif::DiscoveredAttack, fen, "| Qd2 Bxh2+ Kxh2 Rxd2+ Kg3 Kg7 | Kg2 Kg7", sentence);
    // The queen has time to step aside.
    proves_nothing(fen, "| Qd2 Bc7 Qe2 Kg7 | Kg2 Kg7");
}

#[test]
fn trapped_piece() {
    let sentence = "It gets a piece trapped: after 1... b6 2. Kd2, 2... Kb7 attacks the bishop on a7, which \
                    has no safe square, and wins a bishop for two pawns.";
    let moves = "| Bxa7 b6 Kd2 Kb7 Bxb6 cxb6 Kc3 | Kd2 Kd7";
    holds(Motif::TrappedPiece, "2k5/ppp5/8/8/8/4B3/8/4K3 w - -", moves, sentence);
    // The bishop could have got away.
    let moves = "| Bxa7 b5 Kd2 Kb7 Kc3 Kxa7 Kd4 | Kd2 Kd7";
    proves_only_material("2k5/ppp5/8/8/8/4B3/8/4K3 w - -", moves);
}

#[test]
fn removed_defender() {
    let sentence = "It allows the removal of a defender: 1... Bxc3 removes the knight on c3, which \
                    guards the bishop on e4, and wins a knight.";
    let fen = "4r1k1/8/8/8/1b2B3/2N5/1P5P/7K w - -";
    holds(Motif::RemovedDefender, fen, "| h3 Bxc3 bxc3 Rxe4 Kg2 | Bf3 Kg7", sentence);
    // There is another.
    let fen = "4r1k1/8/8/8/1b2B3/2NP4/1P5P/7K w - -";
    proves_no_gain(fen, "| h3 Bxc3 bxc3 Rxe4 dxe4 Kg7 | Bf3 Kg7");
}

#[test]
fn mate_threat() {
    let moves = "| Na4 Qh4 g3 Qxa4 Kg2 | g3 Kg7";
    let sentence = "It allows a threat of mate: 1... Qh4 threatens mate on h2 and wins a knight.";
    holds(Motif::MateThreat, "3q2k1/8/3b4/8/8/2N5/5PPP/5RK1 w - -", moves, sentence);
    // Without the bishop the king would take the queen.
    proves_only_material("3q2k1/8/8/8/8/2N5/5PPP/5RK1 w - -", moves);
}

#[test]
fn promotion() {
    let fen = "8/8/8/8/p7/8/3K4/6k1 w - -";
    let sentence = "It lets the pawn on a4 queen: 1... a3 2. Kd3 a2 3. Kc2 a1=Q.";
    holds(Motif::Promotion, fen, "| Ke3 a3 Kd3 a2 Kc2 a1=Q Kd3 | Kc3 a3 Kb3 a2 Kxa2 Kf2", sentence);
    // The new queen is taken at once.
    proves_no_gain(fen, "| Kd1 a3 Kc1 a2 Kb2 a1=Q+ Kxa1 Kf2 | Kc3 a3 Kb3 a2 Kxa2 Kf2");
    // It queens anyway.
    proves_no_gain(fen, "| Ke3 a3 Kd3 a2 Kc2 a1=Q Kd3 | Ke2 a3 Kd3 a2 Kc2 a1=Q Kd3");
}

#[test]
fn mate() {
    let (fen, scores) = (&Board::default().to_string(), (Centipawns(0), Mate(-1)));
    holds_at(scores, Motif::Mate, fen, "f3 e5 | g4 Qh4# | e4", "It allows mate in 1: 2... Qh4#.");
    let moves = "f3 e5 g4 | d5 e3 | Qh4#";
    holds_at((Mate(1), Centipawns(90)), Motif::Mate, fen, moves, "It misses mate in 1: 2... Qh4#.");
    // The score says mate, but the line doesn't show it.
    assert_eq!(review(fen, "f3 e5 | h4 Qxh4+ | e4", scores), None);
}

#[test]
fn draw() {
    let (scores, motif) = ((Centipawns(250), Centipawns(0)), Motif::Draw);
    holds_at(
        scores,
        motif,
        "7k/8/5K2/8/8/8/6Q1/8 w - -",
        "| Qg6 | Qg3 Kh7",
        "It stalemates: Black has no move, and the king on h8 is not in check.",
    );
    let fen = "6k1/QR6/8/8/7q/8/6P1/6K1 w - -";
    let sentence = "It allows perpetual check: 1... Qe1+ 2. Kh2 Qh4+ 3. Kg1.";
    holds_at(scores, motif, fen, "| Rc7 Qe1+ Kh2 Qh4+ Kg1 | Qf2 Qh6", sentence);
    // There are checks, but no position recurs.
    assert_eq!(review(fen, "| Rc7 Qe1+ Kh2 Qe5+ Kg1 | Qf2 Qh6", scores), None);
}

#[test]
fn bad_trade() {
    let fen = "4r1k1/5ppn/8/p7/8/8/5PPP/2R2K1N w - -";
    let sentence = "It trades rooks into a bad ending: 1... Rxe1+ 2. Kxe1.";
    holds(Motif::Ending, fen, "| Re1 Rxe1+ Kxe1 Kf8 | Rc5 Ra8 Ke2", sentence);
    // The best line trades them too, or the offer is turned down.
    proves_nothing(fen, "| Re1 Rxe1+ Kxe1 Kf8 | g3 Kf8 Re1 Rxe1+ Kxe1 Ke7");
    proves_nothing(fen, "| Re1 Ra8 Ke2 a4 | Rc5 Ra8 Ke2");
}

#[test]
fn a_trade_into_a_pawn_ending() {
    let fen = "5k2/pp3pp1/2pq2p1/3pr3/3P4/2P3QP/PP3PP1/6K1 w - -";
    let moves = "| Qxe5 Qxe5 dxe5 Ke7 f4 Ke6 | dxe5 Qe6 f4 Kg8 Kh2";
    holds(Motif::Ending, fen, moves, "It trades into a bad pawn ending: 1... Qxe5 2. dxe5.");
    let sentence = "It trades into a worse pawn ending: 1... Qxe5 2. dxe5.";
    holds_at((Centipawns(0), Centipawns(-120)), Motif::Ending, fen, moves, sentence);
}

#[test]
fn a_stalemate_comes_before_the_mate_that_it_misses() {
    let reason = review("7k/8/5K2/8/8/8/6Q1/8 w - -", "| Qg6 | Qg7#", (Mate(1), Centipawns(0)));
    assert_eq!(reason.map(|reason| reason.motif), Some(Motif::Draw));
}

#[test]
fn ending() {
    let (fen, moves) = ("4k3/8/4K3/4P3/8/8/8/8 w - -", "| Kd5 Ke7 | Kd6 Kd8");
    let (won, drawn) = (Centipawns(19_999), Centipawns(0));
    holds_at((won, drawn), Motif::Ending, fen, moves, "It gives up a won ending.");
    // It may still be won, or it may never have been, or it is no ending.
    assert_eq!(review(fen, moves, (won, Centipawns(200))), None);
    assert_eq!(review(fen, moves, (Centipawns(150), drawn)), None);
    assert_eq!(review(&Board::default().to_string(), "| a3 e5 | e4 e5", (won, drawn)), None);

    let (fen, moves) = ("8/4k3/4P3/4K3/8/8/8/8 b - -", "| Kd8 Kd6 | Ke8 Kd6");
    let sentence = "It turns a level ending into a lost one.";
    holds_at((drawn, Centipawns(-19_999)), Motif::Ending, fen, moves, sentence);
    assert_eq!(review(fen, moves, (drawn, Centipawns(-150))), None);
}

#[test]
fn a_tactic_wins_the_piece_that_it_attacks_whatever_was_traded_before() {
    holds(
        Motif::Fork,
        "rn3rk1/pb3ppp/5b2/2p5/8/5NP1/PP2PPBP/2RR2K1 b - -",
        "| Bxf3 Bxf3 Na6 Bb7 Rab8 Bxa6 Rb6 Bc4 h6 b3 | Na6 b3 Rad8 Nd2 Bc8 Ne4 Be7 e3",
        "It allows a fork: after 2. Bxf3 Na6, 3. Bb7 attacks the rook on a8 and the knight on a6 and wins a knight.",
    );
}
