//! Storing entries at their indices in the list, for only some of the lanes.
//!
//! The number of lanes that have an entry varies from mark to mark, so a loop for each mark ends on
//! a mispredicted branch. AVX-512 can close up the wanted lanes in one instruction, which leaves
//! one loop for the whole group. On other processors that costs more than it saves.

use fearless_simd::prelude::*;
use fearless_simd::{mask16x32, u16x32, u32x16};
use fleetgen_core::bitboard::ones;

use super::lanes::{LANES, is_avx512};
use super::list::{Entries, Entry};

/// One entry in each of some lines of a group.
pub(super) struct LaneEntries<S: Simd> {
    pub starts: u16x32<S>,
    pub distances: u16x32<S>,
    /// Where each entry belongs in the list.
    pub indices: u16x32<S>,
    /// A bit for each lane that has an entry.
    pub lanes: u64,
}

/// The entries of a group, until they are stored.
pub(super) struct Scatter {
    entries: Vec<Entry>,
    indices: Vec<u16>,
    /// The number of `entries` in use.
    used: usize,
    /// Without AVX-512, every lane is kept, and these say which of them have an entry.
    lane_sets: Vec<u64>,
}

const ALL_LANES: u64 = (1 << LANES) - 1;

impl Scatter {
    /// Makes room for some number of pushes.
    pub fn new(pushes: usize) -> Self {
        let room = pushes * LANES;
        Self { entries: vec![0; room], indices: vec![0; room], used: 0, lane_sets: Vec::new() }
    }

    #[inline(always)]
    pub fn push<S: Simd>(&mut self, mut new: LaneEntries<S>) {
        let entries = &mut self.entries[self.used..][..LANES];
        let indices = &mut self.indices[self.used..][..LANES];
        if is_avx512::<S>() {
            let mask = mask16x32::from_bitmask(new.starts.token(), new.lanes);
            new.starts = new.starts.compress(mask);
            new.distances = new.distances.compress(mask);
            new.indices = new.indices.compress(mask);
            self.used += new.lanes.count_ones() as usize;
        } else {
            self.lane_sets.push(new.lanes);
            self.used += LANES;
        }
        // An entry has its start in its low half, and its distance in its high half.
        let (low_lanes, high_lanes) = new.starts.interleave(new.distances);
        low_lanes.bitcast::<u32x16<S>>().store_slice(&mut entries[..LANES / 2]);
        high_lanes.bitcast::<u32x16<S>>().store_slice(&mut entries[LANES / 2..]);
        new.indices.store_slice(indices);
    }

    /// Stores each entry at its index, and starts again with none.
    #[inline(always)]
    pub fn store<S: Simd>(&mut self, list: &mut Entries) {
        let used = std::mem::take(&mut self.used);
        if is_avx512::<S>() {
            for (&entry, &index) in self.entries[..used].iter().zip(&self.indices[..used]) {
                list[usize::from(index)] = entry;
            }
            return;
        }
        let pushed = self.entries.as_chunks::<LANES>().0.iter();
        let pushed = pushed.zip(self.indices.as_chunks::<LANES>().0);
        for (lanes, (entries, indices)) in self.lane_sets.drain(..).zip(pushed) {
            let store =
                |lane: usize| list[usize::from(indices[lane % LANES])] = entries[lane % LANES];
            if lanes == ALL_LANES {
                // This is so for the first mark of every ship, and the compiler unrolls the loop.
                (0..LANES).for_each(store);
            } else {
                ones(lanes).for_each(store);
            }
        }
    }
}
