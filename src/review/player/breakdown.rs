//! A player's moves and errors, counted by what they have in common.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::chess::{Board, Color};
use crate::review::Phase;
use crate::review::model::{GameRecord, PlyRecord};

/// The kind of an error that has no reason.
pub const UNEXPLAINED: &str = "No simple reason";

/// Each of these holds every error once. Only `time_left` may be empty, where no game has clocks.
#[derive(Debug, Default, Serialize)]
pub struct Breakdowns {
    pub kind: Vec<Group>,
    pub phase: Vec<Group>,
    pub color: Vec<Group>,
    pub time_left: Vec<Group>,
    pub opening: Vec<Group>,
}

impl Breakdowns {
    /// Each with the name that it has in JSON.
    pub fn all(&self) -> [(&'static str, &[Group]); 5] {
        [
            ("kind", &self.kind),
            ("phase", &self.phase),
            ("color", &self.color),
            ("time_left", &self.time_left),
            ("opening", &self.opening),
        ]
    }
}

#[derive(Debug, Default, Serialize)]
pub struct Group {
    pub name: String,
    /// The moves that count. Only errors have a kind.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<usize>,
    /// Indices into the report's errors.
    pub errors: Vec<usize>,
}

/// When a move was made.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub struct Circumstances(Phase, TimeLeft);

impl Circumstances {
    pub fn of(ply: &PlyRecord) -> Self {
        Self(ply.mv.phase, TimeLeft::of(ply.clock))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
enum TimeLeft {
    Plenty,
    Minutes,
    Short,
    Seconds,
    Unknown,
}

impl TimeLeft {
    fn of(clock: Option<f32>) -> Self {
        match clock {
            Some(300.0..) => Self::Plenty,
            Some(60.0..) => Self::Minutes,
            Some(15.0..) => Self::Short,
            Some(_) => Self::Seconds,
            None => Self::Unknown,
        }
    }
}

impl fmt::Display for TimeLeft {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Plenty => "5 minutes or more",
            Self::Minutes => "1 to 5 minutes",
            Self::Short => "15 to 60 seconds",
            Self::Seconds => "Under 15 seconds",
            Self::Unknown => "No clock",
        })
    }
}

/// The opening without its variation, since few games share that. If the tags name none, the
/// first move of each side stands for it.
pub fn opening_family(game: &GameRecord) -> String {
    match (&game.opening, &game.moves[..]) {
        (Some(name), _) => name.split([':', ',']).next().unwrap_or(name).trim().into(),
        _ if game.fen != Board::default().to_string() => "From a set position".into(),
        (None, [first, reply, ..]) => format!("{} {}", first.mv.numbered(), reply.mv.san),
        (None, moves) => moves.iter().map(|only| only.mv.numbered()).collect(),
    }
}

#[derive(Default)]
pub struct Counter<'a> {
    errors: usize,
    kind: BTreeMap<Option<&'a str>, Group>,
    phase: BTreeMap<Phase, Group>,
    color: BTreeMap<Color, Group>,
    time_left: BTreeMap<TimeLeft, Group>,
    opening: BTreeMap<&'a str, Group>,
}

impl<'a> Counter<'a> {
    pub fn add_moves(&mut self, count: usize, color: Color, opening: &'a str, when: Circumstances) {
        for group in self.groups(color, opening, when) {
            *group.moves.get_or_insert(0) += count;
        }
    }

    pub fn add_error(
        &mut self,
        kind: Option<&'a str>,
        color: Color,
        opening: &'a str,
        when: Circumstances,
    ) {
        let index = self.errors;
        self.errors += 1;
        self.kind.entry(kind).or_default().errors.push(index);
        for group in self.groups(color, opening, when) {
            group.errors.push(index);
        }
    }

    fn groups(&mut self, color: Color, opening: &'a str, when: Circumstances) -> [&mut Group; 4] {
        let Circumstances(phase, time_left) = when;
        [
            self.phase.entry(phase).or_default(),
            self.color.entry(color).or_default(),
            self.time_left.entry(time_left).or_default(),
            self.opening.entry(opening).or_default(),
        ]
    }

    /// Kinds and openings come with the most errors first, and the rest in their own order.
    pub fn finish(mut self) -> Breakdowns {
        let ranked = |mut groups: Vec<Group>| {
            groups.sort_by_key(|group| Reverse((group.errors.len(), group.moves)));
            groups
        };
        let unexplained = self.kind.remove(&None).map(|group| (UNEXPLAINED, group));
        let kinds = self.kind.into_iter().filter_map(|(kind, group)| Some((kind?, group)));
        if self.time_left.keys().eq([&TimeLeft::Unknown]) {
            self.time_left.clear();
        }
        Breakdowns {
            kind: ranked(named(kinds)).into_iter().chain(named(unexplained)).collect(),
            phase: named(self.phase),
            color: named(self.color),
            time_left: named(self.time_left),
            opening: ranked(named(self.opening)),
        }
    }
}

fn named(groups: impl IntoIterator<Item = (impl ToString, Group)>) -> Vec<Group> {
    groups.into_iter().map(|(key, group)| Group { name: key.to_string(), ..group }).collect()
}
