//! For each input, the accumulators in which it is on. Summing gradients by input, rather than
//! adding them by position, stores each once.

use std::ops::Range;

use super::activation::{NEGATED, add_gradients};
use super::model::Row;
use crate::eval::nnue::features::Feature;
use crate::eval::nnue::network::Tile;
use crate::platform::cpu;

pub struct Users {
    /// Sorted by input. One that an input was removed from is marked as [`NEGATED`].
    accumulators: Vec<u16>,
    /// For each input, a count, and then a place in `accumulators`.
    places: Vec<u32>,
    /// The inputs that are on anywhere, with the place of their accumulators.
    used: Vec<(usize, Range<usize>)>,
}

impl Users {
    pub fn new(inputs: usize) -> Self {
        Self { accumulators: Vec::new(), places: vec![0; inputs], used: Vec::new() }
    }

    /// A counting sort of the inputs that each accumulator gains, and of those that it loses.
    #[inline(always)]
    pub fn collect<'a>(&mut self, accumulators: impl Iterator<Item = [&'a [Feature]; 2]> + Clone) {
        let (places, mut end) = (&mut self.places[..], 0);
        places.fill(0);
        for inputs in accumulators.clone().flatten() {
            inputs.iter().for_each(|&input| places[usize::from(input)] += 1);
        }
        self.used.clear();
        for (input, place) in places.iter_mut().enumerate().filter(|(_, count)| **count > 0) {
            let start = end;
            (end, *place) = (start + *place, start);
            self.used.push((input, start as usize..end as usize));
        }
        self.accumulators.resize(end as usize, 0);
        let sorted = &mut self.accumulators[..];
        for (accumulator, [added, removed]) in (0..).zip(accumulators) {
            for (user, inputs) in [(accumulator, added), (accumulator | NEGATED, removed)] {
                for &input in inputs {
                    let place = &mut places[usize::from(input)];
                    sorted[*place as usize] = user;
                    *place += 1;
                }
            }
        }
    }

    /// Adds the gradients of one tile of the accumulators to those of its inputs' weights.
    #[inline(always)]
    pub fn add_gradients(&self, rows: &mut [Row], neurons: &[[Tile; 2]]) {
        let (neurons, is_wide) = (neurons.as_flattened(), cpu::has_wide_vectors());
        for (index, (input, users)) in self.used.iter().enumerate() {
            if let Some(&(later, _)) = self.used.get(index + 2) {
                cpu::prefetch_whole(&rows[later].0);
            }
            let (row, users) = (&mut rows[*input], &self.accumulators[users.clone()]);
            if is_wide {
                add_gradients::<64>(row, neurons, users);
            } else {
                add_gradients::<32>(row, neurons, users);
            }
        }
    }
}
