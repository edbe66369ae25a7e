//! The bands of rating that the model tells apart.

pub const BANDS: usize = 5;
/// The middle of the lowest band. Beyond the outer ones there are too few games to trust a trend.
const LOWEST: f32 = 900.0;
const WIDTH: f32 = 400.0;

/// A rating as shares of the two nearest bands, which add up to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blend(pub [f32; BANDS]);

impl Blend {
    pub fn of(elo: u32) -> Self {
        let place = ((elo as f32 - LOWEST) / WIDTH).clamp(0.0, (BANDS - 1) as f32);
        Self(std::array::from_fn(|band| (1.0 - (place - band as f32).abs()).max(0.0)))
    }
}
