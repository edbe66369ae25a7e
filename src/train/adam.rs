//! The Adam optimiser, which scales each weight's step by the history of its gradient.

const MOMENTUM_DECAY: f32 = 0.9;
const VARIANCE_DECAY: f32 = 0.999;
const EPSILON: f32 = 1e-8;
/// Keeps the averages of unused weights out of the denormal numbers, which are very slow.
const TINY: f32 = 1e-15;

/// One step, for weights whose averages are kept elsewhere.
#[derive(Clone, Copy)]
pub struct Step {
    pub rate: f32,
    /// Both averages start at zero, so they are too small at first.
    corrected_rate: f32,
}

impl Step {
    /// Steps are numbered from 1.
    pub fn new(number: u64, rate: f32) -> Self {
        let warmth = |decay: f32| 1.0 - decay.powf(number as f32);
        Self { rate, corrected_rate: rate * warmth(VARIANCE_DECAY).sqrt() / warmth(MOMENTUM_DECAY) }
    }

    /// Moves the weights against their gradients, and zeroes those for the next batch.
    #[inline(always)]
    pub fn apply(
        self,
        weights: &mut [f32],
        gradients: &mut [f32],
        momentum: &mut [f32],
        variance: &mut [f32],
    ) {
        let averages = momentum.iter_mut().zip(variance);
        for ((weight, gradient), (momentum, variance)) in
            weights.iter_mut().zip(gradients).zip(averages)
        {
            let gradient = std::mem::take(gradient) + TINY;
            *momentum += (1.0 - MOMENTUM_DECAY) * (gradient - *momentum);
            *variance += (1.0 - VARIANCE_DECAY) * (gradient * gradient - *variance);
            *weight -= self.corrected_rate * *momentum / (variance.sqrt() + EPSILON);
        }
    }
}

/// The averages of a plain list of weights.
pub struct Adam {
    momentum: Vec<f32>,
    variance: Vec<f32>,
    steps: u64,
}

impl Adam {
    pub fn new(weights: usize) -> Self {
        Self { momentum: vec![0.0; weights], variance: vec![0.0; weights], steps: 0 }
    }

    /// See [`Step::apply`].
    #[inline(always)]
    pub fn step(&mut self, weights: &mut [f32], gradients: &mut [f32], rate: f32) {
        self.steps += 1;
        Step::new(self.steps, rate).apply(
            weights,
            gradients,
            &mut self.momentum,
            &mut self.variance,
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_bottom_of_a_bowl_however_steep() {
        let (mut weights, mut adam) = ([0.0_f32; 2], Adam::new(2));
        for _ in 0..2000 {
            let mut gradients = [1000.0 * (weights[0] - 3.0), 0.001 * (weights[1] + 2.0)];
            adam.step(&mut weights, &mut gradients, 0.02);
            assert_eq!(gradients, [0.0; 2]);
        }
        assert!((weights[0] - 3.0).abs() < 0.01 && (weights[1] + 2.0).abs() < 0.01, "{weights:?}");
    }
}
