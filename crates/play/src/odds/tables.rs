//! The placements of each kind of ship on a small board, and which of them conflict.

use fleetgen_core::bitboard::{Bits, Patch};
use fleetgen_core::{Announce, Kind, Rules};

use crate::Answer;

/// A ship on a board of up to 128 cells has fewer placements than this.
pub(super) const MOST_PLACEMENTS: usize = 256;

/// Some placements of one kind of ship. Here a placement is its index in
/// [`Size::placements`](fleetgen_core::Size::placements).
pub(super) type PlacementSet = Bits<{ MOST_PLACEMENTS / 64 }>;

/// A value for each placement of a ship.
pub(super) type ByPlacement<T> = [T; MOST_PLACEMENTS];

/// The most kinds of ship in a fleet that has tables. They then take half a megabyte.
pub(super) const MOST_KINDS: usize = 8;

/// One kind of ship.
pub(super) struct KindTable {
    /// The number of ships of this kind.
    pub ships: u8,
    pub length: usize,
    pub on_hit: Answer,
    pub on_sinking: Answer,
    /// For each placement, a bit for each of its cells.
    pub bodies: Vec<u128>,
    /// For each placement, its first cell and the step to each next one.
    pub strides: Vec<Stride>,
    /// For each cell, the placements that cover it.
    pub covering: Vec<PlacementSet>,
    /// For each other kind, and then for each placement of this one, the placements that it rules
    /// out.
    pub conflicts: Vec<ByPlacement<PlacementSet>>,
}

#[derive(Clone, Copy)]
pub(super) struct Stride {
    pub first: usize,
    pub step: usize,
}

/// The tables of the quick counter for some rules.
pub(crate) struct PlacementTables {
    pub(super) area: usize,
    pub(super) kinds: Vec<KindTable>,
}

impl PlacementTables {
    /// `None` if the board or the fleet is too large.
    pub fn new(rules: &Rules, announce: Announce) -> Option<Self> {
        let area = rules.size().area();
        let kinds = rules.fleet().kinds();
        if area > u128::BITS as usize || kinds.len() > MOST_KINDS {
            return None;
        }
        let kinds = kinds.iter().map(|kind| KindTable::new(rules, announce, kind)).collect();
        Some(Self { area, kinds })
    }
}

fn bits(rules: &Rules, patch: Patch) -> u128 {
    patch.cells().fold(0, |bits, cell| bits | 1 << rules.size().index(cell))
}

fn bodies(rules: &Rules, length: usize) -> Vec<u128> {
    rules.size().placements(length).map(|at| bits(rules, Patch::body(at, length))).collect()
}

/// The placements whose bodies have any of some cells.
fn meeting(bodies: &[u128], cells: u128) -> PlacementSet {
    Bits::of((0..bodies.len()).filter(|&placement| bodies[placement] & cells != 0))
}

impl KindTable {
    fn new(rules: &Rules, announce: Announce, kind: &Kind) -> Self {
        let size = rules.size();
        let length = kind.ship.length;
        let zone = |at| bits(rules, Patch::zone(size, at, length, rules.spacing()));
        let zones: Vec<u128> = size.placements(length).map(zone).collect();
        let conflicts_with = |other: &Kind| {
            let theirs = bodies(rules, other.ship.length);
            std::array::from_fn(|placement| {
                meeting(&theirs, zones.get(placement).copied().unwrap_or(0))
            })
        };
        let stride = |at: fleetgen_core::Placement| Stride {
            first: size.index(at.cell()),
            step: if at.is_vertical() { size.width() } else { 1 },
        };
        let bodies = bodies(rules, length);
        Self {
            ships: kind.members.len() as u8,
            length,
            on_hit: Answer::to_strike(rules, announce, &kind.ship, false),
            on_sinking: Answer::to_strike(rules, announce, &kind.ship, true),
            strides: size.placements(length).map(stride).collect(),
            covering: (0..size.area()).map(|cell| meeting(&bodies, 1 << cell)).collect(),
            conflicts: rules.fleet().kinds().iter().map(conflicts_with).collect(),
            bodies,
        }
    }
}
