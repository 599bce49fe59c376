//! Attempts that take one random word each, judged 32 at a time with no branch on their outcomes.
//!
//! Each ship is a rectangle, and two conflict when the gaps between them are small enough, so a
//! byte for each side does the work of a bitboard. The boards are those of single attempts.
//!
//! Under a prior, a word gives the [slots](super::choice) of five ships, and the few slots that
//! placements share are settled at the end of the round. The boards then have the chances of single
//! attempts, but are other boards, so the size of a round and the fleets that it serves are FROZEN.

use std::ops::RangeInclusive;

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x32};

use super::choice::{SLOT_BITS, SLOTS, WeightedChoice};
use super::words::{Digit, RandomWord};
use crate::bitboard::ones;
use crate::random::{Rng, take_digit};
use crate::space::Space;
use crate::{Cell, Direction, Placement, Spacing, vectorized};

/// The attempts in a round.
const ROUND: usize = 32;

/// The sizes of fleet that have a loop of their own.
const FLEETS: RangeInclusive<usize> = 3..=7;

/// The slots in one random word.
const SLOTS_IN_WORD: usize = (u64::BITS / SLOT_BITS) as usize;

/// Stands for a slot that placements share. No ship runs down from the last cell.
fn shared_slot() -> Placement {
    Placement::new(Cell { x: 63, y: 63 }, Direction::Vertical)
}

/// For one ship, the placement that it drew in each attempt.
type Column = [Placement; ROUND];

struct DrawnShip {
    ship_index: usize,
    length: u8,
    free: Vec<Placement>,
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
    /// For each of them, its allowed placements, or under a prior the placement of each slot. They
    /// are padded so that indexing needs no check.
    placements: Vec<[Placement; Placement::CODES]>,
    /// Under a prior, the choice among the placements of each of them. Otherwise it is empty.
    choices: Vec<WeightedChoice>,
    spacing: Spacing,
    least_remainder: u64,
}

impl Rounds {
    /// `word` must draw the whole fleet. Under a prior, `by_kind` has the choice for each kind.
    /// Returns `None` unless the number of ships is in [`FLEETS`].
    pub fn new(
        space: &Space,
        word: &RandomWord,
        by_kind: Option<&[WeightedChoice]>,
    ) -> Option<Self> {
        if !FLEETS.contains(&word.digits.len()) {
            return None;
        }
        let mut ships = Vec::new();
        let mut choices = Vec::new();
        let mut placements = vec![[Placement::default(); Placement::CODES]; word.digits.len()];
        for (&Digit { kind, ship_index }, placements) in word.digits.iter().zip(&mut placements) {
            let free = &space.free[kind];
            match by_kind.map(|by_kind| &by_kind[kind]) {
                None => placements[..free.len()].copy_from_slice(free),
                Some(choice) => {
                    for (slot, placement) in placements[..SLOTS].iter_mut().enumerate() {
                        *placement =
                            choice.sole_item(slot).map_or(shared_slot(), |item| free[item]);
                    }
                    choices.push(choice.clone());
                }
            }
            ships.push(DrawnShip {
                ship_index,
                length: space.length(kind) as u8,
                free: free.clone(),
            });
        }
        let spacing = space.rules.spacing();
        Some(Self { ships, placements, choices, spacing, least_remainder: word.least_remainder })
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
            let fair = if self.choices.is_empty() {
                self.draw(rng, &mut columns)
            } else {
                self.draw_weighted(simd, rng, &mut columns);
                u64::MAX
            };
            let mut good = ones(fair & self.judge(simd, &columns));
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
            std::array::from_fn(|ship| (self.ships[ship].free.len() % Placement::CODES) as u64);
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

    /// Draws a round of attempts under a prior.
    #[inline(always)]
    #[allow(clippy::needless_range_loop, reason = "it indexes every column")]
    fn draw_weighted<S: Simd, const SHIPS: usize>(
        &self,
        simd: S,
        rng: &mut Rng,
        columns: &mut [Column; SHIPS],
    ) {
        let placements = &self.placements[..SHIPS];
        let slot = |word: u64, ship: usize| {
            (word >> (ship % SLOTS_IN_WORD * SLOT_BITS as usize)) as usize % SLOTS
        };
        // A copy can stay in registers.
        let mut local = rng.clone();
        let mut words = [[0; ROUND]; FLEETS.end().div_ceil(SLOTS_IN_WORD)];
        for attempt in 0..ROUND {
            let mut word = 0;
            for ship in 0..SHIPS {
                if ship % SLOTS_IN_WORD == 0 {
                    word = local.word();
                    words[ship / SLOTS_IN_WORD][attempt] = word;
                }
                columns[ship][attempt] = placements[ship][slot(word, ship)];
            }
        }
        *rng = local;
        // Each loop ends in a mispredicted branch, so one loop serves the bits of four ships.
        for first_ship in (0..SHIPS).step_by(4) {
            let mut shared = 0u128;
            for ship in first_ship..SHIPS.min(first_ship + 4) {
                let codes = u16x32::from_fn(simd, |at| columns[ship][at].code() as u16);
                let in_column = codes.simd_eq(shared_slot().code() as u16).to_bitmask();
                shared |= u128::from(in_column) << (ROUND * (ship - first_ship));
            }
            while shared != 0 {
                let bit = shared.trailing_zeros() as usize;
                shared &= shared - 1;
                let ship = first_ship + bit / ROUND;
                let attempt = bit % ROUND;
                let slot = slot(words[ship / SLOTS_IN_WORD][attempt], ship);
                let item = self.choices[ship].draw_in_slot(slot, rng);
                columns[ship][attempt] = self.ships[ship].free[item];
            }
        }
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
