//! Run-time choice of instructions, so that one portable binary is fast on new processors.
//!
//! Every path gives the same results. The environment variable `FLEETGEN_CPU` caps the choice at
//! `portable` or `avx2`; the tests use it to compare the paths.
#![allow(unsafe_code)]

use std::sync::OnceLock;

use bytemuck::Pod;

/// The instructions in use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Level {
    /// Only what the compile target guarantees.
    Portable,
    /// AVX2, BMI1, BMI2, LZCNT and POPCNT.
    Avx2,
    /// Those, and AVX-512 F, BW, CD, DQ, VL, VBMI, VBMI2 and VPOPCNTDQ.
    Avx512,
}

/// The best level that the processor has and `FLEETGEN_CPU` allows.
pub fn level() -> Level {
    static LEVEL: OnceLock<Level> = OnceLock::new();
    *LEVEL.get_or_init(|| match std::env::var("FLEETGEN_CPU").as_deref() {
        Ok("portable") => Level::Portable,
        Ok("avx2") => detect().min(Level::Avx2),
        _ => detect(),
    })
}

fn detect() -> Level {
    #[cfg(target_arch = "x86_64")]
    {
        macro_rules! has {
            ($($feature:tt)+) => { $(is_x86_feature_detected!($feature))&&+ };
        }
        if has!("avx2" "bmi1" "bmi2" "lzcnt" "popcnt") {
            let wide = has!("avx512f" "avx512bw" "avx512cd" "avx512dq" "avx512vl")
                && has!("avx512vbmi" "avx512vbmi2" "avx512vpopcntdq");
            return if wide { Level::Avx512 } else { Level::Avx2 };
        }
    }
    Level::Portable
}

/// Runs `work` compiled for [`Level::Avx2`] where that is in use, and as it stands elsewhere.
///
/// Only code inlined into `work` gains, so mark the closure and its callees `#[inline(always)]`.
/// The gains are in `docs/performance.md`.
#[inline(always)]
pub fn tuned<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        if level() >= Level::Avx2 {
            // SAFETY: `level` has found every feature that `with_avx2` enables.
            return unsafe { with_avx2(work) };
        }
    }
    work()
}

/// A vector from the start of a slice of integers.
///
/// # Panics
/// If the slice is shorter than the vector.
#[doc(hidden)]
#[inline(always)]
pub fn load<V: Pod, T: Pod>(from: &[T]) -> V {
    bytemuck::pod_read_unaligned(bytemuck::cast_slice(&from[..size_of::<V>() / size_of::<T>()]))
}

/// The converse of [`load`].
#[doc(hidden)]
#[inline(always)]
pub fn store<V: Pod, T: Pod>(to: &mut [T], vector: V) {
    bytemuck::cast_slice_mut(&mut to[..size_of::<V>() / size_of::<T>()])
        .copy_from_slice(bytemuck::bytes_of(&vector));
}
