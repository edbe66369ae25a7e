//! `banyan fit`.

use std::error::Error;
use std::io::{Write, stdout};
use std::path::PathBuf;

use clap::value_parser;

use crate::train::fit::{Fit, fit};

#[derive(clap::Args)]
pub struct Arguments {
    /// Files of positions made by `banyan generate`
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// The Rust source file to write, such as src/eval/classical/weights.rs
    #[arg(long, value_name = "FILE.rs", value_parser = rust_file)]
    output: PathBuf,
    /// How many positions to draw from the data, up to 50 million; each takes 1 KB of memory
    #[arg(long, value_name = "N", default_value_t = 3_000_000)]
    #[arg(value_parser = value_parser!(u32).range(1..=50_000_000))]
    positions: u32,
    /// Passes over those positions
    #[arg(long, value_name = "N", default_value_t = 12, value_parser = value_parser!(u32).range(1..))]
    epochs: u32,
}

/// Insisting on the extension keeps a slip from overwriting a data file.
pub fn rust_file(text: &str) -> Result<PathBuf, &'static str> {
    if text.ends_with(".rs") { Ok(text.into()) } else { Err("the name must end in .rs") }
}

pub fn run(arguments: Arguments) -> Result<(), Box<dyn Error>> {
    let Arguments { data, output, positions, epochs } = arguments;
    let job = Fit { data, output, positions: positions as usize, epochs };
    fit(&job, |epoch, loss| {
        // A closed pipe is no reason to lose the fit.
        let _ = writeln!(stdout(), "epoch {epoch} of {epochs}: held-out loss {loss:.6}");
    })?;
    Ok(writeln!(stdout(), "wrote {}; build again to use it", job.output.display())?)
}
