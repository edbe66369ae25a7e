//! The processor: its cores, and its modern instructions for hot code in a binary that needs none.

use std::num::NonZeroUsize;

/// The threads that can run at once; one if the system doesn't say.
pub fn cores() -> NonZeroUsize {
    std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// Calls `work` compiled for AVX2, BMI, FMA and `popcnt` if the processor has them.
///
/// Only what is inlined into `work` gains from that, so mark the closure and its hot callees
/// `#[inline(always)]`.
#[inline(always)]
pub fn accelerated<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if x86::is_modern() {
        // SAFETY: the processor has every feature that the function enables.
        return unsafe { x86::run(work) };
    }
    work()
}

/// Like [`accelerated`], but with AVX-512 too where that pays. For long loops over vectors.
#[inline(always)]
pub fn vectorised<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if x86::is_wide() {
        // SAFETY: the processor has every feature that the function enables.
        return unsafe { x86::run_wide(work) };
    }
    accelerated(work)
}

/// Whether [`vectorised`] code has 32 registers of 512 bits. If not, far fewer sums fit in them.
#[cfg(feature = "train")]
#[inline(always)]
pub fn has_wide_vectors() -> bool {
    #[cfg(target_arch = "x86_64")]
    return x86::is_wide();
    #[cfg(not(target_arch = "x86_64"))]
    return false;
}

/// Starts loading a value into the cache, where the processor has a way to.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch reads nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

/// The same for each cache line of many small items.
#[inline(always)]
pub fn prefetch_whole<T, const N: usize>(items: &[T; N]) {
    let per_line = 64 / size_of::<T>();
    for line in 0..N.div_ceil(per_line) {
        prefetch(&items[line * per_line]);
    }
}

#[cfg(target_arch = "x86_64")]
pub mod x86 {
    use std::{is_x86_feature_detected as has, sync::LazyLock};

    #[inline(always)]
    pub fn is_modern() -> bool {
        static MODERN: LazyLock<bool> = LazyLock::new(|| {
            has!("avx2")
                && has!("bmi1")
                && has!("bmi2")
                && has!("fma")
                && has!("lzcnt")
                && has!("popcnt")
        });
        *MODERN
    }

    /// VBMI2 is not used, but the processors before it slow their clock under AVX-512.
    #[inline(always)]
    pub fn is_wide() -> bool {
        static WIDE: LazyLock<bool> =
            LazyLock::new(|| is_modern() && has!("avx512bw") && has!("avx512vbmi2"));
        *WIDE
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,fma,lzcnt,popcnt")]
    pub(super) fn run<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[target_feature(enable = "avx512bw,bmi1,bmi2,fma,lzcnt,popcnt")]
    pub(super) fn run_wide<R>(work: impl FnOnce() -> R) -> R {
        work()
    }
}
