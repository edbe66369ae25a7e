//! How carefully each rating plays.

use std::ops::RangeInclusive;

use super::model::Sight;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Habits {
    /// The share of moves that are made at a [`Sight::Glance`].
    glances: f32,
    /// The share that get at most a [`Sight::Check`], glances included.
    hasty: f32,
    /// What a [`Sight::Calculation`] may search.
    pub nodes: f32,
    /// At 1 moves are drawn with the model's odds; at 0 the likeliest is always played.
    pub temperature: f32,
    /// How much the cues and the draw still count against a calculation, from 0 to 1.
    pub instinct: f32,
}

const fn row(glances: f32, hasty: f32, nodes: u32, temperature: f32, instinct: f32) -> Habits {
    Habits { glances, hasty, nodes: nodes as f32, temperature, instinct }
}

/// The points between two rows of the ladder.
pub const RUNG: u32 = 200;
/// The ratings that can be asked for.
pub const RATINGS: RangeInclusive<u32> = LOWEST..=LOWEST + RUNG * (LADDER.len() as u32 - 1);
const LOWEST: u32 = 400;

/// Set by games between neighbours, and by how often players of each rating drop material.
const LADDER: [Habits; 13] = [
    /*  400 */ row(1.00, 1.00, 100, 1.45, 1.00),
    /*  600 */ row(1.00, 1.00, 100, 1.08, 1.00),
    /*  800 */ row(1.00, 1.00, 100, 0.76, 1.00),
    /* 1000 */ row(0.97, 1.00, 150, 0.48, 1.00),
    /* 1200 */ row(0.63, 0.96, 200, 0.38, 1.00),
    /* 1400 */ row(0.36, 0.76, 300, 0.34, 1.00),
    /* 1600 */ row(0.17, 0.44, 500, 0.33, 1.00),
    /* 1800 */ row(0.07, 0.22, 1000, 0.32, 0.85),
    /* 2000 */ row(0.02, 0.10, 2200, 0.31, 0.65),
    /* 2200 */ row(0.00, 0.02, 5000, 0.30, 0.45),
    /* 2400 */ row(0.00, 0.00, 15_000, 0.30, 0.28),
    /* 2600 */ row(0.00, 0.00, 55_000, 0.30, 0.15),
    /* 2800 */ row(0.00, 0.00, 400_000, 0.30, 0.04),
];

impl Habits {
    /// No lapses and no whims, with enough nodes to mate with king and rook.
    pub fn to_finish(self) -> Self {
        Self { glances: 0.0, hasty: 0.0, nodes: self.nodes.max(3000.0), instinct: 0.0, ..self }
    }

    /// The rating is one of [`RATINGS`].
    pub fn at(elo: u32) -> Self {
        let rungs = (elo - LOWEST) as f32 / RUNG as f32;
        let (below, above) = (LADDER[rungs as usize], LADDER[rungs.ceil() as usize]);
        let between = |of: fn(Self) -> f32| of(below) + (of(above) - of(below)) * rungs.fract();
        Self {
            glances: between(|row| row.glances),
            hasty: between(|row| row.hasty),
            nodes: between(|row| row.nodes),
            temperature: between(|row| row.temperature),
            instinct: between(|row| row.instinct),
        }
    }

    /// The sight for a draw from 0 to 1.
    pub fn sight(&self, draw: f32) -> Sight {
        match draw {
            _ if draw < self.glances => Sight::Glance,
            _ if draw < self.hasty => Sight::Check,
            _ => Sight::Calculation,
        }
    }
}
