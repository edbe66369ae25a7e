use banyan::{Color, Game};

use crate::client::{Client, MATE_IN_ONE, is_legal, piped, play, starting};

/// What the program says in reply, apart from comments.
fn replies(lines: &str) -> Vec<String> {
    let mut lines = piped(&format!("xboard; {lines}"));
    lines.retain(|line| !line.starts_with('#'));
    lines
}

#[test]
fn the_features_end_with_done() {
    let lines = replies("protover 2; accepted ping; rejected nps");
    let features = starting("feature ", &lines);
    assert_eq!((features.len(), features.last()), (lines.len(), Some(&"done=1")));
    for option in
        ["MoveOverhead -spin 10 0 5000", "Evaluation -combo *Neural /// Classical /// Simple"]
    {
        assert!(features.contains(&format!("option=\"{option}\"").as_str()), "{option}");
    }
}

#[test]
fn commands_get_exactly_these_replies() {
    let mate = ["move a1a8", "1-0 {White mates}"];
    let shuffle = "g1f3; g8f6; f3g1; f6g8; g1f3; g8f6; f3g1";
    let cases: [(&str, &[&str]); 15] = [
        (
            "new; variant normal; memory -1; cores 2; st 0; hard; random; name a b; otim 5; ?; .",
            &[],
        ),
        ("new; force; b2b3; setboard MATE; sd 3; go; ping 7", &[mate[0], mate[1], "pong 7"]),
        ("force; setboard MATE; a1a2; g8h8; remove; a1a3; undo; level 0 0 0.02; go", &mate),
        ("force; setboard MATE; option MinimumThinkingTime=60000; st 99; go; ?", &mate),
        ("force; setboard MATE; playother; usermove a1a8", &mate[1..]),
        ("force; setboard MATE; @@@@; usermove @@@@; sd 3; go", &mate),
        ("force; setboard MATE; hint", &["Hint: a1a8"]),
        ("force; setboard 7k/5Q2/8/8/8/8/8/4K3 b - -; go", &["1/2-1/2 {Draw by stalemate}"]),
        ("force; SHUFFLE; playother; f6g8", &["1/2-1/2 {Draw by threefold repetition}"]),
        ("new; st 999; go; force; ping 1; go; result * {left}; go; quit", &["pong 1"]),
        ("e2e5; undo", &["Illegal move: e2e5", "Error (no move to take back): undo"]),
        ("fly away; sd x", &["Error (unknown command): fly", "Error (bad argument): sd x"]),
        ("egtpath syzygy /no/such/folder; ping 3", &["pong 3"]),
        ("option Courage=1", &["tellusererror there is no option 'Courage'"]),
        (
            "setboard 8/8/8/8/8/8/8/4K3 w - -; e1e2; go",
            &[
                "tellusererror Illegal position: Black has no king",
                "Illegal move (no position): e1e2",
                "Error (no position): go",
            ],
        ),
    ];
    for (lines, expected) in cases {
        let lines = lines.replace("MATE", MATE_IN_ONE).replace("SHUFFLE", shuffle);
        assert_eq!(replies(&lines), expected, "{lines}");
    }
}

#[test]
fn a_whole_game_ends_with_the_true_result() {
    let (mut client, mut game) = (Client::start(), Game::default());
    client.send("xboard; new; option Seed=1; sd 3");
    while game.outcome().is_none() {
        let mv = if game.board().side_to_move() == Color::White {
            let mv = game.board().legal_moves()[0].to_coordinates(Default::default());
            client.send(&format!("time 6000; otim 6000; usermove {mv}"));
            mv
        } else {
            client.after("move ")
        };
        play(&mut game, &mv);
    }
    assert_eq!(game.outcome().unwrap().winner(), Some(Color::Black));
    assert_eq!(client.finish(), ["0-1 {Black mates}"]);
}

#[test]
fn analysis_follows_the_position_and_never_moves() {
    let mut client = Client::start();
    client.send(&format!("xboard; force; setboard {MATE_IN_ONE}; analyze")).until("1 100001 ");
    client.send("a1a2; ping 1").until("pong 1");
    let mut game = Game::new(MATE_IN_ONE.parse().unwrap());
    play(&mut game, "a1a2");
    let line = client.after("3 ");
    assert!(is_legal(game.board(), line.split(' ').nth(3).unwrap()), "{line}");
    client.send("undo").until("1 100001 ");
    assert!(starting("move", &client.send("exit; ping 2").until("pong 2")).is_empty());
    assert!(client.finish().is_empty());
}

#[test]
fn uci_takes_over_at_any_time() {
    for before in ["xboard", "xboard; analyze", "xboard; st 999; go; ping 1"] {
        let lines = piped(&format!("{before}; uci; position fen {MATE_IN_ONE}; go depth 2"));
        assert!(lines.contains(&"uciok".into()) && starting("move", &lines).is_empty(), "{before}");
        assert_eq!(lines.last().unwrap(), "bestmove a1a8");
    }
}

#[test]
fn bk_lists_the_book_by_weight_also_in_analysis() {
    // The start position's key, then h2h4 with weight 1 and g1f3 with weight 3.
    let entry = |rest: u128| (0x463b_9618_1691_fc9c << 64 | rest << 32).to_be_bytes();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, [entry(0x03df_0001), entry(0x0195_0003)].concat()).unwrap();
    let book = format!("option BookFile={}", file.path().display());
    let (none, listed) = ([" No book moves", ""], [" Nf3 75%", " h4 25%", ""]);
    let expected = [&none[..], &listed, &none].concat();
    assert_eq!(replies(&format!("bk; {book}; bk; force; e2e4; bk")), expected);

    let mut client = Client::start();
    client.send(&format!("xboard; {book}; analyze")).until("2 ");
    client.send("bk").until(" h4 25%");
    client.until("2 ");
}
