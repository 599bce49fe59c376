//! SIMD vectors that hold one value for each board of a group, and idioms for working on them.
//!
//! The marks of a line are listed ship by ship, but the encoder needs to know how they lie in
//! reading order. Sorting would move different marks in each lane. Instead, [`lower_to_nearest`]
//! and [`add_earlier`] compare every mark with every other, which is the same work in all lanes.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x32};

/// The boards in a group.
pub(super) const LANES: usize = 32;

/// A token for AVX-512, if the processor has it and AVX2 has not been disabled.
#[cfg(target_arch = "x86_64")]
pub(super) fn avx512() -> Option<fearless_simd::Avx512> {
    fleetgen_core::cpu::avx2().and(fearless_simd::Level::new().as_avx512())
}

/// Whether a register holds the bytes of two vectors of lanes.
#[inline(always)]
pub(super) fn is_avx512<S: Simd>() -> bool {
    S::u8s::LEN == 2 * LANES
}

/// A vector of cells or of counts, with wrapping arithmetic.
///
/// It is [`u8x32`] where the rules allow, which halves the work, and otherwise [`u16x32`].
pub(super) trait Lanes<S: Simd>: SimdInt<S> {
    fn to_u16(self) -> u16x32<S>;

    /// Keeps the low bits of each lane.
    fn from_u16(words: u16x32<S>) -> Self;

    /// Keeps the low bits of each lane.
    fn to_u8(self) -> u8x32<S>;

    fn from_u8(bytes: u8x32<S>) -> Self;

    /// All ones in the lanes where the mask is true, and zeros in the others.
    fn from_mask(mask: Self::Mask) -> Self;

    /// The same value in every lane.
    #[inline(always)]
    fn broadcast(simd: S, value: usize) -> Self {
        Self::from_u16(u16x32::splat(simd, value as u16))
    }

    #[inline(always)]
    fn zero(simd: S) -> Self {
        Self::broadcast(simd, 0)
    }

    #[inline(always)]
    fn one(simd: S) -> Self {
        Self::broadcast(simd, 1)
    }

    /// The greatest value, from which a search for a minimum starts.
    #[inline(always)]
    fn greatest(simd: S) -> Self {
        !Self::zero(simd)
    }

    /// The number of the board's first cell, from which the others count up in reading order.
    ///
    /// It is the least *signed* value, because SSE2 and AVX2 compare only signed lanes in one
    /// instruction. The difference of two cells is not affected.
    #[inline(always)]
    fn first_cell(simd: S) -> Self {
        let sign_bit = 1 << (8 * size_of::<Self::Element>() - 1);
        Self::broadcast(simd, sign_bit)
    }

    /// Stands for no cell. It is the one before the first, so it is further from a mark than the
    /// mark's gap is long, and [`lower_to_nearest`] ignores it.
    #[inline(always)]
    fn nowhere(simd: S) -> Self {
        Self::first_cell(simd) - Self::one(simd)
    }
}

impl<S: Simd> Lanes<S> for u8x32<S> {
    #[inline(always)]
    fn to_u16(self) -> u16x32<S> {
        let (low, high) = self.widen();
        low.combine(high)
    }

    #[inline(always)]
    fn from_u16(words: u16x32<S>) -> Self {
        let (low, high) = words.split();
        low.narrow(high)
    }

    #[inline(always)]
    fn to_u8(self) -> Self {
        self
    }

    #[inline(always)]
    fn from_u8(bytes: Self) -> Self {
        bytes
    }

    #[inline(always)]
    fn from_mask(mask: Self::Mask) -> Self {
        mask.to_vector().cast_unsigned()
    }

    #[inline(always)]
    fn broadcast(simd: S, value: usize) -> Self {
        Self::splat(simd, value as u8)
    }
}

impl<S: Simd> Lanes<S> for u16x32<S> {
    #[inline(always)]
    fn to_u16(self) -> Self {
        self
    }

    #[inline(always)]
    fn from_u16(words: Self) -> Self {
        words
    }

    #[inline(always)]
    fn to_u8(self) -> u8x32<S> {
        u8x32::from_u16(self)
    }

    #[inline(always)]
    fn from_u8(bytes: u8x32<S>) -> Self {
        bytes.to_u16()
    }

    #[inline(always)]
    fn from_mask(mask: Self::Mask) -> Self {
        mask.to_vector().cast_unsigned()
    }
}

/// For each lane, the sum of its value and those of all the lanes before it.
#[inline(always)]
pub(super) fn prefix_sums<S: Simd>(values: u16x32<S>) -> u16x32<S> {
    // Each step adds the sums from 1, 2, 4, 8 and then 16 lanes before, with zeros slid in.
    let zero = u16x32::splat(values.token(), 0);
    let mut sums = values;
    sums += zero.slide::<{ LANES - 1 }>(sums);
    sums += zero.slide::<{ LANES - 2 }>(sums);
    sums += zero.slide::<{ LANES - 4 }>(sums);
    sums += zero.slide::<{ LANES - 8 }>(sums);
    sums += zero.slide::<{ LANES - 16 }>(sums);
    sums
}

/// Lowers each of `gaps` to the number of cells from the nearest of `others` up to its own cell.
///
/// Only those others count that are at or before the cell. For a later one the subtraction wraps
/// round, to more than the number of cells from the start of the board. So it has no effect on a
/// gap that is capped at that number, whether before or afterwards.
#[inline(always)]
pub(super) fn lower_to_nearest<S: Simd, V: Lanes<S>>(gaps: &mut [V], cells: &[V], others: &[V]) {
    fold_all_pairs(
        gaps,
        cells,
        others.iter(),
        #[inline(always)]
        |gap, cell, &&other| gap.min(cell - other),
    );
}

/// Adds to each of `totals` the weights of all the cells that come before its own cell.
#[inline(always)]
pub(super) fn add_earlier<S: Simd, V: Lanes<S>>(totals: &mut [V], cells: &[V], weights: &[V]) {
    fold_all_pairs(
        totals,
        cells,
        cells.iter().zip(weights),
        #[inline(always)]
        |total, cell, &(&other, &weight)| {
            let is_earlier = cell.cast_signed().simd_gt(other.cast_signed());
            total + (weight & V::from_mask(is_earlier))
        },
    );
}

/// Sets `totals[i] = fold(totals[i], cells[i], other)`, for every `i` and each of `others`.
#[inline(always)]
fn fold_all_pairs<V: Copy, T>(
    totals: &mut [V],
    cells: &[V],
    others: impl Iterator<Item = T> + Clone,
    fold: impl Fn(V, V, &T) -> V,
) {
    // Four totals stay in registers at a time, so that each load of another cell serves all four.
    let (total_fours, last_totals) = totals.as_chunks_mut::<4>();
    let (cell_fours, last_cells) = cells.as_chunks::<4>();
    for (totals, &[cell_a, cell_b, cell_c, cell_d]) in total_fours.iter_mut().zip(cell_fours) {
        let [mut total_a, mut total_b, mut total_c, mut total_d] = *totals;
        for other in others.clone() {
            total_a = fold(total_a, cell_a, &other);
            total_b = fold(total_b, cell_b, &other);
            total_c = fold(total_c, cell_c, &other);
            total_d = fold(total_d, cell_d, &other);
        }
        *totals = [total_a, total_b, total_c, total_d];
    }
    for (total, &cell) in last_totals.iter_mut().zip(last_cells) {
        let mut running = *total;
        for other in others.clone() {
            running = fold(running, cell, &other);
        }
        *total = running;
    }
}
