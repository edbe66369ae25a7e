//! Any text as SAN or coordinates gives a legal move or an error.
#![no_main]

use banyan::Board;

/// With castling, en passant, promotions, a pin and moves that need telling apart.
const POSITION: &str = "r3k2r/1P6/8/2PpP3/1b6/2N3N1/8/R3K2R w KQkq d6 0 2";

libfuzzer_sys::fuzz_target!(|text: &str| {
    let board: Board = POSITION.parse().unwrap();
    for mv in [board.parse_san(text), board.parse_coordinates(text)].into_iter().flatten() {
        assert!(board.is_legal(mv));
        assert_eq!(board.parse_san(&board.san(mv)), Ok(mv));
    }
});
