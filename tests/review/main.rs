//! The review through the library.

mod lichess;
mod verdicts;
