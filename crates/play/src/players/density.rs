//! The player that counts each ship's placements by itself.

use fleetgen_core::bitboard::Patch;
use fleetgen_core::random::Rng;
use fleetgen_core::{Placement, Progress, Rules, Spacing};

use super::heaviest;
use super::tracker::Tracker;
use crate::{Foul, Strategy, View};

/// Each open hit that a placement covers multiplies its weight by two to this power.
const BITS_PER_HIT: usize = 6;

/// Further hits add no weight, so that the sums fit in 64 bits.
const MOST_WEIGHED_HITS: usize = 8;

pub(super) struct Density {
    tracker: Tracker,
    weights: Vec<u64>,
}

impl Density {
    pub fn new(rules: &Rules) -> Self {
        Self { tracker: Tracker::new(rules), weights: vec![0; rules.size().area()] }
    }

    /// The weight of one placement of a ship, unless the shots rule it out.
    #[inline]
    fn weight(&self, view: &View, placement: Placement, length: usize) -> Option<u64> {
        let size = view.rules().size();
        let mut hits = 0;
        for cell in placement.cells(length).map(|cell| size.index(cell)) {
            if self.tracker.is_open(cell) {
                hits += 1;
            } else if !view.is_unknown(cell) {
                return None;
            }
        }
        let spacing = view.rules().spacing();
        if spacing != Spacing::Touch {
            let zone = Patch::zone(size, placement, length, spacing).cells();
            if zone.filter(|&cell| view.answer(size.index(cell)).seen.is_struck()).count() > hits {
                return None;
            }
        }
        Some(1 << (BITS_PER_HIT * hits.min(MOST_WEIGHED_HITS)))
    }
}

impl Strategy for Density {
    fn begin(&mut self, _: u64, _: Rng) {
        self.tracker.begin();
    }

    fn choose(&mut self, view: &View, _: &Progress) -> Result<usize, Foul> {
        self.tracker.follow(view);
        self.weights.fill(0);
        let size = view.rules().size();
        let mut lengths = self.tracker.afloat.clone();
        lengths.sort_unstable();
        for alike in lengths.chunk_by(PartialEq::eq) {
            let length = alike[0];
            for placement in size.placements(length) {
                let Some(weight) = self.weight(view, placement, length) else { continue };
                for cell in placement.cells(length) {
                    self.weights[size.index(cell)] += weight * alike.len() as u64;
                }
            }
        }
        Ok(heaviest(view, &self.weights))
    }
}
