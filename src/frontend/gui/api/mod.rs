//! The answers to the page's requests, whose types stand in its scripts. Moves are in UCI and SAN,
//! scores are White's, and times are milliseconds.

pub mod advice;
pub mod analysis;
pub mod games;
pub mod general;
pub mod import;
pub mod play;
pub mod position;
pub mod report;
pub mod tablebases;
pub mod train;
pub mod tree;

use serde::Deserialize;

/// The part of a long list that is asked for.
#[derive(Deserialize)]
struct Paging {
    #[serde(default)]
    offset: u32,
    limit: Option<u32>,
}

impl Paging {
    fn limit(&self) -> u32 {
        self.limit.unwrap_or(50).min(200)
    }
}
