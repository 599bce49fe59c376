//! The AVX-512 twin of the attempts that take one random word, 64 at a time.
//!
//! Each ship is a rectangle, and two conflict when the gaps between them are small enough, so a
//! byte for each side does the work of the bitboards. It gives the same boards, which the pinned
//! streams check. Its gain is in `docs/performance.md`. The `unsafe` only enters the code.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::rejection::{Digits, ROUND};
use crate::cpu::{Level, level, load, store};
use crate::random::Rng;
use crate::{Position, Spacing};

/// For one ship, the left, top, right and bottom cell of each of its positions.
type Sides = [[u8; 256]; 4];

pub(super) struct Attempts {
    ships: Vec<(u64, Sides)>,
    spacing: Spacing,
    least_remainder: u64,
}

impl Attempts {
    /// `None` unless the processor allows. Each ship has a length, and at most 256 positions.
    pub fn new(
        ships: &[(usize, Vec<Position>)],
        spacing: Spacing,
        least_remainder: u64,
    ) -> Option<Self> {
        let ships = ships.iter().map(|(length, positions)| {
            let mut sides = [[0; 256]; 4];
            for (digit, at) in positions.iter().enumerate() {
                let (across, down) = at.extent(*length);
                let cells = [at.x(), at.y(), at.x() + across - 1, at.y() + down - 1];
                sides.iter_mut().zip(cells).for_each(|(side, cell)| side[digit] = cell as u8);
            }
            (positions.len() as u64, sides)
        });
        (level() >= Level::Avx512).then(|| Self {
            ships: ships.collect(),
            spacing,
            least_remainder,
        })
    }

    /// Makes a round of attempts, and returns a bit for each that gives a board.
    #[inline(always)]
    pub fn round<const SHIPS: usize>(&self, rng: &mut Rng, digits: &mut Digits<SHIPS>) -> u64 {
        let mut words = [0; ROUND];
        words.fill_with(|| rng.word());
        // SAFETY: `new` has found every feature that the function enables.
        unsafe { self.judge(&words, digits) }
    }

    #[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vbmi")]
    fn judge<const SHIPS: usize>(&self, words: &[u64; ROUND], digits: &mut Digits<SHIPS>) -> u64 {
        let ships: &[_; SHIPS] = self.ships[..].try_into().expect("the caller counted the ships");
        let mut good = 0;
        for first in (0..ROUND).step_by(8) {
            // Each half of the remainder is in the low 32 bits of its lanes.
            let mut low: __m512i = load(&words[first..]);
            let mut high = _mm512_srli_epi64::<32>(low);
            for ((radix, _), digits) in ships.iter().zip(digits.iter_mut()) {
                let radix = _mm512_set1_epi64(*radix as i64);
                low = _mm512_mul_epu32(low, radix);
                high =
                    _mm512_add_epi64(_mm512_mul_epu32(high, radix), _mm512_srli_epi64::<32>(low));
                let picked =
                    _mm512_permutexvar_epi8(_mm512_set1_epi64(0x3c34_2c24_1c14_0c04), high);
                store(&mut digits[first..], _mm_cvtsi128_si64(_mm512_castsi512_si128(picked)));
            }
            let rest = _mm512_mask_blend_epi32(0xaaaa, low, _mm512_slli_epi64::<32>(high));
            let fair =
                _mm512_cmpge_epu64_mask(rest, _mm512_set1_epi64(self.least_remainder as i64));
            good |= u64::from(fair) << first;
        }
        let mut boxes = [[_mm512_setzero_si512(); 4]; SHIPS];
        for (((_, sides), digits), corners) in ships.iter().zip(digits.iter()).zip(&mut boxes) {
            let digits = load(digits);
            for (side, corner) in sides.iter().zip(corners) {
                let half = |at: usize| {
                    _mm512_permutex2var_epi8(load(&side[at..]), digits, load(&side[at + 64..]))
                };
                *corner = _mm512_mask_blend_epi8(_mm512_movepi8_mask(digits), half(0), half(128));
            }
        }
        let least = _mm512_set1_epi8(if self.spacing == Spacing::Touch { 1 } else { 2 });
        for (ship, a) in boxes.iter().enumerate() {
            for b in &boxes[..ship] {
                let gap = |axis: usize| {
                    _mm512_or_si512(
                        _mm512_subs_epu8(a[axis], b[axis + 2]),
                        _mm512_subs_epu8(b[axis], a[axis + 2]),
                    )
                };
                let distance = match self.spacing {
                    Spacing::Apart => _mm512_max_epu8(gap(0), gap(1)),
                    _ => _mm512_add_epi8(gap(0), gap(1)),
                };
                good &= _mm512_cmpge_epu8_mask(distance, least);
            }
        }
        good
    }
}
