//! The boards of consecutive ranks, without looking each one up.
//!
//! Only the first rank is looked up. The boards of a leaf differ only in their last two ships. So
//! the walk copies the other ships to all those boards at once, and then runs the last two loops.

use std::ops::Range;

use super::loops::Pending;
use super::table::{LastShips, Leaves};
use crate::bits::Bits;
use crate::{Placement, cpu};

/// Writes the board of each rank in a range.
pub(super) fn walk<const W: usize>(
    leaves: &Leaves<W>,
    mut ranks: Range<u64>,
    mut out: &mut [Placement],
) {
    if ranks.is_empty() {
        return;
    }
    let directory = &leaves.directory;
    let fleet_size = leaves.loops.rules.ships().len();
    let mut leaf = directory.leaves_of(&[ranks.start.into()])[0];
    while !ranks.is_empty() {
        let end = ranks.end.min(directory.first(leaf + 1));
        let boards = out.split_off_mut(..(end - ranks.start) as usize * fleet_size);
        let boards = boards.expect("there is room for the board of each rank");
        let skipped = ranks.start - directory.first(leaf);
        LeafWalk { leaves, skipped, fleet_size }.fill(directory.path(leaf), boards);
        ranks.start = end;
        leaf += 1;
    }
}

/// A walk through one leaf.
struct LeafWalk<'a, const W: usize> {
    leaves: &'a Leaves<W>,
    /// The boards that are still to be skipped before the first is written.
    skipped: u64,
    fleet_size: usize,
}

impl<const W: usize> LeafWalk<'_, W> {
    fn fill(mut self, path: &[u16], boards: &mut [Placement]) {
        let loops = &self.leaves.loops;
        let last_ships = self.leaves.follow(path, boards);
        repeat_start(boards, self.fleet_size);
        match last_ships {
            LastShips::None => {}
            LastShips::One(only, ship_index) => {
                self.last_ship(only, boards, |board, placement| board[ship_index] = placement);
            }
            LastShips::Two([first, second], [first_index, second_index]) => cpu::tuned(
                #[inline(always)]
                || {
                    let mut rest = &mut *boards;
                    for at in first.open.iter() {
                        let first_placement = loops.free[first.kind][at];
                        let last = loops.after(second, first.kind, at);
                        rest = self.last_ship(last, rest, |board, placement| {
                            board[first_index] = first_placement;
                            board[second_index] = placement;
                        });
                        if rest.is_empty() {
                            break;
                        }
                    }
                },
            ),
        }
        self.leaves.normalize(boards);
    }

    /// Calls `write` with the next board for each open placement of the last ship, and returns the
    /// boards that are left.
    #[inline(always)]
    fn last_ship<'b>(
        &mut self,
        Pending { kind, mut open }: Pending<W>,
        boards: &'b mut [Placement],
        write: impl Fn(&mut [Placement], Placement),
    ) -> &'b mut [Placement] {
        if self.skipped > 0 {
            let Some(first) = open.nth(self.skipped as usize) else {
                self.skipped -= open.len();
                return boards;
            };
            open = open - Bits::below(first);
            self.skipped = 0;
        }
        let free = &self.leaves.loops.free[kind][..];
        let mut rest = boards;
        open.each(
            #[inline(always)]
            |at| {
                if let Some(board) = rest.split_off_mut(..self.fleet_size) {
                    write(board, free[at]);
                }
            },
        );
        rest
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
