//! The designs that a network can have.

/// What the inputs are, and how the accumulators become a score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Design {
    /// Pieces in four king buckets. Each neuron is clipped, squared and weighed: SCReLU.
    Screlu,
    /// Pieces in eight king buckets, pawn pairs and activity. The neurons are clipped and multiplied
    /// in pairs, and two layers follow.
    Layered,
}

impl Design {
    /// Of the file that holds such a network.
    pub fn version(self) -> u32 {
        match self {
            Self::Screlu => 1,
            Self::Layered => 5,
        }
    }

    pub fn of_version(version: u32) -> Option<Self> {
        [Self::Screlu, Self::Layered].into_iter().find(|design| design.version() == version)
    }
}
