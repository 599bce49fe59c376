//! The ways to place up to three ships that cover no hit.
//!
//! A placement rules out only a few others. So the pairs that are left beside a third ship are
//! found from all the pairs, by subtracting those few instead of listing the rest.

use fleetgen_core::cpu::tuned;

use super::tables::{ByPlacement, MOST_PLACEMENTS, PlacementSet, PlacementTables};

pub(super) const MOST_FREE: usize = 3;

/// A ship with the placements that are open to it.
#[derive(Clone, Copy, Default)]
pub(super) struct FreeShip {
    pub kind: usize,
    pub placements: PlacementSet,
}

/// Counts the ways to place some ships, treating twins as distinct. For each placement, the ways
/// that use it are added to its weight. The count and the weights are multiplied by `scale`.
pub(super) fn count(
    tables: &PlacementTables,
    ships: &[FreeShip],
    scale: u64,
    weights: &mut [ByPlacement<u64>],
) -> u64 {
    let ways = tuned(
        #[inline(always)]
        || {
            let mut adder = WeightAdder { tables, scale, weights };
            match *ships {
                [a] => adder.one(a),
                [a, b] => adder.two(a, b),
                [a, b, c] => adder.three(a, b, c),
                _ => 1,
            }
        },
    );
    ways * scale
}

/// How the placements of one ship conflict with the open placements of another.
struct Clashes<'a> {
    /// For each placement of the first, all the placements of the second that it rules out.
    table: &'a ByPlacement<PlacementSet>,
    /// For each open placement of the first, the number of those that are open.
    degrees: ByPlacement<u8>,
    total: u64,
}

impl<'a> Clashes<'a> {
    #[inline(always)]
    fn new(tables: &'a PlacementTables, first: FreeShip, second: FreeShip) -> Self {
        let table = &tables.kinds[first.kind].conflicts[second.kind];
        let mut clashes = Self { table, degrees: [0; MOST_PLACEMENTS], total: 0 };
        first.placements.each(
            #[inline(always)]
            |placement| {
                let degree = (second.placements & table[placement]).len();
                clashes.degrees[placement] = degree as u8;
                clashes.total += degree;
            },
        );
        clashes
    }
}

struct WeightAdder<'a> {
    tables: &'a PlacementTables,
    scale: u64,
    weights: &'a mut [ByPlacement<u64>],
}

impl WeightAdder<'_> {
    /// Adds the ways for each placement of a ship to its weight, and returns their sum.
    #[inline(always)]
    fn add(&mut self, ship: FreeShip, mut ways_at: impl FnMut(usize) -> u64) -> u64 {
        let weights = &mut self.weights[ship.kind];
        let mut total = 0;
        ship.placements.each(
            #[inline(always)]
            |placement| {
                let ways = ways_at(placement);
                weights[placement] += ways * self.scale;
                total += ways;
            },
        );
        total
    }

    #[inline(always)]
    fn one(&mut self, ship: FreeShip) -> u64 {
        self.add(ship, |_| 1)
    }

    #[inline(always)]
    fn two(&mut self, a: FreeShip, b: FreeShip) -> u64 {
        self.beside_one(a, b);
        self.beside_one(b, a)
    }

    #[inline(always)]
    fn three(&mut self, a: FreeShip, b: FreeShip, c: FreeShip) -> u64 {
        self.beside_two(a, b, c);
        self.beside_two(b, a, c);
        self.beside_two(c, a, b)
    }

    #[inline(always)]
    fn beside_one(&mut self, ship: FreeShip, other: FreeShip) -> u64 {
        let conflicts = &self.tables.kinds[ship.kind].conflicts[other.kind];
        self.add(
            ship,
            #[inline(always)]
            |placement| (other.placements - conflicts[placement]).len(),
        )
    }

    #[inline(always)]
    fn beside_two(&mut self, ship: FreeShip, b: FreeShip, c: FreeShip) -> u64 {
        let conflicts = &self.tables.kinds[ship.kind].conflicts;
        let with_b = &conflicts[b.kind];
        let with_c = &conflicts[c.kind];
        let b_on_c = Clashes::new(self.tables, b, c);
        let c_on_b = Clashes::new(self.tables, c, b);
        let open_b = b.placements.len();
        let open_c = c.placements.len();
        self.add(
            ship,
            #[inline(always)]
            |placement| {
                let lost_b = b.placements & with_b[placement];
                let lost_c = c.placements & with_c[placement];
                // By inclusion and exclusion, the clashes that are left are all of them, less those
                // of each lost placement, plus those between two lost placements.
                let mut of_either = 0;
                let mut of_both = 0;
                lost_c.each(
                    #[inline(always)]
                    |lost| of_either += u64::from(c_on_b.degrees[lost]),
                );
                lost_b.each(
                    #[inline(always)]
                    |lost| {
                        of_either += u64::from(b_on_c.degrees[lost]);
                        of_both += (b_on_c.table[lost] & lost_c).len();
                    },
                );
                let pairs = (open_b - lost_b.len()) * (open_c - lost_c.len());
                pairs + of_either - b_on_c.total - of_both
            },
        )
    }
}
