//! A small network that gives each of a position's moves a logit: the logarithm of its odds.

use crate::platform::cpu::accelerated;

/// The units of the two hidden layers.
pub const FIRST: usize = 64;
pub const SECOND: usize = 32;
/// The rows of weights that come before those of the inputs.
const UPPER_ROWS: usize = SECOND + 1;

pub type Row = [f32; FIRST];

/// An input that isn't 0, in four bytes, as a fit holds hundreds of millions.
#[derive(Clone, Copy, Debug)]
pub struct Input {
    index: u16,
    amount: i16,
}

impl Input {
    const UNIT: f32 = 256.0;

    #[inline(always)]
    pub fn index(self) -> usize {
        self.index.into()
    }

    #[inline(always)]
    pub fn amount(self) -> f32 {
        f32::from(self.amount) / Self::UNIT
    }
}

/// What a network is told of a position and then of each move. An input's number follows from the
/// order of the calls, so that has to be the same every time.
#[derive(Clone, Debug, Default)]
pub struct Inputs {
    all: Vec<Input>,
    /// Where each move's inputs start, and a logit that the network only adds to.
    moves: Vec<(u32, f32)>,
    position_width: usize,
    width: usize,
}

impl Inputs {
    /// What follows is about the next move.
    pub fn start_move(&mut self, prior: f32) {
        if self.moves.is_empty() {
            self.position_width = self.width;
        }
        self.width = self.position_width;
        self.moves.push((self.all.len() as u32, prior));
    }

    pub fn amount(&mut self, amount: f32) {
        if amount != 0.0 {
            self.all
                .push(Input { index: self.width as u16, amount: (amount * Input::UNIT) as i16 });
        }
        self.width += 1;
    }

    pub fn flag(&mut self, applies: bool) {
        self.amount(applies.into());
    }

    /// So many inputs, of which some are on.
    pub fn among(&mut self, count: usize, on: impl IntoIterator<Item = usize>) {
        for index in on {
            debug_assert!(index < count);
            self.all.push(Input { index: (self.width + index) as u16, amount: Input::UNIT as i16 });
        }
        self.width += count;
    }

    /// Gives back the room that was kept for more.
    #[cfg(feature = "train")]
    pub fn shrink_to_fit(&mut self) {
        self.all.shrink_to_fit();
        self.moves.shrink_to_fit();
    }

    /// How many inputs there are, on or off.
    pub fn width(&self) -> usize {
        self.width
    }

    pub fn of_position(&self) -> &[Input] {
        &self.all[..self.start_of(0)]
    }

    pub fn of_move(&self, index: usize) -> &[Input] {
        &self.all[self.start_of(index)..self.start_of(index + 1)]
    }

    fn start_of(&self, index: usize) -> usize {
        self.moves.get(index).map_or(self.all.len(), |&(start, _)| start as usize)
    }
}

/// The sum of the position's and a move's inputs, two layers of ReLUs, and one output.
#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    pub rows: Vec<Row>,
}

/// A network's weights, or their gradients, by what they are for.
pub struct Layers<Rows, Second, Units> {
    /// A row for each input.
    pub first: Rows,
    /// For each unit of the first layer, its weights in the second.
    pub second: Second,
    pub biases: Units,
    pub output: Units,
}

/// What the network makes of one move.
pub struct Activations {
    #[cfg_attr(not(feature = "train"), allow(dead_code))]
    pub first: Row,
    #[cfg_attr(not(feature = "train"), allow(dead_code))]
    pub second: [f32; SECOND],
    pub logit: f32,
}

impl Network {
    #[cfg(feature = "train")]
    pub fn zeroed(width: usize) -> Self {
        Self { rows: vec![[0.0; FIRST]; UPPER_ROWS + width] }
    }

    #[inline(always)]
    pub fn layers(&self) -> Layers<&[Row], &[[f32; SECOND]], &[f32; SECOND]> {
        let (upper, first) = self.rows.split_at(UPPER_ROWS);
        let [second @ .., biases, output] = bytemuck::cast_slice(upper) else { unreachable!() };
        Layers { first, second, biases, output }
    }

    #[cfg(feature = "train")]
    #[inline(always)]
    pub fn layers_mut(&mut self) -> Layers<&mut [Row], &mut [[f32; SECOND]], &mut [f32; SECOND]> {
        let (upper, first) = self.rows.split_at_mut(UPPER_ROWS);
        let [second @ .., biases, output] = bytemuck::cast_slice_mut(upper) else { unreachable!() };
        Layers { first, second, biases, output }
    }

    /// The probability of each move.
    pub fn odds(&self, inputs: &Inputs) -> Vec<f32> {
        softmax(self.activations(inputs).iter().map(|one| one.logit))
    }

    pub fn activations(&self, inputs: &Inputs) -> Vec<Activations> {
        let layers = self.layers();
        assert_eq!(inputs.width(), layers.first.len(), "run `banyan levels fit`");
        let mut all = Vec::with_capacity(inputs.moves.len());
        accelerated(
            #[inline(always)]
            || {
                let shared = accumulate([0.0; FIRST], layers.first, inputs.of_position());
                for (index, &(_, prior)) in inputs.moves.iter().enumerate() {
                    let first = relu(accumulate(shared, layers.first, inputs.of_move(index)));
                    let mut second = *layers.biases;
                    for (weights, &unit) in layers.second.iter().zip(&first) {
                        add_scaled(&mut second, weights, unit);
                    }
                    let second = relu(second);
                    let logit = prior + dot(&second, layers.output);
                    all.push(Activations { first, second, logit });
                }
            },
        );
        all
    }
}

#[inline(always)]
fn accumulate(mut sum: Row, rows: &[Row], inputs: &[Input]) -> Row {
    for input in inputs {
        add_scaled(&mut sum, &rows[input.index()], input.amount());
    }
    sum
}

#[inline(always)]
fn relu<const N: usize>(mut units: [f32; N]) -> [f32; N] {
    for unit in &mut units {
        *unit = if *unit > 0.0 { *unit } else { 0.0 };
    }
    units
}

#[inline(always)]
pub fn add_scaled<const N: usize>(sum: &mut [f32; N], terms: &[f32; N], factor: f32) {
    for index in 0..N {
        sum[index] += terms[index] * factor;
    }
}

/// Summed in lanes, since the compiler may not reorder a sum of floats to vectorise it.
#[inline(always)]
pub fn dot(one: &[f32; SECOND], other: &[f32; SECOND]) -> f32 {
    const LANES: usize = 8;
    let mut lanes = [0.0; LANES];
    for chunk in 0..SECOND / LANES {
        for (lane, sum) in lanes.iter_mut().enumerate() {
            *sum += one[chunk * LANES + lane] * other[chunk * LANES + lane];
        }
    }
    lanes.iter().sum()
}

/// The probabilities that some logits stand for.
pub fn softmax(logits: impl Iterator<Item = f32> + Clone) -> Vec<f32> {
    let greatest = logits.clone().fold(f32::MIN, f32::max);
    let mut odds: Vec<f32> = logits.map(|logit| (logit - greatest).exp()).collect();
    let total: f32 = odds.iter().sum();
    odds.iter_mut().for_each(|odds| *odds /= total);
    odds
}
