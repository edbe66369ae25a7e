//! Which files `banyan review` reads and writes, and what becomes of them when it is disturbed.

use crate::{Folder, Run};

const FIRST: &str = "[White \"A\"]\n\n1. f3 {Odd} e5 2. g4 Qh4# 0-1\n\n";
const SECOND: &str = "[White \"B\"]\n\n1. d4 d5 *\n\n";
const OUTPUTS: [(&str, &str); 2] = [("--pgn", "out.pgn"), ("--html", "out.html")];

fn review(folder: &Folder, words: &[&str], input: &str) -> Run {
    folder.run(&[&["review", "--nodes", "200", "--threads", "1"], words].concat(), input)
}

fn text(folder: &Folder, name: &str) -> String {
    String::from_utf8(folder.read(name)).unwrap()
}

/// With `in.pgn`, and an earlier output of each kind.
fn after_a_review(games: &str) -> Folder {
    let folder = Folder::new();
    folder.write("in.pgn", games);
    review(&folder, &["in.pgn", "--pgn", "out.pgn", "--html", "out.html"], "").expect(0, &[]);
    folder
}

/// The last word is the file that has to stay.
#[track_caller]
fn expect_refusal(folder: &Folder, words: &[&str], input: &str, cause: &str) {
    let name = words[words.len() - 1];
    let before = folder.read(name);
    let run = review(folder, words, input);
    run.expect(1, &["can't save to ", name, cause, "--force"]);
    assert_eq!((&*run.output, folder.read(name)), ("", before));
}

#[test]
fn several_files_are_numbered_through_and_each_fault_names_its_file() {
    let folder = Folder::new();
    folder.write("a.pgn", FIRST);
    folder.write("b.pgn", format!("1. e4 e4 *\n\n{SECOND}"));
    folder.write("c.pgn", "");
    let run = review(&folder, &["a.pgn", "c.pgn", "b.pgn", "--pgn", "out.pgn"], "");
    run.expect(1, &["Game 1: A", "Game 3: B", "c.pgn holds no games", "game 2 in b.pgn: line 1"]);
    assert_eq!(text(&folder, "out.pgn").matches("[Event").count(), 2);
    review(&folder, &["a.pgn", "b.pgn", "--game", "3"], "").expect(0, &["Game 3: B"]);
}

#[test]
fn a_dash_is_refused_as_an_output() {
    let folder = Folder::new();
    for option in ["--pgn", "--html", "--json"] {
        review(&folder, &["-", option, "-"], FIRST).expect(1, &["stands for standard input"]);
    }
}

#[test]
fn a_file_that_no_review_wrote_is_overwritten_only_by_force() {
    let folder = Folder::new();
    folder.write("in.pgn", FIRST);
    let evaluated = "[White \"A\"]\n\n1. f3 {[%eval -1]} *";
    for (option, name) in OUTPUTS {
        for contents in [
            FIRST.as_bytes(),
            SECOND.as_bytes(),
            evaluated.as_bytes(),
            b"Notes",
            b"\x1f\x8b\x08\x01\x02\x03",
        ] {
            folder.write(name, contents);
            expect_refusal(
                &folder,
                &["in.pgn", option, name],
                "",
                "not a review as Banyan left it",
            );
        }
        folder.write(name, "Notes");
        review(&folder, &["in.pgn", option, name, "--force"], "").expect(0, &[]);
        assert!(text(&folder, name).contains("Qh4#"));
        folder.write(name, "");
        review(&folder, &["in.pgn", option, name], "").expect(0, &[]);
    }
}

#[test]
fn an_earlier_output_gives_way_if_all_its_games_come_again() {
    let grown =
        SECOND.replace("d5 *", "{New} d5 2. c4 1-0").replace("\n\n1.", "\n[Event \"E\"]\n\n1.");
    for games in [[FIRST, SECOND].concat(), [SECOND, "1. c4 *\n\n", FIRST].concat(), grown + FIRST]
    {
        let folder = after_a_review(&[FIRST, SECOND].concat());
        folder.write("new.pgn", &games);
        review(&folder, &["new.pgn", "--pgn", "out.pgn", "--html", "out.html"], "").expect(0, &[]);
        assert_eq!(
            text(&folder, "out.pgn").matches("[Event").count(),
            games.matches("1. ").count()
        );
    }
}

#[test]
fn an_earlier_output_of_other_games_stays() {
    let folder = after_a_review(&[FIRST, SECOND].concat());
    for (option, name) in OUTPUTS {
        expect_refusal(&folder, &["in.pgn", "--game", "1", option, name], "", "other games");
        for (old, new) in [("\"A\"", "\"Z\""), ("d5", "d6")] {
            folder.write("new.pgn", [FIRST, SECOND].concat().replace(old, new));
            expect_refusal(&folder, &["new.pgn", option, name], "", "other games");
        }
    }
}

#[test]
fn an_earlier_output_that_a_person_has_added_to_stays() {
    let folder = after_a_review(&[FIRST, SECOND].concat());
    let pgn = text(&folder, "out.pgn");
    let edits = [
        ("Odd", "Odd indeed"),
        ("Blunder.", "Blunder. See me."),
        ("g4 $4", "g4 $2"),
        ("1. d4", "1. d4 $1"),
        ("1. d4", "{Start} 1. d4"),
        ("[Site \"?\"]", "[Site \"Home\"]"),
        ("{ Banyan's", "{ Nice } { Banyan's"),
        ("0-1\n\n", "0-1\n\n{Between}\n\n"),
        ("*\n\n", "*\n\nHomework\n"),
        ("*\n\n", "*\n\n1. c4 *\n"),
    ];
    for (old, new) in edits {
        assert!(pgn.contains(old), "no {old:?} in {pgn}");
        folder.write("out.pgn", pgn.replace(old, new));
        expect_refusal(&folder, &["in.pgn", "--pgn", "out.pgn"], "", "");
    }
    let page = text(&folder, "out.html");
    for edited in [page.replace("Odd", "Old"), format!("{page}Mine"), format!("Mine{page}")] {
        folder.write("out.html", edited);
        expect_refusal(&folder, &["in.pgn", "--html", "out.html"], "", "not a review");
    }
}

#[test]
fn one_of_several_inputs_is_no_output() {
    let folder = after_a_review(FIRST);
    expect_refusal(
        &folder,
        &["in.pgn", "out.pgn", "--pgn", "out.pgn"],
        "",
        "one of several inputs",
    );
}

#[test]
fn a_compressed_input_is_never_rewritten_as_plain_text() {
    let mut archive = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut archive, FIRST.as_bytes()).unwrap();
    let (folder, archive) = (Folder::new(), archive.finish().unwrap());
    folder.write("in.pgn", &archive);
    for more in [&[][..], &["--force"], &["-", "--force"]] {
        let run = review(&folder, &[&["--pgn", "in.pgn", "in.pgn"], more].concat(), SECOND);
        run.expect(1, &["can't save to in.pgn: it is compressed"]);
        assert_eq!((&*run.output, &folder.read("in.pgn")), ("", &archive));
    }
    for _ in 0..2 {
        let run = review(&folder, &["in.pgn", "-", "--pgn", "out.pgn"], SECOND);
        run.expect(0, &["Game 1: A", "Game 2: B"]);
    }
}

#[cfg(unix)]
#[test]
fn a_pipe_is_compared_with_the_output_and_still_reviewed_whole() {
    let folder = after_a_review(FIRST);
    for (option, name) in OUTPUTS {
        expect_refusal(&folder, &["/dev/stdin", option, name], SECOND, "other games");
        expect_refusal(&folder, &["/dev/stdin", option, "in.pgn"], FIRST, "not a review");
    }
    let words = ["/dev/stdin", "--pgn", "out.pgn", "--html", "out.html"];
    let run = review(&folder, &words, &[SECOND, FIRST, SECOND].concat());
    run.expect(0, &["Game 1: B", "Game 2: A", "Game 3: B"]);
}

#[cfg(unix)]
#[test]
fn a_link_is_the_file_that_it_leads_to() {
    let folder = Folder::new();
    let path = |name| folder.0.path().join(name);
    folder.write("in.pgn", [FIRST, SECOND].concat());
    folder.write("other.pgn", SECOND);
    std::os::unix::fs::symlink("in.pgn", path("soft")).unwrap();
    std::fs::hard_link(path("in.pgn"), path("hard")).unwrap();
    for link in ["hard", "soft"] {
        expect_refusal(&folder, &["other.pgn", "--pgn", link], "", "not a review");
        review(&folder, &["in.pgn", "--html", link], "").expect(1, &["overwrite the games"]);
        review(&folder, &["in.pgn", "--game", "1", "--pgn", link], "").expect(0, &[]);
        assert!(text(&folder, link).contains("%eval") && text(&folder, link).ends_with(SECOND));
    }
    assert!(path("soft").is_symlink());
}

#[cfg(unix)]
mod interrupted {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Child, Command, Stdio};

    use super::*;

    /// Returns once the first game is reviewed. The program then waits for the rest of its input.
    fn start(folder: &Folder, prelude: &str) -> Child {
        let script = format!(
            "{prelude} exec \"$0\" review in.pgn /dev/stdin --nodes 200 --pgn out.pgn --html out.html"
        );
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_banyan")]).current_dir(folder.0.path());
        let mut child = shell
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
        assert!(first.unwrap().unwrap().starts_with("Game 1"));
        child
    }

    fn send(child: &Child, signals: &[&str]) {
        let script: String =
            signals.iter().map(|name| format!("kill -{name} {};", child.id())).collect();
        Command::new("sh").args(["-c", &script]).stderr(Stdio::null()).status().unwrap();
    }

    /// The exit code, and the files in which the work is said to be kept.
    fn ending(child: Child) -> (Option<i32>, Vec<String>) {
        let ended = child.wait_with_output().unwrap();
        let errors = String::from_utf8(ended.stderr).unwrap();
        let kept = errors.lines().filter_map(|line| Some(line.split_once("is kept in ")?.1.into()));
        (ended.status.code(), kept.collect())
    }

    #[test]
    fn any_interrupt_saves_what_is_done() {
        for signals in [&["INT"][..], &["INT"; 50], &["TERM"], &["HUP"]] {
            let folder = Folder::new();
            folder.write("in.pgn", FIRST);
            let mut child = start(&folder, "");
            let _open = child.stdin.take();
            send(&child, signals);
            assert_eq!(ending(child), (Some(1), vec![]), "{signals:?}");
            assert!(text(&folder, "out.pgn").contains("Qh4#"));
            assert!(text(&folder, "out.html").ends_with("</html>\n"));
            assert_eq!(folder.0.path().read_dir().unwrap().count(), 3);
        }
    }

    #[test]
    fn under_nohup_a_closed_terminal_stops_nothing() {
        let folder = Folder::new();
        folder.write("in.pgn", FIRST);
        let child = start(&folder, "trap '' HUP;");
        send(&child, &["HUP"]);
        child.stdin.as_ref().unwrap().write_all(SECOND.as_bytes()).unwrap();
        assert_eq!(ending(child), (Some(0), vec![]));
        assert!(text(&folder, "out.pgn").contains("1. d4"));
    }

    #[test]
    fn an_earlier_output_outlasts_an_unfinished_review() {
        let folder = after_a_review(FIRST);
        let stamps = || {
            OUTPUTS
                .map(|(_, name)| folder.0.path().join(name).metadata().unwrap().modified().unwrap())
        };
        let before = stamps();
        let mut child = start(&folder, "");
        let _open = child.stdin.take();
        send(&child, &["INT"]);
        let (code, kept) = ending(child);
        assert_eq!((code, stamps(), kept.len()), (Some(1), before, 2));
        assert!(
            text(&folder, &kept[0]).contains("Qh4#")
                && text(&folder, &kept[1]).ends_with("</html>\n")
        );
    }

    #[test]
    fn a_file_that_appears_during_the_review_stays() {
        let folder = Folder::new();
        folder.write("in.pgn", FIRST);
        let child = start(&folder, "");
        folder.write("out.pgn", "Mine");
        child.stdin.as_ref().unwrap().write_all(SECOND.as_bytes()).unwrap();
        let (code, kept) = ending(child);
        assert_eq!((code, &*text(&folder, "out.pgn")), (Some(1), "Mine"));
        assert!(
            text(&folder, &kept[0]).contains("1. d4") && text(&folder, "out.html").contains("d5")
        );
    }
}
