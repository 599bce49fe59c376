//! The graph of profiles, and the stocks that are alive at each.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{MOST_BYTES, Stock};
use crate::bitboard::Patch;
use crate::exact::bits::Bits;
use crate::space::Space;
use crate::{Cell, Error, Position, Progress, Size, cpu};

/// A profile at one cell.
#[derive(Clone, Copy)]
pub(super) struct Node<const W: usize> {
    /// The stocks with which the scan can both reach this node and go on to a board.
    pub live: Bits<W>,
    /// Where its counts start, one for each live stock.
    pub counts: u32,
    /// Where its edges start. They end where those of the next node start.
    pub edges: u32,
}

/// A choice at a node: water, which always comes first, or a ship.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub to: u32,
    pub position: Position,
    /// The class of the ship. Water is the class after the last.
    pub class: u8,
    /// How many cells the scan advances.
    pub stride: u8,
}

/// What an edge of one class does to a stock.
#[derive(Clone, Copy)]
pub(super) struct Use<const W: usize> {
    /// The stocks that have such a ship.
    pub needs: Bits<W>,
    pub unit: usize,
}

pub(super) struct Graph<const W: usize> {
    pub stock: Stock,
    pub uses: Vec<Use<W>>,
    /// The nodes in scan order from the root, and then one that only ends the edges.
    pub nodes: Vec<Node<W>>,
    pub edges: Vec<Edge>,
    /// For each cell, and for the end of the board, its nodes.
    pub layers: Vec<Range<usize>>,
    /// The number of live stocks over all nodes.
    pub live: usize,
    pub scan: Scan,
}

/// The order of the cells.
#[derive(Clone, Copy)]
pub(super) struct Scan(Size);

impl Scan {
    pub fn index(self, Cell { x, y }: Cell) -> usize {
        let (x, y, Self(size)) = (usize::from(x), usize::from(y), self);
        if size.width() <= size.height() { y * size.width() + x } else { x * size.height() + y }
    }

    /// The cells of a patch from `start` on, as bits, if none is 127 or more ahead.
    fn window(self, patch: Patch, start: usize) -> Option<u128> {
        let mut ahead = patch.cells().filter_map(|cell| self.index(cell).checked_sub(start));
        ahead.try_fold(0, |window, bit| (bit < 127).then(|| window | 1 << bit))
    }
}

/// A way to go on from one cell, with its masks.
struct Step {
    body: u128,
    zone: u128,
    class: usize,
    position: Position,
}

/// The steps from each cell.
fn steps(space: &Space, stock: &Stock, scan: Scan) -> Option<Vec<Vec<Step>>> {
    let water =
        || Step { body: 1, zone: 1, class: stock.classes.len(), position: Position::default() };
    let mut steps: Vec<_> = (0..space.rules.size().area()).map(|_| vec![water()]).collect();
    space.hits.iter().for_each(|hit| steps[scan.index(hit.cell)].clear());
    for (class, ships) in stock.classes.iter().enumerate() {
        for &position in &ships.allowed {
            let start = scan.index(position.cell());
            let body = scan.window(Patch::body(position, ships.length), start)?;
            let zone = scan.window(space.rules.zone(position, ships.length), start)?;
            steps[start].push(Step { body, zone, class, position });
        }
    }
    Some(steps)
}

/// For each cell, the cells ahead that can only be water. Denying those from the start lets
/// profiles that differ only there be one node.
fn dead_ahead(steps: &[Vec<Step>], water: usize) -> Vec<u128> {
    let mut used = 0;
    let dead = steps.iter().map(|steps| {
        let ships = steps.iter().filter(|step| step.class != water);
        used = ships.fold(used >> 1, |used: u128, step| used | step.body);
        used & 1 == 0 && !steps.is_empty()
    });
    let mut ahead: Vec<u128> = dead.map(u128::from).chain([0]).collect();
    // The top bit stays clear, so that a run of denied cells is always shorter than a window.
    (0..steps.len()).rev().for_each(|cell| ahead[cell] |= ahead[cell + 1] << 2 >> 1);
    ahead
}

/// The nodes found so far at a cell that the scan has not reached.
#[derive(Default)]
struct Frontier<const W: usize> {
    places: FxHashMap<u128, u32>,
    profiles: Vec<(u128, Bits<W>)>,
}

impl<const W: usize> Graph<W> {
    pub fn new(space: &Space, stock: Stock, progress: &Progress) -> Result<Self, Error> {
        let scan = Scan(space.rules.size());
        let steps = steps(space, &stock, scan).ok_or(Error::OverBudget)?;
        let uses = stock.classes.iter().map(|class| {
            let has_one = |stock: &usize| !(stock / class.unit).is_multiple_of(class.ships + 1);
            Use { needs: Bits::of((0..stock.size()).filter(has_one)), unit: class.unit }
        });
        let uses = uses.chain([Use { needs: Bits::below(stock.size()), unit: 0 }]).collect();
        let mut graph =
            Self { stock, uses, nodes: vec![], edges: vec![], layers: vec![], live: 0, scan };
        cpu::tuned(
            #[inline(always)]
            || graph.explore(&steps, progress),
        )?;
        cpu::tuned(
            #[inline(always)]
            || graph.prune(progress),
        )?;
        Ok(graph)
    }

    /// Its share of the budget. The sizes are fixed, so that a change of layout changes no stream.
    pub fn bytes(&self) -> usize {
        (8 * W + 8) * self.nodes.len() + 8 * self.edges.len()
    }

    #[inline(always)]
    pub fn edges_of(&self, node: usize) -> Range<usize> {
        self.nodes[node].edges as usize..self.nodes[node + 1].edges as usize
    }

    /// Finds every node, with the stocks that reach it. An edge points to a place in its layer.
    #[inline(always)]
    fn explore(&mut self, steps: &[Vec<Step>], progress: &Progress) -> Result<(), Error> {
        let dead = dead_ahead(steps, self.stock.classes.len());
        let mut frontiers: Vec<Frontier<W>> = dead.iter().map(|_| Frontier::default()).collect();
        frontiers[0].profiles.push((0, Bits::of([self.stock.size() - 1])));
        for cell in 0..frontiers.len() {
            progress.check()?;
            let (profiles, before) = (std::mem::take(&mut frontiers[cell]).profiles, self.bytes());
            self.layers.push(self.nodes.len()..self.nodes.len() + profiles.len());
            for (profile, live) in profiles {
                self.nodes.push(Node { live, counts: 0, edges: self.edges.len() as u32 });
                for step in steps.get(cell).into_iter().flatten().filter(|s| s.body & profile == 0)
                {
                    let Use { needs, unit } = self.uses[step.class];
                    let stocks = (live & needs).lowered(unit);
                    if stocks.is_empty() {
                        continue;
                    }
                    let denied = profile | step.zone | dead[cell];
                    let stride = denied.trailing_ones() as usize;
                    let profile = denied >> stride | dead[cell + stride];
                    let Frontier { places, profiles } = &mut frontiers[cell + stride];
                    let to = *places.entry(profile).or_insert_with(|| {
                        profiles.push((profile, Bits::EMPTY));
                        profiles.len() as u32 - 1
                    });
                    profiles[to as usize].1 = profiles[to as usize].1 | stocks;
                    let (class, stride) = (step.class as u8, stride as u8);
                    self.edges.push(Edge { to, position: step.position, class, stride });
                }
            }
            // Give up early if even a third of this pace would break the budget.
            let to_come = (self.bytes() - before) * (frontiers.len() - cell) / 3;
            if self.bytes() + to_come > MOST_BYTES * 3 / 4 {
                return Err(Error::OverBudget);
            }
        }
        self.nodes.push(Node { live: Bits::EMPTY, counts: 0, edges: self.edges.len() as u32 });
        Ok(())
    }

    /// Keeps the stocks that lead on to a board, and lays out their counts from the last node.
    #[inline(always)]
    fn prune(&mut self, progress: &Progress) -> Result<(), Error> {
        for cell in (0..self.layers.len()).rev() {
            progress.check()?;
            for node in self.layers[cell].clone().rev() {
                let mut onward = Bits::below(usize::from(cell + 1 == self.layers.len()));
                for edge in self.edges_of(node) {
                    let edge = &mut self.edges[edge];
                    edge.to += self.layers[cell + usize::from(edge.stride)].start as u32;
                    let Use { needs, unit } = self.uses[usize::from(edge.class)];
                    onward = onward | (self.nodes[edge.to as usize].live.raised(unit) & needs);
                }
                let node = &mut self.nodes[node];
                node.live = node.live & onward;
                node.counts = u32::try_from(self.live).map_err(|_| Error::OverBudget)?;
                self.live += node.live.len() as usize;
            }
        }
        Ok(())
    }
}
