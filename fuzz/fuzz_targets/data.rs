//! Any file as training data is refused, or gives positions.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    for board in banyan::internals::read_data(file.path()).unwrap_or_default() {
        assert_eq!(board.to_string().parse(), Ok(board));
    }
});
