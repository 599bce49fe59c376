//! Attempts that take one random word each, judged 32 at a time with no branch on their outcomes.
//!
//! Each ship is a rectangle, and two conflict when the gaps between them are small enough, so a
//! byte for each side does the work of a bitboard. The boards are those of single attempts.

use std::ops::RangeInclusive;

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x32};

use super::words::{Digit, RandomWord};
use crate::bitboard::ones;
use crate::random::{Rng, take_digit};
use crate::space::Space;
use crate::{Placement, Spacing, vectorized};

/// The attempts in a round.
const ROUND: usize = 32;

/// The sizes of fleet that have a loop of their own.
const FLEETS: RangeInclusive<usize> = 3..=7;

/// For one ship, the placement that it drew in each attempt.
type Column = [Placement; ROUND];

struct DrawnShip {
    ship_index: usize,
    length: u8,
    choices: usize,
}

/// The outermost columns and rows of one ship, in each attempt.
#[derive(Clone, Copy)]
struct Rectangles<S: Simd> {
    left: u8x32<S>,
    top: u8x32<S>,
    right: u8x32<S>,
    bottom: u8x32<S>,
}

impl<S: Simd> Rectangles<S> {
    #[inline(always)]
    fn new(simd: S, column: &Column, length: u8) -> Self {
        // A placement's code is `128 * y + 2 * x + vertical`.
        let (first, second) = u16x32::from_fn(simd, |at| column[at].code() as u16).split();
        let low_byte = first.narrow(second);
        let top = (first >> 7).narrow(second >> 7);
        let left = low_byte >> 1 & 63;
        let all_ones_if_vertical = u8x32::splat(simd, 0) - (low_byte & 1);
        let reach_down = all_ones_if_vertical & (length - 1);
        let reach_across = reach_down ^ (length - 1);
        Self { left, top, right: left + reach_across, bottom: top + reach_down }
    }
}

pub(super) struct Rounds {
    /// In the order of drawing.
    ships: Vec<DrawnShip>,
    /// For each of them, its allowed placements, padded so that indexing needs no check.
    placements: Vec<[Placement; Placement::CODES]>,
    spacing: Spacing,
    least_remainder: u64,
}

impl Rounds {
    /// `word` must draw the whole fleet. Returns `None` unless the number of ships is in
    /// [`FLEETS`].
    pub fn new(space: &Space, word: &RandomWord) -> Option<Self> {
        if !FLEETS.contains(&word.digits.len()) {
            return None;
        }
        let mut ships = Vec::new();
        let mut placements = vec![[Placement::default(); Placement::CODES]; word.digits.len()];
        for (&Digit { kind, ship_index }, placements) in word.digits.iter().zip(&mut placements) {
            let free = &space.free[kind];
            placements[..free.len()].copy_from_slice(free);
            ships.push(DrawnShip {
                ship_index,
                length: space.length(kind) as u8,
                choices: free.len(),
            });
        }
        let spacing = space.rules.spacing();
        Some(Self { ships, placements, spacing, least_remainder: word.least_remainder })
    }

    /// Skips the first `skip` boards of a generator, and fills `out` with the next ones.
    pub fn fill(&self, rng: &mut Rng, skip: usize, out: &mut [Placement]) {
        match self.ships.len() {
            3 => self.fill_with::<3>(rng, skip, out),
            4 => self.fill_with::<4>(rng, skip, out),
            5 => self.fill_with::<5>(rng, skip, out),
            6 => self.fill_with::<6>(rng, skip, out),
            _ => self.fill_with::<7>(rng, skip, out),
        }
    }

    fn fill_with<const SHIPS: usize>(&self, rng: &mut Rng, mut skip: usize, out: &mut [Placement]) {
        // For each ship of the fleet, its index in the order of drawing.
        let mut drawn_as = [0; SHIPS];
        for (at, ship) in self.ships.iter().enumerate() {
            drawn_as[ship.ship_index] = at;
        }
        let mut boards = out.as_chunks_mut::<SHIPS>().0.iter_mut();
        let mut columns = [[Placement::default(); ROUND]; SHIPS];
        vectorized!(simd => while boards.len() > 0 {
            let mut good = ones(self.draw(rng, &mut columns) & self.judge(simd, &columns));
            skip -= good.by_ref().take(skip).count();
            let in_fleet_order = drawn_as.map(|at| &columns[at]);
            for (attempt, board) in good.zip(&mut boards) {
                for ship_index in 0..SHIPS {
                    board[ship_index] = in_fleet_order[ship_index][attempt % ROUND];
                }
            }
        });
    }

    /// Draws a round of attempts, and returns a bit for each whose word was not rejected as biased.
    #[inline(always)]
    fn draw<const SHIPS: usize>(&self, rng: &mut Rng, columns: &mut [Column; SHIPS]) -> u64 {
        let placements = &self.placements[..SHIPS];
        // The remainder changes nothing, and shows the compiler that each digit is in range.
        let choices: [u64; SHIPS] =
            std::array::from_fn(|ship| (self.ships[ship].choices % Placement::CODES) as u64);
        let mut fair = u64::MAX;
        // A copy can stay in registers.
        let mut local = rng.clone();
        #[allow(clippy::needless_range_loop, reason = "it indexes every column")]
        for attempt in 0..ROUND {
            let mut rest = local.word();
            for ship in 0..SHIPS {
                let digit = take_digit(&mut rest, choices[ship]);
                columns[ship][attempt] = placements[ship][digit as usize];
            }
            if rest < self.least_remainder {
                std::hint::cold_path();
                fair &= !(1 << attempt);
            }
        }
        *rng = local;
        fair
    }

    /// A bit for each attempt whose ships keep their distance.
    #[inline(always)]
    fn judge<S: Simd, const SHIPS: usize>(&self, simd: S, columns: &[Column; SHIPS]) -> u64 {
        let zero = u8x32::splat(simd, 0);
        let mut ships = [Rectangles { left: zero, top: zero, right: zero, bottom: zero }; SHIPS];
        for ((out, column), ship) in ships.iter_mut().zip(columns).zip(&self.ships[..SHIPS]) {
            *out = Rectangles::new(simd, column, ship.length);
        }
        // A distance is 0 for an overlap and 1 for a contact. It is the Chebyshev distance where
        // corners count as contact, and otherwise the Manhattan distance.
        let apart = self.spacing == Spacing::Apart;
        let mut nearest = !zero;
        for (ship, a) in ships.iter().enumerate() {
            for b in &ships[..ship] {
                let across = a.left.saturating_sub(b.right) | b.left.saturating_sub(a.right);
                let down = a.top.saturating_sub(b.bottom) | b.top.saturating_sub(a.bottom);
                nearest = nearest.min(if apart { across.max(down) } else { across + down });
            }
        }
        let least_distance = if self.spacing == Spacing::Touch { 1 } else { 2 };
        nearest.simd_ge(least_distance).to_bitmask()
    }
}
