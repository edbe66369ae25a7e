//! What an earlier output holds, and whether the games to be reviewed bring all of it back.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::path::Path;

use super::fingerprint::{GameId, Remarks};
use crate::frontend::review::annotate::is_annotated;
use crate::notation::Pgn;
use crate::notation::pgn::Entries;

/// The games that no input has accounted for yet.
#[derive(Default)]
pub struct Earlier {
    games: HashMap<GameId, Vec<Remarks>>,
    /// Whether one of them is among the inputs, but without some of its remarks.
    has_additions: bool,
}

impl Earlier {
    /// An output that is known to be unchanged.
    pub fn of_games(games: Vec<GameId>) -> Self {
        let games = games.into_iter().map(|game| (game, vec![Remarks::default()])).collect();
        Self { games, has_additions: false }
    }

    /// Nothing unless the file consists of reviewed games, spelt as Banyan spells them.
    pub fn of_pgn(mut file: &File, name: &Path) -> io::Result<Option<Self>> {
        let (mut earlier, mut ink) = (Self::default(), 0);
        for entry in Entries::new(file, name) {
            let Ok(entry) = entry else { return Ok(None) };
            let is_as_written = |game: &Pgn| {
                game.to_string().split_whitespace().eq(entry.text().split_whitespace())
            };
            let Some(game) = entry.read().ok().filter(is_annotated).filter(is_as_written) else {
                return Ok(None);
            };
            ink += ink_of(entry.text().as_bytes())?;
            earlier.games.entry(GameId::of(&game)).or_default().push(Remarks::of(&game));
        }
        // The reader passes over notes between the games.
        file.rewind()?;
        Ok((ink_of(file)? == ink).then_some(earlier))
    }

    pub fn strike_off(&mut self, input: &Pgn) {
        for id in GameId::of_each_stage(input) {
            let Some(twins) = self.games.get_mut(&id) else { continue };
            let remarks = Remarks::of(input);
            twins.retain(|earlier| !earlier.are_among(&remarks));
            if twins.is_empty() {
                self.games.remove(&id);
            } else {
                self.has_additions = true;
            }
        }
    }

    pub fn loss(&self) -> Option<&'static str> {
        (!self.games.is_empty()).then_some(match self.has_additions {
            true => "it has notes or tags that the games to be reviewed lack",
            false => "it holds other games",
        })
    }
}

/// The number of bytes that are not blank.
fn ink_of(source: impl Read) -> io::Result<usize> {
    let mut bytes = BufReader::new(source).bytes();
    bytes.try_fold(0, |count, byte| Ok(count + usize::from(!byte?.is_ascii_whitespace())))
}
