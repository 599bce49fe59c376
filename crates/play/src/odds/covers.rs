//! The search for the ways in which ships can cover the hits.
//!
//! The first hit that is not yet covered is tried with each placement that lies on it. When every
//! hit is covered, the ships left over are [`free`], and are counted without being
//! listed.

use std::sync::Arc;

use super::BoardCounts;
use super::free::{self, FreeShip, MOST_FREE};
use super::tables::{ByPlacement, MOST_KINDS, MOST_PLACEMENTS, PlacementSet, PlacementTables};
use crate::View;

/// Three free twins can be listed in 3! orders. Scaling by 6 keeps each order's share an integer.
const SCALE: u64 = 6;

/// A search that places more ships than this is left to the core. It also keeps the counts far
/// below 2^64.
const MOST_STEPS: u32 = 20_000;

/// The ships that have yet to be placed.
#[derive(Clone, Copy, Default)]
struct Unplaced {
    ships: [u8; MOST_KINDS],
    placements: [PlacementSet; MOST_KINDS],
}

/// The state of one game.
pub(super) struct QuickCounter {
    tables: Arc<PlacementTables>,
    /// The whole fleet, with the placements at which each ship would have given every answer so
    /// far.
    fleet: Unplaced,
    hits: u128,
    /// How many shots of the game `fleet` and `hits` reflect.
    shots: usize,
    /// For each kind and placement, the scaled number of boards that have it.
    weights: Vec<ByPlacement<u64>>,
}

impl QuickCounter {
    pub fn new(tables: Arc<PlacementTables>) -> Self {
        let weights = vec![[0; MOST_PLACEMENTS]; tables.kinds.len()];
        Self { tables, fleet: Unplaced::default(), hits: 0, shots: 0, weights }
    }

    pub fn begin(&mut self) {
        for (kind, table) in self.tables.kinds.iter().enumerate() {
            self.fleet.ships[kind] = table.ships;
            self.fleet.placements[kind] = PlacementSet::below(table.bodies.len());
        }
        self.hits = 0;
        self.shots = 0;
    }

    fn apply_new_shots(&mut self, view: &View) {
        for cell in view.shots()[self.shots..].iter().copied().map(usize::from) {
            let is_repeated_hit = self.hits >> cell & 1 == 1;
            if is_repeated_hit {
                continue;
            }
            let answer = view.answer(cell);
            self.hits |= u128::from(answer.seen.is_struck()) << cell;
            for (table, placements) in self.tables.kinds.iter().zip(&mut self.fleet.placements) {
                (*placements & table.covering[cell]).each(|placement| {
                    let sinks = table.bodies[placement] & !self.hits == 0;
                    if answer != if sinks { table.on_sinking } else { table.on_hit } {
                        placements.remove(placement);
                    }
                });
            }
        }
        self.shots = view.shots().len();
    }

    /// Fills in `boards` and `cells_by_kind`. Returns false if the turn is too slow for this
    /// counter.
    pub fn count(&mut self, view: &View, counts: &mut BoardCounts) -> bool {
        self.apply_new_shots(view);
        let tables = &*self.tables;
        self.weights.iter_mut().for_each(|weights| weights.fill(0));
        let mut search = CoverSearch { tables, weights: &mut self.weights, steps: 0 };
        let Some(boards) = search.cover(&self.fleet, self.hits) else { return false };
        counts.boards = (boards / SCALE).into();
        counts.cells_by_kind.clear();
        for ((table, weights), placements) in
            tables.kinds.iter().zip(&self.weights).zip(self.fleet.placements)
        {
            let mut cells = [0; u128::BITS as usize];
            placements.each(|placement| {
                let stride = table.strides[placement];
                for along in 0..table.length {
                    cells[stride.first + along * stride.step] += weights[placement];
                }
            });
            let unscaled = cells[..tables.area].iter().map(|&boards| u128::from(boards / SCALE));
            counts.cells_by_kind.extend(unscaled);
        }
        true
    }
}

struct CoverSearch<'a> {
    tables: &'a PlacementTables,
    weights: &'a mut [ByPlacement<u64>],
    steps: u32,
}

impl CoverSearch<'_> {
    /// The scaled number of ways to place the remaining ships so that they cover exactly these
    /// hits.
    fn cover(&mut self, rest: &Unplaced, hits: u128) -> Option<u64> {
        if hits == 0 {
            return self.count_free(rest);
        }
        let cell = hits.trailing_zeros() as usize;
        let mut total = Some(0);
        for (kind, table) in self.tables.kinds.iter().enumerate() {
            if rest.ships[kind] == 0 {
                continue;
            }
            (rest.placements[kind] & table.covering[cell]).each(|placement| {
                total =
                    total.and_then(|total| Some(total + self.put(rest, hits, kind, placement)?));
            });
        }
        total
    }

    /// As [`CoverSearch::cover`], with one ship of a kind put in a given placement.
    fn put(&mut self, rest: &Unplaced, hits: u128, kind: usize, placement: usize) -> Option<u64> {
        self.steps += 1;
        if self.steps > MOST_STEPS {
            return None;
        }
        let table = &self.tables.kinds[kind];
        let mut rest = *rest;
        rest.ships[kind] -= 1;
        for (other, conflicts) in table.conflicts.iter().enumerate() {
            rest.placements[other] = rest.placements[other] - conflicts[placement];
            if rest.ships[other] > 0 && rest.placements[other].is_empty() {
                return Some(0);
            }
        }
        let boards = self.cover(&rest, hits & !table.bodies[placement])?;
        self.weights[kind][placement] += boards;
        Some(boards)
    }

    fn count_free(&mut self, rest: &Unplaced) -> Option<u64> {
        let mut ships = [FreeShip::default(); MOST_FREE];
        let mut free = 0;
        let mut scale = SCALE;
        for (kind, (&twins, &placements)) in rest.ships.iter().zip(&rest.placements).enumerate() {
            for twin in 1..=twins {
                *ships.get_mut(free)? = FreeShip { kind, placements };
                free += 1;
                // Twins are counted in every order, and are the same board in each.
                scale /= u64::from(twin);
            }
        }
        Some(free::count(self.tables, &ships[..free], scale, self.weights))
    }
}
