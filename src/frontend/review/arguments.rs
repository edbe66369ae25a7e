//! The command line of `banyan review`.

use std::error::Error;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;

use crate::engine::Notice;
use crate::platform::cpu;
use crate::review::Reviewer;
use crate::search::Limits;

#[derive(clap::Args)]
pub struct Arguments {
    /// The games: files of PGN, which may be compressed, or - for standard input
    #[arg(value_name = "GAMES.pgn", required = true)]
    pub files: Vec<PathBuf>,
    /// Review only this game, counted from 1 through all the files
    #[arg(long, value_name = "N")]
    pub game: Option<NonZeroUsize>,
    /// Review this player's games, and report on their errors; repeat it for the player's other names
    #[arg(long, value_name = "NAME")]
    pub player: Vec<String>,
    /// Write the games with evaluations, marks, reasons and better lines; it may be the one input
    #[arg(long, value_name = "OUT")]
    pub pgn: Option<PathBuf>,
    /// Write a web page that needs no other file
    #[arg(long, value_name = "OUT")]
    pub html: Option<PathBuf>,
    /// Write the reviews as JSON, for programs
    #[arg(long, value_name = "OUT")]
    pub json: Option<PathBuf>,
    /// Overwrite an output even if it holds other games, or something that Banyan didn't write
    #[arg(long)]
    pub force: bool,
    /// Search this many nodes where a move may deserve a mark, and an eighth elsewhere
    #[arg(long, group = "limit", value_name = "N", default_value_t = Reviewer::DEFAULT_NODES, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// Search to this depth instead
    #[arg(long, group = "limit", value_name = "N", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Search for this many milliseconds instead; the review then doesn't repeat exactly
    #[arg(long, group = "limit", value_name = "MS", value_parser = value_parser!(u32).range(1..))]
    movetime: Option<u32>,
    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=512))]
    threads: Option<u16>,
    /// Use the Syzygy tablebases in these folders
    #[arg(long, value_name = "FOLDERS")]
    syzygy: Option<String>,
}

impl Arguments {
    fn limits(&self) -> Limits {
        let time = self.movetime.map(|time| Limits::move_time(Duration::from_millis(time.into())));
        self.depth.map(Limits::depth).or(time).unwrap_or(Limits::nodes(self.nodes))
    }

    /// One reviewer for each thread, or where the games are fewer, for each game.
    pub fn reviewers(&self, games: Option<usize>) -> Result<Vec<Reviewer>, Box<dyn Error>> {
        let cores = || cpu::cores().get();
        let threads = self.threads.map_or_else(cores, usize::from);
        let count = games.unwrap_or(threads).clamp(1, threads);
        let mut reviewers = Vec::new();
        for index in 0..count {
            let mut reviewer = Reviewer::with_threads(((threads + index) / count).try_into()?)?;
            reviewer.set_limits(&self.limits());
            if let Some(folders) = &self.syzygy {
                let notices = reviewer.set_tablebases(folders)?;
                for notice in notices.iter().filter(|_| index == 0) {
                    writeln!(io::stderr(), "{notice}")?;
                }
                if notices.iter().any(|notice| matches!(notice, Notice::Tablebases(0))) {
                    return Err(format!("there are no tablebases in {folders}").into());
                }
            }
            reviewers.push(reviewer);
        }
        Ok(reviewers)
    }
}
