//! Attempts that take one random word each, judged 32 at a time with no branch on their outcomes.
//!
//! Each ship is a rectangle, and two conflict when the gaps between them are small enough, so a
//! byte for each side does the work of a bitboard. The boards are those of single attempts.

use std::ops::RangeInclusive;

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x32};

use super::rejection::Word;
use crate::bitboard::ones;
use crate::random::{Rng, split};
use crate::space::Space;
use crate::{Position, Spacing, vectorized};

const ROUND: usize = 32;

/// The sizes of fleet that have a loop of their own.
const FLEETS: RangeInclusive<usize> = 3..=7;

/// For one ship, the position that it drew in each attempt.
type Column = [Position; ROUND];

struct Ship {
    place: usize,
    length: u8,
    choices: usize,
}

pub(super) struct Rounds {
    /// In the order of drawing, each with its allowed positions.
    ships: Vec<Ship>,
    positions: Vec<[Position; Position::CODES]>,
    spacing: Spacing,
    least_remainder: u64,
}

impl Rounds {
    /// `word` has the whole fleet. `None` if there is no loop for its size.
    pub fn new(space: &Space, word: &Word) -> Option<Self> {
        let ship = |&(kind, place): &(usize, usize)| {
            let free = &space.free[kind];
            let mut positions = [Position::default(); Position::CODES];
            positions[..free.len()].copy_from_slice(free);
            (Ship { place, length: space.length(kind) as u8, choices: free.len() }, positions)
        };
        FLEETS.contains(&word.ships.len()).then(|| {
            let (ships, positions) = word.ships.iter().map(ship).unzip();
            let (spacing, least_remainder) = (space.rules.spacing(), word.least_remainder);
            Self { ships, positions, spacing, least_remainder }
        })
    }

    /// Passes over the first `skip` boards of a generator, and fills `out` with the next ones.
    pub fn fill(&self, rng: &mut Rng, skip: usize, out: &mut [Position]) {
        match self.ships.len() {
            3 => self.fill_with::<3>(rng, skip, out),
            4 => self.fill_with::<4>(rng, skip, out),
            5 => self.fill_with::<5>(rng, skip, out),
            6 => self.fill_with::<6>(rng, skip, out),
            _ => self.fill_with::<7>(rng, skip, out),
        }
    }

    fn fill_with<const SHIPS: usize>(&self, rng: &mut Rng, mut skip: usize, out: &mut [Position]) {
        let mut drawn_as = [0; SHIPS];
        self.ships.iter().enumerate().for_each(|(at, ship)| drawn_as[ship.place] = at);
        let mut boards = out.as_chunks_mut::<SHIPS>().0.iter_mut();
        let mut columns = [[Position::default(); ROUND]; SHIPS];
        vectorized!(simd => while boards.len() > 0 {
            let mut good = ones(self.draw(rng, &mut columns) & self.judge(simd, &columns));
            skip -= good.by_ref().take(skip).count();
            let by_place = drawn_as.map(|at| &columns[at]);
            for (attempt, board) in good.zip(&mut boards) {
                for place in 0..SHIPS {
                    board[place] = by_place[place][attempt % ROUND];
                }
            }
        });
    }

    /// Draws a round of attempts, and returns a bit for each whose word was fair.
    #[inline(always)]
    fn draw<const SHIPS: usize>(&self, rng: &mut Rng, columns: &mut [Column; SHIPS]) -> u64 {
        let positions = &self.positions[..SHIPS];
        // The remainder changes nothing, and shows the compiler that each digit is in range.
        let choices: [u64; SHIPS] =
            std::array::from_fn(|ship| (self.ships[ship].choices % Position::CODES) as u64);
        let (mut fair, mut local) = (u64::MAX, rng.clone());
        #[allow(clippy::needless_range_loop, reason = "it indexes every column")]
        for attempt in 0..ROUND {
            let mut rest = local.word();
            for ship in 0..SHIPS {
                let digit;
                (digit, rest) = split(rest, choices[ship]);
                columns[ship][attempt] = positions[ship][digit as usize];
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
        // For each ship: its left, top, right and bottom cells.
        let mut sides = [[zero; 4]; SHIPS];
        for ((sides, column), ship) in sides.iter_mut().zip(columns).zip(&self.ships[..SHIPS]) {
            let (low, high) = u16x32::from_fn(simd, |at| column[at].code() as u16).split();
            let (across, y) = (low.narrow(high), (low >> 7).narrow(high >> 7));
            let (x, down) = (across >> 1 & 63, (zero - (across & 1)) & (ship.length - 1));
            *sides = [x, y, x + (down ^ (ship.length - 1)), y + down];
        }
        let (mut nearest, apart) = (!zero, self.spacing == Spacing::Apart);
        for (ship, a) in sides.iter().enumerate() {
            for b in &sides[..ship] {
                let across = a[0].saturating_sub(b[2]) | b[0].saturating_sub(a[2]);
                let down = a[1].saturating_sub(b[3]) | b[1].saturating_sub(a[3]);
                nearest = nearest.min(if apart { across.max(down) } else { across + down });
            }
        }
        nearest.simd_ge(if self.spacing == Spacing::Touch { 1 } else { 2 }).to_bitmask()
    }
}
