use crate::Folder;

/// Ra8 mates.
const BACK_RANK: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - -";
/// The rooks mate in two.
const LADDER: &str = "7k/8/8/8/8/8/R7/1R2K3 w - -";

#[test]
fn each_kind_of_problem_is_judged_under_each_kind_of_limit() {
    let folder = Folder::new();
    let lines = [
        format!("{BACK_RANK} bm Kd1 Ra8#;"),
        format!("{BACK_RANK} bm Kd1 Kf1; id \"wrong\";"),
        format!("{BACK_RANK} am Kd1;"),
        format!("{BACK_RANK} am Ra8;"),
        format!("{BACK_RANK} dm 1;"),
        format!("{LADDER} dm 1;"),
    ];
    folder.write("a.epd", lines.join("\n"));
    let misses = [
        "line 2 (wrong): played Ra8# (mate in 1, ",
        "wanted Kd1 or Kf1\nline 4: played Ra8#",
        "wanted anything but Ra8#\nline 6: ",
        "wanted mate in 1\nsolved 3 of 6\n",
    ];
    for options in
        [["--depth", "4", "--threads", "2"], ["--nodes", "5000", "--evaluation", "classical"]]
    {
        folder.run(&[&["solve", "a.epd"][..], &options].concat(), "").expect(0, &misses);
    }
    // A mate that is found ends the search long before its time.
    folder.write("a.epd", format!("{LADDER} dm 2;"));
    folder.run(&["solve", "a.epd", "--movetime", "60000"], "").expect(0, &["solved 1 of 1"]);
}

#[test]
fn a_mate_may_be_given_as_the_best_move_for_either_side() {
    let (folder, losing) = (Folder::new(), "7k/R7/8/8/8/8/8/1R2K3 b - -");
    let lines = [
        format!("{LADDER} bm #2;"),
        format!("{losing} bm #-1;"),
        format!("{LADDER} bm #-2;"),
        format!("{losing} bm #1;"),
        "k7/5P2/1K6/8/8/8/8/8 w - - bm f8 = Q f8 = R;".into(),
    ];
    folder.write("a.epd", lines.join("\n"));
    let misses = ["line 3: ", "wanted mated in 2\nline 4: ", "wanted mate in 1\nsolved 3 of 5\n"];
    folder.run(&["solve", "a.epd", "--depth", "8"], "").expect(0, &misses);
}

#[test]
fn a_bad_line_is_reported_with_its_number_and_the_rest_still_run() {
    let folder = Folder::new();
    let endings = ["bm Ra9", "id \"empty\"", "dm two", "bm Ra8"];
    let text = endings.map(|ending| format!("{BACK_RANK} {ending};\r\n\r\n")).concat();
    let notepad: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    folder.write("a.epd", notepad);
    let run = folder.run(&["solve", "a.epd", "--depth", "2"], "");
    assert_eq!(run.output, "solved 1 of 1\n");
    let errors = ["line 1: 'Ra9' is not a move", "line 3: there is nothing", "line 5: dm takes"];
    run.expect(1, &errors);
}

#[test]
fn what_cannot_be_run_is_refused() {
    let folder = Folder::new();
    folder.write("a.epd", "");
    folder.run(&["solve", "a.epd"], "").expect(1, &["a.epd holds no positions"]);
    folder.run(&["solve", "a.epd", "--evaluation", "best"], "").expect(1, &["Simple", "'best'"]);
    folder.run(&["solve", "a.epd", "--depth", "1", "--nodes", "1"], "").expect(2, &["--nodes"]);
}
