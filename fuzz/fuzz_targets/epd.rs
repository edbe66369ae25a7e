//! Any file as EPD gives only legal best moves.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for (board, moves) in banyan::internals::read_epd(bytes) {
        assert!(moves.into_iter().all(|mv| board.is_legal(mv)));
    }
});
