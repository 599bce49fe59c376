//! Vectors that hold one value for each board of a group.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x32};

/// The boards in a group.
pub(super) const LANES: usize = 32;

/// Lanes for cells and counts: [`u8x32`] where the rules allow, which halves the work, and
/// otherwise [`u16x32`]. Arithmetic wraps.
pub(super) trait Lanes<S: Simd>: SimdInt<S> {
    fn to_u16(self) -> u16x32<S>;

    /// Keeps the low bits.
    fn from_u16(words: u16x32<S>) -> Self;

    /// Keeps the low bits.
    fn to_u8(self) -> u8x32<S>;

    fn from_u8(bytes: u8x32<S>) -> Self;

    #[inline(always)]
    fn all(simd: S, value: usize) -> Self {
        Self::from_u16(u16x32::splat(simd, value as u16))
    }

    /// All ones where a mask is set, and zeros elsewhere.
    fn ones(mask: Self::Mask) -> Self;

    /// The number of the first cell. It is the least signed value, since only signed lanes compare
    /// in one instruction.
    #[inline(always)]
    fn origin(simd: S) -> Self {
        Self::all(simd, 1 << (8 * size_of::<Self::Element>() - 1))
    }

    /// The cell before the first, which is further from a mark than any gap.
    #[inline(always)]
    fn nowhere(simd: S) -> Self {
        Self::origin(simd) - Self::all(simd, 1)
    }
}

impl<S: Simd> Lanes<S> for u8x32<S> {
    #[inline(always)]
    fn ones(mask: Self::Mask) -> Self {
        mask.to_vector().cast_unsigned()
    }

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
    fn all(simd: S, value: usize) -> Self {
        Self::splat(simd, value as u8)
    }
}

impl<S: Simd> Lanes<S> for u16x32<S> {
    #[inline(always)]
    fn ones(mask: Self::Mask) -> Self {
        mask.to_vector().cast_unsigned()
    }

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
}

/// Folds all of `others` into each total, together with the cell at the same place.
///
/// Comparing every cell with every other takes the place of sorting them, and needs no branch.
#[inline(always)]
fn fold_pairs<V: Copy, T>(
    totals: &mut [V],
    cells: &[V],
    others: impl Iterator<Item = T> + Clone,
    fold: impl Fn(V, V, &T) -> V,
) {
    let ((total_fours, total_rest), (fours, rest)) = (totals.as_chunks_mut(), cells.as_chunks());
    for (totals, &[a, b, c, d]) in total_fours.iter_mut().zip(fours) {
        let mut now: [V; 4] = *totals;
        for other in others.clone() {
            let other = &other;
            let [w, x, y, z] = now;
            now = [fold(w, a, other), fold(x, b, other), fold(y, c, other), fold(z, d, other)];
        }
        *totals = now;
    }
    for (total, &cell) in total_rest.iter_mut().zip(rest) {
        let mut now = *total;
        for other in others.clone() {
            now = fold(now, cell, &other);
        }
        *total = now;
    }
}

/// Lowers each gap to the distance back from its cell to the nearest of `others`.
///
/// The distance to a later cell wraps round, to more than that from the first cell. So a gap that
/// starts as at most that takes no notice of later cells.
#[inline(always)]
pub(super) fn lower_to_nearest<S: Simd, V: Lanes<S>>(gaps: &mut [V], cells: &[V], others: &[V]) {
    fold_pairs(
        gaps,
        cells,
        others.iter(),
        #[inline(always)]
        |gap, cell, &&other| gap.min(cell - other),
    );
}

/// Adds to each total the weights of the cells that come before its own.
#[inline(always)]
pub(super) fn add_earlier<S: Simd, V: Lanes<S>>(totals: &mut [V], cells: &[V], weights: &[V]) {
    fold_pairs(
        totals,
        cells,
        cells.iter().zip(weights),
        #[inline(always)]
        |total, cell, &(&other, &weight)| {
            total + (weight & V::ones(cell.cast_signed().simd_gt(other.cast_signed())))
        },
    );
}
