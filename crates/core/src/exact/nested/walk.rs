//! The boards of consecutive ranks, without looking each one up.
//!
//! Only the first rank is looked up. From there the walk runs the last two loops of each leaf in
//! turn, so most boards are the one before with the last ship moved.

use std::ops::Range;

use super::loops::Pending;
use super::table::{LastTwo, Leaves, Ships};
use crate::Placement;
use crate::bits::Bits;

/// A walk that ends when it has filled every board.
struct Walk<'a, const W: usize> {
    leaves: &'a Leaves<W>,
    /// The boards to skip before the first is written.
    skipped: u64,
    ships: Ships,
    fleet_size: usize,
    /// The boards that are still to be written.
    out: &'a mut [Placement],
}

/// Writes the board of each rank in a range.
pub(super) fn walk<const W: usize>(leaves: &Leaves<W>, ranks: Range<u64>, out: &mut [Placement]) {
    if ranks.is_empty() {
        return;
    }
    let fleet_size = leaves.loops.rules.ships().len();
    let mut leaf = leaves.directory.leaves_of(&[ranks.start.into()])[0];
    let mut walk = Walk {
        leaves,
        skipped: ranks.start - leaves.directory.first(leaf),
        ships: Vec::new(),
        fleet_size,
        out,
    };
    while !walk.is_done() {
        walk.leaf(leaf);
        leaf += 1;
    }
}

impl<const W: usize> Walk<'_, W> {
    fn is_done(&self) -> bool {
        self.out.is_empty()
    }

    fn leaf(&mut self, leaf: usize) {
        let loops = &self.leaves.loops;
        match self.leaves.follow(self.leaves.directory.path(leaf), &mut self.ships) {
            LastTwo { first: Some(first), second: Some(second) } => {
                for at in first.open.iter() {
                    self.ships.push((first.kind, loops.free[first.kind][at]));
                    self.last_ship(loops.after(second, first.kind, at));
                    self.ships.pop();
                    if self.is_done() {
                        break;
                    }
                }
            }
            LastTwo { first: Some(only), .. } => self.last_ship(only),
            LastTwo { first: None, .. } => {
                let board =
                    self.out.split_off_mut(..self.fleet_size).expect("the walk is not done");
                loops.rules.fleet().arrange(&self.ships, board);
            }
        }
    }

    /// Writes a board for each open placement of the last ship.
    fn last_ship(&mut self, Pending { kind, mut open }: Pending<W>) {
        if self.skipped >= open.len() {
            self.skipped -= open.len();
            return;
        }
        let skipped = std::mem::take(&mut self.skipped) as usize;
        open = open - Bits::below(open.nth(skipped).expect("it has more than are skipped"));
        if let Some(end) = open.nth(self.out.len() / self.fleet_size) {
            open = open & Bits::below(end);
        }
        let boards = self.out.split_off_mut(..open.len() as usize * self.fleet_size);
        let boards = boards.expect("the placements were cut to fit");

        let fleet = self.leaves.loops.rules.fleet();
        let free = &self.leaves.loops.free[kind];
        if let [ship_index] = fleet.kinds()[kind].members[..] {
            fleet.arrange(&self.ships, boards);
            repeat_start(boards, self.fleet_size);
            let mut slot = ship_index;
            open.each(|at| {
                boards[slot] = free[at];
                slot += self.fleet_size;
            });
        } else {
            // Twins are kept in reading order, so the moving one may change its index in the fleet.
            for (at, board) in open.iter().zip(boards.chunks_exact_mut(self.fleet_size)) {
                self.ships.push((kind, free[at]));
                fleet.arrange(&self.ships, board);
                self.ships.pop();
            }
        }
    }
}

/// Fills a slice with copies of its first items, doubling them at each step.
fn repeat_start(items: &mut [Placement], mut filled: usize) {
    while filled < items.len() {
        let more = filled.min(items.len() - filled);
        items.copy_within(..more, filled);
        filled += more;
    }
}
