//! The tables of conflicts, and the loops that place all but the last three ships.
//!
//! Here a placement is an index into its kind's list of free placements, and a set of them is a
//! bitset of `W` words.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::bits::Bits;
use crate::space::{Placed, Space};
use crate::{Error, Fleet, Placement, Progress, Rules};

/// The most ships in a tail, for ranks.
pub(super) const TAIL: usize = 3;

/// A ship still to place.
#[derive(Clone, Copy)]
pub(super) struct Pending<const W: usize> {
    pub kind: usize,
    /// Its placements that conflict with no ship placed so far.
    pub open: Bits<W>,
}

/// Where the loops start: a cover, and the ships that it leaves, in [`loop_order`].
pub(super) struct Start<const W: usize> {
    pub cover: Vec<Placed>,
    pub pending: Vec<Pending<W>>,
}

impl<const W: usize> Start<W> {
    /// The index in the fleet of each ship of the cover, and then of each pending ship.
    pub fn ship_indices(&self, fleet: &Fleet) -> Vec<usize> {
        let covering = self.cover.iter().map(|ship| ship.kind);
        fleet.ship_indices(covering.chain(self.pending.iter().map(|ship| ship.kind))).collect()
    }
}

pub(super) struct Loops<const W: usize> {
    pub rules: Rules,
    /// For each kind, its free placements.
    pub free: Vec<Vec<Placement>>,
    /// For each ordered pair of kinds, what [`Loops::conflicts`] returns.
    conflicts: Vec<Vec<Bits<W>>>,
    pub starts: Vec<Start<W>>,
}

/// The kind of each ship that a cover leaves, from the outermost loop inwards. Twins go first,
/// where keeping them in ascending order saves the most. Ranks follow this order.
pub(super) fn loop_order(space: &Space, cover: &[Placed]) -> Vec<usize> {
    let mut kinds = space.longest_first();
    kinds.sort_by_key(|&kind| Reverse(space.left(kind, cover)));
    let mut ships = Vec::new();
    for kind in kinds {
        ships.extend(std::iter::repeat_n(kind, space.left(kind, cover)));
    }
    ships
}

/// For each cell, the free placements of a kind that lie on it.
fn placements_by_cell<const W: usize>(space: &Space, kind: usize) -> Vec<Bits<W>> {
    let size = space.rules.size();
    let mut by_cell = vec![Bits::EMPTY; size.area()];
    for (index, placement) in space.free[kind].iter().enumerate() {
        for cell in placement.cells(space.length(kind)) {
            by_cell[size.index(cell)].insert(index);
        }
    }
    by_cell
}

impl<const W: usize> Loops<W> {
    pub fn new(space: &Space, covers: Vec<Vec<Placed>>) -> Self {
        let size = space.rules.size();
        let kinds = space.free.len();
        let by_cell: Vec<_> = (0..kinds).map(|kind| placements_by_cell(space, kind)).collect();
        // The placements of another kind that lie in a ship's zone.
        let ruled_out = |ship: Placed, other: usize| {
            let on_cells = space.zone(ship).cells().map(|cell| by_cell[other][size.index(cell)]);
            on_cells.fold(Bits::EMPTY, |all, on_cell| all | on_cell)
        };

        let mut conflicts = Vec::with_capacity(kinds * kinds);
        for (kind, free) in space.free.iter().enumerate() {
            for other in 0..kinds {
                let ships = free.iter().map(|&placement| Placed { kind, placement });
                conflicts.push(ships.map(|ship| ruled_out(ship, other)).collect());
            }
        }

        // Many covers share each ship, so what it rules out is remembered.
        let mut known = FxHashMap::default();
        let mut starts = Vec::with_capacity(covers.len());
        for cover in covers {
            let order = loop_order(space, &cover);
            let mut pending = Vec::with_capacity(order.len());
            for kind in order {
                let mut open = Bits::below(space.free[kind].len());
                for &ship in &cover {
                    let lost = known.entry((ship, kind)).or_insert_with(|| ruled_out(ship, kind));
                    open = open - *lost;
                }
                pending.push(Pending { kind, open });
            }
            starts.push(Start { cover, pending });
        }
        Self { rules: space.rules.clone(), free: space.free.clone(), conflicts, starts }
    }

    /// For each placement of the kind `placed`, the placements of the kind `other` that it rules
    /// out.
    #[inline(always)]
    pub fn conflicts(&self, placed: usize, other: usize) -> &[Bits<W>] {
        &self.conflicts[placed * self.free.len() + other]
    }

    /// What is left to `ship` once a ship of `kind` lies at `index`. A twin must come after it.
    #[inline(always)]
    pub fn after(&self, ship: Pending<W>, kind: usize, index: usize) -> Pending<W> {
        let mut open = ship.open - self.conflicts(kind, ship.kind)[index];
        if ship.kind == kind {
            open = open - Bits::below(index);
        }
        Pending { kind: ship.kind, open }
    }

    /// Visits each way to place all but the last three ships, in rank order. `visit` gets the
    /// number of the start, the placements that the loops chose, and the tail.
    pub fn each_tail(
        &self,
        progress: &Progress,
        visit: impl FnMut(usize, &[usize], &[Pending<W>]),
    ) -> Result<(), Error> {
        self.each_tail_of(TAIL, progress, visit)
    }

    /// The same for tails of up to some other number of ships.
    pub fn each_tail_of(
        &self,
        longest: usize,
        progress: &Progress,
        mut visit: impl FnMut(usize, &[usize], &[Pending<W>]),
    ) -> Result<(), Error> {
        for (number, start) in self.starts.iter().enumerate() {
            let mut visit = |chosen: &[usize], tail: &[Pending<W>]| visit(number, chosen, tail);
            self.descend(longest, &start.pending, &mut Vec::new(), progress, &mut visit)?;
        }
        Ok(())
    }

    /// Runs the loop of the first pending ship, and those inside it.
    fn descend(
        &self,
        longest: usize,
        pending: &[Pending<W>],
        chosen: &mut Vec<usize>,
        progress: &Progress,
        visit: &mut impl FnMut(&[usize], &[Pending<W>]),
    ) -> Result<(), Error> {
        progress.check()?;
        if pending.iter().any(|ship| ship.open.is_empty()) {
            return Ok(());
        }
        if pending.len() <= longest {
            visit(chosen, pending);
            return Ok(());
        }
        let first = &pending[0];
        let rest = &pending[1..];
        let mut narrowed = rest.to_vec();
        for index in first.open.iter() {
            for (narrowed, &ship) in narrowed.iter_mut().zip(rest) {
                *narrowed = self.after(ship, first.kind, index);
            }
            chosen.push(index);
            self.descend(longest, &narrowed, chosen, progress, visit)?;
            chosen.pop();
        }
        Ok(())
    }
}
