//! The range of scores that matter to a node.

use super::Bound;
use crate::eval::Score;

/// Only a score above `alpha` and below `beta` needs to be exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub alpha: Score,
    pub beta: Score,
}

impl Window {
    pub const FULL: Self = Self { alpha: Score(-Score::INFINITE.0), beta: Score::INFINITE };

    /// The null window that asks whether the score is above `alpha`.
    pub fn above(alpha: Score) -> Self {
        Self { alpha, beta: alpha + 1 }
    }

    /// The null window that asks whether the score is at least `beta`.
    pub fn reaching(beta: Score) -> Self {
        Self { alpha: beta - 1, beta }
    }

    /// The same window as the opponent sees it.
    pub fn flipped(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }

    /// The nearest score from alpha to beta.
    pub fn clamp(self, score: Score) -> Score {
        score.max(self.alpha).min(self.beta)
    }

    /// What a score that was found with this window says of the true one.
    pub fn bound_of(self, score: Score) -> Bound {
        if score >= self.beta {
            Bound::Lower
        } else if score > self.alpha {
            Bound::Exact
        } else {
            Bound::Upper
        }
    }

    /// A score that has reached beta, pulled back towards it. A shallow search tends to overshoot,
    /// and the weaker bound is as true.
    pub fn tempered(self, score: Score, depth: i32) -> Score {
        if score <= self.beta || score.is_decisive() || self.beta.is_decisive() {
            return score;
        }
        score - (score - self.beta) / (depth + 1).max(2)
    }

    /// Whether a score with this bound answers all that the window asks.
    pub fn is_settled_by(self, score: Score, bound: Bound) -> bool {
        bound == Bound::Exact || bound == self.bound_of(score)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tempered_score_is_still_a_cutoff_and_a_mate_keeps_its_length() {
        let window = Window::reaching(Score(100));
        assert_eq!(window.tempered(Score(300), 0), Score(200));
        assert_eq!(window.tempered(Score(300), 9), Score(280));
        for kept in [Score(40), Score(100), Score::mate_in(5)] {
            assert_eq!(window.tempered(kept, 0), kept);
        }
    }
}
