//! The output layer's sum, for each kind of vector instructions. All give the same result.
//!
//! A clipped neuron times its weight fits in 16 bits, so the vector kernels multiply by the weight
//! first and by the neuron again afterwards. Each 32-bit lane gets few enough terms not to overflow.

use super::network::{HIDDEN, HIDDEN_ONE, LARGEST_OUTPUT_WEIGHT, Row};

const FEWEST_LANES: usize = 8;
const LARGEST_TERM: usize = (HIDDEN_ONE as usize).pow(2) * LARGEST_OUTPUT_WEIGHT as usize;
const _: () = assert!(2 * HIDDEN / FEWEST_LANES * LARGEST_TERM <= i32::MAX as usize);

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
            (Instructions::Avx2, std::is_x86_feature_detected!("avx2")),
            #[cfg(target_arch = "x86_64")]
            (Instructions::Avx512, crate::platform::cpu::x86::is_wide()),
            #[cfg(target_arch = "aarch64")]
            (Instructions::Neon, std::arch::is_aarch64_feature_detected!("neon")),
        ];
        candidates.into_iter().filter(|&(_, is_there)| is_there).map(|(found, _)| Self(found))
    }

    /// The sum of each neuron, clipped and squared, times its weight.
    #[inline(always)]
    pub fn weigh(self, neurons: [&Row; 2], weights: &[Row; 2]) -> i64 {
        match self.0 {
            Instructions::Scalar => scalar(neurons, weights),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: only `available` makes a kernel, after it has detected the instructions.
            Instructions::Avx2 => unsafe { avx2(neurons, weights) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            Instructions::Avx512 => unsafe { avx512(neurons, weights) },
            #[cfg(target_arch = "aarch64")]
            // SAFETY: as above.
            Instructions::Neon => unsafe { neon(neurons, weights) },
        }
    }
}

#[inline(never)]
fn scalar(neurons: [&Row; 2], weights: &[Row; 2]) -> i64 {
    let term = |(&neuron, &weight): (&i16, &i16)| {
        let clipped = neuron.clamp(0, HIDDEN_ONE);
        i32::from(clipped * weight) * i32::from(clipped)
    };
    // Short runs can be summed in 32 bits, which compilers turn into whatever vectors there are.
    let run = |(neurons, weights): (&[i16], &[i16])| {
        i64::from(neurons.iter().zip(weights).map(term).sum::<i32>())
    };
    const RUN: usize = 2 * HIDDEN / FEWEST_LANES;
    (0..2)
        .flat_map(|side| neurons[side].0.chunks(RUN).zip(weights[side].0.chunks(RUN)))
        .map(run)
        .sum()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
fn avx2(neurons: [&Row; 2], weights: &[Row; 2]) -> i64 {
    use std::arch::x86_64::*;
    type Vectors = [__m256i; HIDDEN / 16];
    let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(HIDDEN_ONE));
    let mut sums = zero;
    for (neurons, weights) in neurons.into_iter().zip(weights) {
        let (neurons, weights): (&Vectors, &Vectors) =
            (bytemuck::must_cast_ref(neurons), bytemuck::must_cast_ref(weights));
        for (&neurons, &weights) in neurons.iter().zip(weights) {
            let clipped = _mm256_min_epi16(_mm256_max_epi16(neurons, zero), one);
            sums = _mm256_add_epi32(
                sums,
                _mm256_madd_epi16(_mm256_mullo_epi16(clipped, weights), clipped),
            );
        }
    }
    bytemuck::must_cast::<_, [i32; 8]>(sums).into_iter().map(i64::from).sum()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512bw")]
#[inline]
fn avx512(neurons: [&Row; 2], weights: &[Row; 2]) -> i64 {
    use std::arch::x86_64::*;
    type Vectors = [__m512i; HIDDEN / 32];
    let (zero, one) = (_mm512_setzero_si512(), _mm512_set1_epi16(HIDDEN_ONE));
    let mut sums = zero;
    for (neurons, weights) in neurons.into_iter().zip(weights) {
        let (neurons, weights): (&Vectors, &Vectors) =
            (bytemuck::must_cast_ref(neurons), bytemuck::must_cast_ref(weights));
        for (&neurons, &weights) in neurons.iter().zip(weights) {
            let clipped = _mm512_min_epi16(_mm512_max_epi16(neurons, zero), one);
            let terms = _mm512_madd_epi16(_mm512_mullo_epi16(clipped, weights), clipped);
            sums = _mm512_add_epi32(sums, terms);
        }
    }
    bytemuck::must_cast::<_, [i32; 16]>(sums).into_iter().map(i64::from).sum()
}

#[cfg(target_arch = "aarch64")]
#[target_feature(enable = "neon")]
#[inline]
fn neon(neurons: [&Row; 2], weights: &[Row; 2]) -> i64 {
    use std::arch::aarch64::*;
    let (zero, one) = (vdupq_n_s16(0), vdupq_n_s16(HIDDEN_ONE));
    let (mut low, mut high) = (vdupq_n_s32(0), vdupq_n_s32(0));
    for (neurons, weights) in neurons.into_iter().zip(weights) {
        for (neurons, weights) in neurons.0.chunks_exact(8).zip(weights.0.chunks_exact(8)) {
            // SAFETY: each chunk holds the eight numbers that a load reads.
            let (neurons, weights) =
                unsafe { (vld1q_s16(neurons.as_ptr()), vld1q_s16(weights.as_ptr())) };
            let clipped = vminq_s16(vmaxq_s16(neurons, zero), one);
            let weighted = vmulq_s16(clipped, weights);
            low = vmlal_s16(low, vget_low_s16(weighted), vget_low_s16(clipped));
            high = vmlal_high_s16(high, weighted, clipped);
        }
    }
    vaddlvq_s32(low) + vaddlvq_s32(high)
}

#[cfg(test)]
mod tests {
    use super::super::Network;
    use super::*;

    #[test]
    fn each_kernel_of_this_processor_equals_the_scalar_one() {
        let network = Network::random(1);
        for feature in 0..500 {
            let neurons = [network.row(feature), network.row(feature + 500)];
            let weights = &network.output(feature as u32 % 33).weights;
            for kernel in Kernel::available() {
                assert_eq!(kernel.weigh(neurons, weights), scalar(neurons, weights), "{kernel:?}");
            }
        }
    }

    #[test]
    fn the_largest_sums_do_not_overflow() {
        let neurons = Row([i16::MAX; HIDDEN]);
        for sign in [1, -1] {
            let weights = [Row([sign * LARGEST_OUTPUT_WEIGHT; HIDDEN]); 2];
            for kernel in Kernel::available() {
                assert_eq!(
                    kernel.weigh([&neurons; 2], &weights),
                    i64::from(sign) * (2 * HIDDEN * LARGEST_TERM) as i64
                );
            }
        }
    }
}
