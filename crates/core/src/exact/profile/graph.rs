//! The graph of profiles, and the subfleets that are live at each.
//!
//! A set of subfleets is a bitset of `W` words. Placing a ship subtracts the same unit from every
//! subfleet, so it is one shift of the whole set.
//!
//! An edge skips at most [`frozen::WINDOW`] cells. To cross a longer run of denied cells, as after
//! a hundred or so misses in a row, the scan makes a *stopover*: a node inside the run, from which
//! water is the only move.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::classes::Classes;
use super::moves::{Move, Scan, certain_water, moves_by_cell};
use crate::bits::Bits;
use crate::budget::Budget;
use crate::space::Space;
use crate::{Error, Placement, Progress, cpu, frozen};

/// A profile at one cell.
#[derive(Clone, Copy)]
pub(super) struct Node<const W: usize> {
    /// The subfleets with which the scan can both reach this node and go on to a board.
    pub live: Bits<W>,
    /// Where its counts start, one for each live subfleet.
    pub first_count: u32,
    /// Where its edges start. They end where those of the next node start.
    pub first_edge: u32,
}

/// A choice at a node: water, which always comes first, or a ship.
#[derive(Clone, Copy, Default)]
pub(super) struct Edge {
    pub to: u32,
    pub placement: Placement,
    /// The class of the ship, or [`Classes::water`].
    pub class: u8,
    /// How many cells the scan advances.
    pub stride: u8,
}

/// What an edge of one class does to a subfleet.
#[derive(Clone, Copy)]
pub(super) struct Effect<const W: usize> {
    /// The subfleets that can take the edge: those with such a ship, or all of them for water.
    pub able: Bits<W>,
    /// What it subtracts.
    pub unit: usize,
}

pub(super) struct Graph<const W: usize> {
    pub classes: Classes,
    /// For each class, and then for water.
    pub effects: Vec<Effect<W>>,
    /// The nodes in scan order from the root, and then one that only ends the edges.
    pub nodes: Vec<Node<W>>,
    pub edges: Vec<Edge>,
    /// For each cell, and for the end of the board, its *layer* of nodes.
    pub layers: Vec<Range<usize>>,
    /// The number of counts: the live subfleets, summed over all nodes.
    pub counts: usize,
    pub scan: Scan,
    /// The cells whose nodes are stopovers, ascending.
    stopovers: Vec<usize>,
}

/// A node at a cell that the scan has not come to.
struct LaterNode<const W: usize> {
    profile: u128,
    /// The subfleets that reach it.
    subfleets: Bits<W>,
}

/// The nodes found so far at one such cell.
#[derive(Default)]
struct Frontier<const W: usize> {
    nodes: Vec<LaterNode<W>>,
    /// The index in `nodes` of each profile.
    indices: FxHashMap<u128, u32>,
}

impl<const W: usize> Frontier<W> {
    /// Records that some subfleets reach a profile, and returns its index in the layer.
    #[inline(always)]
    fn reach(&mut self, profile: u128, subfleets: Bits<W>) -> u32 {
        let index = *self.indices.entry(profile).or_insert_with(|| {
            self.nodes.push(LaterNode { profile, subfleets: Bits::EMPTY });
            self.nodes.len() as u32 - 1
        });
        let node = &mut self.nodes[index as usize];
        node.subfleets = node.subfleets | subfleets;
        index
    }
}

impl<const W: usize> Graph<W> {
    /// Builds the graph. `has_stopover` is set at the first stopover, even if the graph then turns
    /// out to be over the budget.
    pub fn new(
        space: &Space,
        classes: Classes,
        budget: &Budget,
        progress: &Progress,
        has_stopover: &mut bool,
    ) -> Result<Self, Error> {
        let scan = Scan { size: space.rules.size() };
        let moves = moves_by_cell(space, &classes, scan).ok_or(Error::OverBudget)?;
        let mut effects = Vec::new();
        for class in &classes.list {
            let able = Bits::of((0..classes.subfleets()).filter(|&subfleet| class.is_in(subfleet)));
            effects.push(Effect { able, unit: class.unit });
        }
        effects.push(Effect { able: Bits::below(classes.subfleets()), unit: 0 });

        let mut graph = Self {
            classes,
            effects,
            nodes: Vec::new(),
            edges: Vec::new(),
            layers: Vec::new(),
            counts: 0,
            scan,
            stopovers: Vec::new(),
        };
        cpu::tuned(
            #[inline(always)]
            || graph.explore(&moves, budget, progress, has_stopover),
        )?;
        cpu::tuned(
            #[inline(always)]
            || graph.prune(progress),
        )?;
        Ok(graph)
    }

    /// The size that counts against the budget.
    pub fn bytes(&self) -> usize {
        frozen::graph_bytes(self.nodes.len(), self.edges.len(), W)
    }

    /// Whether the paths of some boards have a stopover, and the paths of others have none.
    pub fn only_some_boards_stop_over(&self) -> bool {
        let mut stopovers = self.stopovers.iter().flat_map(|&cell| self.layers[cell].clone());
        if stopovers.all(|node| self.nodes[node].live.is_empty()) {
            return false;
        }
        // For each node, the subfleets that reach it without a stopover.
        let mut direct = vec![Bits::<W>::EMPTY; self.nodes.len()];
        direct[0] = self.nodes[0].live;
        for cell in (0..self.layers.len()).filter(|cell| !self.stopovers.contains(cell)) {
            for node in self.layers[cell].clone() {
                for edge in self.edges_of(node) {
                    let Effect { able, unit } = self.effects[usize::from(edge.class)];
                    let far_end = edge.to as usize;
                    direct[far_end] = direct[far_end] | (direct[node] & able).lowered(unit);
                }
            }
        }
        let last_layer = self.layers[self.layers.len() - 1].clone();
        direct[last_layer].iter().any(|subfleets| subfleets.contains(0))
    }

    /// Where the edges of a run of nodes are.
    #[inline(always)]
    pub fn edge_range(&self, nodes: Range<usize>) -> Range<usize> {
        self.nodes[nodes.start].first_edge as usize..self.nodes[nodes.end].first_edge as usize
    }

    #[inline(always)]
    pub fn edges_of(&self, node: usize) -> &[Edge] {
        &self.edges[self.edge_range(node..node + 1)]
    }

    #[inline(always)]
    fn push_node(&mut self, live: Bits<W>) {
        self.nodes.push(Node { live, first_count: 0, first_edge: self.edges.len() as u32 });
    }

    /// The forward pass: finds every node, with the subfleets that reach it. Later layers have no
    /// numbers yet, so for now an edge points to an index within its far end's layer.
    #[inline(always)]
    fn explore(
        &mut self,
        moves: &[Vec<Move>],
        budget: &Budget,
        progress: &Progress,
        has_stopover: &mut bool,
    ) -> Result<(), Error> {
        let water = certain_water(moves, self.classes.water());
        let mut frontiers: Vec<Frontier<W>> = water.iter().map(|_| Frontier::default()).collect();
        frontiers[0].reach(0, Bits::of([self.classes.whole_fleet()]));
        for cell in 0..frontiers.len() {
            progress.check()?;
            let bytes_before = self.bytes();
            let layer = std::mem::take(&mut frontiers[cell]).nodes;
            self.layers.push(self.nodes.len()..self.nodes.len() + layer.len());
            if cell > 0 && water[cell] & 1 == 1 && !layer.is_empty() {
                self.stopovers.push(cell);
                *has_stopover = true;
            }
            // The end of the board has no moves.
            let moves_here = moves.get(cell).map_or(&[][..], Vec::as_slice);
            for LaterNode { profile, subfleets } in layer {
                self.push_node(subfleets);
                for choice in moves_here.iter().filter(|choice| choice.body & profile == 0) {
                    let Effect { able, unit } = self.effects[choice.class];
                    let left = (subfleets & able).lowered(unit);
                    if left.is_empty() {
                        continue;
                    }
                    // The scan goes on at the first cell that is not denied.
                    let denied = profile | choice.zone | water[cell];
                    let stride = denied.trailing_ones() as usize;
                    // A stopover's own cell is denied. It is opened, so that water can be played.
                    let next_profile = (denied >> stride | water[cell + stride]) & !1;
                    let to = frontiers[cell + stride].reach(next_profile, left);
                    self.edges.push(Edge {
                        to,
                        placement: choice.placement,
                        class: choice.class as u8,
                        stride: stride as u8,
                    });
                }
            }
            let layer_bytes = self.bytes() - bytes_before;
            let layers_left = frontiers.len() - cell;
            if frozen::graph_is_hopeless(self.bytes(), layer_bytes, layers_left, budget) {
                return Err(Error::OverBudget);
            }
        }
        self.push_node(Bits::EMPTY);
        Ok(())
    }

    /// The backward pass: keeps the subfleets that lead on to a board, gives each edge its far
    /// end's number, and lays out the counts from the last node to the first.
    #[inline(always)]
    fn prune(&mut self, progress: &Progress) -> Result<(), Error> {
        for cell in (0..self.layers.len()).rev() {
            progress.check()?;
            // At the end of the board, only the empty subfleet has made a board.
            let is_end = cell + 1 == self.layers.len();
            let finished = if is_end { Bits::of([0]) } else { Bits::EMPTY };
            for node in self.layers[cell].clone().rev() {
                let mut onward = finished;
                for edge in self.edge_range(node..node + 1) {
                    let edge = &mut self.edges[edge];
                    edge.to += self.layers[cell + usize::from(edge.stride)].start as u32;
                    let Effect { able, unit } = self.effects[usize::from(edge.class)];
                    onward = onward | (self.nodes[edge.to as usize].live.raised(unit) & able);
                }
                let node = &mut self.nodes[node];
                node.live = node.live & onward;
                node.first_count = u32::try_from(self.counts).map_err(|_| Error::OverBudget)?;
                // A 32-bit sum that saturates is past every budget, so `fill` refuses the graph.
                self.counts = self.counts.saturating_add(node.live.len() as usize);
            }
        }
        Ok(())
    }
}
