//! How much a move appeals to a person: a multinomial logit over its cues and its score.

use super::cues::{Scene, material_lead};
use super::weights::WEIGHTS;
use crate::chess::{Board, Move};

/// How far a person looks before moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sight {
    /// At the move alone.
    Glance,
    /// Also at the captures that answer it.
    Check,
    /// At lines of play.
    Calculation,
    /// As far as a check, when there is a piece to take back. That takes the place of any shorter
    /// look, and nothing about it is left to chance.
    Reflex,
}

impl Sight {
    pub const COUNT: usize = 4;
    /// The depth of a [`Self::Check`], which quiescence follows.
    pub const CHECK_DEPTH: u32 = 1;
    /// Only a board full of queens needs so many nodes for that.
    pub const CHECK_NODES: u64 = 4000;
}

/// What one thing adds to the logarithm of a move's odds: for each [`Sight`] at a rating of 1600,
/// and last its change over 400 points.
pub type Weight = [f32; Sight::COUNT + 1];

/// The weight of the search's score, and then those of the cues in their order.
#[derive(Clone, Debug)]
pub struct Model(pub Vec<Weight>);

impl Model {
    pub fn built_in() -> Self {
        Self(WEIGHTS.iter().map(|&(_, weight)| weight).collect())
    }

    /// A rating as the factor of a weight's last number. Beyond the range there are too few games
    /// to trust the trend.
    pub fn standing(elo: u32) -> f32 {
        (elo.clamp(800, 2400) as f32 - 1600.0) / 400.0
    }

    /// A centipawn as the factor of the score's weight. It counts for less in a lopsided game.
    pub fn centipawn(board: &Board) -> f32 {
        0.01 / (1.0 + material_lead(board).abs() as f32 / 10.0)
    }

    pub fn taste(&self, sight: Sight, elo: u32) -> Taste {
        let at =
            |weight: &Weight| weight[sight as usize] + weight[Sight::COUNT] * Self::standing(elo);
        Taste(self.0.iter().map(at).collect())
    }
}

/// The model's weights for one sight and one rating.
pub struct Taste(pub Vec<f32>);

impl Taste {
    /// The appeal of a move's cues.
    pub fn appeal(&self, scene: &Scene, mv: Move) -> f32 {
        let (mut weights, mut sum) = (self.0[1..].iter(), 0.0);
        scene.describe(mv, |_, amount| sum += amount * weights.next().unwrap_or(&0.0));
        sum
    }

    /// The appeal of one centipawn more, which is positive whatever games the model has seen.
    pub fn per_centipawn(&self, board: &Board) -> f32 {
        self.0[0].max(0.1) * Model::centipawn(board)
    }
}
