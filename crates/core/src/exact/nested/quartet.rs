//! A formula for the last four ships, for counts and tallies.
//!
//! Call the ships the *outer*, the *inner*, B and C. For each placement of the outer one, this
//! gives the ways to place B and C beside every placement of the inner one at once. Those are the
//! pairs that both leave open, less their clashes. By inclusion and exclusion, all that cannot be
//! worked out for each of the two alone is what *both* rule out: placements of B, placements of C,
//! and clashes.
//!
//! The outer ship rules out only a few placements. Each has a row in a table, which says for every
//! inner placement how many of its clashes that one rules out too. So the work is a few sums of
//! rows, which are vectors, and it grows with the conflicts and not with the square of the board.

use std::cell::OnceCell;
use std::ops::Range;

use super::loops::{Loops, Pending};
use super::matrix::{LANES, Matrix, joined};
use crate::bits::Bits;
use crate::cpu;

/// The most words in a set of placements, since the tables grow with their square.
const MOST_WORDS: usize = 32;

/// The most placements of one kind that one placement may rule out, so that the sums fit their
/// bits.
const MOST_CONFLICTS: u64 = 500;

/// A sum of rows counts clashes in its low bits, and placements from this bit up.
const PLACEMENT_BIT: u32 = 20;

/// The entry of a row for an inner placement that rules out the row's own placement.
const RULED_OUT: u16 = u16::MAX;

/// What one ship leaves to B and C, for each of its placements.
#[derive(Default)]
struct Alone {
    b_kept: Vec<u32>,
    c_kept: Vec<u32>,
    clashes: Vec<u32>,
}

/// The tables and the buffers of the formula.
pub(super) struct Quartet<'a, const W: usize> {
    loops: &'a Loops<W>,
    /// For each ordered pair of kinds that has been needed, 1 where their placements conflict.
    conflicts: Vec<OnceCell<Matrix>>,
    /// For B and for C, the table of each placement's clashes that an inner placement rules out.
    tables: [Matrix; 2],
}

impl<'a, const W: usize> Quartet<'a, W> {
    /// `None` where the tables would be too large, or their entries would overflow.
    pub fn new(loops: &'a Loops<W>) -> Option<Self> {
        let kinds = loops.free.len();
        let mut all =
            (0..kinds * kinds).flat_map(|pair| loops.conflicts(pair / kinds, pair % kinds));
        let is_needed = loops.starts.iter().any(|start| start.pending.len() >= 4);
        let suits = is_needed && W <= MOST_WORDS && all.all(|set| set.len() <= MOST_CONFLICTS);
        suits.then(|| {
            let conflicts = (0..kinds * kinds).map(|_| OnceCell::new()).collect();
            Self { loops, conflicts, tables: Default::default() }
        })
    }

    fn columns(&self, kind: usize) -> usize {
        self.loops.free[kind].len().next_multiple_of(LANES)
    }

    /// Fills the table of `ship`, whose clashes are with `partner`.
    #[inline(always)]
    fn fill(&mut self, which: usize, ship: Pending<W>, partner: Pending<W>, inner: usize) {
        let loops = self.loops;
        let width = self.columns(inner) / LANES;
        let [own, theirs] = [ship.kind, partner.kind].map(|kind| {
            let sets = || Matrix::of_sets(loops.conflicts(kind, inner), width);
            self.conflicts[kind * loops.free.len() + inner].get_or_init(sets)
        });
        let table = &mut self.tables[which];
        table.resize(loops.free[ship.kind].len(), width);
        ship.open.each(
            #[inline(always)]
            |at| {
                let clashing = loops.conflicts(ship.kind, partner.kind)[at] & partner.open;
                let mut span = own.span(at);
                clashing.each(|other| span = joined(span.clone(), theirs.span(other)));
                let row = table.clear(at, span);
                clashing.each(
                    #[inline(always)]
                    |other| theirs.fold_into(other, row, u16::wrapping_add),
                );
                own.fold_into(at, row, |entry, one| entry | one.wrapping_mul(RULED_OUT));
            },
        );
    }

    #[inline(always)]
    fn alone(&self, ship: Pending<W>, b: Pending<W>, c: Pending<W>) -> Alone {
        let zeros = vec![0; self.columns(ship.kind)];
        let mut alone = Alone { b_kept: zeros.clone(), c_kept: zeros.clone(), clashes: zeros };
        self.loops.three_ships(
            [ship, b, c],
            #[inline(always)]
            |at, ways| {
                let b_kept = (b.open - self.loops.conflicts(ship.kind, b.kind)[at]).len();
                let c_kept = (c.open - self.loops.conflicts(ship.kind, c.kind)[at]).len();
                alone.b_kept[at] = b_kept as u32;
                alone.c_kept[at] = c_kept as u32;
                alone.clashes[at] = (b_kept * c_kept - ways) as u32;
            },
        );
        alone
    }

    /// Sums the rows of the placements of a ship that the outer one rules out, and returns the span
    /// of the sum. A clash of two such placements is left to the caller where the inner ship rules
    /// out both.
    #[inline(always)]
    fn sum_rows(
        &self,
        which: usize,
        clashes: &[Bits<W>],
        lost: Bits<W>,
        partner_kept: Bits<W>,
        sums: &mut [u32],
    ) -> Range<usize> {
        let table = &self.tables[which];
        let mut span = 0..0;
        lost.each(
            #[inline(always)]
            |at| {
                // The partner's rows have the clashes whose other placement is lost too.
                let if_ruled_out = (1 << PLACEMENT_BIT) + (clashes[at] & partner_kept).len() as u32;
                table.fold_into(at, sums.as_chunks_mut().0, |sum, entry| {
                    sum.wrapping_add(if entry == RULED_OUT { if_ruled_out } else { entry.into() })
                });
                span = joined(span.clone(), table.span(at));
            },
        );
        span.start * LANES..span.end * LANES
    }

    /// For each placement of the outer ship and each of the inner one, the ways to place the other
    /// three, with twins told apart.
    pub fn completions(&mut self, ships: [Pending<W>; 4]) -> [Vec<u64>; 2] {
        cpu::tuned(
            #[inline(always)]
            || self.untuned_completions(ships),
        )
    }

    #[inline(always)]
    fn untuned_completions(&mut self, [outer, inner, b, c]: [Pending<W>; 4]) -> [Vec<u64>; 2] {
        const CLASHES: u32 = (1 << PLACEMENT_BIT) - 1;
        self.fill(0, b, c, inner.kind);
        self.fill(1, c, b, inner.kind);
        let loops = self.loops;
        let b_clashes = loops.conflicts(b.kind, c.kind);
        let c_clashes = loops.conflicts(c.kind, b.kind);
        let all_clashes: u64 = b.open.iter().map(|at| (b_clashes[at] & c.open).len()).sum();
        let by_outer = self.alone(outer, b, c);
        let by_inner = self.alone(inner, b, c);

        let columns = self.columns(inner.kind);
        let mut open = vec![0u32; columns];
        inner.open.each(|at| open[at] = u32::MAX);
        let mut b_sums = vec![0; columns];
        let mut c_sums = vec![0; columns];
        let mut ways = vec![0u32; columns];
        let mut outer_ways = vec![0; self.columns(outer.kind)];
        let mut inner_ways = vec![0; columns];
        for at in outer.open.iter() {
            let b_lost = b.open & loops.conflicts(outer.kind, b.kind)[at];
            let c_lost = c.open & loops.conflicts(outer.kind, c.kind)[at];
            let b_span = self.sum_rows(0, b_clashes, b_lost, c.open - c_lost, &mut b_sums);
            let c_span = self.sum_rows(1, c_clashes, c_lost, b.open - b_lost, &mut c_sums);

            // Each change is what the outer ship leaves minus the total, so it wraps below zero.
            let b_change = by_outer.b_kept[at].wrapping_sub(b.open.len() as u32);
            let c_change = by_outer.c_kept[at].wrapping_sub(c.open.len() as u32);
            let clash_change = by_outer.clashes[at].wrapping_sub(all_clashes as u32);
            let kept = by_inner.b_kept.iter().zip(&by_inner.c_kept).zip(&by_inner.clashes);
            let shared = b_sums.iter().zip(&c_sums).zip(&open);
            for ((ways, ((b_kept, c_kept), clashes)), ((b_sum, c_sum), open)) in
                ways.iter_mut().zip(kept).zip(shared)
            {
                let b_kept = b_kept.wrapping_add(b_change).wrapping_add(b_sum >> PLACEMENT_BIT);
                let c_kept = c_kept.wrapping_add(c_change).wrapping_add(c_sum >> PLACEMENT_BIT);
                let clashes = clashes
                    .wrapping_add(clash_change)
                    .wrapping_add((b_sum & CLASHES) + (c_sum & CLASHES));
                *ways = b_kept.wrapping_mul(c_kept).wrapping_sub(clashes) & open;
            }

            let ruled_out = loops.conflicts(outer.kind, inner.kind)[at];
            for near in b_span.start.max(c_span.start)..b_span.end.min(c_span.end) {
                let has_both = b_sums[near].min(c_sums[near]) > CLASHES;
                if has_both && open[near] != 0 && !ruled_out.contains(near) {
                    let b_twice = b_lost & loops.conflicts(inner.kind, b.kind)[near];
                    let c_twice = c_lost & loops.conflicts(inner.kind, c.kind)[near];
                    let mut clashes = 0;
                    b_twice.each(
                        #[inline(always)]
                        |lost| clashes += (b_clashes[lost] & c_twice).len(),
                    );
                    ways[near] = ways[near].wrapping_sub(clashes as u32);
                }
            }
            ruled_out.each(|near| ways[near] = 0);

            inner_ways.iter_mut().zip(&ways).for_each(|(sum, &ways)| *sum += u64::from(ways));
            outer_ways[at] = ways.iter().map(|&ways| u64::from(ways)).sum();
            b_sums[b_span].fill(0);
            c_sums[c_span].fill(0);
        }
        [outer_ways, inner_ways]
    }
}
