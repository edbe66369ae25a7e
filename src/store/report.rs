//! The report about a player, from the stored sides. It holds counts, and gives its errors in pages.

use std::collections::BTreeMap;

use chrono::{Datelike, Months, NaiveDate};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Result;
use super::connections::{Queries, Store};
use super::filter::Condition;
use crate::chess::Color;
use crate::review::player::{Mean, Name, Report, Side};

/// Whose games, and from when.
#[derive(Deserialize)]
pub struct Scope {
    /// The user, if nobody is named.
    player: Option<String>,
    from: Option<NaiveDate>,
    to: Option<NaiveDate>,
}

#[derive(Serialize)]
pub struct Overview {
    names: Vec<String>,
    #[serde(flatten)]
    totals: Totals,
    by: BTreeMap<&'static str, Vec<Count>>,
    periods: Vec<Period>,
}

#[derive(Serialize)]
struct Totals {
    games: usize,
    wins: usize,
    draws: usize,
    losses: usize,
    accuracy: Option<Mean>,
    moves: usize,
    decided_moves: usize,
    errors: usize,
}

#[derive(Serialize)]
struct Count {
    name: String,
    moves: Option<usize>,
    errors: usize,
}

#[derive(Serialize)]
struct Period {
    name: String,
    from: NaiveDate,
    to: NaiveDate,
    /// The mean of the player's ratings.
    rating: Option<usize>,
    #[serde(flatten)]
    totals: Totals,
}

struct Dated {
    side: Side,
    day: Option<NaiveDate>,
    rating: Option<u16>,
}

/// Each error is known by its game and ply.
fn report<'a>(sides: impl Iterator<Item = &'a Dated> + Clone) -> Report<(usize, usize)> {
    let sides = sides.map(|dated| &dated.side);
    let errors = |side: &'a Side| side.summary.errors.iter().map(|lapse| (side.game, lapse.ply));
    Report::new(sides.clone(), sides.flat_map(errors).collect())
}

impl Totals {
    fn of<E>(report: &Report<E>) -> Self {
        let &Report { wins, draws, losses, accuracy, moves, decided_moves, .. } = report;
        let (games, errors) = (report.games.len(), report.errors.len());
        Self { games, wins, draws, losses, accuracy, moves, decided_moves, errors }
    }
}

#[derive(Clone, Copy)]
enum Unit {
    Day,
    Month,
    Year,
}

impl Unit {
    /// The finest that gives a chart no more than about 90 points.
    fn for_days(days: i64) -> Self {
        match days {
            ..=90 => Self::Day,
            91..=2700 => Self::Month,
            _ => Self::Year,
        }
    }

    fn start(self, day: NaiveDate) -> Option<NaiveDate> {
        [Some(day), day.with_day(1), day.with_ordinal(1)][self as usize]
    }

    fn period(self, from: NaiveDate, sides: &[&Dated]) -> Option<Period> {
        let last_in = |months| from.checked_add_months(Months::new(months))?.pred_opt();
        let (to, name) = match self {
            Self::Day => (from, "YYYY-MM-DD"),
            Self::Month => (last_in(1)?, "YYYY-MM"),
            Self::Year => (last_in(12)?, "YYYY"),
        };
        let ratings = sides.iter().filter_map(|side| side.rating.map(usize::from));
        Some(Period {
            name: from.to_string()[..name.len()].into(),
            from,
            to,
            rating: ratings.clone().sum::<usize>().checked_div(ratings.count()),
            totals: Totals::of(&report(sides.iter().copied())),
        })
    }
}

/// Oldest first.
fn periods(sides: &[Dated]) -> Option<Vec<Period>> {
    let days = || sides.iter().filter_map(|side| side.day);
    let unit = Unit::for_days((days().max()? - days().min()?).num_days());
    let mut periods = BTreeMap::<_, Vec<_>>::new();
    for side in sides {
        if let Some(start) = side.day.and_then(|day| unit.start(day)) {
            periods.entry(start).or_default().push(side);
        }
    }
    periods.into_iter().map(|(from, sides)| unit.period(from, &sides)).collect()
}

/// Newest first.
fn sides(database: &Connection, scope: &Scope) -> Result<Vec<Dated>> {
    let mut condition = Condition::between(scope.from, scope.to);
    match scope.player.as_deref().map(|name| Name::new(name).key()).filter(|key| !key.is_empty()) {
        Some(key) => condition.and("player = ?", Some(key)),
        None => condition.and("player IN me", None),
    }
    let sql = format!(
        "SELECT game, is_white, iif(is_white, white, black), summary, day,
             iif(is_white, white_rating, black_rating), played
         FROM sides CROSS JOIN games ON id = game WHERE {}",
        condition.sql
    );
    let mut sides = database.rows(&sql, condition.parameters(), |row| {
        let text = |column: usize| row.get_ref_unwrap(column).as_str().unwrap_or_default();
        let side = Side {
            game: row.get(0)?,
            color: if row.get(1)? { Color::White } else { Color::Black },
            name: text(2).into(),
            summary: serde_json::from_str(text(3))?,
        };
        let order = (text(6).to_owned(), side.game);
        Ok((order, Dated { side, day: text(4).parse().ok(), rating: text(5).parse().ok() }))
    })?;
    sides.sort_by(|(one, _), (other, _)| other.cmp(one));
    Ok(sides.into_iter().map(|(_, side)| side).collect())
}

impl Store {
    /// Nothing if no reviewed game is in scope.
    pub fn report(&self, scope: &Scope) -> Result<Option<Overview>> {
        let sides = self.read(|database| sides(database, scope))?;
        let report = report(sides.iter());
        let by = report.by.all().map(|(breakdown, groups)| {
            let counts = groups.iter().map(|group| Count {
                name: group.name.clone(),
                moves: group.moves,
                errors: group.errors.len(),
            });
            (breakdown, counts.collect())
        });
        let (totals, periods) = (Totals::of(&report), periods(&sides).unwrap_or_default());
        let overview = Overview { names: report.names, totals, by: by.into(), periods };
        Ok((!sides.is_empty()).then_some(overview))
    }

    /// The number of errors in a breakdown's group, or in all, and some of them as slips.
    pub fn errors(
        &self,
        scope: &Scope,
        group: Option<(&str, &str)>,
        offset: u32,
        limit: u32,
    ) -> Result<(usize, Vec<Value>)> {
        self.read(|database| {
            let Report { mut errors, by, .. } = report(sides(database, scope)?.iter());
            if let Some((breakdown, name)) = group {
                let groups = by.all().into_iter().filter(|(other, _)| *other == breakdown);
                let named = groups.flat_map(|(_, groups)| groups).filter(|one| one.name == name);
                errors = named.flat_map(|group| &group.errors).map(|&at| errors[at]).collect();
            }
            let slips = errors.iter().skip(offset as usize).take(limit as usize).map(|&error| {
                let sql = "SELECT slip FROM errors WHERE game = ? AND ply = ?";
                Ok(serde_json::from_str(&database.value::<String>(sql, error)?)?)
            });
            Ok((errors.len(), slips.collect::<Result<_>>()?))
        })
    }
}
