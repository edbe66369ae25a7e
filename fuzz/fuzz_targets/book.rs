//! Any file as a book gives a legal move or none.
#![no_main]

use banyan::{Board, internals::read_book};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (file, board) = (tempfile::NamedTempFile::new().unwrap(), Board::default());
    std::fs::write(&file, bytes).unwrap();
    assert!(read_book(file.path(), &board).is_none_or(|mv| board.is_legal(mv)));
});
