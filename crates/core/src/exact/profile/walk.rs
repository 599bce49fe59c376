//! Ranks as paths through the graph. At each node, boards are in the order of its edges.
//!
//! A rank is `path * namings + naming`. To find a path, try a node's edges in turn: take an edge if
//! the rank is below the number of boards along it, and otherwise subtract that number.

use std::hint::select_unpredictable as select;

use super::classes::Unnamed;
use super::counts::{Count, GraphCounts};
use super::graph::{Edge, Effect};
use crate::exact::RankTable;
use crate::space::Placed;
use crate::{Placement, cpu};

/// Paths walked in step, so that their cache misses overlap.
const GROUP: usize = 128;

/// One path, part of the way along.
#[derive(Clone, Copy)]
struct Walker<C> {
    /// The rank among the boards of this edge and of the node's later ones.
    rank: C,
    /// The edge to try next.
    edge: usize,
    subfleet: usize,
    /// Where its next ship goes, in the list that the group shares.
    next_ship: usize,
}

/// Where an edge would lead.
#[derive(Clone, Copy, Default)]
struct Beyond {
    subfleet: usize,
    /// The slot with the number of boards along the edge.
    slot: usize,
}

impl<const W: usize, C: Count> GraphCounts<W, C> {
    #[inline(always)]
    fn beyond(&self, edge: Edge, subfleet: usize) -> Beyond {
        let Effect { able, unit } = &self.graph.effects[usize::from(edge.class)];
        let after = subfleet.saturating_sub(*unit);
        let slot = self.slot_if(able.contains(subfleet), edge.to as usize, after);
        Beyond { subfleet: after, slot }
    }

    /// Walks every path to its last ship, one edge at a time, with no branch on the data. Each
    /// load depends on the one before, so each is made for the whole group in a loop of its own.
    #[inline(always)]
    fn walk(&self, walkers: &mut Vec<Walker<C>>, ships: &mut [Unnamed]) {
        let graph = &self.graph;
        let mut edges = [Edge::default(); GROUP];
        let mut beyond = [Beyond::default(); GROUP];
        let mut boards = [C::default(); GROUP];
        while !walkers.is_empty() {
            for (edge, walker) in edges.iter_mut().zip(&*walkers) {
                *edge = graph.edges[walker.edge];
            }
            for ((beyond, &edge), walker) in beyond.iter_mut().zip(&edges).zip(&*walkers) {
                *beyond = self.beyond(edge, walker.subfleet);
            }
            for (boards, beyond) in boards.iter_mut().zip(&beyond[..walkers.len()]) {
                *boards = self.at(beyond.slot);
            }
            let mut unfinished = 0;
            for at in 0..walkers.len() {
                let walker = walkers[at];
                let edge = edges[at];
                let after = beyond[at].subfleet;
                let taken = walker.rank < boards[at];
                // Water, and ships not taken, are written too, and later overwritten.
                ships[walker.next_ship] =
                    Unnamed { class: edge.class.into(), placement: edge.placement };
                let placed_a_ship = taken & (after != walker.subfleet);
                let far_edge = graph.nodes[edge.to as usize].first_edge as usize;
                walkers[unfinished] = Walker {
                    rank: walker.rank - select(taken, C::default(), boards[at]),
                    edge: select(taken, far_edge, walker.edge + 1),
                    subfleet: select(taken, after, walker.subfleet),
                    next_ship: walker.next_ship + usize::from(placed_a_ship),
                };
                unfinished += usize::from(walkers[unfinished].subfleet != 0);
            }
            walkers.truncate(unfinished);
        }
    }
}

impl<const W: usize, C: Count> RankTable for GraphCounts<W, C> {
    fn count(&self) -> u128 {
        self.boards
    }

    fn unrank_many(&self, ranks: &[u128], out: &mut [Placement]) {
        let classes = &self.graph.classes;
        let fleet = classes.rules.fleet();
        let fleet_size = fleet.ships().len();
        let whole_fleet = classes.whole_fleet();
        let mut walkers = Vec::new();
        let mut ships = vec![Unnamed::default(); GROUP * fleet_size];
        let mut named = Vec::new();
        for (ranks, out) in ranks.chunks(GROUP).zip(out.chunks_mut(GROUP * fleet_size)) {
            walkers.extend(ranks.iter().enumerate().map(|(at, rank)| Walker {
                rank: C::try_from(rank / classes.namings).ok().expect("a rank is below the count"),
                edge: 0,
                subfleet: whole_fleet,
                next_ship: at * fleet_size,
            }));
            cpu::tuned(
                #[inline(always)]
                || self.walk(&mut walkers, &mut ships),
            );
            let boards = ships.chunks_exact(fleet_size).zip(out.chunks_exact_mut(fleet_size));
            for ((ships, board), rank) in boards.zip(ranks) {
                classes.name(rank % classes.namings, ships, &mut named);
                fleet.arrange(&named, board);
            }
        }
    }

    fn rank(&self, ships: &[Placed]) -> Option<u128> {
        let graph = &self.graph;
        let classes = &graph.classes;
        let mut ships = ships.to_vec();
        ships.sort_by_key(|ship| graph.scan.index(ship.placement.cell()));

        let water = Unnamed { class: classes.water(), placement: Placement::default() };
        let mut node = 0;
        let mut cell = 0;
        let mut subfleet = classes.whole_fleet();
        let mut path: u128 = 0;
        for &Placed { kind, placement } in &ships {
            let ship = Unnamed { class: classes.class_of(kind), placement };
            let start = graph.scan.index(placement.cell());
            // Water up to the ship's first cell, and then the ship.
            while cell <= start {
                let wanted = if cell == start { ship } else { water };
                let edges = graph.edges_of(node);
                let taken = edges.iter().position(|edge| {
                    usize::from(edge.class) == wanted.class && edge.placement == wanted.placement
                })?;
                for &passed in &edges[..taken] {
                    path += self.at(self.beyond(passed, subfleet).slot).into();
                }
                let edge = edges[taken];
                node = edge.to as usize;
                cell += usize::from(edge.stride);
                subfleet = self.beyond(edge, subfleet).subfleet;
            }
        }
        Some(path * classes.namings + classes.naming(&ships))
    }
}
