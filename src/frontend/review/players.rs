//! Picking out the games of the player whom a report is about.

use std::collections::{BTreeSet, HashSet};

use crate::chess::Color;
use crate::notation::pgn::Entry;
use crate::review::model::tags;
use crate::review::player::Name;

/// So many like names are offered in place of one that no game has.
const MOST_OFFERED: usize = 5;

pub struct PlayerSearch<'a> {
    wanted: Vec<Wanted<'a>>,
    found: HashSet<Name>,
}

struct Wanted<'a> {
    spelling: &'a str,
    name: Name,
    /// Other names that it is a part of.
    alike: BTreeSet<String>,
    /// Why a game that may have it can't be read.
    fault: Option<String>,
}

impl<'a> PlayerSearch<'a> {
    pub fn new(spellings: &'a [String]) -> Self {
        let wanted = |spelling: &'a String| Wanted {
            spelling,
            name: Name::new(spelling),
            alike: BTreeSet::new(),
            fault: None,
        };
        Self { wanted: spellings.iter().map(wanted).collect(), found: HashSet::new() }
    }

    /// Whether the game is the player's. A broken one that may be is kept, to be reported.
    pub fn accepts(&mut self, entry: &Entry) -> bool {
        // Most games of a large file are turned down without being parsed.
        let mut is_accepted = false;
        for wanted in self.wanted.iter_mut().filter(|one| one.name.may_be_in(entry.text())) {
            let names = match entry.read() {
                Ok(pgn) => Color::ALL.map(|color| tags::name(&pgn, color)),
                Err(error) => {
                    wanted.fault.get_or_insert(error.to_string());
                    return true;
                }
            };
            for name in names.into_iter().flatten() {
                if Name::new(&name) == wanted.name {
                    self.found.insert(wanted.name.clone());
                    is_accepted = true;
                } else if wanted.name.may_be_in(&name) && wanted.alike.len() < MOST_OFFERED {
                    wanted.alike.insert(format!("\"{name}\""));
                }
            }
        }
        is_accepted
    }

    /// Fails if a name was in no game, since a report would then silently lack games.
    pub fn finish(self) -> Result<(), String> {
        let missing = self.wanted.into_iter().find(|wanted| !self.found.contains(&wanted.name));
        let Some(Wanted { spelling, alike, fault, .. }) = missing else { return Ok(()) };
        let hint = match fault {
            _ if !alike.is_empty() => {
                format!("; did you mean {}?", Vec::from_iter(alike).join(" or "))
            }
            Some(fault) => format!(", unless it is one that can't be read: {fault}"),
            None => " as White or Black".into(),
        };
        Err(format!("no game has a player named \"{spelling}\"{hint}"))
    }
}
