//! Ranks as paths through the graph. At each node, boards are in the order of its edges.
//!
//! A rank is `path * namings + naming`. To find a path, try a node's edges in turn: take an edge if
//! the rank is below the number of boards along it, and otherwise subtract that number.
//!
//! The counts are too many for the processor's cache, and those of one layer are not. So thousands
//! of paths are walked together, a layer at a time, with no branch on the data. Water is the first
//! edge and the likeliest, so it is tried first. The ships are then tried from the last edge
//! backwards, because a fleet has more short ships than long ones.

use std::hint::select_unpredictable as select;

use super::classes::Unnamed;
use super::counts::{Count, Counts};
use super::graph::{Edge, Effect};
use crate::exact::Table;
use crate::space::Placed;
use crate::{Position, cpu};

/// The most paths that are walked together.
const GROUP: usize = 4096;

/// The cell of a walker that has placed its last ship.
const FINISHED: u16 = u16::MAX;

/// One path, part of the way along.
#[derive(Clone, Copy)]
struct Walker<C> {
    /// Its rank among the boards of its node.
    rank: C,
    /// The number of those boards.
    boards: C,
    node: u32,
    /// Where its next ship goes, in the list that the group shares.
    next_ship: u32,
    subfleet: u16,
}

/// A walker that starts a ship at this cell, and has yet to find which.
#[derive(Clone, Copy, Default)]
struct Seeker<C> {
    /// Its rank among the boards of `edge` and of those before it, from 1 at the last board.
    rank_from_end: C,
    edge: u32,
    next_ship: u32,
    walker: u16,
    subfleet: u16,
}

/// Where an edge would lead.
#[derive(Clone, Copy, Default)]
struct Beyond {
    subfleet: usize,
    /// The slot with the number of boards along the edge.
    slot: usize,
}

/// Edges that are being tried, one for each of some walkers.
///
/// Each list is filled by a short loop of its own. The processor can then look far ahead in that
/// loop, and wait for many loads at once.
struct Trials<C> {
    edges: Vec<Edge>,
    /// The slot with the number of boards along each.
    slots: Vec<u32>,
    /// Those numbers.
    boards: Vec<C>,
    /// The subfleet that each leaves.
    subfleets: Vec<u16>,
}

/// Paths that are walked together, and the buffers for that.
struct Group<'a, const W: usize, C> {
    counts: &'a Counts<W, C>,
    walkers: Vec<Walker<C>>,
    /// The cell that each walker has come to.
    cells: Vec<u16>,
    /// The ships of each walker in turn, in scan order.
    ships: Vec<Unnamed>,
    /// The numbers of the walkers at the cell in hand, and then spare room.
    present: Vec<u16>,
    /// Those among them that start a ship, and then spare room.
    seekers: Vec<Seeker<C>>,
    trials: Trials<C>,
}

impl<const W: usize, C: Count> Counts<W, C> {
    #[inline(always)]
    fn beyond(&self, edge: Edge, subfleet: usize) -> Beyond {
        let Effect { able, unit } = &self.graph.effects[usize::from(edge.class)];
        let after = subfleet.saturating_sub(*unit);
        let slot = self.slot_if(able.contains(subfleet), edge.to as usize, after);
        Beyond { subfleet: after, slot }
    }

    #[inline(always)]
    fn look_up(&self, slots: &[u32], boards: &mut [C]) {
        for (boards, &slot) in boards.iter_mut().zip(slots) {
            *boards = self.at(slot as usize);
        }
    }
}

impl<'a, const W: usize, C: Count> Group<'a, W, C> {
    /// Walkers at the root, for up to [`GROUP`] ranks.
    fn new(counts: &'a Counts<W, C>, ranks: &[u128]) -> Self {
        let classes = &counts.graph.classes;
        let fleet_size = classes.rules.ships().len();
        let subfleet = classes.whole_fleet();
        let boards = counts.at(counts.slot(0, subfleet));
        let walker = |(number, rank): (usize, &u128)| Walker {
            rank: C::try_from(rank / classes.namings).ok().expect("a rank is below the count"),
            boards,
            node: 0,
            next_ship: (number * fleet_size) as u32,
            subfleet: subfleet as u16,
        };
        Self {
            counts,
            walkers: ranks.iter().enumerate().map(walker).collect(),
            cells: vec![0; ranks.len()],
            ships: vec![Unnamed::default(); ranks.len() * fleet_size],
            present: vec![0; ranks.len()],
            seekers: vec![Seeker::default(); ranks.len()],
            trials: Trials {
                edges: vec![Edge::default(); ranks.len()],
                slots: vec![0; ranks.len()],
                boards: vec![C::default(); ranks.len()],
                subfleets: vec![0; ranks.len()],
            },
        }
    }

    /// Walks every path to its last ship.
    #[inline(always)]
    fn walk(&mut self) {
        for cell in 0..self.counts.graph.scan.size.area() as u16 {
            let present = self.gather(cell);
            let mut seekers = self.try_water(cell, present);
            while seekers > 0 {
                seekers = self.try_ships(cell, seekers);
            }
        }
    }

    /// Lists the walkers at a cell, and returns their number.
    #[inline(always)]
    fn gather(&mut self, cell: u16) -> usize {
        let list = &mut self.present[..];
        let mut present = 0;
        for (number, &reached) in self.cells.iter().enumerate() {
            list[present] = number as u16;
            present += usize::from(reached == cell);
        }
        present
    }

    /// Moves on the walkers that leave this cell as water. The others become seekers, and it
    /// returns their number.
    #[inline(always)]
    fn try_water(&mut self, cell: u16, present: usize) -> usize {
        let counts = self.counts;
        let nodes = &counts.graph.nodes[..];
        let edges = &counts.graph.edges[..];
        let water = counts.graph.classes.water() as u8;
        let present = &self.present[..present];
        let walkers = &mut self.walkers[..];
        let cells = &mut self.cells[..];
        let seekers = &mut self.seekers[..];
        let Trials { edges: tried, slots, boards, subfleets } = &mut self.trials;
        let slots = &mut slots[..present.len()];
        for ((first_edge, subfleet), &number) in slots.iter_mut().zip(&mut *subfleets).zip(present)
        {
            let walker = &walkers[usize::from(number)];
            *first_edge = nodes[walker.node as usize].first_edge;
            *subfleet = walker.subfleet;
        }
        for (edge, &first_edge) in tried.iter_mut().zip(&*slots) {
            *edge = edges[first_edge as usize];
        }
        for ((slot, edge), &subfleet) in slots.iter_mut().zip(&*tried).zip(&*subfleets) {
            // The cell of a hit has no edge for water.
            *slot = counts.slot_if(edge.class == water, edge.to as usize, subfleet.into()) as u32;
        }
        counts.look_up(slots, boards);

        let mut seeking = 0;
        for ((edge, &boards), &number) in tried.iter().zip(&*boards).zip(present) {
            let walker = &mut walkers[usize::from(number)];
            seekers[seeking] = Seeker {
                rank_from_end: walker.boards - walker.rank,
                edge: nodes[walker.node as usize + 1].first_edge - 1,
                next_ship: walker.next_ship,
                walker: number,
                subfleet: walker.subfleet,
            };
            seeking += usize::from(walker.rank >= boards);
            // The walker of a seeker is moved too, and later overwritten.
            walker.boards = boards;
            walker.node = edge.to;
            cells[usize::from(number)] = cell + u16::from(edge.stride);
        }
        seeking
    }

    /// Tries one edge for each seeker, and returns the number that must try another.
    #[inline(always)]
    fn try_ships(&mut self, cell: u16, seeking: usize) -> usize {
        let counts = self.counts;
        let edges = &counts.graph.edges[..];
        let seekers = &mut self.seekers[..seeking];
        let walkers = &mut self.walkers[..];
        let cells = &mut self.cells[..];
        let ships = &mut self.ships[..];
        let Trials { edges: tried, slots, boards, subfleets } = &mut self.trials;
        let slots = &mut slots[..seeking];
        let subfleets = &mut subfleets[..seeking];
        for (edge, seeker) in tried.iter_mut().zip(&*seekers) {
            *edge = edges[seeker.edge as usize];
        }
        for (at, (&edge, seeker)) in tried.iter().zip(&*seekers).enumerate() {
            let beyond = counts.beyond(edge, seeker.subfleet.into());
            slots[at] = beyond.slot as u32;
            subfleets[at] = beyond.subfleet as u16;
        }
        counts.look_up(slots, boards);

        let mut still_seeking = 0;
        for (at, ((edge, &boards), &subfleet)) in
            tried.iter().zip(&*boards).zip(&*subfleets).enumerate()
        {
            let seeker = seekers[at];
            let passed = seeker.rank_from_end.min(boards);
            // An edge that is not taken is written too, and later overwritten.
            ships[seeker.next_ship as usize] =
                Unnamed { class: edge.class.into(), position: edge.position };
            let rank = boards - passed;
            let next_ship = seeker.next_ship + 1;
            walkers[usize::from(seeker.walker)] =
                Walker { rank, boards, node: edge.to, next_ship, subfleet };
            cells[usize::from(seeker.walker)] =
                select(subfleet == 0, FINISHED, cell + u16::from(edge.stride));
            seekers[still_seeking] = Seeker {
                rank_from_end: seeker.rank_from_end - passed,
                edge: seeker.edge.wrapping_sub(1),
                ..seeker
            };
            still_seeking += usize::from(seeker.rank_from_end > boards);
        }
        still_seeking
    }
}

impl<const W: usize, C: Count> Table for Counts<W, C> {
    fn count(&self) -> u128 {
        self.boards
    }

    fn unrank_many(&self, ranks: &[u128], out: &mut [Position]) {
        let classes = &self.graph.classes;
        let fleet = classes.rules.fleet();
        let fleet_size = fleet.ships().len();
        let mut named = Vec::new();
        for (ranks, out) in ranks.chunks(GROUP).zip(out.chunks_mut(GROUP * fleet_size)) {
            let mut group = Group::new(self, ranks);
            cpu::tuned(
                #[inline(always)]
                || group.walk(),
            );
            let boards = group.ships.chunks_exact(fleet_size).zip(out.chunks_exact_mut(fleet_size));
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
        ships.sort_by_key(|ship| graph.scan.index(ship.position.cell()));

        let water = Unnamed { class: classes.water(), position: Position::default() };
        let mut node = 0;
        let mut cell = 0;
        let mut subfleet = classes.whole_fleet();
        let mut path: u128 = 0;
        for &Placed { kind, position } in &ships {
            let ship = Unnamed { class: classes.class_of(kind), position };
            let start = graph.scan.index(position.cell());
            // Water up to the ship's first cell, and then the ship.
            while cell <= start {
                let wanted = if cell == start { ship } else { water };
                let edges = graph.edges_of(node);
                let taken = edges.iter().position(|edge| {
                    usize::from(edge.class) == wanted.class && edge.position == wanted.position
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
