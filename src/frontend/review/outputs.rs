//! The files that a review writes. None is touched before all its contents are there.

use std::error::Error;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::Reviewed;
use super::annotate::annotate;
use super::page::Page;
use crate::notation::SaveError;
use crate::notation::pgn::Revision;
use crate::platform::{Draft, resolve};

pub struct Outputs<'a> {
    /// The input, if it is also the output.
    revision: Option<Revision>,
    pgn: Option<(&'a Path, Draft<'a>)>,
    page: Option<(&'a Path, Page<Draft<'a>>)>,
}

/// Where the outputs go, with links followed.
pub struct Targets {
    input: Option<PathBuf>,
    pgn: Option<PathBuf>,
    html: Option<PathBuf>,
}

impl Targets {
    /// Fails if one file would overwrite another.
    pub fn new(
        input: &Path,
        pgn: Option<&Path>,
        html: Option<&Path>,
    ) -> Result<Self, Box<dyn Error>> {
        // That a `Revision` can be made shows an ordinary file or none, and a folder to write in.
        let target = |path| Revision::of(path).map(|revision| revision.target().to_owned());
        let (pgn, html) = (pgn.map(target).transpose()?, html.map(target).transpose()?);
        let input = resolve(input).ok();
        match &html {
            Some(path) if html == input || html == pgn => {
                Err(format!("the page would overwrite the games in {}", path.display()).into())
            }
            _ => Ok(Self { input, pgn, html }),
        }
    }

    pub fn open(&self) -> Result<Outputs<'_>, SaveError> {
        let mut outputs = Outputs { revision: None, pgn: None, page: None };
        match self.pgn.as_deref() {
            Some(path) if self.pgn == self.input => outputs.revision = Some(Revision::of(path)?),
            Some(path) => outputs.pgn = Some((path, at(path, Draft::beside(path))?)),
            None => {}
        }
        if let Some(path) = self.html.as_deref() {
            outputs.page = Some((path, at(path, Draft::beside(path).and_then(Page::begin))?));
        }
        Ok(outputs)
    }
}

impl Outputs<'_> {
    pub fn is_empty(&self) -> bool {
        self.revision.is_none() && self.pgn.is_none() && self.page.is_none()
    }

    pub fn add(&mut self, mut game: Reviewed) -> Result<(), SaveError> {
        if let Some((path, page)) = &mut self.page {
            at(path, page.add(&game))?;
        }
        annotate(&mut game.pgn, &game.review);
        if let Some((path, draft)) = &mut self.pgn {
            at(path, writeln!(draft, "{}\n", game.pgn))?;
        }
        self.revision.as_mut().map_or(Ok(()), |revision| revision.put(Some(game.place), &game.pgn))
    }

    /// Saves each file, whether or not another fails.
    pub fn finish(self) -> Result<(), SaveError> {
        let results = [
            self.revision.map(|revision| revision.commit().map(drop)),
            self.pgn.map(|(path, draft)| at(path, draft.finish())),
            self.page.map(|(path, page)| at(path, page.end().and_then(Draft::finish))),
        ];
        results.into_iter().flatten().collect()
    }
}

fn at<T>(path: &Path, result: io::Result<T>) -> Result<T, SaveError> {
    result.map_err(SaveError::at(path))
}
