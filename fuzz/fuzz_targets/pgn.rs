//! Any game that can be read from PGN is the same after being written and read again.
#![no_main]

use banyan::internals::read_pgn;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for (game, text) in read_pgn(bytes) {
        let again: Vec<_> = read_pgn(text.as_bytes()).into_iter().map(|(game, _)| game).collect();
        assert_eq!(again, [game]);
    }
});
