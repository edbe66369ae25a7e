//! The loss of a group of positions, and its gradient.

use arrayvec::ArrayVec;
use bytemuck::Zeroable;

use super::model::{BIAS, INPUTS, Model, SLICES, Slice, Tile, WIDTH};
use crate::chess::{PieceKind, Square};
use crate::eval::neural::features::View;
use crate::eval::neural::network::{CENTIPAWNS_PER_UNIT, Output};
use crate::platform::cpu;
use crate::train::record::Record;
use crate::train::{CENTIPAWNS_PER_LOGIT, expected_result};

/// The positions that go through a slice together: as many as keep its neurons in the cache.
const GROUP: usize = 384;

/// One thread's working memory.
pub struct Backprop {
    /// How much of the target comes from the game's result rather than from the score.
    result_weight: f32,
    /// For each position, the inputs that are on for the side to move and then for the other.
    inputs: Vec<ArrayVec<u16, 33>>,
    /// The same the other way round: for each input, the views in which it is on.
    users: Vec<Vec<u16>>,
    output_layers: Vec<usize>,
    /// For each slice and view, the clipped neurons; on the way back, their gradients.
    neurons: Vec<[Tile; 2 * GROUP]>,
    /// For each position, the evaluation in centipawns; on the way back, the output's gradient.
    outputs: Vec<f32>,
}

impl Backprop {
    pub fn new(result_weight: f32) -> Self {
        Self {
            result_weight,
            inputs: Vec::new(),
            users: vec![Vec::new(); INPUTS],
            output_layers: Vec::new(),
            neurons: bytemuck::zeroed_vec(SLICES),
            outputs: Vec::new(),
        }
    }

    /// The summed squared error of a folded model. If `gradients` is given, its gradient is added.
    pub fn loss(
        &mut self,
        model: &Model,
        records: &[Record],
        mut gradients: Option<&mut Model>,
    ) -> f64 {
        // Positions with their kings in the same zones share weights, which then stay in the cache.
        let mut records = records.to_vec();
        records.sort_by_cached_key(|record| {
            let [us, them] = views(record).map(View::zone);
            (us.min(them), us.max(them))
        });
        let mut loss = 0.0;
        for group in records.chunks(GROUP) {
            self.evaluate(model, group);
            loss += self.compare(group);
            if let Some(gradients) = &mut gradients {
                self.propagate_back(model, gradients);
            }
        }
        loss
    }

    /// The evaluations of at most [`GROUP`] positions, in centipawns.
    pub fn evaluate(&mut self, model: &Model, group: &[Record]) -> &[f32] {
        cpu::vectorised(
            #[inline(always)]
            || {
                self.read_inputs(group);
                self.outputs.clear();
                self.outputs.resize(group.len(), 0.0);
                for (slice, neurons) in model.iter().zip(&mut self.neurons) {
                    for (neurons, inputs) in neurons.iter_mut().zip(&self.inputs) {
                        *neurons = clipped(sum_of(&slice.inputs, inputs));
                    }
                    let positions = self.outputs.iter_mut().zip(&self.output_layers);
                    for ((output, &layer), views) in positions.zip(neurons.as_chunks().0) {
                        let sum =
                            weigh(views, &slice.outputs[layer]) + slice.output_biases.0[layer];
                        *output += sum * f32::from(CENTIPAWNS_PER_UNIT);
                    }
                }
            },
        );
        &self.outputs
    }

    #[inline(always)]
    fn read_inputs(&mut self, group: &[Record]) {
        self.inputs.clear();
        self.output_layers.clear();
        for record in group {
            let placement: ArrayVec<_, 32> = record.placement().collect();
            for view in views(record) {
                let features =
                    placement.iter().map(|&(square, piece)| view.feature(piece, square) as u16);
                self.inputs.push(features.chain([BIAS as u16]).collect());
            }
            self.output_layers.push(Output::index_for(placement.len() as u32));
        }
    }

    /// Sums the squared errors, and replaces each evaluation by the gradient of its error.
    fn compare(&mut self, group: &[Record]) -> f64 {
        let mut loss = 0.0;
        for (output, record) in self.outputs.iter_mut().zip(group) {
            let by_score = expected_result(record.score().into());
            let target = by_score + self.result_weight * (record.result() - by_score);
            let predicted = expected_result(*output);
            let slope = predicted * (1.0 - predicted) * f32::from(CENTIPAWNS_PER_UNIT)
                / CENTIPAWNS_PER_LOGIT;
            loss += f64::from(predicted - target).powi(2);
            *output = 2.0 * (predicted - target) * slope;
        }
        loss
    }

    fn propagate_back(&mut self, model: &Model, gradients: &mut Model) {
        self.users.iter_mut().for_each(Vec::clear);
        for (view, inputs) in (0..).zip(&self.inputs) {
            inputs.iter().for_each(|&input| self.users[usize::from(input)].push(view));
        }
        let used: Vec<usize> = (0..INPUTS).filter(|&input| !self.users[input].is_empty()).collect();
        cpu::vectorised(
            #[inline(always)]
            || {
                for ((slice, gradients), neurons) in
                    model.iter().zip(gradients).zip(&mut self.neurons)
                {
                    for (position, (&error, &layer)) in
                        self.outputs.iter().zip(&self.output_layers).enumerate()
                    {
                        through_output(
                            slice,
                            gradients,
                            layer,
                            error,
                            &mut neurons[2 * position..][..2],
                        );
                    }
                    // Summing by input, rather than adding by position, stores each gradient once.
                    for &input in &used {
                        gradients.inputs[input].add(&sum_of(neurons, &self.users[input]));
                    }
                }
            },
        );
    }
}

#[inline(always)]
fn sum_of(tiles: &[Tile], chosen: &[u16]) -> Tile {
    let mut sum = Tile::zeroed();
    for &index in chosen {
        sum.add(&tiles[usize::from(index)]);
    }
    sum
}

#[inline(always)]
fn clipped(mut sums: Tile) -> Tile {
    for sum in &mut sums.0 {
        *sum = sum.clamp(0.0, 1.0);
    }
    sums
}

#[inline(always)]
fn weigh([us, them]: &[Tile; 2], [ours, theirs]: &[Tile; 2]) -> f32 {
    let mut terms = [0.0; WIDTH];
    for (neuron, term) in terms.iter_mut().enumerate() {
        *term = us.0[neuron].powi(2) * ours.0[neuron] + them.0[neuron].powi(2) * theirs.0[neuron];
    }
    // The compiler may not reorder a sum of floats, so the vector's lanes are spelt out. It keeps
    // them in vectors only if it can't see through to the final sum.
    let mut lanes = [0.0; 8];
    for terms in std::hint::black_box(&terms).as_chunks::<8>().0 {
        lanes = std::array::from_fn(|lane| lanes[lane] + terms[lane]);
    }
    std::hint::black_box(&lanes).iter().sum()
}

/// The views of the side to move and of the other.
#[inline(always)]
fn views(record: &Record) -> [View; 2] {
    let mut kings = [Square::from_index(0); 2];
    for (square, piece) in record.placement().filter(|(_, piece)| piece.kind() == PieceKind::King) {
        kings[piece.color().index()] = square;
    }
    [record.side_to_move(), !record.side_to_move()].map(|side| View::new(side, kings[side.index()]))
}

/// Adds one position's gradients for an output layer, and replaces its neurons by their gradients.
#[inline(always)]
fn through_output(
    slice: &Slice,
    gradients: &mut Slice,
    layer: usize,
    error: f32,
    views: &mut [Tile],
) {
    gradients.output_biases.0[layer] += error;
    for ((neurons, weights), gradients) in
        views.iter_mut().zip(&slice.outputs[layer]).zip(&mut gradients.outputs[layer])
    {
        let (before, weights) = (*neurons, *weights);
        for neuron in 0..WIDTH {
            gradients.0[neuron] += error * before.0[neuron] * before.0[neuron];
        }
        for neuron in 0..WIDTH {
            let slope = if before.0[neuron] < 1.0 { 2.0 * before.0[neuron] } else { 0.0 };
            neurons.0[neuron] = error * weights.0[neuron] * slope;
        }
    }
}
