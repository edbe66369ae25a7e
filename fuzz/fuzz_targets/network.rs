//! Any file as a network is refused, or evaluates.
#![no_main]

use banyan::{Board, internals::read_network};

const SOUND: &[u8] = include_bytes!("../../src/eval/nnue/banyan.nnue");
const HEADER: usize = 32;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    read_network(bytes, &Board::default());

    // No fuzzer gets past a checksum, so the bytes also become the last weights of a sound file.
    let Some(kept) = SOUND[HEADER..].len().checked_sub(bytes.len()) else { return };
    let mut file = [&SOUND[..HEADER + kept], bytes].concat();
    let checksum = crc32fast::hash(&file[HEADER..]);
    file[HEADER - 4..HEADER].copy_from_slice(&checksum.to_le_bytes());
    read_network(&file, &Board::default());
});
