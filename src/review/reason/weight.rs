//! How large an error something can explain.

use super::Case;
use super::priority::Tier;

/// The points of win share within which an error is at most a mistake, and a mild blunder.
const MISTAKE: f64 = 15.0;
const MILD_BLUNDER: f64 = 25.0;

#[derive(Clone, Copy)]
pub enum Weight {
    /// Up to a mistake.
    Small,
    /// As much, and any error that has no better reason: the initiative can lead anywhere.
    Latent,
    /// Up to a mild blunder.
    Large,
    /// As much, and any error that has no better reason.
    Dynamic,
    Decisive,
}

impl Case<'_> {
    pub(super) fn can_be_explained_by(&self, weight: Weight) -> bool {
        match (weight, self.tier) {
            (Weight::Decisive, _) | (Weight::Latent | Weight::Dynamic, Tier::Second) => true,
            (Weight::Small | Weight::Latent, _) => self.review.fall() < MISTAKE,
            (Weight::Large | Weight::Dynamic, _) => self.review.fall() < MILD_BLUNDER,
        }
    }
}
