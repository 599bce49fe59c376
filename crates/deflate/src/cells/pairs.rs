//! Comparing every mark of a line with every other.
//!
//! The marks of a line are listed ship by ship, but the encoder needs to know how they lie in
//! reading order. Sorting would move different marks in each lane. Comparing all the pairs is the
//! same work in all lanes.

use fearless_simd::Simd;

use super::lanes::{Lanes, is_avx512};

/// Lowers each of `gaps` to the number of cells from the nearest of `others` up to its own cell.
///
/// Only those others count that are at or before the cell. For a later one the subtraction wraps
/// round, to more than the number of cells from the start of the board. So it has no effect on a
/// gap that is capped at that number, whether before or afterwards.
#[inline(always)]
pub(super) fn lower_to_nearest<S: Simd, V: Lanes<S>>(gaps: &mut [V], cells: &[V], others: &[V]) {
    fold_all_pairs::<S, _, _>(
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
    fold_all_pairs::<S, _, _>(
        totals,
        cells,
        cells.iter().zip(weights),
        #[inline(always)]
        |total, cell, &(&other, &weight)| total + (weight & cell.signed_gt(other)),
    );
}

/// Sets `totals[i] = fold(totals[i], cells[i], other)`, for every `i` and each of `others`.
#[inline(always)]
fn fold_all_pairs<S: Simd, V: Copy, T>(
    totals: &mut [V],
    cells: &[V],
    others: impl Iterator<Item = T> + Clone,
    fold: impl Fn(V, V, &T) -> V + Copy,
) {
    // Each load of another cell serves as many totals as fit in the registers.
    let done = if is_avx512::<S>() {
        fold_in_blocks::<4, _, _>(totals, cells, others.clone(), fold)
    } else {
        fold_in_blocks::<2, _, _>(totals, cells, others.clone(), fold)
    };
    fold_in_blocks::<1, _, _>(&mut totals[done..], &cells[done..], others, fold);
}

/// As [`fold_all_pairs`], for whole blocks of `BLOCK` totals. Returns the number of those totals.
#[inline(always)]
fn fold_in_blocks<const BLOCK: usize, V: Copy, T>(
    totals: &mut [V],
    cells: &[V],
    others: impl Iterator<Item = T> + Clone,
    fold: impl Fn(V, V, &T) -> V,
) -> usize {
    let blocks = totals.as_chunks_mut::<BLOCK>().0;
    for (totals, &cells) in blocks.iter_mut().zip(cells.as_chunks::<BLOCK>().0) {
        let mut running = *totals;
        for other in others.clone() {
            for index in 0..BLOCK {
                running[index] = fold(running[index], cells[index], &other);
            }
        }
        *totals = running;
    }
    BLOCK * blocks.len()
}
