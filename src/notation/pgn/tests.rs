use super::*;
use crate::notation::tests::{ANNOTATED, random_games};

fn read(text: &str) -> Pgn {
    text.parse().unwrap()
}

fn texts(file: &str) -> Vec<String> {
    Entries::new(file.as_bytes(), "a".as_ref()).map(|entry| entry.unwrap().text().into()).collect()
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
        ("1. -- e5 2. Z0! Nc6 3. 0000", "1. -- e5 2. -- $1 2... Nc6 3. -- *"),
        ("1. e4 ( 1.d4 ; a\n[%b]\nd5 )", "1. e4 (1. d4 { a} {[%b]} d5) *"),
        ("[Result \"1-0\"] 1. e4", "1. e4 1-0"),
        ("[FEN \"4k2r/8/8/8/8/8/8/4K3 b k - 0 9\"]\n9...0-0*", "9... O-O *"),
    ];
    for (text, strict) in cases {
        assert_eq!(movetext(&read(text)), strict);
    }
}

#[test]
fn signs_are_read_apart_from_their_moves_or_joined_to_them() {
    let cases = [
        ("2. Nf3±", "2. Nf3 $16"),
        ("2. Nf3+=", "2. Nf3 $14"),
        ("2. Nf3-+", "2. Nf3 $19"),
        ("2. Nf3!N", "2. Nf3 $1 $146"),
        ("2. Nf3?!=/∞", "2. Nf3 $6 $44"),
        ("2. Qh5+=", "2. Qh5+ $10"),
        ("2. Qh5+−", "2. Qh5+ $18"),
        ("2. Qh5++-", "2. Qh5+ $18"),
        ("2. Qh5!+", "2. Qh5+ $1"),
        ("2. Qh5+2...g6,", "2. Qh5+ g6"),
        ("2. Nf3 D ~ +-- → ²", "2. Nf3 $201 $13 $20 $40 $14"),
        ("2. Nf3 _|_ [%clk 0:01:00]", "2. Nf3 {_|_} {[%clk 0:01:00]}"),
        (
            "2. e5 a6 3. exf6 a5 4. fxg7 a4 5. gxh8N=",
            "2. e5 a6 3. exf6 a5 4. fxg7 a4 5. gxh8=N $10",
        ),
        ("2. Ke2 a6 3. Qe1N", "2. Ke2 a6 3. Qe1 $146"),
    ];
    for (text, strict) in cases {
        assert_eq!(movetext(&read(&format!("1. e4 f6 {text}"))), format!("1. e4 f6 {strict} *"));
    }
}

#[test]
fn no_result_is_lost() {
    // The tag and the moves as they are read, then as they are written.
    let cases = [
        ("0-1", "1. e4 *", "0-1", "1. e4 0-1"),
        ("*", "1. e4 e5 2. d4 d5 1 - 0", "1-0", "1. e4 e5 2. d4 d5 1-0"),
        ("1-0", "1. e4 0:1", "1-0", "1. e4 0-1"),
        ("0.5-0.5", "1. e4 0.5-0.5", "1/2-1/2", "1. e4 1/2-1/2"),
        ("½:½", "1. e4 0,5 - 0,5", "1/2-1/2", "1. e4 1/2-1/2"),
        ("+/-", "1. e4 +/-", "+/-", "1. e4 1-0"),
        ("*", "1. e4 +/-", "*", "1. e4 $16 *"),
        ("*", "1. e4 -:+", "-:+", "1. e4 0-1"),
        ("--+", "--+ {no show}", "--+", "{no show} 0-1"),
        ("1-0", "+--", "+--", "1-0"),
        ("1-0 ff", "1-0", "1-0 ff", "1-0"),
        ("adjourned", "1. e4 *", "adjourned", "1. e4 *"),
        ("0-0", "1. g3 g6 2. Bg2 a6 3. Nf3 a5 0-0", "0-0", "1. g3 g6 2. Bg2 a6 3. Nf3 a5 *"),
        (
            "0-0",
            "1. g3 g6 2. Bg2 a6 3. Nf3 a5 0-0 0-0",
            "0-0",
            "1. g3 g6 2. Bg2 a6 3. Nf3 a5 4. O-O *",
        ),
        ("*", "1. g3 g6 2. Bg2 a6 3. Nf3 a5 0-0", "*", "1. g3 g6 2. Bg2 a6 3. Nf3 a5 4. O-O *"),
    ];
    for (tag, moves, written_tag, written_moves) in cases {
        let mut pgn = read(&format!("[Result \"{tag}\"]\n\n{moves}"));
        let text = pgn.to_string();
        assert!(
            text.ends_with(&format!("[Result \"{written_tag}\"]\n\n{written_moves}")),
            "{text}"
        );
        assert_eq!(read(&text).to_string(), text);
        pgn.set_result(None);
        assert!(pgn.to_string().contains("[Result \"*\"]"));
    }
}

#[test]
fn piece_letters_are_read_in_the_one_language_that_has_them_all() {
    let english = "1. e4 e5 2. Nf3 (2. Ke2! Qh4) 2... Nc6 3. Bb5 Rb8 4. O-O *";
    let games = [
        "1. e4 e5 2. Sf3 (2. Ke2! Dh4) Sc6 3. Lb5 Tb8 4. 0-0",
        "1. e4 e5 2. Cf3 (2. Re2! Dh4) Cc6 3. Fb5 Tb8 4. O-O",
        "1. e4 e5 2. Pf3 (2. Ke2! Dh4) Pc6 3. Lb5 Tb8 4. O-O",
        "1. e4 e5 2. Hf3 (2. Ke2! Vh4) Hc6 3. Fb5 Bb8 4. O-O",
        "1. е4 е5 2. Кf3 (2. Крe2! Фh4) Кс6 3. Сb5 Лb8 4. 0—0",
        "1. e4 e5 2. ¤f3 (2. ¢e2! £h4) ¤c6 3. ¥b5 ¦b8 4. O-O",
    ];
    for game in games {
        assert_eq!(movetext(&read(game)), english);
    }
    let cases = [
        ("[FEN \"4k3/8/8/8/8/8/3P4/Q3K3 w - -\"] 1. Dd4 Kf7", "1. Qd4 Kf7 *"),
        ("[FEN \"8/4P3/8/8/8/8/k7/4K3 w - -\"] 1. e8=T", "1. e8=R *"),
        ("1. Pf3 d5", "1. Nf3 d5 *"),
        ("1. Pe4 Pe5", "1. e4 e5 *"),
    ];
    for (text, strict) in cases {
        assert_eq!(movetext(&read(text)), strict);
    }
}

#[test]
fn a_damaged_tag_is_read_where_its_meaning_is_plain() {
    let tags = [
        "[White \"Paul Keres]",
        "[White \"Paul Keres\"",
        "[White \"Paul Keres\"\n]",
        "[White\n\"Paul Keres\"]",
        "[White \"Paul\nKeres\"]",
        "[White Paul Keres]",
        "[White 'Paul Keres']",
        "[White „Paul Keres“]",
    ];
    for tag in tags {
        let pgn = read(&format!("{tag}\n[Black \"Tal\"]\n\n1. e4 *"));
        assert_eq!(
            Vec::from_iter(pgn.tags()),
            [("White", "Paul Keres"), ("Black", "Tal")],
            "{tag}"
        );
    }
}

#[test]
fn a_variant_may_be_another_name_for_chess() {
    for name in ["wild/2", "wild/0", "wild/fr", "Odds Chess", "blitz", "Fischer Random", "?"] {
        assert_eq!(read(&format!("[Variant \"{name}\"] 1. e4")).tag("Variant"), Some(name));
    }
}

#[test]
fn games_are_taken_out_of_posts() {
    let (game, other) = ("[White \"a\"]\n1. e4 e5", "1. Sf3 d5");
    for (open, close) in [
        ("[pgn]", "[/pgn]"),
        ("[PGN flip=1]\n", "\n[/PGN]"),
        ("```pgn\n", "\n```"),
        ("<pre>", " </pre>"),
    ] {
        let post = format!("See this: {open}{game}{close} and\n{open}{other}{close} Thanks!");
        assert_eq!(texts(&post), [game, other]);
    }
    let games = ["1. e4 e5 2. a3\na6", "1. d4 {a}\n1. ... d5 2. c4 1 - 0", "Nf3 d5 2. c4 c6 3. b3"];
    assert_eq!(texts(&format!("Tal - Keres\n{}", games.join("\n"))), games);
}

#[test]
fn a_missing_brace_spoils_only_its_own_game() {
    for (last, count) in [("{ok}", 1), ("", 1), ("{ok}", 20_000), ("", 20_000)] {
        let mut games = vec!["[Event \"a\"]\n\n1. e4 {oops e5 1-0".to_owned()];
        games.extend(vec!["[Event \"b\"]\n\n1. d4 *".into(); count]);
        games.push(format!("[Event \"c\"]\n\n1. c4 {last} *"));
        assert_eq!(texts(&games.join("\n\n")), games);
    }
    let mut pgn = Pgn::default();
    pgn.annotations_mut(0).push(Annotation::Comment("[Event \"a\"] {b}".into()));
    assert_eq!(movetext(&read(&pgn.to_string())), "{[Event \"a\"] (b)} *");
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
    pgn.set_tag("a \"\"]\n[Black", "z");
    pgn.annotations_mut(0).push(Annotation::Comment("} 1. e4 {\r".into()));
    let again = read(&pgn.to_string());
    assert_eq!((again.tag("Black"), again.tag("a______Black")), (Some("?"), Some("z")));
    assert_eq!(again.annotations, [[Annotation::Comment(") 1. e4 { ".into())]]);
}

#[test]
fn games_are_told_apart_whatever_lies_between_them() {
    let games = [
        "[Event \"no moves\"]",
        "[Event \"no result\"]\n1. e4 {\n[Event \"quoted\"]}",
        "[Event \"bad move\"]\n1. e5 1-0",
        "1. d4 *",
    ];
    assert_eq!(texts(&format!("% header\nMy games\n{}\n1. buy milk", games.join("\n"))), games);
    assert_eq!(texts("{before} [Event \"a\"] * {after}"), ["[Event \"a\"] *"]);
}

#[test]
fn an_entry_with_only_tags_is_apart_from_the_next_game() {
    let tags =
        |names: &str| names.split(' ').map(|name| format!("[{name} \"x\"]")).collect::<Vec<_>>();
    let cases = [
        ("White Black", "\n", "Event Site White Black"),
        ("Event White Black", "\n", "White Black"),
        ("Event White Black", "\n\n", "Site Date White Black"),
        ("White Black", "\n\n", "Event"),
        ("Date", "\n\n", "Round Date"),
    ];
    for (first, gap, second) in cases {
        let games = [tags(first).join("\n"), tags(second).join("\n") + "\n\n1. e4 *"];
        assert_eq!(texts(&games.join(gap)), games);
    }
    let wholes =
        [("Event White Black", "\n\n"), ("Black Event Date Date Annotator Annotator", "\n")];
    for (names, gap) in wholes {
        let game = tags(names).join(gap) + "\n\n1. e4 *";
        assert_eq!(texts(&game), [game]);
    }
}

#[test]
fn a_stream_gives_the_same_games_wherever_its_reads_end() {
    let game =
        |index: usize| format!("[White \"Réti\"]\n\n1. ♘f3 {{{}}} ½-½", "é\n".repeat(index % 50));
    let mut games: Vec<_> = (0..2000).map(game).collect();
    games[700] = format!("1. e4 {{{}}} *", "long\n".repeat(40_000));
    let text = games.join("\n\n").replace('\n', "\r\n");
    let utf16: fn(&str) -> Vec<u8> =
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for encode in [|text: &str| text.as_bytes().to_vec(), utf16] {
        let file = encode(&text);
        let entries: Vec<_> = Entries::new(&file[..], "a".as_ref()).map(Result::unwrap).collect();
        assert_eq!(entries.len(), games.len());
        for (entry, game) in entries.iter().zip(&games) {
            assert_eq!(entry.text(), game);
            let bytes = &file[entry.bytes.start as usize..entry.bytes.end as usize];
            assert_eq!(bytes, encode(&game.replace('\n', "\r\n")));
        }
    }
}

#[test]
fn tags_are_written_in_the_order_of_the_export_format() {
    let fen = "4k3/8/8/8/8/8/8/R3K3 w - -";
    let text = format!("[WhiteElo \"1\"][black \"b\"][FEN \"{fen}\"][Annotator \"a\"][ECO \"A\"]");
    let written = read(&text).to_string();
    let names: Vec<_> =
        written.lines().filter_map(|line| Some(&line.split_once(' ')?.0[1..])).collect();
    let order = "Event Site Date Round White Black Result Annotator ECO FEN SetUp WhiteElo";
    assert_eq!(names.join(" "), order);
}

#[test]
fn comments_and_variations_are_broken_into_lines_that_read_the_same() {
    for padding in 0..80 {
        let comment = format!("{{{} 50 %sure [%clk 0:03:00]\n\nNext.}}", "x ".repeat(padding));
        let variation = format!("(1. d4 {comment} {})", "1... Nf6 # 2. Nf3 ".repeat(9));
        let pgn = read(&format!("1. e4 {comment} {variation} e5 *"));
        let text = pgn.to_string();
        let (_, moves) = text.split_once("\n\n").unwrap();
        let is_sound = |line: &str| line.len() < 80 && !line.starts_with(['%', '#', '[', ' ']);
        assert!(moves.lines().all(is_sound), "{moves}");
        assert_eq!(moves.matches("[%clk 0:03:00]\n\nNext.").count(), 2, "{moves}");
        assert_eq!(read(&text).annotations(1)[1], pgn.annotations(1)[1]);
        assert_eq!(read(&text).to_string(), text);
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    let cases = [
        ("1. e4\ne5 2. Ke3".into(), "line 2: move 2: 'Ke3' is not legal: your king on e1"),
        ("1. e4\n{open".into(), "line 2: a comment is never closed"),
        ("1. e4\n(1. d4\n*".into(), "line 2: a variation is never closed"),
        ("1. e4 f6 2. Qh5+ --".into(), "line 1: move 2: '--' is not legal: you can't pass while"),
        ("1. e4 *\n1. d4 *".into(), "line 1: another game follows"),
        ("1. e4 )".into(), "line 1: a ')' closes no variation"),
        ("\n[White \"b".into(), "line 2: '[White \"b' is not a tag"),
        ("1. e4\n{a e5 2. Nf3 {b} Nc6 3. d4".into(), "line 2: the moves after this comment don't"),
        ("1. e4 {a e5 2. Nf3 {b} Nc3".into(), "line 1: the moves after this comment don't"),
        ("1. e4 [Black resigns]".into(), "line 1: '[Black resigns]' is not a tag"),
        ("1. N f3".into(), "line 1: move 1: 'N' is not a move"),
        ("1. ♘ f3".into(), "line 1: move 1: '♘' is not a move"),
        ("1. e4 e5 resigns".into(), "line 1: move 2: 'resigns' is not a move"),
        ("1. e4 e5 2. Re2".into(), "line 1: move 2: 'Re2' is not legal: none of your rooks"),
        ("1. Nf3 d5 2. Dd4".into(), "line 1: move 2: 'Dd4' is not legal: D is none of the English"),
        (
            "1. Sf3 Lb4".into(),
            "line 1: with German piece letters turned into English, move 1: 'Bb4'",
        ),
        ("1. e4 e5 2. Df3 Re7".into(), "line 1: the piece letters may be Spanish or Finnish"),
        (
            "[Variant \"wild/0\"][FEN \"r2k4/8/8/8/8/8/8/4K3 b q -\"] O-O-O".into(),
            "line 1: the variant",
        ),
        ("[FEN \"8/8 w - -\"]".into(), "line 1: the FEN tag: the board has 2 ranks"),
        ("[Variant \"Atomic\"]".into(), "line 1: the variant 'Atomic' is neither"),
        (format!("1. e4 {}", "(".repeat(257)), "line 1: variations are nested more than 256"),
        ("Nf3 Nf6 Ng1 Ng8 ".repeat(12_501), "line 1: the game has more than 50000"),
        (format!("1. e4 {{{}}}", " ".repeat(8 << 20)), "line 1: the game is larger than 8 MiB"),
    ];
    for (text, start) in cases {
        let message = format!("[Event \"a\"]{text}").parse::<Pgn>().unwrap_err().to_string();
        assert!(message.starts_with(start), "{message}");
    }
}

#[test]
fn annotations_last_as_long_as_their_moves() {
    let mut pgn = read(ANNOTATED);
    assert_eq!(read(&pgn.to_string()).annotations, pgn.annotations);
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

#[test]
fn moves_are_never_dropped_in_silence() {
    let cases = [
        ("1. e4 {oops e5 2. Nf3 {good} Nc6 0-1", "is a '}' missing"),
        ("1. e4 e5 {oops 2. Nf3 0-1\n\n1. d4 d5 {ok} 1-0", "is a '}' missing"),
        ("1. e4 1-0\nGame two: 1. d4 d5 0-1", "Game"),
        ("1. e4 e5 2. Nf3 Nc6 1-0 3. Bb5 a6 0-1", "Bb5"),
    ];
    for (file, cause) in cases {
        let error = PgnReader::new(file.as_bytes()).find_map(Result::err).expect(file).to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(read("1. e4 {or 1. d4 {sic} e5 2. Nf3 *").game().moves().len(), 3);
}

#[test]
fn games_are_found_in_letters() {
    let cases = [
        ("> [Event \"A\"]\n> [Variant \"Normal chess\"]\n>\n> > 1. e4\n> e5 *", "1. e4 e5 *"),
        ("I lost :(\n1. e4 e5 *", "1. e4 e5 *"),
        ("[FEN \"8/P7/8/8/8/8/8/k1K5 w - -\"]\n1. a8(Q)# 1-0", "1. a8=Q# 1-0"),
    ];
    for (file, moves) in cases {
        let games = Vec::from_iter(texts(file).iter().map(|text| movetext(&read(text))));
        assert_eq!(games, [moves]);
    }
}
