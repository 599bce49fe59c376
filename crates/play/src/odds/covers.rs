//! The search for the ways in which ships can cover the hits.
//!
//! The first hit that is not yet covered is given to each place that can have it. When every hit is
//! covered, the ships left over are [free](super::free), and are counted without being listed.

use std::sync::Arc;

use super::Counts;
use super::free::{self, Free, MOST_FREE};
use super::places::{ByPlace, MOST_PLACES, Places};
use super::tables::{MOST_KINDS, Tables};
use crate::View;

/// Every board is counted this many times, which is the most orders that free twins can have.
const SCALE: u64 = 6;

/// A search that places more ships than this is left to the core. It also keeps the counts far
/// below 2^64.
const MOST_STEPS: u32 = 20_000;

/// The ships that have yet to be placed.
#[derive(Clone, Copy, Default)]
struct Rest {
    ships: [u8; MOST_KINDS],
    places: [Places; MOST_KINDS],
}

/// The state of one game.
pub(super) struct Counter {
    tables: Arc<Tables>,
    /// The whole fleet, with the places at which each ship would have given every answer so far.
    fleet: Rest,
    hits: u128,
    /// The shots that have been taken in.
    shots: usize,
    /// For each kind and place, the scaled number of boards that have it.
    weights: Vec<ByPlace<u64>>,
}

impl Counter {
    pub fn new(tables: Arc<Tables>) -> Self {
        let weights = vec![[0; MOST_PLACES]; tables.kinds.len()];
        Self { tables, fleet: Rest::default(), hits: 0, shots: 0, weights }
    }

    pub fn begin(&mut self) {
        for (kind, table) in self.tables.kinds.iter().enumerate() {
            self.fleet.ships[kind] = table.ships;
            self.fleet.places[kind] = (0..table.bodies.len()).collect();
        }
        self.hits = 0;
        self.shots = 0;
    }

    fn take_in(&mut self, view: &View) {
        for cell in view.shots()[self.shots..].iter().copied().map(usize::from) {
            let answer = view.answer(cell);
            self.hits |= u128::from(answer.seen.is_struck()) << cell;
            for (table, places) in self.tables.kinds.iter().zip(&mut self.fleet.places) {
                (*places & table.covering[cell]).each(|place| {
                    let sinks = table.bodies[place] & !self.hits == 0;
                    if answer != if sinks { table.on_sinking } else { table.on_hit } {
                        places.remove(place);
                    }
                });
            }
        }
        self.shots = view.shots().len();
    }

    /// Fills in the boards and the cells by kind, unless that would not be quick.
    pub fn count(&mut self, view: &View, counts: &mut Counts) -> bool {
        self.take_in(view);
        let tables = &*self.tables;
        self.weights.iter_mut().for_each(|weights| weights.fill(0));
        let mut search = Search { tables, weights: &mut self.weights, steps: 0 };
        let Some(boards) = search.cover(&self.fleet, self.hits) else { return false };
        counts.boards = (boards / SCALE).into();
        counts.cells_by_kind.clear();
        for ((table, weights), places) in
            tables.kinds.iter().zip(&self.weights).zip(self.fleet.places)
        {
            let mut cells = [0; u128::BITS as usize];
            places.each(|place| {
                let stride = table.strides[place];
                for along in 0..table.length {
                    cells[stride.first + along * stride.step] += weights[place];
                }
            });
            let unscaled = cells[..tables.area].iter().map(|&boards| u128::from(boards / SCALE));
            counts.cells_by_kind.extend(unscaled);
        }
        true
    }
}

struct Search<'a> {
    tables: &'a Tables,
    weights: &'a mut [ByPlace<u64>],
    steps: u32,
}

impl Search<'_> {
    /// The scaled number of ways to place the rest so that they cover exactly these hits.
    fn cover(&mut self, rest: &Rest, hits: u128) -> Option<u64> {
        if hits == 0 {
            return self.count_free(rest);
        }
        let cell = hits.trailing_zeros() as usize;
        let mut total = Some(0);
        for (kind, table) in self.tables.kinds.iter().enumerate() {
            if rest.ships[kind] == 0 {
                continue;
            }
            (rest.places[kind] & table.covering[cell]).each(|place| {
                total = total.and_then(|total| Some(total + self.place(rest, hits, kind, place)?));
            });
        }
        total
    }

    /// As [`Search::cover`], with one ship of a kind at a place.
    fn place(&mut self, rest: &Rest, hits: u128, kind: usize, place: usize) -> Option<u64> {
        self.steps += 1;
        if self.steps > MOST_STEPS {
            return None;
        }
        let table = &self.tables.kinds[kind];
        let mut rest = *rest;
        rest.ships[kind] -= 1;
        for (other, conflicts) in table.conflicts.iter().enumerate() {
            rest.places[other] = rest.places[other] - conflicts[place];
            if rest.ships[other] > 0 && rest.places[other].is_empty() {
                return Some(0);
            }
        }
        let boards = self.cover(&rest, hits & !table.bodies[place])?;
        self.weights[kind][place] += boards;
        Some(boards)
    }

    fn count_free(&mut self, rest: &Rest) -> Option<u64> {
        let mut ships = [Free::default(); MOST_FREE];
        let mut free = 0;
        let mut scale = SCALE;
        for (kind, (&twins, &places)) in rest.ships.iter().zip(&rest.places).enumerate() {
            for twin in 1..=twins {
                *ships.get_mut(free)? = Free { kind, places };
                free += 1;
                // Twins are counted in every order, and are the same board in each.
                scale /= u64::from(twin);
            }
        }
        Some(free::count(self.tables, &ships[..free], scale, self.weights))
    }
}
