//! Reviews as one JSON document. Games are written as they are done, each on a line of its own.

use std::io::{self, Write};

use crate::review::model::{FORMAT, GameRecord};
use crate::review::player::Report;

/// The end of the document, which holds the seal by which a later review knows it.
pub const AROUND_SEAL: [&str; 2] = ["\"seal\":\"", "\"}\n"];

pub struct Json<W> {
    output: W,
    separator: &'static str,
}

impl<W: Write> Json<W> {
    pub fn begin(mut output: W) -> io::Result<Self> {
        let version = env!("CARGO_PKG_VERSION");
        write!(output, "{{\"format\":{FORMAT},\"banyan\":\"{version}\",\"games\":[")?;
        Ok(Self { output, separator: "" })
    }

    pub fn add(&mut self, game: &GameRecord) -> io::Result<()> {
        let separator = std::mem::replace(&mut self.separator, ",");
        write!(self.output, "{separator}\n{}", serde_json::to_string(game)?)
    }

    pub fn end(mut self, report: Option<&Report>) -> io::Result<W> {
        writeln!(self.output, "\n],")?;
        if let Some(report) = report {
            writeln!(self.output, "\"report\":{},", serde_json::to_string(report)?)?;
        }
        Ok(self.output)
    }
}
