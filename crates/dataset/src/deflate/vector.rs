//! The AVX-512 twin of the loop that writes tokens, 16 at a time.
//!
//! It gives the same bytes, which a test checks through whole files. Its gain is in
//! `docs/performance.md`. The `unsafe` here is for entering the code and for one gather.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use fleetgen_core::cpu::{Level, level, load, store};

use super::{Codes, Tail, Token};

const GROUP: usize = 16;

/// Takes what it can from the front of `tokens`, and says how many of the rest it declines.
pub(super) fn write(
    codes: &Codes,
    tokens: &mut &[Token],
    out: &mut [u8],
    tail: &mut Tail,
) -> usize {
    if level() < Level::Avx512 {
        return tokens.len();
    }
    // SAFETY: that level has every feature that the function enables.
    unsafe { write_groups(codes, tokens, out, tail) };
    tokens.len().min(GROUP)
}

/// The bits of two codes in a row and their number, from those of each, in 64-bit lanes.
#[target_feature(enable = "avx512f")]
fn joined(first: [__m512i; 2], second: [__m512i; 2]) -> [__m512i; 2] {
    [
        _mm512_or_si512(first[0], _mm512_sllv_epi64(second[0], first[1])),
        _mm512_add_epi64(first[1], second[1]),
    ]
}

/// The bits of each pair of tokens, and their number. Bits past 64 are lost.
#[target_feature(enable = "avx512f,avx512cd")]
fn coded_pairs(codes: &Codes, group: &[Token; GROUP]) -> [__m512i; 2] {
    let all = _mm512_set1_epi32;
    let tokens: __m512i =
        load(&group.map(|token| u32::from(token.first) | u32::from(token.distance) << 16));
    // SAFETY: the mask keeps each index within the 1,024 entries.
    let first = unsafe {
        _mm512_i32gather_epi32::<4>(
            _mm512_and_si512(tokens, all(1023)),
            codes.firsts.as_ptr().cast(),
        )
    };

    let (matches, value) = (
        _mm512_test_epi32_mask(tokens, all(-1 << 16)),
        _mm512_sub_epi32(_mm512_srli_epi32::<16>(tokens), all(1)),
    );
    let extra = _mm512_maskz_sub_epi32(
        matches,
        all(30),
        _mm512_lzcnt_epi32(_mm512_or_si512(value, all(2))),
    );
    let top = _mm512_srlv_epi32(value, extra);
    let symbol = _mm512_add_epi32(_mm512_add_epi32(extra, extra), top);
    let code = _mm512_maskz_permutex2var_epi32(
        matches,
        load(&codes.distance_symbols),
        symbol,
        load(&codes.distance_symbols[16..]),
    );
    let (length, rest) =
        (_mm512_and_si512(code, all(0xff)), _mm512_sub_epi32(value, _mm512_sllv_epi32(top, extra)));
    let distance = [
        _mm512_or_si512(_mm512_srli_epi32::<8>(code), _mm512_sllv_epi32(rest, length)),
        _mm512_add_epi32(length, extra),
    ];

    let first = [_mm512_srli_epi32::<8>(first), _mm512_and_si512(first, all(0xff))];
    let even = |[bits, count]: [__m512i; 2]| {
        [_mm512_maskz_mov_epi32(0x5555, bits), _mm512_maskz_mov_epi32(0x5555, count)]
    };
    let odd = |[bits, count]: [__m512i; 2]| {
        [_mm512_srli_epi64::<32>(bits), _mm512_srli_epi64::<32>(count)]
    };
    joined(joined(even(first), even(distance)), joined(odd(first), odd(distance)))
}

/// Stops at a group with a pair that is too long for a word, or too short to finish a byte.
#[target_feature(enable = "avx512f,avx512cd")]
fn write_groups(codes: &Codes, tokens: &mut &[Token], out: &mut [u8], tail: &mut Tail) {
    let (all, zero) = (_mm512_set1_epi64, _mm512_setzero_si512());
    // Only the last lane of each of these is ever read.
    let (mut ends, mut spills) =
        (all(8 * tail.done as i64 + i64::from(tail.count)), all(tail.pending as i64));
    while let Some((group, rest)) = tokens.split_first_chunk() {
        let [bits, counts] = coded_pairs(codes, group);
        if _mm512_cmpgt_epu64_mask(_mm512_sub_epi64(counts, all(7)), all(56 - 7)) != 0 {
            break;
        }
        let mut sums = _mm512_add_epi64(counts, _mm512_alignr_epi64::<7>(counts, zero));
        sums = _mm512_add_epi64(sums, _mm512_alignr_epi64::<6>(sums, zero));
        sums = _mm512_add_epi64(sums, _mm512_alignr_epi64::<4>(sums, zero));
        ends = _mm512_add_epi64(sums, _mm512_permutexvar_epi64(all(7), ends));
        let starts = _mm512_sub_epi64(ends, counts);
        // What each pair leaves in its last, unfinished byte goes into the first of the next.
        let own = _mm512_srlv_epi64(bits, _mm512_sub_epi64(counts, _mm512_and_si512(ends, all(7))));
        let shifted = _mm512_sllv_epi64(bits, _mm512_and_si512(starts, all(7)));
        let (mut words, mut places) = ([0u64; 8], [0u64; 8]);
        store(&mut words, _mm512_or_si512(shifted, _mm512_alignr_epi64::<7>(own, spills)));
        store(&mut places, _mm512_srli_epi64::<3>(starts));
        for (word, place) in std::hint::black_box(&words).iter().zip(std::hint::black_box(&places))
        {
            out[*place as usize..*place as usize + 8].copy_from_slice(&word.to_le_bytes());
        }
        (spills, *tokens) = (own, rest);
    }
    let mut lanes = [0u64; 16];
    store(&mut lanes, ends);
    store(&mut lanes[8..], spills);
    *tail = Tail { done: lanes[7] as usize / 8, pending: lanes[15], count: lanes[7] as u32 % 8 };
}
