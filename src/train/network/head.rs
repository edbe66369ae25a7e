//! Some positions' way through one output bucket, and their gradients' way back.

use bytemuck::Zeroable;

use super::activation;
use super::matrix::{
    LANES, Lanes, MOST_ROWS, add_product, add_scaled, add_transposed_product, dot, numbers,
    numbers_mut,
};
use super::model::split_head_mut;
use super::rounded::RoundedHead;
use crate::eval::nnue::design::Design;
use crate::eval::nnue::network::Tile;
use crate::eval::nnue::shape::{FIRST_LAYER, SECOND_LAYER, Shape, TILE};

/// The positions that go through a head together: as many as keep its inputs in the cache.
pub const BLOCK: usize = 2 * MOST_ROWS;

/// For each tile, and each position of a block, the neurons of the side to move and of the other.
pub type Neurons<'a> = [&'a mut [[Tile; 2]]];

type Wide = [Lanes; SECOND_LAYER / LANES];

/// What the way forwards leaves for the way back: a row for each position. On the way back, each
/// row gives way to its gradients.
pub struct HeadPass {
    shape: Shape,
    /// The products or the squares of the accumulators' neurons.
    inputs: Vec<Lanes>,
    first: [Lanes; BLOCK],
    activations: [Wide; BLOCK],
    second: [Wide; BLOCK],
}

impl HeadPass {
    pub fn new(shape: Shape) -> Self {
        let width = shape.neurons * if shape.design == Design::Screlu { 2 } else { 1 };
        Self {
            shape,
            inputs: bytemuck::zeroed_vec(BLOCK * width / LANES),
            first: Zeroable::zeroed(),
            activations: Zeroable::zeroed(),
            second: Zeroable::zeroed(),
        }
    }

    /// The outputs. Those beyond the positions mean nothing.
    #[inline(always)]
    pub fn forward(&mut self, head: &RoundedHead, neurons: &Neurons) -> [f32; BLOCK] {
        let (tiles, width) = (neurons.len(), self.inputs.len() / BLOCK);
        for (tile, neurons) in neurons.iter().enumerate() {
            for (sides, row) in neurons.iter().zip(self.inputs.chunks_exact_mut(width)) {
                for (side, neurons) in sides.iter().enumerate() {
                    let row = numbers_mut(row);
                    match self.shape.design {
                        Design::Screlu => activation::squares(
                            neurons,
                            &mut row.as_chunks_mut().0[side * tiles + tile],
                        ),
                        Design::Layered => activation::products(
                            neurons,
                            &mut row.as_chunks_mut().0[2 * tile + side],
                        ),
                    }
                }
            }
        }
        let mut outputs = [head.weights[head.weights.len() - 1][0].0[0]; BLOCK];
        match self.shape.design {
            Design::Screlu => {
                for (output, inputs) in outputs.iter_mut().zip(self.inputs.chunks_exact(width)) {
                    *output += dot(inputs, &head.weights[0]);
                }
            }
            Design::Layered => self.through_layers(head, &mut outputs),
        }
        outputs
    }

    /// Adds the head's gradients, and replaces the neurons by theirs. `errors` are those of the
    /// outputs, and zero beyond the positions.
    #[inline(always)]
    pub fn backward(
        &mut self,
        head: &RoundedHead,
        errors: &[f32; BLOCK],
        gradients: &mut [Lanes],
        neurons: &mut Neurons,
    ) {
        let (tiles, width) = (neurons.len(), self.inputs.len() / BLOCK);
        gradients[gradients.len() - 1].0[0] += errors.iter().sum::<f32>();
        match self.shape.design {
            Design::Screlu => {
                for (&error, inputs) in errors.iter().zip(self.inputs.chunks_exact_mut(width)) {
                    add_scaled(gradients, error, inputs);
                    inputs.fill(Lanes::zeroed());
                    add_scaled(inputs, error, &head.weights[0]);
                }
            }
            Design::Layered => self.back_through_layers(head, errors, gradients),
        }
        for (tile, neurons) in neurons.iter_mut().enumerate() {
            for (sides, row) in neurons.iter_mut().zip(self.inputs.chunks_exact(width)) {
                for (side, neurons) in sides.iter_mut().enumerate() {
                    let row = numbers(row);
                    match self.shape.design {
                        Design::Screlu => activation::back_through_squares(
                            neurons,
                            &row.as_chunks::<TILE>().0[side * tiles + tile],
                        ),
                        Design::Layered => activation::back_through_products(
                            neurons,
                            &row.as_chunks().0[2 * tile + side],
                        ),
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn through_layers(&mut self, head: &RoundedHead, outputs: &mut [f32; BLOCK]) {
        let [first, first_biases, second, second_biases, output, skip, _] = &head.weights[..]
        else {
            unreachable!("a layered head has seven sections")
        };
        self.first.fill(first_biases[0]);
        add_product(&mut self.first, &self.inputs, first, FIRST_LAYER);
        for (sums, [clipped, squared]) in self.first.iter().zip(&mut self.activations) {
            for neuron in 0..FIRST_LAYER {
                clipped.0[neuron] = sums.0[neuron].clamp(0.0, 1.0);
                squared.0[neuron] = clipped.0[neuron].powi(2);
            }
        }
        self.second.fill([second_biases[0], second_biases[1]]);
        add_product(
            self.second.as_flattened_mut(),
            self.activations.as_flattened(),
            second,
            SECOND_LAYER,
        );
        for neuron in numbers_mut(self.second.as_flattened_mut()) {
            *neuron = neuron.clamp(0.0, 1.0);
        }
        for ((sum, &first), &[low, high]) in outputs.iter_mut().zip(&self.first).zip(&self.second) {
            *sum += dot(&[first, low, high], &[skip[0], output[0], output[1]]);
        }
    }

    #[inline(always)]
    fn back_through_layers(
        &mut self,
        head: &RoundedHead,
        errors: &[f32; BLOCK],
        gradients: &mut [Lanes],
    ) {
        let [first, first_biases, second, second_biases, output, skip] =
            split_head_mut(self.shape, gradients);
        let (output_weights, skip_weights) = (numbers(&head.weights[4]), head.weights[5][0]);
        let is_open = |clipped: f32| (clipped > 0.0) & (clipped < 1.0);

        for (&error, neurons) in errors.iter().zip(&mut self.second) {
            add_scaled(output, error, neurons);
            for (neuron, weight) in
                numbers_mut(neurons).iter_mut().zip(&output_weights[..SECOND_LAYER])
            {
                *neuron = if is_open(*neuron) { error * weight } else { 0.0 };
            }
            add_scaled(second_biases, 1.0, neurons);
        }
        let (inputs, sums) = (self.activations.as_flattened_mut(), self.second.as_flattened());
        back_through_layer(inputs, sums, SECOND_LAYER, &head.transposed[1], second);

        for ((&error, sums), [of_clipped, of_square]) in
            errors.iter().zip(&mut self.first).zip(&self.activations)
        {
            skip[0].add_scaled(error, sums);
            for (neuron, sum) in sums.0.iter_mut().enumerate() {
                let through_second = of_clipped.0[neuron] + 2.0 * *sum * of_square.0[neuron];
                *sum = error * skip_weights.0[neuron]
                    + if is_open(*sum) { through_second } else { 0.0 };
            }
            first_biases[0].add_scaled(1.0, sums);
        }
        back_through_layer(&mut self.inputs, &self.first, FIRST_LAYER, &head.transposed[0], first);
    }
}

/// From the gradients of a layer's sums: adds those of its weights, and replaces its inputs by theirs.
#[inline(always)]
fn back_through_layer(
    inputs: &mut [Lanes],
    sums: &[Lanes],
    neurons: usize,
    transposed: &[Lanes],
    gradients: &mut [Lanes],
) {
    add_transposed_product(gradients, inputs, sums, neurons);
    inputs.fill(Lanes::zeroed());
    add_product(inputs, sums, transposed, inputs.len() * LANES / BLOCK);
}
