//! The ways to place up to three ships that cover no hit.
//!
//! A place rules out only a few others. So the pairs that are left beside a third ship are found
//! from all the pairs, by taking away those few, and not by going through the rest.

use fleetgen_core::cpu::tuned;

use super::places::{ByPlace, MOST_PLACES, Places};
use super::tables::Tables;

pub(super) const MOST_FREE: usize = 3;

/// A ship with the places that are open to it.
#[derive(Clone, Copy, Default)]
pub(super) struct Free {
    pub kind: usize,
    pub places: Places,
}

/// Counts the ways, with twins told apart, and adds those that have each place to its weight. All
/// these numbers are multiplied by `scale`.
pub(super) fn count(
    tables: &Tables,
    ships: &[Free],
    scale: u64,
    weights: &mut [ByPlace<u64>],
) -> u64 {
    let ways = tuned(
        #[inline(always)]
        || {
            let mut ledger = Ledger { tables, scale, weights };
            match *ships {
                [a] => ledger.one(a),
                [a, b] => ledger.two(a, b),
                [a, b, c] => ledger.three(a, b, c),
                _ => 1,
            }
        },
    );
    ways * scale
}

/// How the places of one ship conflict with the open places of another.
struct Clashes<'a> {
    /// For each place of the first, all the places of the second that it rules out.
    table: &'a ByPlace<Places>,
    /// For each open place of the first, the number of those that are open.
    degrees: ByPlace<u8>,
    total: u64,
}

impl<'a> Clashes<'a> {
    #[inline(always)]
    fn new(tables: &'a Tables, first: Free, second: Free) -> Self {
        let table = &tables.kinds[first.kind].conflicts[second.kind];
        let mut clashes = Self { table, degrees: [0; MOST_PLACES], total: 0 };
        first.places.each(
            #[inline(always)]
            |place| {
                let degree = (second.places & table[place]).len();
                clashes.degrees[place] = degree as u8;
                clashes.total += degree;
            },
        );
        clashes
    }
}

struct Ledger<'a> {
    tables: &'a Tables,
    scale: u64,
    weights: &'a mut [ByPlace<u64>],
}

impl Ledger<'_> {
    /// Adds the ways for each place of a ship to its weight, and returns their sum.
    #[inline(always)]
    fn add(&mut self, ship: Free, mut ways_at: impl FnMut(usize) -> u64) -> u64 {
        let weights = &mut self.weights[ship.kind];
        let mut total = 0;
        ship.places.each(
            #[inline(always)]
            |place| {
                let ways = ways_at(place);
                weights[place] += ways * self.scale;
                total += ways;
            },
        );
        total
    }

    #[inline(always)]
    fn one(&mut self, ship: Free) -> u64 {
        self.add(ship, |_| 1)
    }

    #[inline(always)]
    fn two(&mut self, a: Free, b: Free) -> u64 {
        self.beside_one(a, b);
        self.beside_one(b, a)
    }

    #[inline(always)]
    fn three(&mut self, a: Free, b: Free, c: Free) -> u64 {
        self.beside_two(a, b, c);
        self.beside_two(b, a, c);
        self.beside_two(c, a, b)
    }

    #[inline(always)]
    fn beside_one(&mut self, ship: Free, other: Free) -> u64 {
        let conflicts = &self.tables.kinds[ship.kind].conflicts[other.kind];
        self.add(
            ship,
            #[inline(always)]
            |place| (other.places - conflicts[place]).len(),
        )
    }

    #[inline(always)]
    fn beside_two(&mut self, ship: Free, b: Free, c: Free) -> u64 {
        let conflicts = &self.tables.kinds[ship.kind].conflicts;
        let with_b = &conflicts[b.kind];
        let with_c = &conflicts[c.kind];
        let b_on_c = Clashes::new(self.tables, b, c);
        let c_on_b = Clashes::new(self.tables, c, b);
        let open_b = b.places.len();
        let open_c = c.places.len();
        self.add(
            ship,
            #[inline(always)]
            |place| {
                let lost_b = b.places & with_b[place];
                let lost_c = c.places & with_c[place];
                // By inclusion and exclusion, the clashes that are left are all of them, less those
                // of each lost place, plus those between two lost places.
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
