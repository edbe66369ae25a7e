//! Any bytes as lines of UCI and XBoard are parsed or refused.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| banyan::internals::parse_commands(bytes));
