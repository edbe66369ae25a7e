use serde_json::{Value, json};

use super::words::remark;
use super::*;
use crate::chess::Board;
use crate::review::Reviewer;
use crate::search::Assessment::Centipawns;
use crate::search::Limits;

fn review(pgn: &Pgn) -> Review {
    let mut reviewer = Reviewer::new().unwrap();
    reviewer.set_limits(&Limits::nodes(2000));
    reviewer.game(pgn.game()).unwrap()
}

pub fn record(id: usize, text: &str) -> GameRecord {
    let pgn = text.parse().unwrap();
    GameRecord::new(id, &pgn, &review(&pgn), &Tries::new(), |comment| comment.trim().into())
}

fn json(text: &str) -> Value {
    serde_json::to_value(record(7, text)).unwrap()
}

#[test]
fn a_game_has_the_fields_that_the_manual_promises() {
    let game = json(
        "[White \"A\"] [WhiteElo \"1500\"] [Black \"?\"] [Date \"2025.??.??\"] [ECO \"A00\"]\n\n\
         {Before} 1. f3 {[%clk NaN]} e5 2. g4 {[%clk 0:01:02.5]} Qh4# {Ouch} 0-1",
    );
    for (path, expected) in [
        ("/id", json!(7)),
        ("/result", json!("0-1")),
        ("/date", json!("2025")),
        ("/opening", json!("A00")),
        ("/comments", json!(["Before"])),
        ("/white/name", json!("A")),
        ("/white/rating", json!("1500")),
        ("/black/figures/blunders", json!(0)),
        ("/moves/2/ply", json!(3)),
        ("/moves/2/number", json!(2)),
        ("/moves/2/color", json!("white")),
        ("/moves/2/phase", json!("opening")),
        ("/moves/2/fen", json!("rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2")),
        ("/moves/2/clock", json!(62.5)),
        ("/moves/2/review/judgement", json!("blunder")),
        ("/moves/2/review/decided", json!(false)),
        (
            "/moves/2/review/score",
            json!({"mate": -1, "win_share": 2.46, "text": "Black mates in 1"}),
        ),
        ("/moves/2/review/played", json!({"san": "g4 Qh4#", "uci": "g2g4 d8h4"})),
        ("/moves/2/review/reason/kind", json!("mate")),
        ("/moves/2/review/reason/missed", json!(false)),
        ("/moves/2/review/reason/plies", json!(2)),
        ("/moves/3/comments", json!(["Ouch"])),
        ("/moves/3/review/best_score/mate", json!(-1)),
        ("/moves/3/review/score", json!({"mate": 0, "win_share": 2.46, "text": "Checkmate"})),
    ] {
        assert_eq!(game.pointer(path), Some(&expected), "{path}");
    }
    for path in ["/url", "/black/name", "/moves/0/clock", "/moves/3/review/judgement"] {
        assert_eq!(game.pointer(path), None, "{path}");
    }
}

#[test]
fn a_pass_is_a_move_without_a_review() {
    let game = json("[FEN \"4k3/8/8/8/8/8/3PP3/4K3 w - - 0 1\"] 1. e4 -- 2. d4 *");
    assert_eq!((&game["moves"][1]["uci"], game["moves"][1].get("review")), (&json!("0000"), None));
    assert_eq!(game["moves"][2]["review"]["played"]["san"].as_str().unwrap()[..2], *"d4");
}

#[test]
fn only_a_web_address_is_a_games_address() {
    let url = |tags: &[(&str, &str)]| {
        let mut pgn = Pgn::new(Board::default());
        tags.iter().for_each(|(name, value)| pgn.set_tag(name, value));
        tags::url(&pgn)
    };
    for good in ["https://example.org/a1B2", "http://example.org/?a=\"&b", "HTTPS://EXAMPLE.ORG"] {
        assert_eq!(url(&[("Site", good), ("Link", "none")]).as_deref(), Some(good));
        assert_eq!(url(&[("Site", "https://example.com"), ("Link", good)]).as_deref(), Some(good));
    }
    for bad in [
        "Berlin",
        "javascript:alert(1)",
        "javascript://https://example.org/%0aalert(1)",
        "data:text/html,https://example.org",
        "file:///games.pgn",
        "//example.org",
        "https://",
        "https://example.org, round 2",
        "https://example.org/\x1b[2J",
    ] {
        assert_eq!(url(&[("Site", bad), ("Link", bad)]), None, "{bad}");
    }
}

#[test]
fn a_worse_move_in_a_decided_game_is_not_called_sound() {
    let mut mv = review(&"1. h3 *".parse().unwrap()).moves.remove(0);
    (mv.best, mv.judgement, mv.reason) = (vec![mv.board.parse_san("e4").unwrap()], None, None);
    for (best, score, expected) in [
        (30, 10, "A sound move. Banyan's choice was e4."),
        (30, 30, "As good as any move. Banyan's choice was e4."),
        (-1100, -2000, "The game was already decided. e4 was best."),
    ] {
        (mv.best_score, mv.score) = (Centipawns(best), Centipawns(score));
        assert_eq!(remark(&mv), expected);
    }
}
