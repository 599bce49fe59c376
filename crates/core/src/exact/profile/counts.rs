//! The number of ways to finish the scan from each node, with each live stock.

use std::ops::{Add, Mul, Sub};

use super::MOST_BYTES;
use super::graph::{Graph, Use};
use crate::exact::Tally;
use crate::{Error, Progress, cpu};

/// The most counts computed, where they need not all be kept.
const MOST_COUNTS: usize = 1_500_000_000;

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
    const FULL: Self;

    fn add_or_fill(self, other: Self) -> Self;
}

macro_rules! count {
    ($($type:ty)+) => {$(
        impl Count for $type {
            const FULL: Self = Self::MAX;

            #[inline(always)]
            fn add_or_fill(self, other: Self) -> Self {
                self.saturating_add(other)
            }
        }
    )+};
}

count!(u64 u128);

/// Computes the counts, if `copies` of them fit the budget. With no copies wanted, only the last
/// counts are returned, and the others are dropped as soon as no edge is left that leads to them.
pub(super) fn fill<const W: usize, C: Count>(
    graph: &Graph<W>,
    copies: usize,
    progress: &Progress,
) -> Result<Vec<C>, Error> {
    let room = MOST_BYTES.saturating_sub(graph.bytes()) / size_of::<C>();
    if graph.live * copies > room || graph.live > MOST_COUNTS {
        return Err(Error::OverBudget);
    }
    // For each cell, the first count that its nodes, or any earlier ones, still need.
    let mut needed = graph.live;
    let needed = graph.layers.iter().map(|layer| {
        let edges = graph.nodes[layer.start].edges as usize..graph.nodes[layer.end].edges as usize;
        let furthest = graph.edges[edges].iter().map(|edge| edge.to as usize).max();
        needed = furthest.map_or(needed, |node| needed.min(graph.nodes[node].counts as usize));
        needed
    });
    let needed: Vec<usize> = needed.collect();

    // For each class and each stock after its edge, the stock before, or a spare slot.
    let spare = graph.stock.size();
    let before = graph.uses.iter().map(|&Use { needs, unit }| {
        let before = |after: usize| Some(after + unit).filter(|&s| s < spare && needs.contains(s));
        (0..spare).map(|after| before(after).unwrap_or(spare) as u16).collect()
    });
    let before: Vec<Vec<u16>> = before.collect();

    let (mut counts, mut dropped) = (Vec::with_capacity(graph.live * copies.min(1) + 1), 0);
    let mut sums = vec![C::default(); spare + 1];
    for (cell, layer) in graph.layers.iter().enumerate().rev() {
        progress.check()?;
        let unneeded = needed[cell].saturating_sub(dropped).min(counts.len());
        if copies == 0 && unneeded > counts.len() / 4 {
            counts.drain(..unneeded);
            dropped += unneeded;
        }
        let at_end = C::from(cell + 1 == graph.layers.len());
        let start = counts.len();
        cpu::tuned(
            #[inline(always)]
            || {
                for node in layer.clone().rev().filter(|&node| !graph.nodes[node].live.is_empty()) {
                    let live = &graph.nodes[node].live;
                    live.each(|stock| sums[stock] = at_end);
                    for edge in &graph.edges[graph.edges_of(node)] {
                        let (to, before) =
                            (&graph.nodes[edge.to as usize], &before[usize::from(edge.class)]);
                        let mut next = to.counts as usize - dropped;
                        to.live.each(|after| {
                            let sum = &mut sums[usize::from(before[after])];
                            *sum = sum.add_or_fill(counts[next]);
                            next += 1;
                        });
                    }
                    live.each(|stock| counts.push(sums[stock]));
                }
            },
        );
        if counts[start..].contains(&C::FULL) {
            return Err(Error::Overflow);
        }
        if counts.len() > room {
            return Err(Error::OverBudget);
        }
    }
    Ok(counts)
}

/// A graph with its counts.
pub(super) struct Counts<const W: usize, C> {
    pub graph: Graph<W>,
    /// The counts, and then a zero.
    values: Vec<C>,
    pub boards: u128,
}

impl<const W: usize, C: Count> Counts<W, C> {
    pub fn new(graph: Graph<W>, mut values: Vec<C>) -> Result<Self, Error> {
        // The root comes last, and has one stock if it has any.
        let unnamed: u128 = values.last().map_or(0, |&count| count.into());
        let boards = unnamed.checked_mul(graph.stock.namings).ok_or(Error::Overflow)?;
        values.push(C::default());
        Ok(Self { graph, values, boards })
    }

    /// Where the count of a node with a stock is. It is that of the zero if the stock is not live.
    #[inline(always)]
    pub fn place(&self, node: usize, stock: usize, possible: bool) -> usize {
        let node = &self.graph.nodes[node];
        let place = node.counts as usize + node.live.place_of(stock);
        std::hint::select_unpredictable(
            possible & node.live.contains(stock),
            place,
            self.values.len() - 1,
        )
    }

    #[inline(always)]
    pub fn at(&self, place: usize) -> C {
        self.values[place]
    }

    /// Multiplies the ways to reach each edge by the ways to go on from it.
    pub fn tally(&self, progress: &Progress) -> Result<Tally, Error> {
        let graph = &self.graph;
        let mut tally = Tally::new(&graph.stock.rules);
        tally.boards = self.boards;
        let mut arrivals = vec![C::default(); self.values.len()];
        arrivals[self.place(0, graph.stock.size() - 1, true)] = C::from(true);
        for layer in &graph.layers {
            progress.check()?;
            // For each class and direction, the position at this cell and its boards.
            let mut through = vec![[None; 2]; graph.uses.len()];
            cpu::tuned(
                #[inline(always)]
                || {
                    for node in layer.clone() {
                        for edge in &graph.edges[graph.edges_of(node)] {
                            let (class, to) = (usize::from(edge.class), edge.to as usize);
                            let Use { needs, unit } = graph.uses[class];
                            let stocks =
                                graph.nodes[node].live & needs & graph.nodes[to].live.raised(unit);
                            let slot =
                                &mut through[class][usize::from(edge.position.is_vertical())];
                            let (_, boards) = slot.get_or_insert((edge.position, C::default()));
                            stocks.each(
                                #[inline(always)]
                                |stock| {
                                    let ways = arrivals[self.place(node, stock, true)];
                                    let next = self.place(to, stock - unit, true);
                                    arrivals[next] = arrivals[next] + ways;
                                    *boards = *boards + ways * self.values[next];
                                },
                            );
                        }
                    }
                },
            );
            for (class, slots) in through[..graph.stock.classes.len()].iter().enumerate() {
                for &(position, boards) in slots.iter().flatten() {
                    let shares = graph.stock.shares(class);
                    shares.for_each(|(kind, namings)| {
                        tally.add(kind, position, boards.into() * namings)
                    });
                }
            }
        }
        Ok(tally)
    }
}
