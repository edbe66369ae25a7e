//! The rules against the mailbox oracle and against known counts, and the source's own rule.

mod games;
mod layering;
mod moves;
mod perft;
#[path = "../reference/mod.rs"]
mod reference;
