//! A position reduced to the weights that apply to it, and the evaluation redone in real numbers.

use crate::chess::{Bitboard, Board, Color, Setup};
use crate::eval::classical::tally::{
    DANGER_DIVISOR, LARGEST_DANGER, LEAST_CHANCES, MOST_CHANCES, USUAL_CHANCES, Use,
};
use crate::eval::classical::{Phase, Trace};
use crate::eval::endings::known_ending;
use crate::train::{expected_result, record::Record};

/// A middlegame and an ending value.
pub type RealPair = [f32; 2];

#[derive(Clone, Copy)]
struct Coefficient {
    index: u16,
    count: i16,
}

/// A sum of weights, each taken some number of times.
struct Sum(Box<[Coefficient]>);

impl Sum {
    fn of(uses: &[Use]) -> Self {
        Self::difference(uses, &[])
    }

    fn difference(added: &[Use], taken: &[Use]) -> Self {
        let signed = |sign: i16| {
            move |used: &Use| Coefficient {
                index: used.index as u16,
                count: sign * used.count as i16,
            }
        };
        let mut all: Vec<_> =
            added.iter().map(signed(1)).chain(taken.iter().map(signed(-1))).collect();
        all.sort_unstable_by_key(|coefficient| coefficient.index);
        let merged =
            all.chunk_by(|left, right| left.index == right.index).map(|same| Coefficient {
                index: same[0].index,
                count: same.iter().map(|coefficient| coefficient.count).sum(),
            });
        Self(merged.filter(|coefficient| coefficient.count != 0).collect())
    }

    fn value(&self, weights: &[RealPair]) -> RealPair {
        self.0.iter().fold([0.0; 2], |sum, coefficient| {
            let (weight, count) =
                (weights[usize::from(coefficient.index)], f32::from(coefficient.count));
            [sum[0] + weight[0] * count, sum[1] + weight[1] * count]
        })
    }

    fn add_gradient(&self, slope: RealPair, gradients: &mut [RealPair]) {
        for coefficient in &self.0 {
            let gradient = &mut gradients[usize::from(coefficient.index)];
            let count = f32::from(coefficient.count);
            *gradient = [gradient[0] + slope[0] * count, gradient[1] + slope[1] * count];
        }
    }
}

/// One labelled position, from White's point of view.
pub struct Sample {
    /// How much the middlegame and the ending count; together 1.
    shares: RealPair,
    worth: Sum,
    dangers: [Sum; 2],
    chances: [Sum; 2],
    expected: f32,
}

/// An evaluation with the steps that its gradient needs.
struct Forecast {
    dangers: [RealPair; 2],
    lead: f32,
    leader: Color,
    chances: f32,
}

impl Forecast {
    fn scale(&self) -> f32 {
        self.chances.clamp(LEAST_CHANCES as f32, MOST_CHANCES as f32) / USUAL_CHANCES as f32
    }

    fn centipawns(&self) -> f32 {
        self.lead * self.scale()
    }
}

impl Sample {
    /// None for a damaged record, or a position that the weights have no say in.
    pub fn new(record: &Record) -> Option<Self> {
        let board = with_likely_castling(&record.board()?)?;
        let for_white = f32::from(record.score()) * board.side_to_move().sign() as f32;
        known_ending(&board).is_none().then(|| Self::labelled(&board, for_white))
    }

    fn labelled(board: &Board, centipawns: f32) -> Self {
        let Trace { phase, sheets: [white, black], chances } = Trace::of(board);
        let middlegame = phase.0 as f32 / Phase::OPENING as f32;
        Self {
            shares: [middlegame, 1.0 - middlegame],
            worth: Sum::difference(&white.worth, &black.worth),
            dangers: [Sum::of(&white.danger), Sum::of(&black.danger)],
            chances: chances.map(|uses| Sum::of(&uses)),
            expected: expected_result(centipawns),
        }
    }

    /// The squared error of the expected result.
    pub fn loss(&self, weights: &[RealPair]) -> f32 {
        (expected_result(self.forecast(weights).centipawns()) - self.expected).powi(2)
    }

    /// Adds the gradient of the loss, short of a constant factor.
    pub fn add_gradient(&self, weights: &[RealPair], gradients: &mut [RealPair]) {
        let forecast = self.forecast(weights);
        let result = expected_result(forecast.centipawns());
        let by_score =
            self.shares.map(|share| share * (result - self.expected) * result * (1.0 - result));
        let by_lead = by_score.map(|slope| slope * forecast.scale());
        self.worth.add_gradient(by_lead, gradients);
        for color in Color::ALL {
            let danger = forecast.dangers[color.index()];
            let steepness = -2.0 * color.sign() as f32 / DANGER_DIVISOR as f32;
            let by_danger = [0, 1].map(|half| by_lead[half] * steepness * danger[half]);
            self.dangers[color.index()].add_gradient(by_danger, gradients);
        }
        if (LEAST_CHANCES as f32..MOST_CHANCES as f32).contains(&forecast.chances) {
            let by_chances = by_score.map(|slope| slope * forecast.lead / USUAL_CHANCES as f32);
            self.chances[forecast.leader.index()].add_gradient(by_chances, gradients);
        }
    }

    fn forecast(&self, weights: &[RealPair]) -> Forecast {
        let blend = |pair: RealPair| pair[0] * self.shares[0] + pair[1] * self.shares[1];
        let cost = |danger: RealPair| blend(danger.map(|half| half * half)) / DANGER_DIVISOR as f32;
        let danger =
            |sum: &Sum| sum.value(weights).map(|half| half.clamp(0.0, LARGEST_DANGER as f32));
        let dangers = self.dangers.each_ref().map(danger);
        let lead = blend(self.worth.value(weights)) - cost(dangers[0]) + cost(dangers[1]);
        let leader = if lead >= 0.0 { Color::White } else { Color::Black };
        let chances = USUAL_CHANCES as f32 + blend(self.chances[leader.index()].value(weights));
        Forecast { dangers, lead, leader, chances }
    }
}

/// Records hold no castling rights, but a king and rook that are both at home mostly have them.
fn with_likely_castling(board: &Board) -> Option<Board> {
    let corners = Bitboard::BACK_RANKS & (Bitboard::file(0) | Bitboard::file(7));
    let at_home = Color::ALL.into_iter().filter(|&color| board.king(color).file() == 4);
    let castling_rooks =
        at_home.fold(Bitboard::EMPTY, |rooks, color| rooks | corners & board.by_color(color));
    Board::from_setup(&Setup { castling_rooks, ..board.to_setup() }).ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::classical::weights::WEIGHTS;
    use crate::eval::{Classical, Evaluator};
    use crate::train::fit::to_real;

    const POSITIONS: [&str; 3] = [
        "r1bq1rk1/pp3ppp/2n1p3/3pP1NQ/1b1P4/2NB4/PP3PPP/R3K2R b KQ - 0 1",
        "8/5pk1/4b1p1/1P6/5B2/6P1/5PK1/8 w - - 0 1",
        "2r3k1/5p1p/6p1/8/1q6/2p2N1P/4QPP1/3R2K1 w - - 0 1",
    ];

    #[test]
    fn the_fit_evaluates_as_the_search_does() {
        for board in POSITIONS.map(|fen| fen.parse::<Board>().unwrap()) {
            let exact = Classical::default().evaluate(&board).0 * board.side_to_move().sign();
            let real = Sample::labelled(&board, 0.0).forecast(&to_real(&WEIGHTS)).centipawns();
            assert!((real - exact as f32).abs() < 5.0 + 0.02 * real.abs(), "{real} and {exact}");
        }
    }

    #[test]
    fn the_gradient_is_proportional_to_the_slope_of_the_loss() {
        for board in POSITIONS.map(|fen| fen.parse::<Board>().unwrap()) {
            let (sample, weights) = (Sample::labelled(&board, -300.0), to_real(&WEIGHTS));
            let mut gradients = vec![[0.0; 2]; weights.len()];
            sample.add_gradient(&weights, &mut gradients);
            let slope = |index: usize| {
                let [lower, upper] = [-0.125, 0.125].map(|step| {
                    let mut moved = weights.clone();
                    moved.as_flattened_mut()[index] += step;
                    sample.loss(&moved)
                });
                upper - lower
            };
            let normalised = |values: Vec<f32>| {
                let length = values.iter().map(|value| value * value).sum::<f32>().sqrt();
                values.into_iter().map(move |value| value / length)
            };
            let slopes = normalised((0..2 * weights.len()).map(slope).collect());
            for (slope, gradient) in slopes.zip(normalised(gradients.into_flattened())) {
                assert!((slope - gradient).abs() < 0.002, "{slope} and {gradient}");
            }
        }
    }
}
