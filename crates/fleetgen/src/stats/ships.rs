//! What a dataset does with each kind of ship.

use fleetgen_core::{Placement, Tally};
use serde::Serialize;

use super::uniformity::horizontal_share;

/// How the ships of one kind lie.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Orientation {
    /// Their name.
    pub name: String,
    /// Their length. Ships of length 1 count as horizontal.
    pub length: usize,
    /// The share that lie across.
    pub horizontal: f64,
    /// The share that lie down.
    pub vertical: f64,
    /// The share that lie across in uniform boards.
    pub expected_horizontal: Option<f64>,
}

/// The commonest and the rarest placement of one kind of ship. Of several that tie, each is the
/// first in reading order.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Extremes {
    /// Their name.
    pub name: String,
    /// Their length.
    pub length: usize,
    /// The placement that the most boards have.
    pub commonest: PlacementShare,
    /// The placement that the fewest have, of those that any board can have.
    pub rarest: PlacementShare,
}

/// How often a kind of ship is in one placement.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PlacementShare {
    /// The name of its first cell, such as `B7`.
    pub cell: String,
    /// `across` or `down`.
    pub direction: &'static str,
    /// The share of the boards that have such a ship there.
    pub observed: f64,
    /// The same for uniform boards.
    pub expected: Option<f64>,
}

pub(super) fn orientation(seen: &Tally, reference: Option<&Tally>) -> Vec<Orientation> {
    let kinds = seen.rules().fleet().kinds().iter().enumerate();
    let each = kinds.map(|(index, kind)| {
        let horizontal = horizontal_share(seen, index);
        Orientation {
            name: kind.ship.name.clone(),
            length: kind.ship.length,
            horizontal,
            vertical: 1.0 - horizontal,
            expected_horizontal: reference.map(|tally| horizontal_share(tally, index)),
        }
    });
    each.collect()
}

fn shares(tally: &Tally, kind: usize) -> impl Iterator<Item = (Placement, f64)> {
    tally
        .placements(kind)
        .map(|(placement, boards)| (placement, boards as f64 / tally.boards() as f64))
}

pub(super) fn extremes(seen: &Tally, reference: Option<&Tally>) -> Vec<Extremes> {
    let kinds = seen.rules().fleet().kinds().iter().enumerate();
    let each = kinds.filter_map(|(index, kind)| {
        let mut expected = reference.map(|tally| shares(tally, index));
        let share = |(placement, observed): (Placement, f64)| PlacementShare {
            cell: placement.cell().to_string(),
            direction: if placement.is_vertical() { "down" } else { "across" },
            observed,
            expected: expected.as_mut().and_then(Iterator::next).map(|(_, share)| share),
        };
        let mut all: Vec<PlacementShare> = shares(seen, index).map(share).collect();
        all.retain(|share| share.observed > 0.0 || share.expected != Some(0.0));
        Some(Extremes {
            name: kind.ship.name.clone(),
            length: kind.ship.length,
            commonest: all.iter().min_by(|a, b| b.observed.total_cmp(&a.observed))?.clone(),
            rarest: all.iter().min_by(|a, b| a.observed.total_cmp(&b.observed))?.clone(),
        })
    });
    each.collect()
}
