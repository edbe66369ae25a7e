//! How carefully each rating plays, beyond what the model knows of it.

use std::ops::RangeInclusive;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Habits {
    /// Of the search of the shortlist.
    pub depth: u32,
    /// What each pawn that a move loses takes off its logit. At 0 a level errs as the model says.
    pub care: f32,
    /// At 1 a move is drawn from those of its grade with the model's odds; at 0 it is the likeliest.
    pub temperature: f32,
    /// The share of moves before which it looks out for a mate in one, and for a free queen or rook.
    pub vigilance: f32,
}

const fn row(depth: u32, care: f32, temperature: f32, vigilance: f32) -> Habits {
    Habits { depth, care, temperature, vigilance }
}

/// The points between two rows of the ladder.
pub const RUNG: u32 = 200;
/// The ratings that can be asked for.
pub const RATINGS: RangeInclusive<u32> = LOWEST..=LOWEST + RUNG * (LADDER.len() as u32 - 1);
const LOWEST: u32 = 400;

/// Set by how often players of each rating drop material, and by games between neighbours.
const LADDER: [Habits; 13] = [
    /*  400 */ row(3, -0.70, 1.00, 0.00),
    /*  600 */ row(3, -0.40, 0.70, 0.00),
    /*  800 */ row(3, -0.15, 0.35, 0.20),
    /* 1000 */ row(3, 0.00, 0.10, 0.50),
    /* 1200 */ row(4, 0.02, 0.10, 0.75),
    /* 1400 */ row(4, 0.03, 0.10, 0.90),
    /* 1600 */ row(4, 0.04, 0.10, 0.95),
    /* 1800 */ row(4, 0.05, 0.10, 0.97),
    /* 2000 */ row(5, 0.06, 0.10, 1.00),
    /* 2200 */ row(5, 0.10, 0.10, 1.00),
    /* 2400 */ row(6, 0.15, 0.10, 1.00),
    /* 2600 */ row(7, 1.20, 0.10, 1.00),
    /* 2800 */ row(10, 5.00, 0.10, 1.00),
];

impl Habits {
    /// Those of the nearest of the [`RATINGS`].
    pub fn at(elo: u32) -> Self {
        let rungs = (elo.clamp(LOWEST, *RATINGS.end()) - LOWEST) as f32 / RUNG as f32;
        let (below, above) = (LADDER[rungs as usize], LADDER[rungs.ceil() as usize]);
        let between = |of: fn(Self) -> f32| of(below) + (of(above) - of(below)) * rungs.fract();
        Self {
            depth: between(|row| row.depth as f32).round() as u32,
            care: between(|row| row.care),
            temperature: between(|row| row.temperature),
            vigilance: between(|row| row.vigilance),
        }
    }
}
