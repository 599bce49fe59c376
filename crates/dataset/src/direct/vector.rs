//! The AVX-512 twin of [`Marker`]'s `find` and `measure`, for up to 15 ships on under 128 cells.
//!
//! It gives the same marks, which a test checks through the bytes of whole files. Its gain is in
//! `docs/performance.md`. The `unsafe` here is for entering the code and for one gather.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use fleetgen_core::Position;
use fleetgen_core::cpu::{Level, level, load, store};

use super::marks::{Found, Kind, LINE_END, Marker, Marks};

/// Does nothing unless the processor and the rules allow.
pub(super) fn extend(marker: &Marker, boards: &[Position], found: &mut Found, marks: &mut Marks) {
    if level() >= Level::Avx512 && !marker.masks.is_empty() && marker.texts.len() <= 32 {
        // SAFETY: that level has every feature that the two functions enable.
        unsafe {
            find(marker, boards, found);
            measure(marker, found, marks);
        }
    }
}

/// Paints the kinds into two vectors of 64 cells, and squeezes out the water.
#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vbmi2,popcnt,bmi1,bmi2")]
fn find(marker: &Marker, boards: &[Position], found: &mut Found) {
    // The line end is painted on the cell after the last, and takes the number of the last.
    let numbers: [u8; 128] = std::array::from_fn(|cell| cell.min(marker.area - 1) as u8);
    let numbers: [__m512i; 2] = [load(&numbers), load(&numbers[64..])];
    let (line_end, mut place) = (1u128 << marker.area, 1);
    let (cells, kinds) = (&mut found.cells[..], &mut found.kinds[..]);
    for board in boards.chunks_exact(marker.masks.len()) {
        let (mut map, mut all) =
            ([_mm512_set1_epi8(LINE_END as i8); 2], [line_end as u64, (line_end >> 64) as u64]);
        for (ship, (masks, position)) in marker.masks.iter().zip(board).enumerate() {
            let (mask, kind) = (
                masks[position.code()],
                (2 * ship + 2 + usize::from(position.is_vertical())) as i8,
            );
            map = [
                _mm512_mask_set1_epi8(map[0], mask[0], kind),
                _mm512_mask_set1_epi8(map[1], mask[1], kind),
            ];
            all = [all[0] | mask[0], all[1] | mask[1]];
        }
        for half in 0..2 {
            let (marked, count) =
                (_mm512_maskz_compress_epi8(all[half], numbers[half]), all[half].count_ones());
            store(&mut kinds[place..], _mm512_maskz_compress_epi8(all[half], map[half]));
            store(&mut cells[place..], _mm512_cvtepu8_epi16(_mm512_castsi512_si256(marked)));
            if count > 32 {
                store(
                    &mut cells[place + 32..],
                    _mm512_cvtepu8_epi16(_mm512_extracti64x4_epi64::<1>(marked)),
                );
            }
            place += count as usize;
        }
        found.line_ends.push(place - 1);
    }
}

/// The running totals of 16 lanes under an operation, going on from the last lane of `$carry`.
macro_rules! running {
    ($operation:ident, $lanes:expr, $carry:expr) => {{
        let (zero, mut sums) = (_mm512_setzero_si512(), $lanes);
        sums = $operation(sums, _mm512_alignr_epi32::<15>(sums, zero));
        sums = $operation(sums, _mm512_alignr_epi32::<14>(sums, zero));
        sums = $operation(sums, _mm512_alignr_epi32::<12>(sums, zero));
        sums = $operation(sums, _mm512_alignr_epi32::<8>(sums, zero));
        $operation(sums, _mm512_permutexvar_epi32(_mm512_set1_epi32(15), $carry))
    }};
}

/// Takes 16 marks at a time. The lanes past the last mark give values that nothing reads.
#[target_feature(enable = "avx512f,avx512bw,avx512vl")]
fn measure(marker: &Marker, found: &mut Found, marks: &mut Marks) {
    let table = |field: fn(&Kind) -> u32| {
        let values: [u32; 32] = std::array::from_fn(|kind| field(&marker.kinds[kind]));
        let (low, high) = (load(&values), load(&values[16..]));
        move |kinds| _mm512_permutex2var_epi32(low, kinds, high)
    };
    let (bytes, span) = (table(|kind| kind.bytes), table(|kind| kind.span));
    let (names, terms) =
        (table(|kind| kind.names), table(|kind| kind.terms.wrapping_sub(kind.names)));
    let last_term = _mm512_set1_epi32(
        marker.terms.len().checked_sub(1).expect("the line end has a term") as i32,
    );
    let mut ends = _mm512_set1_epi32(marks.ends[marks.next - 1] as i32);
    let (mut all_names, mut crcs) = (_mm512_setzero_si512(), _mm512_setzero_si512());
    for at in (0..found.count()).step_by(16) {
        let cells = |at: usize| _mm512_cvtepu16_epi32(load(&found.cells[at..]));
        let kinds = |at: usize| _mm512_cvtepu8_epi32(load(&found.kinds[at..]));
        let (cell, kind) = (cells(at + 1), kinds(at + 1));
        let gap = _mm512_sub_epi32(cell, _mm512_add_epi32(cells(at), span(kinds(at))));
        ends = running!(
            _mm512_add_epi32,
            _mm512_add_epi32(_mm512_slli_epi32::<2>(gap), bytes(kind)),
            ends
        );
        all_names = running!(_mm512_add_epi32, names(kind), all_names);
        let term = _mm512_add_epi32(
            _mm512_add_epi32(terms(kind), all_names),
            _mm512_slli_epi32::<2>(cell),
        );
        // SAFETY: each index is capped at the last of `terms`.
        let term = unsafe {
            _mm512_i32gather_epi32::<4>(
                _mm512_min_epu32(term, last_term),
                marker.terms.as_ptr().cast(),
            )
        };
        crcs = running!(_mm512_xor_si512, term, crcs);
        store(&mut found.running[at + 1..], crcs);
        store(&mut marks.ends[marks.next + at..], ends);
        let pairs = _mm512_cvtepi32_epi16(_mm512_or_si512(gap, _mm512_slli_epi32::<8>(kind)));
        store(&mut marks.pairs[2 * (marks.next + at)..], pairs);
    }
}
