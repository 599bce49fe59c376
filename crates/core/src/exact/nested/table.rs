//! Ranks from the nested loops.
//!
//! A *leaf* is a cover with a position for all but the last two ships. Boards are ranked by leaf,
//! then by the positions of those two. The table stores the first rank of each leaf that has a
//! board, at about 20 bytes a leaf, and works out the last two ships on demand.

use std::ops::Range;

use super::loops::{Loops, Pending};
use super::tail::orders;
use super::walk::walk;
use crate::exact::Table;
use crate::space::Placed;
use crate::{Error, Position, Progress, cpu};

/// Ranks looked up together, so that their cache misses overlap.
const GROUP: usize = 64;

/// The kind and position of each ship so far, as `Fleet::arrange` takes them.
pub(super) type Ships = Vec<(usize, Position)>;

pub(super) struct Leaves<const W: usize> {
    pub loops: Loops<W>,
    /// The *path* of each leaf: the number of its start, and then each position that the loops
    /// chose, padded with zeros to `stride`. Paths are in ascending order.
    paths: Vec<u16>,
    stride: usize,
    /// The first rank of each leaf, and then the count.
    pub firsts: Vec<u64>,
    /// A guide table, in place of a binary search: for each value of `rank >> shift`, the leaf of
    /// the least such rank.
    guide: Vec<u32>,
    shift: u32,
}

const COUNTED: &str = "the leaf was counted from the same sets";

/// The numbers of boards of a leaf on each side of one of them.
#[derive(Clone, Copy)]
struct Place {
    before: u64,
    after: u64,
}

/// The ships that a leaf leaves. There are fewer than two only if its cover left fewer.
pub(super) struct LastTwo<const W: usize> {
    pub first: Option<Pending<W>>,
    pub second: Option<Pending<W>>,
}

impl<const W: usize> Leaves<W> {
    pub fn new(loops: Loops<W>, progress: &Progress) -> Result<Self, Error> {
        let deepest = loops.starts.iter().map(|start| start.pending.len()).max().unwrap_or(0);
        let stride = 1 + deepest.saturating_sub(2);
        let mut paths = Vec::new();
        let mut firsts = vec![0];
        let mut count = 0;
        loops.each_tail(progress, |start, chosen, tail| {
            let mut add_leaf = |last_chosen: Option<usize>, boards: u64| {
                if boards > 0 {
                    paths.push(start as u16);
                    paths.extend(chosen.iter().copied().chain(last_chosen).map(|at| at as u16));
                    paths.resize(firsts.len() * stride, 0);
                    count += boards;
                    firsts.push(count);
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

        // One or two entries of the guide for each leaf.
        let shift = (count / firsts.len() as u64).max(1).ilog2();
        let mut guide = Vec::new();
        for (leaf, &end) in firsts[1..].iter().enumerate() {
            guide.resize(((end - 1) >> shift) as usize + 1, leaf as u32);
        }
        Ok(Self { loops, paths, stride, firsts, guide, shift })
    }

    pub fn path(&self, leaf: usize) -> &[u16] {
        &self.paths[leaf * self.stride..][..self.stride]
    }

    /// Replaces `ships` with those of a path, and returns what they leave to the last two.
    #[inline(always)]
    pub fn follow(&self, path: &[u16], ships: &mut Ships) -> LastTwo<W> {
        let start = &self.loops.starts[usize::from(path[0])];
        let (looped, rest) = start.pending.split_at(start.pending.len().saturating_sub(2));
        let mut last = LastTwo { first: rest.first().copied(), second: rest.get(1).copied() };
        ships.clear();
        ships.extend(start.cover.iter().map(|ship| (ship.kind, ship.position)));
        for (ship, &at) in looped.iter().zip(&path[1..]) {
            let at = usize::from(at);
            ships.push((ship.kind, self.loops.free[ship.kind][at]));
            if let Some(first) = &mut last.first {
                *first = self.loops.after(*first, ship.kind, at);
            }
            if let Some(second) = &mut last.second {
                *second = self.loops.after(*second, ship.kind, at);
            }
        }
        last
    }

    /// The position of the last ship but one in the board at some place in its leaf, and the boards
    /// with that position that come before it. The search starts from the nearer end of the leaf.
    #[inline(always)]
    fn find_first(&self, first: Pending<W>, second: Pending<W>, place: Place) -> (usize, u64) {
        let conflicts = self.loops.conflicts(first.kind, second.kind);
        let is_from_start = place.before <= place.after;
        let mut left = place.before.min(place.after);
        let mut boards = 0;
        let is_here = |at: usize| {
            boards = if first.kind == second.kind {
                self.loops.after(second, first.kind, at).open.len()
            } else {
                (second.open - conflicts[at]).len()
            };
            let is_here = left < boards;
            if !is_here {
                left -= boards;
            }
            is_here
        };
        if is_from_start {
            let at = first.open.find(is_here).expect(COUNTED);
            (at, left)
        } else {
            let at = first.open.rfind(is_here).expect(COUNTED);
            (at, boards - 1 - left)
        }
    }

    /// Writes the board at some place in its leaf.
    #[inline(always)]
    fn unrank(&self, path: &[u16], place: Place, ships: &mut Ships, out: &mut [Position]) {
        let mut skipped = place.before;
        let last = match self.follow(path, ships) {
            LastTwo { first: Some(first), second: Some(second) } => {
                let (at, before) = self.find_first(first, second, place);
                skipped = before;
                ships.push((first.kind, self.loops.free[first.kind][at]));
                Some(self.loops.after(second, first.kind, at))
            }
            LastTwo { first: only, .. } => only,
        };
        if let Some(Pending { kind, open }) = last {
            let at = open.nth(skipped as usize).expect(COUNTED);
            ships.push((kind, self.loops.free[kind][at]));
        }
        self.loops.rules.fleet().arrange(ships, out);
    }

    /// The leaf of each of up to [`GROUP`] ranks. Each pass is a loop of its own, so that the
    /// processor can wait for many loads at once.
    #[inline(always)]
    pub fn leaves_of(&self, ranks: &[u128]) -> [usize; GROUP] {
        let mut leaves = [0; GROUP];
        for (leaf, &rank) in leaves.iter_mut().zip(ranks) {
            *leaf = self.guide[(rank as u64 >> self.shift) as usize] as usize;
        }
        // The guide is often one leaf early, and that step is taken without a branch.
        for (leaf, &rank) in leaves.iter_mut().zip(ranks) {
            *leaf += usize::from(self.firsts[*leaf + 1] <= rank as u64);
        }
        for (leaf, &rank) in leaves.iter_mut().zip(ranks) {
            while self.firsts[*leaf + 1] <= rank as u64 {
                *leaf += 1;
            }
        }
        leaves
    }

    /// The leaf that has a path, by binary search.
    fn leaf_with(&self, path: &[u16]) -> usize {
        let mut low = 0;
        let mut high = self.firsts.len() - 1;
        while high - low > 1 {
            let middle = low.midpoint(high);
            if self.path(middle) <= path {
                low = middle;
            } else {
                high = middle;
            }
        }
        low
    }

    /// The boards of a leaf that come before the one whose last ships are at `last`.
    fn rank_in_leaf(&self, path: &[u16], last: &[usize]) -> u64 {
        match (self.follow(path, &mut Vec::new()), last) {
            (LastTwo { first: Some(first), second: Some(second) }, &[first_at, second_at]) => {
                let open_after = |at| self.loops.after(second, first.kind, at).open;
                let earlier = first.open.iter().take_while(|&at| at < first_at);
                let before: u64 = earlier.map(|at| open_after(at).len()).sum();
                before + open_after(first_at).place_of(second_at) as u64
            }
            (LastTwo { first: Some(only), .. }, &[at]) => only.open.place_of(at) as u64,
            _ => 0,
        }
    }
}

impl<const W: usize> Table for Leaves<W> {
    fn count(&self) -> u128 {
        self.firsts[self.firsts.len() - 1].into()
    }

    fn unrank_many(&self, ranks: &[u128], out: &mut [Position]) {
        let mut boards = out.chunks_exact_mut(self.loops.rules.ships().len());
        let mut ships = Vec::new();
        let mut paths = vec![0; GROUP * self.stride];
        cpu::tuned(
            #[inline(always)]
            || {
                for ranks in ranks.chunks(GROUP) {
                    let leaves = self.leaves_of(ranks);
                    // Copying the paths first, a step of each at a time, overlaps their cache
                    // misses too.
                    for step in 0..self.stride {
                        for (path, &leaf) in paths.chunks_exact_mut(self.stride).zip(&leaves) {
                            path[step] = self.paths[leaf * self.stride + step];
                        }
                    }
                    for (number, (&rank, board)) in ranks.iter().zip(&mut boards).enumerate() {
                        let path = &paths[number * self.stride..][..self.stride];
                        let before = rank as u64 - self.firsts[leaves[number]];
                        let after = self.firsts[leaves[number] + 1] - 1 - rank as u64;
                        self.unrank(path, Place { before, after }, &mut ships, board);
                    }
                }
            },
        );
    }

    fn unrank_range(&self, ranks: Range<u64>, out: &mut [Position]) {
        walk(self, ranks, out);
    }

    fn rank(&self, ships: &[Placed]) -> Option<u128> {
        let loops = &self.loops;
        let is_on_board = |cover: &[Placed]| cover.iter().all(|ship| ships.contains(ship));
        let number = loops.starts.iter().position(|start| is_on_board(&start.cover))?;
        let start = &loops.starts[number];

        // The position that each loop chose. Twins come in ascending order, as the loops have them.
        let mut unmatched = ships.to_vec();
        unmatched.retain(|ship| !start.cover.contains(ship));
        let mut chosen = Vec::new();
        for &Pending { kind, .. } in &start.pending {
            let next = unmatched.iter().position(|ship| ship.kind == kind)?;
            let ship = unmatched.remove(next);
            chosen.push(loops.free[kind].binary_search(&ship.position).ok()?);
        }
        let (looped, last) = chosen.split_at(chosen.len().saturating_sub(2));

        let mut path = vec![number as u16];
        path.extend(looped.iter().map(|&at| at as u16));
        path.resize(self.stride, 0);
        let rank = self.firsts[self.leaf_with(&path)] + self.rank_in_leaf(&path, last);
        Some(rank.into())
    }
}
