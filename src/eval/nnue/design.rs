//! The designs that a network can have. Each adds to the one before.

/// How the accumulators become a score. The number is the version of the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Design {
    /// Pieces as inputs. Each neuron is clipped, squared and weighed.
    Squared = 1,
    /// Pawn pairs too. The neurons are clipped and multiplied in pairs, and two layers follow.
    Layered = 2,
    /// The same, and the first tile also sees what the pieces attack.
    Active = 3,
    /// The same, and it sees how they suit the pawns and the material.
    Structured = 4,
    /// The same, with eight king buckets instead of four.
    Regional = 5,
}

impl Design {
    pub fn of_version(version: u32) -> Option<Self> {
        [Self::Squared, Self::Layered, Self::Active, Self::Structured, Self::Regional]
            .into_iter()
            .find(|&design| design as u32 == version)
    }
}
