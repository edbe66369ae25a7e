//! Which files a review may write: a new one, its one input, or an earlier output of the same games.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::earlier::Earlier;
use super::seal;
use crate::frontend::review::arguments::Arguments;
use crate::frontend::review::inputs::{Inputs, is_file};
use crate::notation::is_compressed;
use crate::saving::{SaveError, Target};

/// How much more input than an output's own size is searched for the output's games.
const SEARCHED_BYTES: u64 = 64 << 20;

/// How Banyan knows an output of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// By its contents.
    Pgn,
    /// By the seal at its end.
    Sealed,
}

pub struct Guard<'a> {
    arguments: &'a Arguments,
    inputs: &'a mut Inputs,
    admitted: Vec<Target>,
}

impl<'a> Guard<'a> {
    pub fn new(arguments: &'a Arguments, inputs: &'a mut Inputs) -> Self {
        Self { arguments, inputs, admitted: Vec::new() }
    }

    /// The file, provided that nothing is lost by writing it, or that the user has said not to mind.
    pub fn admit(&mut self, path: &Path, kind: Kind) -> Result<Target, SaveError> {
        let target = Target::of(path)?;
        if self.admitted.iter().any(|other| target.is(other.path())) {
            return Err(target.refusal("it is named for two outputs"));
        }
        if kind != Kind::Pgn && self.is_an_input(&target) {
            return Err(target.refusal("that would overwrite the games that are being reviewed"));
        }
        if self.is_an_input(&target) && is_archive(&target).map_err(|error| target.error(error))? {
            return Err(target.refusal("it is compressed. Name another file, or unpack it first"));
        }
        if !self.arguments.force
            && !self.is_the_input(&target)
            && let Some(loss) = self.loss(&target, kind).map_err(|error| target.error(error))?
        {
            return Err(target
                .refusal(format!("{loss}. Name another file, or add --force to overwrite it")));
        }
        self.admitted.push(target.clone());
        Ok(target)
    }

    /// Whether the games are to be annotated where they stand.
    pub fn is_the_input(&self, target: &Target) -> bool {
        self.arguments.files.len() == 1 && self.is_an_input(target)
    }

    fn is_an_input(&self, target: &Target) -> bool {
        self.arguments.files.iter().any(|path| is_file(path) && target.is(path))
    }

    /// What overwriting the file would lose.
    fn loss(&mut self, target: &Target, kind: Kind) -> io::Result<Option<&'static str>> {
        let Some(file) = target.open()? else { return Ok(None) };
        let length = file.metadata()?.len();
        if length == 0 {
            return Ok(None);
        }
        if self.is_an_input(target) {
            return Ok(Some("it is one of several inputs"));
        }
        let Some(mut earlier) = read(&file, target, kind)? else {
            return Ok(Some("it is not a review as Banyan left it"));
        };
        self.inputs.look_ahead(length + SEARCHED_BYTES, |entry| {
            entry.read().inspect(|game| earlier.strike_off(game)).ok();
            earlier.loss().is_none()
        });
        Ok(earlier.loss())
    }
}

fn is_archive(target: &Target) -> io::Result<bool> {
    let mut start = Vec::new();
    File::open(target.path())?.take(4).read_to_end(&mut start)?;
    Ok(is_compressed(&start))
}

fn read(file: &File, target: &Target, kind: Kind) -> io::Result<Option<Earlier>> {
    match kind {
        Kind::Pgn => Earlier::of_pgn(file, target.path()),
        Kind::Sealed => Ok(seal::read(file)?.map(Earlier::of_games)),
    }
}
