//! Ranks from the nested loops.
//!
//! A *leaf* is a cover with a position for all but the last two ships. Boards are ranked by leaf,
//! then by the positions of those two.

use super::loops::{Loops, Turn};
use crate::exact::Table;
use crate::space::Placed;
use crate::{Error, Position, Progress, cpu};

/// The most leaves in a table, at about 20 bytes each.
pub(super) const MOST_LEAVES: f64 = 2e7;

/// Ranks looked up together, so that their cache misses overlap.
const GROUP: usize = 64;

pub(super) struct Leaves<const W: usize> {
    loops: Loops<W>,
    /// For each leaf, the index of its start and then of each position, padded to `stride`.
    paths: Vec<u16>,
    stride: usize,
    /// The first rank of each leaf, and then the count.
    firsts: Vec<u64>,
    /// For each value of `rank >> shift`, the leaf of the least such rank.
    guide: Vec<u32>,
    shift: u32,
}

impl<const W: usize> Leaves<W> {
    pub fn new(loops: Loops<W>, progress: &Progress) -> Result<Self, Error> {
        let deepest = loops.starts.iter().map(|start| start.turns.len()).max().unwrap_or(0);
        let stride = 1 + deepest.saturating_sub(2);
        let (mut paths, mut firsts, mut count) = (Vec::new(), vec![0], 0);
        loops.each_tail(progress, |start, placed, tail| {
            let mut leaf = |last: Option<usize>, boards: u64| {
                if boards > 0 {
                    paths.push(start as u16);
                    paths.extend(placed.iter().copied().chain(last).map(|at| at as u16));
                    paths.resize(firsts.len() * stride, 0);
                    count += boards;
                    firsts.push(count);
                }
            };
            match *tail {
                [a, b, c] if a.kind == b.kind => a.open.each(|at| {
                    leaf(Some(at), loops.boards(&[b, c].map(|turn| loops.after(turn, a.kind, at))));
                }),
                [_, b, c] => {
                    loops.ways(tail, 0, |at, ways| {
                        leaf(Some(at), ways >> u32::from(b.kind == c.kind))
                    });
                }
                _ => leaf(None, loops.boards(tail)),
            }
        })?;
        let shift = (count / firsts.len() as u64).max(1).ilog2();
        let mut guide = Vec::new();
        for (leaf, &end) in firsts[1..].iter().enumerate() {
            guide.resize(((end - 1) >> shift) as usize + 1, leaf as u32);
        }
        Ok(Self { loops, paths, stride, firsts, guide, shift })
    }

    /// Lists the ships of a leaf, and returns the turns left, of which the last may be missing.
    #[inline(always)]
    fn open(&self, path: &[u16], ships: &mut Vec<Placed>) -> [Option<Turn<W>>; 2] {
        let start = &self.loops.starts[usize::from(path[0])];
        let (looped, tail) = start.turns.split_at(start.turns.len().saturating_sub(2));
        let mut tail = [tail.first().copied(), tail.get(1).copied()];
        ships.clear();
        ships.extend(start.cover.iter().copied());
        for (turn, &at) in looped.iter().zip(&path[1..]) {
            ships.push((turn.kind, self.loops.free[turn.kind][usize::from(at)]));
            for later in tail.iter_mut().flatten() {
                *later = self.loops.after(*later, turn.kind, at.into());
            }
        }
        tail
    }

    /// Writes the board that has `skipped` boards before it in its leaf.
    #[inline(always)]
    fn unrank(
        &self,
        path: &[u16],
        mut skipped: u64,
        ships: &mut Vec<Placed>,
        out: &mut [Position],
    ) {
        const COUNTED: &str = "the leaf was counted from the same sets";
        let [mut last, second] = self.open(path, ships);
        if let (Some(first), Some(second)) = (last, second) {
            let at = first.open.find(
                #[inline(always)]
                |at| {
                    let boards = self.loops.after(second, first.kind, at).open.len();
                    skipped.checked_sub(boards).map(|rest| skipped = rest).is_none()
                },
            );
            let at = at.expect(COUNTED);
            ships.push((first.kind, self.loops.free[first.kind][at]));
            last = Some(self.loops.after(second, first.kind, at));
        }
        if let Some(Turn { kind, open }) = last {
            ships.push((kind, self.loops.free[kind][open.nth(skipped as usize).expect(COUNTED)]));
        }
        self.loops.rules.fleet().arrange(ships, out);
    }

    fn path(&self, leaf: usize) -> &[u16] {
        &self.paths[leaf * self.stride..][..self.stride]
    }
}

impl<const W: usize> Table for Leaves<W> {
    fn count(&self) -> u128 {
        self.firsts[self.firsts.len() - 1].into()
    }

    fn unrank_many(&self, ranks: &[u128], out: &mut [Position]) {
        let mut boards = out.chunks_exact_mut(self.loops.rules.ships().len());
        let (mut ships, mut paths) = (Vec::new(), vec![0; GROUP * self.stride]);
        cpu::tuned(
            #[inline(always)]
            || {
                for ranks in ranks.chunks(GROUP) {
                    let mut leaves = [0; GROUP];
                    for (leaf, &rank) in leaves.iter_mut().zip(ranks) {
                        *leaf = self.guide[(rank as u64 >> self.shift) as usize] as usize;
                    }
                    for (leaf, &rank) in leaves.iter_mut().zip(ranks) {
                        *leaf += usize::from(self.firsts[*leaf + 1] <= rank as u64);
                    }
                    for (leaf, &rank) in leaves.iter_mut().zip(ranks) {
                        while self.firsts[*leaf + 1] <= rank as u64 {
                            *leaf += 1;
                        }
                    }
                    for (path, &leaf) in paths.chunks_exact_mut(self.stride).zip(&leaves) {
                        path.copy_from_slice(self.path(leaf));
                    }
                    let found = ranks.iter().zip(leaves).zip(paths.chunks_exact(self.stride));
                    for (((&rank, leaf), path), board) in found.zip(&mut boards) {
                        self.unrank(path, rank as u64 - self.firsts[leaf], &mut ships, board);
                    }
                }
            },
        );
    }

    fn rank(&self, ships: &[Placed]) -> Option<u128> {
        let loops = &self.loops;
        let start =
            loops.starts.iter().position(|s| s.cover.iter().all(|ship| ships.contains(ship)))?;
        let mut rest: Vec<(usize, usize)> = (ships.iter())
            .filter_map(|&(kind, at)| Some((kind, loops.free[kind].binary_search(&at).ok()?)))
            .collect();
        let mut take =
            |turn: &Turn<W>| Some(rest.remove(rest.iter().position(|s| s.0 == turn.kind)?).1);
        let indices: Vec<usize> =
            loops.starts[start].turns.iter().map(&mut take).collect::<Option<_>>()?;
        let (looped, tail) = indices.split_at(indices.len().saturating_sub(2));

        let mut path: Vec<u16> = [start].iter().chain(looped).map(|&at| at as u16).collect();
        path.resize(self.stride, 0);
        let (mut leaf, mut end) = (0, self.firsts.len() - 1);
        while end - leaf > 1 {
            let middle = leaf.midpoint(end);
            *(if self.path(middle) <= &path[..] { &mut leaf } else { &mut end }) = middle;
        }
        let within = match (self.open(&path, &mut Vec::new()), tail) {
            ([Some(first), Some(second)], &[at, last]) => {
                let open = |at| loops.after(second, first.kind, at).open;
                let mut before = open(at).place_of(last) as u64;
                first
                    .open
                    .each(|earlier| before += if earlier < at { open(earlier).len() } else { 0 });
                before
            }
            ([Some(only), _], &[at]) => only.open.place_of(at) as u64,
            _ => 0,
        };
        Some((self.firsts[leaf] + within).into())
    }
}
