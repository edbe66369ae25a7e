//! From the accumulators to a score, for each kind of vector instructions. All give the same result.
//!
//! A kernel supplies the three sums that take the time; `scalar` says most plainly what they are.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod head;
#[cfg(target_arch = "aarch64")]
mod neon;
mod scalar;

use super::network::{Head, Tile};
#[cfg(target_arch = "x86_64")]
use crate::platform::cpu::x86;

/// The name of the instructions that the network runs on here.
pub fn kernel_name() -> &'static str {
    match Kernel::best().0 {
        Instructions::Scalar => "scalar",
        #[cfg(target_arch = "x86_64")]
        Instructions::Avx2 => "AVX2",
        #[cfg(target_arch = "x86_64")]
        Instructions::Avx512 => "AVX-512",
        #[cfg(target_arch = "aarch64")]
        Instructions::Neon => "NEON",
    }
}

/// Instructions that this processor is known to have.
#[derive(Clone, Copy, Debug)]
pub struct Kernel(Instructions);

#[derive(Clone, Copy, Debug)]
enum Instructions {
    Scalar,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "aarch64")]
    Neon,
}

impl Kernel {
    pub fn best() -> Self {
        Self::available().last().unwrap_or(Self(Instructions::Scalar))
    }

    /// From the slowest to the fastest.
    fn available() -> impl Iterator<Item = Self> {
        let candidates = [
            (Instructions::Scalar, true),
            #[cfg(target_arch = "x86_64")]
            (Instructions::Avx2, x86::is_modern()),
            #[cfg(target_arch = "x86_64")]
            (Instructions::Avx512, x86::is_wide() && std::is_x86_feature_detected!("avx512vnni")),
            #[cfg(target_arch = "aarch64")]
            (Instructions::Neon, std::arch::is_aarch64_feature_detected!("neon")),
        ];
        candidates.into_iter().filter(|&(_, is_there)| is_there).map(|(found, _)| Self(found))
    }

    /// The score for the side to move, whose neurons come first.
    #[inline(always)]
    pub fn centipawns(self, neurons: [&[Tile]; 2], head: &Head) -> i32 {
        match self.0 {
            Instructions::Scalar => scalar::centipawns(neurons, head),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: only `available` makes a kernel, after it has detected the instructions.
            Instructions::Avx2 => unsafe { avx2::centipawns(neurons, head) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            Instructions::Avx512 => unsafe { avx512::centipawns(neurons, head) },
            #[cfg(target_arch = "aarch64")]
            // SAFETY: as above.
            Instructions::Neon => unsafe { neon::centipawns(neurons, head) },
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::super::design::Design;
    use super::super::shape::{MOST_NEURONS, Shape, TILE};
    use super::super::{Network, Weights};
    use super::*;

    #[test]
    fn each_kernel_of_this_processor_equals_the_scalar_one() {
        let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
        let uneven = Weights::random_of(Shape { design: Design::Layered, neurons: 5 * TILE });
        for network in Weights::random().iter().chain([&uneven]).map(Network::new) {
            // The lower the neurons, the more products are zero and the fewer sums are clipped.
            for (round, highest) in (0..600).zip([40, 120, 300, i16::MAX].into_iter().cycle()) {
                let lowest = (-300).min(-highest);
                let mut tile = || Tile([0; TILE].map(|_| random.random_range(lowest..=highest)));
                let [ours, theirs]: [Vec<_>; 2] =
                    [(); 2].map(|()| network.biases().iter().map(|_| tile()).collect());
                let head = network.head(round % 33);
                let expected = scalar::centipawns([&ours, &theirs], head);
                for kernel in Kernel::available() {
                    assert_eq!(kernel.centipawns([&ours, &theirs], head), expected, "{kernel:?}");
                }
            }
        }
    }

    #[test]
    fn the_largest_sums_do_not_overflow() {
        let neurons = [Tile([i16::MAX; TILE]); MOST_NEURONS / TILE];
        // The skip connection gives 16 × 4 × 160 × (2048 × 127 × 127 + 32767) / 8192.
        let cases = [
            (Design::Screlu, 1, 2 * 2048 * 160 + 32_767),
            (Design::Screlu, -1, -2 * 2048 * 160 - 32_767),
            (Design::Layered, 1, 41_331_198 + 32 * 4 * 160 + 32_767),
            (Design::Layered, -1, 41_331_198 - 32_767),
        ];
        for (design, sign, expected) in cases {
            let shape = Shape { design, neurons: MOST_NEURONS };
            let runs = shape.sections().into_iter().map(|run| vec![sign * run.largest; run.length]);
            let network = Network::new(&Weights { shape, values: runs.flatten().collect() });
            for kernel in Kernel::available() {
                let found = kernel.centipawns([&neurons; 2], network.head(2));
                assert_eq!(found, expected, "{design:?} on {kernel:?}");
            }
        }
    }
}
