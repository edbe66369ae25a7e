use super::*;

fn raw_output(network: &Network, fen: &str) -> i32 {
    let (board, mut nnue): (Board, _) = (fen.parse().unwrap(), Nnue::new(network));
    nnue.start(&board);
    nnue.infer(&board) * board.side_to_move().sign()
}

/// The file and the numbers are those of release 0.1, from every king bucket and output bucket.
#[test]
fn a_version_one_network_gives_the_output_that_it_always_gave() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v1/network.nnue");
    let network = Network::load(path.as_ref()).unwrap();
    let cases = [
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", 26),
        ("r2q1rk1/3nbppp/p2pbn2/1p2p3/4P1P1/1NN1BP2/PPPQ3P/2KR1B1R b - -", -10),
        ("r1b1kb1r/ppp2pp1/2p5/4Pn1p/8/2N2N1P/PPP2PP1/R1B2RK1 w - -", 36),
        ("2r2rk1/1b2qppp/p3p3/1p1nN3/3P4/1B4Q1/PP3PPP/2R1R1K1 w - -", 65),
        ("3r2k1/pp3pp1/2n1b2p/4p3/2P1N3/1P2B1P1/P4P1P/R4K2 b - -", -42),
        ("5brk/5ppp/5ppp/8/8/8/QQQQ4/QQQQQK2 b - -", 3473),
        ("8/3k1p2/1p2p1p1/p2n3p/P2P3P/1P1K1PP1/3B4/8 b - -", -46),
        ("8/5pk1/6p1/R6p/P6P/r5P1/5PK1/8 w - -", 32),
        ("8/1P3k2/5n2/8/2K3p1/8/5R1p/1r6 w - -", -466),
        ("8/8/k7/p1p5/P1P5/8/8/K2B4 w - -", 317),
        ("8/8/8/4k3/7p/8/8/R3K3 w - -", 343),
    ];
    for (fen, expected) in cases {
        assert_eq!(raw_output(&network, fen), expected, "{fen}");
    }
}

/// The weights are random, with most rows left out. The numbers are those of the release that
/// brought the format, and so pin every input and each step of the head.
#[test]
fn a_version_five_network_gives_the_output_that_it_always_gave() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v5");
    let network = Network::load(&folder.join("network.nnue")).unwrap();
    let cases = std::fs::read_to_string(folder.join("scores.txt")).unwrap();
    assert_eq!(cases.lines().count(), 404);
    for (fen, expected) in cases.lines().map(|line| line.split_once(';').unwrap()) {
        assert_eq!(raw_output(&network, fen).to_string(), expected, "{fen}");
    }
}

#[test]
fn colours_and_wings_can_be_swapped() {
    let fens = [
        "r4rk1/5ppp/1qn5/3p4/1p1P1B2/1P3Q1P/5PP1/2RR2K1 b - -",
        "1kr4r/ppp5/5nq1/4p3/2B1P1p1/P1Q3P1/1PP5/1K2RR2 b - -",
        "2rr2k1/5pp1/1p3q1p/1P1p1b2/3P4/1QN5/5PPP/R4RK1 w - -",
    ];
    for network in Weights::random().map(|weights| Network::new(&weights)) {
        let [original, mirrored, swapped] = fens.map(|fen| raw_output(&network, fen));
        assert_eq!((mirrored, -swapped), (original, original));
    }
}

#[test]
fn narrow_weights_add_up_as_wide_ones_do() {
    let values = [-127, -1, 0, 1, 127];
    let rows = [1, 2, 3].map(|step| Tile(std::array::from_fn(|index| values[index / step % 5])));
    let inputs = [0, 1, 1, 2].repeat(34);
    let (mut narrow, mut wide) = (rows[2], rows[2]);
    narrow.add_narrow(&rows.map(|row| network::NarrowTile::of(&row.0)), &inputs);
    inputs.iter().for_each(|&input| wide.add(&rows[usize::from(input)]));
    assert_eq!(narrow, wide);
}

/// The network by itself, before any rule of the endings.
#[test]
fn the_built_in_network_knows_the_endings_that_only_look_won() {
    let fens = [
        // The wrong bishop.
        "7k/8/7K/7P/7P/8/4B3/8 w - -",
        "8/1k6/8/P2K4/8/4B3/8/8 b - -",
        "8/8/3b4/8/5k1p/8/6K1/8 w - -",
        // Opposite bishops.
        "8/4k3/4b3/8/3P1P2/4K3/3B4/8 w - -",
        "8/5k2/2b3p1/7p/P6P/4B1P1/5K2/8 w - -",
        "8/8/4k3/1pp2b2/8/2B5/3K4/8 b - -",
        // Locked pawns.
        "8/8/k7/p1p1p1p1/P1P1P1P1/8/8/K2B4 w - -",
        "2b5/4k3/8/1p1p1p1p/1P1P1P1P/8/4K3/8 b - -",
    ];
    let outputs = fens.map(|fen| raw_output(&Network::built_in(), fen));
    assert!(outputs.iter().all(|output| output.abs() < 100), "{outputs:?}");
}
