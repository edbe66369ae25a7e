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
use super::json::{self, Json};
use super::page::{self, Page};
use crate::review::model::GameRecord;
use crate::review::player::Report;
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
    json: Option<(Target, Json<Sealed>)>,
    /// The games so far, for the seals.
    games: Vec<GameId>,
}

impl Outputs {
    /// Fails if writing one of the files would lose something.
    pub fn open(arguments: &Arguments, inputs: &mut Inputs) -> Result<Self, SaveError> {
        let mut guard = Guard::new(arguments, inputs);
        let pgn = arguments.pgn.as_deref().map(|path| guard.admit(path, Kind::Pgn)).transpose()?;
        let mut admit = |path: Option<_>| path.map(|path| guard.admit(path, Kind::Sealed));
        let html = admit(arguments.html.as_deref()).transpose()?;
        let json = admit(arguments.json.as_deref()).transpose()?;

        // Only now, since from here on Ctrl-C has to wait, and the guard may wait for a pipe.
        let mut outputs = Self::default();
        match pgn {
            Some(target) if guard.is_the_input(&target) => {
                outputs.in_place = Some(Revision::of(target))
            }
            Some(target) => outputs.pgn = Some(Replacement::of(target)?),
            None => {}
        }
        outputs.page = html.map(|target| begin(target, Page::begin)).transpose()?;
        outputs.json = json.map(|target| begin(target, Json::begin)).transpose()?;
        Ok(outputs)
    }

    pub fn is_empty(&self) -> bool {
        self.in_place.is_none() && self.pgn.is_none() && !self.has_a_report()
    }

    /// Whether one of the files has a place for the report about a player.
    pub fn has_a_report(&self) -> bool {
        self.page.is_some() || self.json.is_some()
    }

    /// Adds the game to each file, whether or not another fails.
    pub fn add(&mut self, mut game: Reviewed, record: &GameRecord) -> Result<(), SaveError> {
        self.games.push(GameId::of(&game.pgn));
        let page = self
            .page
            .as_mut()
            .map(|(target, page)| page.add(record).map_err(|error| target.error(error)));
        let json = self
            .json
            .as_mut()
            .map(|(target, json)| json.add(record).map_err(|error| target.error(error)));
        if self.pgn.is_some() || self.in_place.is_some() {
            annotate(&mut game.pgn, &game.review);
        }
        let pgn = self.pgn.as_mut().map(|file| {
            let written = file.write_all(format!("{}\n\n", game.pgn).as_bytes());
            written.map_err(|error| file.target().error(error))
        });
        let in_place = self.in_place.as_mut().map(|revision| revision.put(game.place, &game.pgn));
        [page, json, pgn, in_place].into_iter().flatten().collect()
    }

    /// Saves each file, whether or not another fails, and gives the failures.
    pub fn finish(self, report: Option<&Report>, is_whole: bool) -> Vec<String> {
        let warn = |lost: SaveError| _ = writeln!(io::stderr(), "warning: {lost}");
        let results = [
            self.in_place.map(|revision| revision.commit().map(|lost| lost.map_or((), warn))),
            self.pgn.map(|file| file.finish(is_whole)),
            self.page.map(|(target, page)| {
                let file = page.end(report).map_err(|error| target.error(error))?;
                file.finish(&self.games, page::AROUND_SEAL, is_whole)
            }),
            self.json.map(|(target, json)| {
                let file = json.end(report).map_err(|error| target.error(error))?;
                file.finish(&self.games, json::AROUND_SEAL, is_whole)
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

/// Starts a file that will end with a seal.
fn begin<T>(target: Target, format: fn(Sealed) -> io::Result<T>) -> Result<(Target, T), SaveError> {
    let begun = format(Sealed::new(Replacement::of(target.clone())?));
    Ok((target.clone(), begun.map_err(|error| target.error(error))?))
}
