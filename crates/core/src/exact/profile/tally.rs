//! How often each ship lies in each placement, by the forward-backward algorithm.
//!
//! The counts are the backward half: the ways to finish from each node. This pass finds the ways to
//! arrive at each. The boards through an edge are the ways to arrive at its near end, times the
//! ways to finish from its far end.

use super::counts::{Count, GraphCounts};
use super::graph::{Edge, Effect};
use crate::exact::Tally;
use crate::{Error, Placement, Progress, cpu};

/// The unnamed boards that have a ship of some class in one placement.
#[derive(Clone, Copy)]
struct Through<C> {
    placement: Placement,
    boards: C,
}

impl<const W: usize, C: Count> GraphCounts<W, C> {
    pub fn tally(&self, progress: &Progress) -> Result<Tally, Error> {
        let graph = &self.graph;
        let mut tally = Tally::new(&graph.classes.rules);
        tally.boards = self.boards;
        let mut arrivals = vec![C::default(); self.slots()];
        arrivals[self.slot(0, graph.classes.whole_fleet())] = C::from(true);
        for layer in &graph.layers {
            progress.check()?;
            // The ships of a layer all start at its cell, so a class has one placement a direction.
            let mut by_class = vec![[None; 2]; graph.effects.len()];
            cpu::tuned(
                #[inline(always)]
                || {
                    for node in layer.clone() {
                        for edge in graph.edges_of(node) {
                            let placement = edge.placement;
                            let by_direction = &mut by_class[usize::from(edge.class)];
                            let through = by_direction[usize::from(placement.is_vertical())]
                                .get_or_insert(Through { placement, boards: C::default() });
                            through.boards = through.boards + self.cross(node, edge, &mut arrivals);
                        }
                    }
                },
            );
            for (class, by_direction) in by_class[..graph.classes.water()].iter().enumerate() {
                for through in by_direction.iter().flatten() {
                    for (kind, namings) in graph.classes.shares(class) {
                        tally.add(kind, through.placement, through.boards.into() * namings);
                    }
                }
            }
        }
        Ok(tally)
    }

    /// Carries the arrivals at a node along one of its edges, and returns the boards through it.
    #[inline(always)]
    fn cross(&self, node: usize, edge: &Edge, arrivals: &mut [C]) -> C {
        let nodes = &self.graph.nodes;
        let far_end = edge.to as usize;
        let Effect { able, unit } = self.graph.effects[usize::from(edge.class)];
        let crossing = nodes[node].live & able & nodes[far_end].live.raised(unit);
        let mut boards = C::default();
        crossing.each(
            #[inline(always)]
            |subfleet| {
                let ways = arrivals[self.slot(node, subfleet)];
                let next = self.slot(far_end, subfleet - unit);
                arrivals[next] = arrivals[next] + ways;
                boards = boards + ways * self.at(next);
            },
        );
        boards
    }
}
