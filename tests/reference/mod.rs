//! Oracles that share no logic with the engine and are slow on purpose, and seeded positions to
//! try them on.
#![allow(dead_code, reason = "each test binary uses its own part")]

pub mod mailbox;
pub mod mate;
pub mod minimax;
pub mod samples;
