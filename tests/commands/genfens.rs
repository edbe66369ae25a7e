use std::collections::HashSet;

use banyan::{Board, Color};

use crate::Folder;

/// Runs the command as OpenBench does.
fn openings(folder: &Folder, command: &str) -> Vec<Board> {
    let run = folder.run(&[command, "quit"], "");
    run.expect(0, &[]);
    let fens = run.output.lines().map(|line| line.strip_prefix("info string genfens ").unwrap());
    fens.inspect(|fen| assert_eq!(fen.split(' ').count(), 6))
        .map(|fen| fen.parse().unwrap())
        .collect()
}

#[test]
fn the_seed_decides_the_openings() {
    let folder = Folder::new();
    let first = openings(&folder, "genfens 20 seed 18446744073709551615 book None ");
    assert_eq!(first.iter().map(Board::to_string).collect::<HashSet<_>>().len(), 20);
    for side in [Color::White, Color::Black] {
        assert!(first.iter().any(|board| board.side_to_move() == side));
    }
    assert_eq!(openings(&folder, "genfens 20 seed 18446744073709551615 book None"), first);
    assert_ne!(openings(&folder, "genfens 20 seed 1 book None"), first);
}

#[test]
fn openings_go_on_from_the_book_and_are_not_decided() {
    let folder = Folder::new();
    let level = "r3k3/pp6/8/8/8/8/PP6/R3K3 w - - 0 40";
    folder.write("a.epd", format!("4k3/8/8/8/8/8/PPP5/QR2K3 w - - 0 70\r\n{level}\r\n"));
    folder.write("a.pgn", format!("[FEN \"{level}\"]\n\n40. a3 a6 *\n"));
    for (book, number) in [("a.epd", 40), ("a.pgn", 41)] {
        let boards = openings(&folder, &format!("genfens 8 seed 1 book {book} plies 0"));
        assert_eq!(Vec::from_iter(boards.iter().map(Board::move_number)), [number; 8]);
    }
}

#[test]
fn a_book_of_more_than_64_mib_is_drawn_from_to_its_end() {
    let folder = Folder::new();
    let line = |number| format!("r3k3/pp6/8/8/8/8/PP6/R3K3 w - - 0 {number} c0 {:500}\n", "x");
    folder.write("a.epd", line(40).repeat(66_000) + &line(50).repeat(66_000));
    let boards = openings(&folder, "genfens 20 seed 1 book a.epd plies 0");
    assert_eq!(HashSet::from_iter(boards.iter().map(Board::move_number)), HashSet::from([40, 50]));
}

#[test]
fn a_book_on_standard_input_may_be_epd_or_pgn() {
    let level = "r3k3/pp6/8/8/8/8/PP6/R3K3 w - - 0 40";
    for book in [level.into(), format!("\n[FEN \"{level}\"]\n*")] {
        let run =
            Folder::new().run(&["genfens", "1", "--book", "-", "--plies", "0", "--epd"], book);
        assert_eq!(run.output.trim_end().parse::<Board>().unwrap().move_number(), 40);
    }
}

#[test]
fn what_gives_no_opening_is_refused() {
    let folder = Folder::new();
    for (book, cause) in [
        ("", "a.epd holds no positions"),
        ("\n8/8 w - -", "a.epd: line 2: "),
        ("7k/5Q2/8/8/8/8/8/4K3 b - -", "none of 1000 openings"),
    ] {
        folder.write("a.epd", book);
        folder.run(&["genfens", "1", "--book", "a.epd"], "").expect(1, &[cause]);
    }
    folder.run(&["genfens 1 seed 1 book None depth 3", "quit"], "").expect(2, &["depth"]);
}
