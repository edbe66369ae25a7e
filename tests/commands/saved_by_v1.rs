//! The games that Banyan 0.1.0 saved with `play --pgn` open whole, and their files take more.

use banyan::{Annotation, Pgn, PgnReader};

use crate::Folder;

/// In each, a foreign game was resumed and finished, and a new one added.
const ENCODINGS: [&str; 6] =
    ["utf-8", "utf-8-marked", "windows-1252", "utf-16le", "utf-16le-marked", "utf-16be"];

const COMMENT: &str = "Größe, ação: ½-½ or ± for “Réti”, in a comment that is far longer than any \
                       line of the export format may be.";

fn fixture(name: &str) -> Vec<u8> {
    let root = env!("CARGO_MANIFEST_DIR");
    std::fs::read(format!("{root}/tests/fixtures/v1/games/{name}.pgn")).unwrap()
}

fn games(bytes: &[u8]) -> Vec<Pgn> {
    PgnReader::new(bytes).map(Result::unwrap).collect()
}

fn movetext(game: &Pgn) -> String {
    game.to_string().split_once("\n\n").unwrap().1.replace('\n', " ")
}

#[test]
fn played_games_keep_every_tag_and_move() {
    let bytes = fixture("played");
    let lines = |text: &str| {
        let mut lines: Vec<String> = text.trim_end().lines().map(Into::into).collect();
        lines.sort();
        lines
    };
    let saved: Vec<_> = str::from_utf8(&bytes).unwrap().split("[Event").skip(1).collect();
    let read = games(&bytes);
    assert_eq!((saved.len(), read.len()), (5, 5));
    for (saved, game) in saved.iter().zip(read) {
        assert_eq!(lines(&game.to_string()), lines(&format!("[Event{saved}")));
    }
    let folder = Folder::new();
    folder.write("a.pgn", bytes);
    let resume = |number| folder.play(&["--resume", "a.pgn", "--game", number], "");
    resume("2").expect(0, &["You play Black against Banyan (Elo 1400)", "ended 1-0"]);
    resume("4").expect(0, &["You play White against Banyan (depth 2)", "1. g3 O-O"]);
}

#[test]
fn a_foreign_game_is_whole_in_every_encoding() {
    let tags = [
        ("Event", "A \"rated\" game"),
        ("Site", "?"),
        ("Date", "????.??.??"),
        ("Round", "?"),
        ("White", "Réti"),
        ("Black", "Müller"),
        ("WhiteElo", "1500"),
        ("Annotator", "Ana"),
        ("Annotator", "João"),
    ];
    let moves = "1. Kb6 $1 { [%clk 0:03:00] } (1. Kc7 { aside} Ka7 (1... Zz9)) 1... Kb8 $16 \
                 2. Rh8# 1-0";
    for name in ENCODINGS {
        let [foreign, added] = &games(&fixture(name))[..] else { panic!("{name}") };
        assert_eq!(foreign.tags().collect::<Vec<_>>(), tags, "{name}");
        assert_eq!(movetext(foreign), format!("{{{COMMENT}}} {moves}"), "{name}");
        assert_eq!(movetext(added), "1. e4 d5 *", "{name}");
    }
    let [latin1, utf8] = &games(&fixture("mixed"))[..] else { panic!("not two games") };
    assert_eq!((latin1.tag("White"), &*movetext(latin1)), (Some("Müller"), "1. e4 $16 1/2-1/2"));
    assert_eq!(utf8.annotations(0), [Annotation::Comment(format!("♘ {COMMENT}"))]);
}

#[test]
fn a_save_keeps_their_bytes() {
    for name in ENCODINGS.into_iter().chain(["played", "mixed"]) {
        let (folder, before) = (Folder::new(), fixture(name));
        folder.write("a.pgn", &before);
        folder.play(&["--pgn", "a.pgn"], "Nf3\nresign\n").expect(0, &[]);
        let after = folder.read("a.pgn");
        assert!(after.starts_with(&before), "{name}");
        let [added] = &games(&after)[games(&before).len()..] else { panic!("{name}") };
        assert!(movetext(added).starts_with("1. Nf3") && movetext(added).ends_with("0-1"));
    }
}
