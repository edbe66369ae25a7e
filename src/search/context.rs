//! What all workers of one search share.

use super::abdada::Abdada;
use super::budget::Budget;
use super::history::History;
use super::scoreboard::Scoreboard;
use super::tablebases::Prober;
use super::{Progress, Settings, Statistics, TranspositionTable};
use crate::chess::Game;

pub struct Context<'a> {
    pub game: &'a Game,
    pub settings: &'a Settings,
    pub tt: &'a TranspositionTable,
    pub history: &'a History,
    pub budget: Budget<'a>,
    /// None for a worker that is alone.
    pub teamwork: Option<&'a Teamwork>,
    /// None if the tablebases have ranked the root moves: the search then looks for the mate.
    pub tablebases: Option<Prober<'a>>,
    pub report: &'a (dyn Fn(Progress) + Sync),
}

impl Context<'_> {
    pub fn statistics(&self) -> Statistics {
        Statistics {
            nodes: self.budget.nodes(),
            time: self.budget.elapsed(),
            table_fill: self.tt.fill(),
            tablebase_hits: self.budget.tablebase_hits(),
        }
    }
}

/// What keeps workers from doing the same work.
#[derive(bytemuck::Zeroable)]
pub struct Teamwork {
    pub abdada: Abdada,
    pub scoreboard: Scoreboard,
}
