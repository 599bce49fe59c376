//! Run-time choice of instructions, so that one portable binary is fast on new processors.
//!
//! On x86-64 the hot loops are compiled twice, and both give the same results. The environment
//! variable `FLEETGEN_CPU=portable` disables AVX2; the tests use it to compare the two.

/// A token for AVX2, BMI2 and POPCNT, if the processor has them and they are not disabled.
#[cfg(target_arch = "x86_64")]
pub fn avx2() -> Option<fearless_simd::Avx2> {
    static AVX2: std::sync::LazyLock<Option<fearless_simd::Avx2>> =
        std::sync::LazyLock::new(|| {
            let portable = std::env::var_os("FLEETGEN_CPU").is_some_and(|cpu| cpu == "portable");
            fearless_simd::Level::new().as_avx2().filter(|_| !portable)
        });
    *AVX2
}

/// Evaluates an expression with a [`fearless_simd::Simd`] for the best vectors in use.
///
/// Only code inlined into it gains, so mark its callees `#[inline(always)]`. The library's own
/// dispatch would compile it four times. The calling crate must depend on `fearless_simd`.
///
/// ```
/// use fearless_simd::prelude::*;
/// use fearless_simd::u8x32;
///
/// let sum = fleetgen_core::vectorized!(simd => (u8x32::splat(simd, 20) + 22)[0]);
/// assert_eq!(sum, 42);
/// ```
#[macro_export]
macro_rules! vectorized {
    ($simd:ident => $work:expr) => {{
        #[cfg(target_arch = "x86_64")]
        let result = match $crate::cpu::avx2() {
            Some($simd) => fearless_simd::Simd::vectorize(
                $simd,
                #[inline(always)]
                || $work,
            ),
            None => {
                let $simd = fearless_simd::Level::baseline().as_sse2().expect("x86-64 has SSE2");
                $work
            }
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = fearless_simd::dispatch!(fearless_simd::Level::baseline(), $simd => $work);
        result
    }};
}

/// As [`vectorized!`](crate::vectorized), for scalar code. Mark the closure `#[inline(always)]`.
///
/// ```
/// let words = [0b1011_u64, 0b1];
/// let ones: u32 = fleetgen_core::cpu::tuned(
///     #[inline(always)]
///     || words.iter().map(|word| word.count_ones()).sum(),
/// );
/// assert_eq!(ones, 4);
/// ```
#[inline(always)]
pub fn tuned<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = avx2() {
        return fearless_simd::Simd::vectorize(avx2, work);
    }
    work()
}
