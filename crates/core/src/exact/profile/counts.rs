//! The number of ways to finish the scan from each node, with each live subfleet.
//!
//! The counts are in one list, in the order computed: from the last node to the root, and
//! within a node by ascending subfleet. A *slot* is an index into that list.

use std::hint::select_unpredictable;
use std::ops::{Add, Mul, Sub};

use super::graph::{Effect, Graph};
use crate::budget::Budget;
use crate::{Error, Progress, cpu, frozen};

/// An unsigned integer for counts.
pub(super) trait Count:
    Copy
    + Ord
    + Default
    + Send
    + Sync
    + 'static
    + From<bool>
    + Into<u128>
    + TryFrom<u128>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
{
    /// The value that stands for an overflow.
    const OVERFLOW: Self;

    fn saturating_add(self, other: Self) -> Self;
}

macro_rules! impl_count {
    ($($type:ty)+) => {$(
        impl Count for $type {
            const OVERFLOW: Self = Self::MAX;

            #[inline(always)]
            fn saturating_add(self, other: Self) -> Self {
                <$type>::saturating_add(self, other)
            }
        }
    )+};
}

impl_count!(u64 u128);

/// What the counts are for, which says how many must be in memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    /// Only the root's count is wanted. Others are dropped once no edge still leads to them.
    Count,
    /// Every count is kept.
    Ranks,
    /// Every count is kept, and will be joined by a count of the ways to arrive.
    Tally,
}

/// Computes the counts. For [`Goal::Count`], only the last of them are returned.
pub(super) fn fill<const W: usize, C: Count>(
    graph: &Graph<W>,
    goal: Goal,
    budget: &Budget,
    progress: &Progress,
) -> Result<Vec<C>, Error> {
    let room = frozen::room_for_counts(graph.bytes(), size_of::<C>(), budget);
    let kept = match goal {
        Goal::Count => 0,
        Goal::Ranks => graph.counts,
        Goal::Tally => graph.counts.saturating_mul(2),
    };
    if kept > room || graph.counts > budget.most_counts {
        return Err(Error::OverBudget);
    }
    let first_needed = first_slots_needed(graph);
    let before_edge = subfleets_before_edges(graph);

    // One more, for the zero that `GraphCounts::new` adds.
    let mut counts = Vec::with_capacity(kept.min(graph.counts) + 1);
    let mut dropped = 0;
    // The sums of the current node, by subfleet, and a spare that is never read.
    let mut sums = vec![C::default(); graph.classes.subfleets() + 1];
    for (cell, layer) in graph.layers.iter().enumerate().rev() {
        progress.check()?;
        // Dropping moves the other counts, so it waits until it frees a good share.
        let unneeded = first_needed[cell].saturating_sub(dropped).min(counts.len());
        if goal == Goal::Count && unneeded > counts.len() / 4 {
            counts.drain(..unneeded);
            dropped += unneeded;
        }
        // The end of the board has one way to finish, and no edges.
        let ways_by_stopping = C::from(cell + 1 == graph.layers.len());
        let layer_start = counts.len();
        cpu::tuned(
            #[inline(always)]
            || {
                for node in layer.clone().rev() {
                    let live = &graph.nodes[node].live;
                    if live.is_empty() {
                        continue;
                    }
                    live.each(|subfleet| sums[subfleet] = ways_by_stopping);
                    for edge in graph.edges_of(node) {
                        let far_end = &graph.nodes[edge.to as usize];
                        let before = &before_edge[usize::from(edge.class)];
                        let mut slot = far_end.first_count as usize - dropped;
                        // This also adds to sums that are not live here. They are never read.
                        far_end.live.each(|after| {
                            let sum = &mut sums[usize::from(before[after])];
                            *sum = sum.saturating_add(counts[slot]);
                            slot += 1;
                        });
                    }
                    live.each(|subfleet| counts.push(sums[subfleet]));
                }
            },
        );
        if counts[layer_start..].contains(&C::OVERFLOW) {
            return Err(Error::Overflow);
        }
        if counts.len() > room {
            return Err(Error::OverBudget);
        }
    }
    Ok(counts)
}

/// For each cell, the first slot that its layer, or any earlier one, reads.
fn first_slots_needed<const W: usize>(graph: &Graph<W>) -> Vec<usize> {
    let mut slots = Vec::with_capacity(graph.layers.len());
    let mut first = graph.counts;
    for layer in &graph.layers {
        let edges = &graph.edges[graph.edge_range(layer.clone())];
        if let Some(furthest) = edges.iter().map(|edge| edge.to as usize).max() {
            first = first.min(graph.nodes[furthest].first_count as usize);
        }
        slots.push(first);
    }
    slots
}

/// For each class of edge and each subfleet after it, the subfleet before it. Where there is none,
/// the table has the number after the last subfleet, which spares the inner loop a branch.
fn subfleets_before_edges<const W: usize>(graph: &Graph<W>) -> Vec<Vec<u16>> {
    let subfleets = graph.classes.subfleets();
    let mut tables = Vec::new();
    for &Effect { able, unit } in &graph.effects {
        let mut table = vec![subfleets as u16; subfleets];
        for before in able.iter() {
            table[before - unit] = before as u16;
        }
        tables.push(table);
    }
    tables
}

/// A graph with its counts.
pub(super) struct GraphCounts<const W: usize, C> {
    pub graph: Graph<W>,
    /// The counts, and then a zero.
    values: Vec<C>,
    pub boards: u128,
}

impl<const W: usize, C: Count> GraphCounts<W, C> {
    pub fn new(graph: Graph<W>, mut values: Vec<C>) -> Result<Self, Error> {
        // The root comes last, and has one subfleet if it has any.
        let unnamed: u128 = values.last().map_or(0, |&count| count.into());
        let boards = unnamed.checked_mul(graph.classes.namings).ok_or(Error::Overflow)?;
        values.push(C::default());
        Ok(Self { graph, values, boards })
    }

    /// The number of slots, including the final zero.
    pub fn slots(&self) -> usize {
        self.values.len()
    }

    /// The slot of a node with a subfleet, or that of the zero if the subfleet is not live there.
    #[inline(always)]
    pub fn slot(&self, node: usize, subfleet: usize) -> usize {
        self.slot_if(true, node, subfleet)
    }

    /// As [`GraphCounts::slot`] if `possible`, and otherwise the slot of the zero. It does not
    /// branch.
    #[inline(always)]
    pub fn slot_if(&self, possible: bool, node: usize, subfleet: usize) -> usize {
        let node = &self.graph.nodes[node];
        let slot = node.first_count as usize + node.live.index_of(subfleet);
        select_unpredictable(possible & node.live.contains(subfleet), slot, self.values.len() - 1)
    }

    #[inline(always)]
    pub fn at(&self, slot: usize) -> C {
        self.values[slot]
    }
}
