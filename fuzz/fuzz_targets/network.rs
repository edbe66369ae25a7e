//! Any file as a network is refused, or evaluates.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    banyan::internals::read_network(bytes, &banyan::Board::default());
});
