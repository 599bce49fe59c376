//! Ranks from the nested loops.
//!
//! A *leaf* is a cover with a placement for all but the last two ships. Boards are ranked by leaf,
//! then by the placements of those two. The table stores the first rank of each leaf that has a
//! board, at about 16 bytes a leaf, and works out the last two ships on demand.

use std::ops::Range;

use super::directory::{Directory, GROUP, Records};
use super::loops::{Loops, Pending};
use super::tail::orders;
use super::walk::walk;
use crate::bits::{Bits, End};
use crate::exact::RankTable;
use crate::space::Placed;
use crate::{Error, Placement, Progress, cpu};

pub(super) struct Leaves<const W: usize> {
    pub loops: Loops<W>,
    /// The *path* of a leaf is the number of its start, and then each placement that the loops
    /// chose.
    pub directory: Directory,
    /// For each start, its [ship indices](super::loops::Start::ship_indices).
    ship_indices: Vec<Vec<usize>>,
}

const COUNTED: &str = "the leaf was counted from the same sets";

/// Where a board is in its leaf: how many boards of the leaf come before it, and how many after.
#[derive(Clone, Copy)]
struct OffsetInLeaf {
    before: u64,
    after: u64,
}

/// The ships still to place at a leaf, each with its index in the fleet. There are fewer than two
/// only if the cover left fewer.
pub(super) enum LastShips<const W: usize> {
    None,
    One(Pending<W>, usize),
    Two([Pending<W>; 2], [usize; 2]),
}

impl<const W: usize> Leaves<W> {
    pub fn new(loops: Loops<W>, progress: &Progress) -> Result<Self, Error> {
        let deepest = loops.starts.iter().map(|start| start.pending.len()).max().unwrap_or(0);
        let mut records = Records::new(1 + deepest.saturating_sub(2));
        loops.each_tail(progress, |start, chosen, tail| {
            let mut add_leaf = |last_chosen: Option<usize>, boards: u64| {
                if boards > 0 {
                    let looped = chosen.iter().copied().chain(last_chosen);
                    records.push([start].into_iter().chain(looped), boards);
                }
            };
            match *tail {
                // The formula cannot keep a twin after `a`, so `a` gets a loop like the others.
                [a, b, c] if a.kind == b.kind => a.open.each(|at| {
                    let last_two = [b, c].map(|ship| loops.after(ship, a.kind, at));
                    add_leaf(Some(at), loops.boards(&last_two));
                }),
                [_, _, _] => {
                    // There are 1 or 2 orders, so a shift divides by them.
                    let halvings = orders(tail).ilog2();
                    loops.each_completion_count(tail, 0, |at, ways| {
                        add_leaf(Some(at), ways >> halvings);
                    });
                }
                _ => add_leaf(None, loops.boards(tail)),
            }
        })?;
        let fleet = loops.rules.fleet();
        let ship_indices = loops.starts.iter().map(|start| start.ship_indices(fleet)).collect();
        Ok(Self { loops, directory: Directory::new(records), ship_indices })
    }

    /// Writes the ships of a path into a board, and returns what they leave to the last ships.
    #[inline(always)]
    pub fn follow(&self, path: &[u16], board: &mut [Placement]) -> LastShips<W> {
        let start = &self.loops.starts[usize::from(path[0])];
        let (covering, pending) =
            self.ship_indices[usize::from(path[0])].split_at(start.cover.len());
        for (ship, &ship_index) in start.cover.iter().zip(covering) {
            board[ship_index] = ship.placement;
        }
        match (&start.pending[..], pending) {
            (&[ref looped @ .., mut first, mut second], &[.., first_index, second_index]) => {
                for ((ship, &ship_index), &at) in looped.iter().zip(pending).zip(&path[1..]) {
                    let at = usize::from(at);
                    board[ship_index] = self.loops.free[ship.kind][at];
                    first = self.loops.after(first, ship.kind, at);
                    second = self.loops.after(second, ship.kind, at);
                }
                LastShips::Two([first, second], [first_index, second_index])
            }
            (&[only], &[ship_index]) => LastShips::One(only, ship_index),
            _ => LastShips::None,
        }
    }

    /// The placement of the last ship but one in the board at some offset in its leaf, and the
    /// boards with that placement that come before it. The search starts from the nearer end of the
    /// leaf.
    #[inline(always)]
    fn find_first(
        &self,
        first: Pending<W>,
        second: Pending<W>,
        offset: OffsetInLeaf,
    ) -> (usize, u64) {
        let conflicts = self.loops.conflicts(first.kind, second.kind);
        let are_twins = first.kind == second.kind;
        let is_from_start = offset.before <= offset.after;
        let mut left = offset.before.min(offset.after);
        let mut boards = 0;
        let found = first.open.find(
            if is_from_start { End::Least } else { End::Greatest },
            #[inline(always)]
            |at| {
                let open = second.open - conflicts[at];
                boards = if are_twins { open - Bits::below(at) } else { open }.len();
                let is_here = left < boards;
                if !is_here {
                    left -= boards;
                }
                is_here
            },
        );
        (found.expect(COUNTED), if is_from_start { left } else { boards - 1 - left })
    }

    /// Writes the board at some offset in its leaf.
    #[inline(always)]
    fn unrank(&self, path: &[u16], offset: OffsetInLeaf, board: &mut [Placement]) {
        let loops = &self.loops;
        let (last, ship_index, skipped) = match self.follow(path, board) {
            LastShips::None => return,
            LastShips::One(only, ship_index) => (only, ship_index, offset.before),
            LastShips::Two([first, second], [first_index, second_index]) => {
                let (at, before) = self.find_first(first, second, offset);
                board[first_index] = loops.free[first.kind][at];
                (loops.after(second, first.kind, at), second_index, before)
            }
        };
        board[ship_index] = loops.free[last.kind][last.open.nth(skipped as usize).expect(COUNTED)];
    }

    /// Puts the twins of some boards in reading order. The loops place them in that order, so only
    /// a cover can disturb it.
    pub fn normalize(&self, boards: &mut [Placement]) {
        let fleet = self.loops.rules.fleet();
        if fleet.has_twins() && self.loops.starts.iter().any(|start| !start.cover.is_empty()) {
            boards.chunks_exact_mut(fleet.ships().len()).for_each(|board| fleet.normalize(board));
        }
    }

    /// The boards of a leaf that come before the one whose last ships are at `last`.
    fn rank_in_leaf(&self, path: &[u16], last: &[usize]) -> u64 {
        let mut board = vec![Placement::default(); self.loops.rules.ships().len()];
        match (self.follow(path, &mut board), last) {
            (LastShips::Two([first, second], _), &[first_at, second_at]) => {
                let open_after = |at| self.loops.after(second, first.kind, at).open;
                let earlier = first.open.iter().take_while(|&at| at < first_at);
                let before: u64 = earlier.map(|at| open_after(at).len()).sum();
                before + open_after(first_at).index_of(second_at) as u64
            }
            (LastShips::One(only, _), &[at]) => only.open.index_of(at) as u64,
            _ => 0,
        }
    }
}

impl<const W: usize> RankTable for Leaves<W> {
    fn count(&self) -> u128 {
        self.directory.count().into()
    }

    fn unrank_many(&self, ranks: &[u128], out: &mut [Placement]) {
        let mut boards = out.chunks_exact_mut(self.loops.rules.ships().len());
        let directory = &self.directory;
        cpu::tuned(
            #[inline(always)]
            || {
                for ranks in ranks.chunks(GROUP) {
                    let leaves = directory.leaves_of(ranks);
                    for ((&rank, &leaf), board) in ranks.iter().zip(&leaves).zip(&mut boards) {
                        let before = rank as u64 - directory.first(leaf);
                        let after = directory.first(leaf + 1) - 1 - rank as u64;
                        let offset = OffsetInLeaf { before, after };
                        self.unrank(directory.path(leaf), offset, board);
                    }
                }
            },
        );
        self.normalize(out);
    }

    fn unrank_range(&self, ranks: Range<u64>, out: &mut [Placement]) {
        walk(self, ranks, out);
    }

    fn rank(&self, ships: &[Placed]) -> Option<u128> {
        let loops = &self.loops;
        let is_on_board = |cover: &[Placed]| cover.iter().all(|ship| ships.contains(ship));
        let number = loops.starts.iter().position(|start| is_on_board(&start.cover))?;
        let start = &loops.starts[number];

        // The placement that each loop chose. Twins come in ascending order, as the loops have
        // them.
        let mut unmatched = ships.to_vec();
        unmatched.retain(|ship| !start.cover.contains(ship));
        let mut chosen = Vec::new();
        for &Pending { kind, .. } in &start.pending {
            let next = unmatched.iter().position(|ship| ship.kind == kind)?;
            let ship = unmatched.remove(next);
            chosen.push(loops.free[kind].binary_search(&ship.placement).ok()?);
        }
        let (looped, last) = chosen.split_at(chosen.len().saturating_sub(2));

        let mut path = vec![number as u16];
        path.extend(looped.iter().map(|&at| at as u16));
        path.resize(self.directory.path_steps(), 0);
        let first = self.directory.first(self.directory.leaf_with(&path));
        Some((first + self.rank_in_leaf(&path, last)).into())
    }
}
