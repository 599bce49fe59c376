//! Ranks as paths through the graph. At each node, boards are in the order of its edges.

use std::hint::select_unpredictable as select;

use super::counts::{Count, Counts};
use super::graph::{Edge, Use};
use crate::exact::Table;
use crate::space::Placed;
use crate::{Position, cpu};

/// Paths walked in step, so that their cache misses overlap.
const GROUP: usize = 128;

/// One path, part of the way along.
#[derive(Clone, Copy)]
struct Walker<C> {
    /// The rank among the boards of this edge and of the node's later ones.
    rank: C,
    edge: usize,
    stock: usize,
    /// Where its next ship goes.
    slot: usize,
}

impl<const W: usize, C: Count> Counts<W, C> {
    /// The stock after an edge, and where the count of the boards along it is.
    #[inline(always)]
    fn along(&self, edge: Edge, stock: usize) -> (usize, usize) {
        let Use { needs, unit } = &self.graph.uses[usize::from(edge.class)];
        let after = stock.saturating_sub(*unit);
        (after, self.place(edge.to as usize, after, needs.contains(stock)))
    }

    /// Walks every path to its last ship, one edge at a time, with no branch on the data.
    #[inline(always)]
    fn walk(&self, walkers: &mut Vec<Walker<C>>, ships: &mut [Placed]) {
        let graph = &self.graph;
        let mut edges = [Edge { to: 0, position: Position::default(), class: 0, stride: 0 }; GROUP];
        let (mut places, mut boards) = ([(0, 0); GROUP], [C::default(); GROUP]);
        while !walkers.is_empty() {
            edges
                .iter_mut()
                .zip(&*walkers)
                .for_each(|(edge, walker)| *edge = graph.edges[walker.edge]);
            for ((place, &edge), walker) in places.iter_mut().zip(&edges).zip(&*walkers) {
                *place = self.along(edge, walker.stock);
            }
            for (boards, place) in boards.iter_mut().zip(&places[..walkers.len()]) {
                *boards = self.at(place.1);
            }
            let mut kept = 0;
            for at in 0..walkers.len() {
                let (walker, edge, after) = (walkers[at], edges[at], places[at].0);
                let taken = walker.rank < boards[at];
                ships[walker.slot] = (edge.class.into(), edge.position);
                walkers[kept] = Walker {
                    rank: walker.rank - select(taken, C::default(), boards[at]),
                    edge: select(
                        taken,
                        graph.nodes[edge.to as usize].edges as usize,
                        walker.edge + 1,
                    ),
                    stock: select(taken, after, walker.stock),
                    slot: walker.slot + usize::from(taken & (after != walker.stock)),
                };
                kept += usize::from(walkers[kept].stock != 0);
            }
            walkers.truncate(kept);
        }
    }
}

impl<const W: usize, C: Count> Table for Counts<W, C> {
    fn count(&self) -> u128 {
        self.boards
    }

    fn unrank_many(&self, ranks: &[u128], out: &mut [Position]) {
        let (stock, fleet) = (&self.graph.stock, self.graph.stock.rules.fleet());
        let size = fleet.ships().len();
        let (mut walkers, mut ships) = (Vec::new(), vec![(0, Position::default()); GROUP * size]);
        for (ranks, out) in ranks.chunks(GROUP).zip(out.chunks_mut(GROUP * size)) {
            walkers.extend(ranks.iter().enumerate().map(|(at, rank)| Walker {
                rank: C::try_from(rank / stock.namings).ok().expect("a rank is below the count"),
                edge: 0,
                stock: stock.size() - 1,
                slot: at * size,
            }));
            cpu::tuned(
                #[inline(always)]
                || self.walk(&mut walkers, &mut ships),
            );
            let boards = ships.chunks_exact_mut(size).zip(out.chunks_exact_mut(size));
            for ((ships, board), rank) in boards.zip(ranks) {
                stock.name(rank % stock.namings, ships);
                fleet.arrange(ships, board);
            }
        }
    }

    fn rank(&self, ships: &[Placed]) -> Option<u128> {
        let graph = &self.graph;
        let mut ships = ships.to_vec();
        ships.sort_by_key(|ship| graph.scan.index(ship.1.cell()));
        let (mut node, mut cell, mut stock, mut rank) = (0, 0, graph.stock.size() - 1, 0);
        for &(kind, position) in &ships {
            let start = graph.scan.index(position.cell());
            while cell <= start {
                let wanted = match cell == start {
                    true => (graph.stock.class_of(kind), position),
                    false => (graph.stock.classes.len(), Position::default()),
                };
                let edges = &graph.edges[graph.edges_of(node)];
                let taken =
                    edges.iter().position(|edge| (edge.class.into(), edge.position) == wanted)?;
                rank += edges[..taken]
                    .iter()
                    .map(|&e| self.at(self.along(e, stock).1).into())
                    .sum::<u128>();
                let edge = edges[taken];
                (node, cell, stock) =
                    (edge.to as usize, cell + usize::from(edge.stride), self.along(edge, stock).0);
            }
        }
        Some(rank * graph.stock.namings + graph.stock.naming(&ships))
    }
}
