use crate::Folder;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";
const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -";

#[test]
fn counts_match_the_published_ones_on_any_number_of_threads() {
    let cases: [(&[&str], &[&str]); 4] = [
        (&["perft", "0"], &["Nodes searched: 1\n"]),
        (&["perft", "3"], &["e2e4: 600\n", "Nodes searched: 8902\n"]),
        (&["perft", "5", "--threads", "3"], &["Nodes searched: 4865609\n"]),
        (&["perft", "2", "--fen", KIWIPETE], &["e1g1: 43\n", "Nodes searched: 2039\n"]),
    ];
    for (arguments, parts) in cases {
        Folder::new().run(arguments, "").expect(0, parts);
    }
}

#[test]
fn a_suite_is_checked_to_the_given_depth_and_no_line_is_skipped() {
    let folder = Folder::new();
    let check = |depth| folder.run(&["perft", "--suite", "a.epd", "--max-depth", depth], "");
    folder.write("a.epd", format!("{START} ;D1 20 ;D2 400 ;D3 1\r\n{KIWIPETE}; D4 1; D3 97862\0"));
    check("2").expect(0, &["2 of 2 positions match (3 counts)"]);
    check("3").expect(1, &["line 1: depth 3 has 8902 nodes, not 1", "1 of 2 positions match"]);
    folder.write("a.epd", format!("{KIWIPETE}; D3 97863"));
    check("1").expect(1, &["line 1: depth 3 has 97862 nodes, not 97863"]);
}

#[test]
fn bad_lines_are_reported_and_the_rest_still_run() {
    let folder = Folder::new();
    let endings = ["", "D1 twenty", "D99 1", "D1 20 D2 400", "D1 20"];
    folder.write("a.epd", endings.map(|ending| format!("{START}; {ending}\n")).concat());
    let parts = [
        "line 1: there is no count",
        "line 2: D1 takes one whole number, not 'twenty'",
        "line 3: 'D99' is not a depth",
        "line 4: D1 takes one whole number",
        "1 of 5 positions match",
    ];
    folder.run(&["perft", "--suite", "a.epd"], "").expect(1, &parts);
}

#[test]
fn what_cannot_be_counted_is_refused() {
    let folder = Folder::new();
    folder.write("empty.epd", "# nothing\n");
    folder.run(&["perft", "--suite", "empty.epd"], "").expect(1, &["holds no positions"]);
    folder.run(&["perft", "--suite", "absent.epd"], "").expect(1, &["can't read absent.epd"]);
    folder.run(&["perft", "1", "--fen", "8/8 w - -"], "").expect(2, &["2 ranks"]);
    folder.run(&["perft", "65"], "").expect(2, &["65"]);
}
