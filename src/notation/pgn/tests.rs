use super::*;
use crate::notation::tests::{ANNOTATED, random_games};

fn read(text: &str) -> Pgn {
    sections(text).next().unwrap().read().unwrap()
}

fn movetext(pgn: &Pgn) -> String {
    pgn.to_string().split_once("\n\n").unwrap().1.replace('\n', " ")
}

#[test]
fn loose_movetext_is_written_strictly() {
    let cases = [
        ("1.e4 e5 2.Nf3", "1. e4 e5 2. Nf3 *"),
        ("e2e4 1... e7-e5 2 nf3 2. ... Nc6 ½-½", "1. e4 e5 2. Nf3 Nc6 1/2-1/2"),
        ("1. e4!? e5$2 2. Nf3 +- 1-0", "1. e4 $5 1... e5 $2 2. Nf3 $18 1-0"),
        ("{a (} 1. e4{b}e5 ; c } d\n*", "{a (} 1. e4 {b} 1... e5 { c ) d} *"),
        ("1. e4 (1. d4 {)} (1. c4 1-0) --) e5 *", "1. e4 (1. d4 {)} (1. c4 1-0) --) 1... e5 *"),
        ("1. e4 a6 2. e5 d5 3. exd6 e.p. 0-1", "1. e4 a6 2. e5 d5 3. exd6 0-1"),
        ("[Result \"1-0\"] 1. e4", "1. e4 1-0"),
        ("[FEN \"4k2r/8/8/8/8/8/8/4K3 b k - 0 9\"]\n9...0-0*", "9... O-O *"),
    ];
    for (text, strict) in cases {
        assert_eq!(movetext(&read(text)), strict);
    }
}

#[test]
fn tag_values_stay_text() {
    let cases = [
        (r#"[White "A \"B\" \\ C"]"#, r#"A "B" \ C"#),
        (r#"[ White  "A "B" [C]" ]"#, r#"A "B" [C]"#),
        ("[White \"C:\\games\\\"]\n", r"C:\games\"),
        (r#"[White "a\"] b"][Black "c"]"#, r#"a"] b"#),
    ];
    for (text, value) in cases {
        let pgn = read(text);
        assert_eq!(pgn.tag("White"), Some(value));
        assert_eq!(read(&pgn.to_string()).tag("White"), Some(value));
    }
    let mut pgn = Pgn::new(Board::default());
    pgn.set_tag("White", "x\"]\n[Black \"y");
    assert_eq!(read(&pgn.to_string()).tag("Black"), Some("?"));
}

#[test]
fn games_are_told_apart_whatever_lies_between_them() {
    let parts = [
        ("My games", false),
        ("[Event \"no moves\"]", true),
        ("[Event \"no result\"]\n1. e4 {\n[Event \"quoted\"]}", true),
        ("[Event \"bad move\"]\n1. e5 1-0", true),
        ("1. d4 *", true),
        ("1. buy milk", false),
    ];
    let file = format!("% header\n{}", parts.map(|part| part.0).join("\n"));
    let found: Vec<_> = sections(&file).map(|section| (section.text(), section.is_game)).collect();
    assert_eq!(found[0], ("% header\nMy games", false));
    assert_eq!(found[1..], parts[1..]);
    let commented = "{before} [Event \"a\"] * {after}";
    assert_eq!(
        sections(commented).map(|part| part.text()).collect::<Vec<_>>(),
        ["[Event \"a\"] *"]
    );
}

#[test]
fn a_fault_is_named_with_its_line() {
    let cases = [
        ("1. e4\ne5 2. Ke3".into(), "line 2: move 2: 'Ke3' is not legal: your king on e1"),
        ("1. e4\n{open".into(), "line 2: a comment is never closed"),
        ("1. e4\n(1. d4\n*".into(), "line 2: a variation is never closed"),
        ("1. e4 )".into(), "line 1: a ')' closes no variation"),
        ("[Event \"a\"]\n[White b]".into(), "line 2: '[White b]' is not a tag"),
        ("[FEN \"8/8 w - -\"]".into(), "line 1: the FEN tag: the board has 2 ranks"),
        ("[Variant \"Atomic\"]".into(), "line 1: the variant 'Atomic' is neither"),
        (format!("1. e4 {}", "(".repeat(257)), "line 1: variations are nested more than 256"),
        ("Nf3 Nf6 Ng1 Ng8 ".repeat(12_501), "line 1: the game has more than 50000"),
        (format!("1. e4 {{{}}}", " ".repeat(8 << 20)), "line 1: the game is larger than 8 MiB"),
    ];
    for (text, start) in cases {
        let message = sections(&text).next().unwrap().read().unwrap_err().to_string();
        assert!(message.starts_with(start), "{message}");
    }
}

#[test]
fn notes_last_as_long_as_their_moves() {
    let mut pgn = read(ANNOTATED);
    assert_eq!(read(&pgn.to_string()).notes, pgn.notes);
    assert_eq!(pgn.tag("Termination"), Some("Time forfeit"));
    pgn.undo();
    pgn.play(pgn.game().board().parse_san("d4").unwrap()).unwrap();
    let expected = "1. e4 { [%clk 0:03:00] } 1... e5 $6 (1... c5 2. Nf3 (2. c3)) 2. d4 *";
    assert_eq!(movetext(&pgn), expected);
    assert_eq!((pgn.tag("Termination"), pgn.tag("WhiteElo")), (None, Some("1500")));
}

#[test]
fn written_games_are_read_back() {
    for game in random_games(30) {
        let mut pgn = Pgn::new(*game.start());
        game.moves().iter().for_each(|&mv| pgn.play(mv).unwrap());
        let text = pgn.to_string();
        assert!(text.lines().skip_while(|line| !line.is_empty()).all(|line| line.len() < 80));
        assert_eq!((read(&text).game, read(&text).result), (game, pgn.result));
    }
}

#[test]
fn castling_from_other_squares_is_marked_as_chess960() {
    let variant = |number| read(&Pgn::new(Board::chess960(number).unwrap()).to_string());
    assert_eq!(variant(0).tag("Variant"), Some("Chess960"));
    assert_eq!(variant(518).tag("Variant"), None);
}
