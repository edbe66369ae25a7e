//! A review in place keeps what a person wrote, and replaces only what a review did.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::Folder;

/// A game with a coach's notes, and what Banyan 0.1.0 made of it.
const BEFORE_V1: &str = include_str!("../fixtures/v1/reviews/before.pgn");
const AFTER_V1: &str = include_str!("../fixtures/v1/reviews/after.pgn");

fn reviewed(games: &str) -> String {
    let folder = Folder::new();
    folder.write("a.pgn", games);
    let options = ["review", "a.pgn", "--pgn", "a.pgn", "--nodes", "500", "--threads", "1"];
    folder.run(&options, "").expect(0, &[]);
    String::from_utf8(folder.read("a.pgn")).unwrap()
}

fn words(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn marks_paragraphs_and_deep_evaluations_stay_through_two_reviews() {
    for (notes, expected) in [
        ("", "g4 $4 { [%eval #-1] Banyan: Blunder."),
        ("?!", "g4 $6 { [%eval #-1] Banyan: Blunder."),
        ("??", "g4 $4 { [%eval #-1] Banyan agrees: Blunder."),
        (" {[%eval #-1,45]}", "g4 $4 { [%eval #-1,45] Banyan: Blunder."),
        (" {Oh} {[%eval -9.5,20]}", "g4 $4 { Oh Banyan: Blunder."),
        (" {One.\n\n[%eval 3] Two\n  three}", "{ [%eval #-1] One.\n\nTwo\n  three Banyan:"),
    ] {
        let once = reviewed(&format!(
            "[FEN \"rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2\"]\n\n2. g4{notes} Qh4# 0-1\n"
        ));
        assert!(once.contains(expected), "no {expected:?} in {once}");
        assert_eq!(reviewed(&once), once);
    }
}

#[test]
fn a_mark_that_is_withdrawn_takes_only_its_own_glyph_along() {
    for (notes, glyphs) in [
        ("$4 {Banyan: Blunder. d4 was best.}", ""),
        ("$2 {Banyan: Blunder. d4 was best.}", "$2 "),
        ("$4 {Banyan agrees: Blunder. d4 was best.}", "$4 "),
        ("$4 $16 {Banyan: Blunder. d4 was best.}", "$16 "),
    ] {
        let text = reviewed(&format!("1. e4 {notes} *"));
        assert!(
            text.contains(&format!("1. e4 {glyphs}{{ [%eval")) && !text.contains("Banyan"),
            "{text}"
        );
    }
}

#[test]
fn what_the_first_release_wrote_is_known_as_banyans() {
    assert!(AFTER_V1.contains("Nxf7 $4") && AFTER_V1.contains("Banyan's line"));
    assert_eq!(words(&reviewed(AFTER_V1)), words(&reviewed(BEFORE_V1)));

    let folder = Folder::new();
    folder.write("a.pgn", BEFORE_V1);
    folder.write("out.pgn", AFTER_V1);
    folder.run(&["review", "a.pgn", "--pgn", "out.pgn", "--nodes", "500"], "").expect(0, &[]);
    assert_eq!(
        words(str::from_utf8(&folder.read("out.pgn")).unwrap()),
        words(&reviewed(BEFORE_V1))
    );
}

#[test]
fn praise_and_the_line_that_a_reason_cites_are_written_once() {
    let once = reviewed("1. e4 e5 2. Qh5 Ke7 3. Qxe5# 1-0\n\n1. e4 e5 2. Nf3 Qh4 3. Nxh4 *");
    for part in
        ["(2... Ke7 3. Qxe5# { Banyan's line [%banyan ", "Banyan: Good move. It punishes the"]
    {
        assert!(words(&once).contains(part), "no {part:?} in {once}");
    }
    assert_eq!(reviewed(&once), once);
}

#[test]
fn moves_retyped_in_a_reviews_line_stay() {
    let once = words(&reviewed("1. e4 e5 2. Qh5 Ke7 3. Qxe5# 1-0"));
    let v1 = words(AFTER_V1);
    let cases = [
        (&once, "(2... Ke7 3. Qxe5# {", "(2... Ke7 3. Qf3 {"),
        (&once, "(2... Ke7 3. Qxe5# {", "(2... Ke7 {"),
        (&once, "(2... Ke7 3. Qxe5# {", "(2... g6 3. Qxe5+ {"),
        // 0.1.0 wrote no seal.
        (&v1, "9. Ne3 dxe4 {", "9. Ne3 dxe4 10. a3 {"),
        (&v1, "(6. Ng5 Qxh1+ 7. Bf1 Nf6 8. c3 Ne6 9. d3 Qxh2 10. Nxe6 dxe6 {", "(6. Nxh8 Qxh1+ {"),
    ];
    for (text, written, retyped) in cases {
        assert!(text.contains(written), "no {written:?} in {text}");
        let again = reviewed(&text.replace(written, retyped));
        let unsigned = retyped.replace(" {", ")");
        assert!(words(&again).contains(&unsigned), "no {unsigned:?} in {again}");
        assert_eq!(reviewed(&again), again);
    }
}

fn notes() -> impl Strategy<Value = String> {
    let piece = prop_oneof![
        "x[a-z]{0,12}\\.?( |  |\n|\n\n)",
        Just("[%eval 0.5] ".into()),
        Just("[%eval 0.5,30]".into()),
        Just("[%clk 0:01:00] ".into()),
    ];
    let comment =
        prop::collection::vec(piece, 0..16).prop_map(|text| format!("{{{}}}", text.concat()));
    prop::collection::vec(prop_oneof![3 => comment, 1 => "\\$[1-6]"], 0..3)
        .prop_map(|notes| notes.join(" "))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 16, max_shrink_iters: 50, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_notes_stay_and_a_second_review_changes_nothing([a, b, c, d] in [notes(), notes(), notes(), notes()]) {
        let game = format!("1. f3 {a} e5 {b} 2. g4 {c} Qh4# {d} 0-1\n");
        let once = reviewed(&game);
        let users = |text: &str| -> Vec<String> {
            let words = text.split([' ', '\n', '{', '}', '[', ']']);
            words.filter(|word| word.starts_with('x') || ["0.5,30", "0:01:00"].contains(word)).map(Into::into).collect()
        };
        prop_assert_eq!(users(&once), users(&game));
        for glyph in (1..=6).map(|number| format!("${number}")) {
            prop_assert!(once.matches(&glyph).count() >= game.matches(&glyph).count());
        }
        prop_assert_eq!(reviewed(&once), once);
    }
}
