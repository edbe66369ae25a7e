//! A score as users see it.

use std::cmp::{Ordering, Reverse};
use std::fmt;

use super::Score;

/// What a position is worth to the side to move. The better for that side is the greater.
///
/// ```
/// use banyan::Assessment::{Centipawns, Mate};
///
/// let scores = [Mate(0), Mate(-1), Mate(-9), Centipawns(-5), Centipawns(135), Mate(9), Mate(1)];
/// assert!(scores.is_sorted());
/// let texts = scores.map(|score| score.to_string());
/// assert_eq!(texts, ["#0", "#-1", "#-9", "-0.05", "+1.35", "#9", "#1"]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Assessment {
    /// An estimate in hundredths of a pawn. A win known from tablebases is close to 20,000.
    Centipawns(i32),
    /// It mates in so many moves or, if the number is negative or 0, is mated.
    Mate(i32),
}

impl Assessment {
    pub(crate) fn of(score: Score) -> Self {
        match score.mate_plies() {
            Some(plies) => Self::Mate(plies.div_ceil(2) as i32 * score.0.signum()),
            None => Self::Centipawns(score.0),
        }
    }
}

impl Ord for Assessment {
    fn cmp(&self, other: &Self) -> Ordering {
        let [ours, theirs] = [*self, *other].map(|assessment| match assessment {
            Self::Centipawns(centipawns) => (0, centipawns, Reverse(0)),
            Self::Mate(moves) => (if moves > 0 { 1 } else { -1 }, 0, Reverse(moves)),
        });
        ours.cmp(&theirs)
    }
}

impl PartialOrd for Assessment {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Assessment {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&match *self {
            Self::Centipawns(centipawns) => format!("{:+.2}", f64::from(centipawns) / 100.0),
            Self::Mate(moves) => format!("#{moves}"),
        })
    }
}
