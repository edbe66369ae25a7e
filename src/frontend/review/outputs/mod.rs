//! The files that a review writes. None is touched before all its contents are there.

mod earlier;
mod fingerprint;
mod guard;
mod seal;

use std::io::{self, Write};

use super::Reviewed;
use super::annotate::annotate;
use super::arguments::Arguments;
use super::inputs::Inputs;
use super::page::{self, Page};
use crate::saving::{Replacement, Revision, SaveError, Target};
use fingerprint::GameId;
use guard::{Guard, Kind};
use seal::Sealed;

#[derive(Default)]
pub struct Outputs {
    /// The input, if it is also the output.
    in_place: Option<Revision>,
    pgn: Option<Replacement>,
    page: Option<(Target, Page<Sealed>)>,
    /// The games so far, for the seals.
    games: Vec<GameId>,
}

impl Outputs {
    /// Fails if writing one of the files would lose something.
    pub fn open(arguments: &Arguments, inputs: &mut Inputs) -> Result<Self, SaveError> {
        let mut guard = Guard::new(arguments, inputs);
        let pgn = arguments.pgn.as_deref().map(|path| guard.admit(path, Kind::Pgn)).transpose()?;
        let html =
            arguments.html.as_deref().map(|path| guard.admit(path, Kind::Sealed)).transpose()?;

        // Only now, since from here on Ctrl-C has to wait, and the guard may wait for a pipe.
        let mut outputs = Self::default();
        match pgn {
            Some(target) if guard.is_the_input(&target) => {
                outputs.in_place = Some(Revision::of(target))
            }
            Some(target) => outputs.pgn = Some(Replacement::of(target)?),
            None => {}
        }
        if let Some(target) = html {
            let page = Page::begin(Sealed::new(Replacement::of(target.clone())?));
            outputs.page = Some((target.clone(), page.map_err(|error| target.error(error))?));
        }
        Ok(outputs)
    }

    pub fn is_empty(&self) -> bool {
        self.in_place.is_none() && self.pgn.is_none() && self.page.is_none()
    }

    /// Adds the game to each file, whether or not another fails.
    pub fn add(&mut self, mut game: Reviewed) -> Result<(), SaveError> {
        self.games.push(GameId::of(&game.pgn));
        let page = self
            .page
            .as_mut()
            .map(|(target, page)| page.add(&game).map_err(|error| target.error(error)));
        annotate(&mut game.pgn, &game.review);
        let pgn = self.pgn.as_mut().map(|file| {
            let written = file.write_all(format!("{}\n\n", game.pgn).as_bytes());
            written.map_err(|error| file.target().error(error))
        });
        let in_place = self.in_place.as_mut().map(|revision| revision.put(game.place, &game.pgn));
        [page, pgn, in_place].into_iter().flatten().collect()
    }

    /// Saves each file, whether or not another fails, and gives the failures.
    pub fn finish(self, is_whole: bool) -> Vec<String> {
        let warn = |lost: SaveError| _ = writeln!(io::stderr(), "warning: {lost}");
        let results = [
            self.in_place.map(|revision| revision.commit().map(|lost| lost.map_or((), warn))),
            self.pgn.map(|file| file.finish(is_whole)),
            self.page.map(|(target, page)| {
                let file = page.end().map_err(|error| target.error(error))?;
                file.finish(&self.games, page::AROUND_SEAL, is_whole)
            }),
        ];
        results
            .into_iter()
            .flatten()
            .filter_map(Result::err)
            .map(|error| error.to_string())
            .collect()
    }
}
