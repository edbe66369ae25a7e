//! The two matrix products that a dense layer needs, forwards and backwards.

use bytemuck::{Pod, Zeroable};

use crate::platform::cpu;

pub const LANES: usize = 16;
/// The rows of a product that are summed at once: enough to keep the multipliers busy. Half as many
/// fit the registers without AVX-512.
pub const MOST_ROWS: usize = 8;

/// Runs a statement for each of `ROWS`, up to eight. A loop would be vectorised across the rows.
macro_rules! each_row {
    (|$row:ident| $statement:expr) => {
        each_row!($row, $statement, 0 1 2 3 4 5 6 7)
    };
    ($row:ident, $statement:expr, $($number:literal)*) => {
        $(if $number < ROWS { let $row: usize = $number; $statement; })*
    };
}

/// A vector register's worth of numbers. A matrix is a slice of them, row after row.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Lanes(pub [f32; LANES]);

impl Lanes {
    #[inline(always)]
    pub fn add_scaled(&mut self, factor: f32, other: &Self) {
        for lane in 0..LANES {
            self.0[lane] = factor.mul_add(other.0[lane], self.0[lane]);
        }
    }
}

#[inline(always)]
pub fn numbers(matrix: &[Lanes]) -> &[f32] {
    bytemuck::must_cast_slice(matrix)
}

#[inline(always)]
pub fn numbers_mut(matrix: &mut [Lanes]) -> &mut [f32] {
    bytemuck::must_cast_slice_mut(matrix)
}

/// Adds `left` × `right` to `sums`, which has so many columns and a multiple of [`MOST_ROWS`] rows.
#[inline(always)]
pub fn add_product(sums: &mut [Lanes], left: &[Lanes], right: &[Lanes], columns: usize) {
    if cpu::has_wide_vectors() {
        Block::<MOST_ROWS>::add_product(sums, left, right, columns);
    } else {
        Block::<{ MOST_ROWS / 2 }>::add_product(sums, left, right, columns);
    }
}

/// The same with `left` transposed.
#[inline(always)]
pub fn add_transposed_product(sums: &mut [Lanes], left: &[Lanes], right: &[Lanes], columns: usize) {
    if cpu::has_wide_vectors() {
        Block::<MOST_ROWS>::add_transposed_product(sums, left, right, columns);
    } else {
        Block::<{ MOST_ROWS / 2 }>::add_transposed_product(sums, left, right, columns);
    }
}

/// The sums that stay in registers: one vector from each of some rows.
struct Block<const ROWS: usize>([Lanes; ROWS]);

impl<const ROWS: usize> Block<ROWS> {
    #[inline(always)]
    fn add_product(sums: &mut [Lanes], left: &[Lanes], right: &[Lanes], columns: usize) {
        let (width, depth) = (columns / LANES, right.len() / columns);
        let blocks = sums.chunks_exact_mut(ROWS * width).zip(left.chunks_exact(ROWS * depth));
        for (sums, left) in blocks {
            for column in 0..width {
                let mut block = Self::load(&sums[column..], width);
                for (step, right) in right.chunks_exact(LANES * width).enumerate() {
                    let mut factors = [&left[step]; ROWS];
                    each_row!(|row| factors[row] = &left[row * depth + step]);
                    for lane in 0..LANES {
                        let right = &right[lane * width + column];
                        each_row!(|row| block.0[row].add_scaled(factors[row].0[lane], right));
                    }
                }
                block.store(&mut sums[column..], width);
            }
        }
    }

    #[inline(always)]
    fn add_transposed_product(sums: &mut [Lanes], left: &[Lanes], right: &[Lanes], columns: usize) {
        let (width, left) = (columns / LANES, numbers(left).as_chunks::<ROWS>().0);
        let (depth, blocks) = (right.len() / width, sums.len() / width / ROWS);
        for (index, sums) in sums.chunks_exact_mut(ROWS * width).enumerate() {
            for column in 0..width {
                let mut block = Self::load(&sums[column..], width);
                for step in 0..depth {
                    let (factors, right) =
                        (&left[step * blocks + index], &right[step * width + column]);
                    each_row!(|row| block.0[row].add_scaled(factors[row], right));
                }
                block.store(&mut sums[column..], width);
            }
        }
    }

    #[inline(always)]
    fn load(sums: &[Lanes], width: usize) -> Self {
        let mut block = Self([Lanes::zeroed(); ROWS]);
        each_row!(|row| block.0[row] = sums[row * width]);
        block
    }

    #[inline(always)]
    fn store(&self, sums: &mut [Lanes], width: usize) {
        each_row!(|row| sums[row * width] = self.0[row]);
    }
}

pub fn transposed(matrix: &[Lanes], columns: usize) -> Vec<Lanes> {
    let (mut result, rows) = (matrix.to_vec(), matrix.len() * LANES / columns);
    for (row, values) in numbers(matrix).chunks(columns).enumerate() {
        for (column, &value) in values.iter().enumerate() {
            numbers_mut(&mut result)[column * rows + row] = value;
        }
    }
    result
}

#[inline(always)]
pub fn dot(left: &[Lanes], right: &[Lanes]) -> f32 {
    let mut sums = Lanes::zeroed();
    for (left, right) in left.iter().zip(right) {
        for lane in 0..LANES {
            sums.0[lane] = left.0[lane].mul_add(right.0[lane], sums.0[lane]);
        }
    }
    // The compiler keeps the lanes in a vector only if it can't see through to their sum.
    std::hint::black_box(&sums).0.iter().sum()
}

#[inline(always)]
pub fn add_scaled(sums: &mut [Lanes], factor: f32, other: &[Lanes]) {
    for (sum, other) in sums.iter_mut().zip(other) {
        sum.add_scaled(factor, other);
    }
}
