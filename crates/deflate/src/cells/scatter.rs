//! Storing entries at their indices in the list, for only some of the lanes.
//!
//! The number of lanes that have an entry varies from mark to mark, so a loop for each mark ends on
//! a mispredicted branch. AVX-512 can close up the wanted lanes in one instruction, which leaves
//! one loop for each half of a group.
//! On other processors that costs more than it saves.

use fearless_simd::prelude::*;
use fearless_simd::{mask16x32, u32x16};
use fleetgen_core::bitboard::ones;

use super::lanes::{HALF, Words, is_avx512};
use super::list::{Entries, Entry};

/// One entry in each of some lines of a group.
pub(super) struct LaneEntries<S: Simd> {
    pub starts: Words<S>,
    pub distances: Words<S>,
    /// Where each entry belongs in the list.
    pub indices: Words<S>,
    /// A bit for each lane that has an entry.
    pub lanes: u64,
}

/// The entries of half a group, until they are stored.
pub(super) struct Scatter {
    entries: Vec<Entry>,
    indices: Vec<u16>,
    /// The number of `entries` in use.
    used: usize,
    /// Without AVX-512, every lane is kept, and these say which of them have an entry.
    lane_sets: Vec<u64>,
}

const ALL_LANES: u64 = (1 << HALF) - 1;

impl Scatter {
    /// Makes room for some number of pushes.
    pub fn new(pushes: usize) -> Self {
        let room = pushes * HALF;
        Self { entries: vec![0; room], indices: vec![0; room], used: 0, lane_sets: Vec::new() }
    }

    /// Adds the entries in one half of a group.
    #[inline(always)]
    pub fn push<S: Simd>(&mut self, new: &LaneEntries<S>, half: usize) {
        let entries = &mut self.entries[self.used..][..HALF];
        let stored_indices = &mut self.indices[self.used..][..HALF];
        let lanes = (new.lanes >> (HALF * half)) & ALL_LANES;
        let mut starts = new.starts.0[half];
        let mut distances = new.distances.0[half];
        let mut indices = new.indices.0[half];
        if is_avx512::<S>() {
            let mask = mask16x32::from_bitmask(starts.token(), lanes);
            starts = starts.compress(mask);
            distances = distances.compress(mask);
            indices = indices.compress(mask);
            self.used += lanes.count_ones() as usize;
        } else {
            self.lane_sets.push(lanes);
            self.used += HALF;
        }
        // An entry has its start in its low half, and its distance in its high half.
        let (low_lanes, high_lanes) = starts.interleave(distances);
        low_lanes.bitcast::<u32x16<S>>().store_slice(&mut entries[..HALF / 2]);
        high_lanes.bitcast::<u32x16<S>>().store_slice(&mut entries[HALF / 2..]);
        indices.store_slice(stored_indices);
    }

    /// Stores each entry at its index, and starts again with none.
    #[inline(always)]
    pub fn store<S: Simd>(&mut self, list: &mut Entries) {
        let used = std::mem::take(&mut self.used);
        if is_avx512::<S>() {
            return store_each(&self.entries[..used], &self.indices[..used], list);
        }
        let pushed = self.entries.as_chunks::<HALF>().0.iter();
        let pushed = pushed.zip(self.indices.as_chunks::<HALF>().0);
        for (lanes, (entries, indices)) in self.lane_sets.drain(..).zip(pushed) {
            let store =
                |lane: usize| list[usize::from(indices[lane % HALF])] = entries[lane % HALF];
            if lanes == ALL_LANES {
                // This is so for the first mark of every ship, and the compiler unrolls the loop.
                (0..HALF).for_each(store);
            } else {
                ones(lanes).for_each(store);
            }
        }
    }
}

/// Inlined into code for AVX-512, this would use scatter instructions, which are slower than plain
/// stores.
#[inline(never)]
fn store_each(entries: &[Entry], indices: &[u16], list: &mut Entries) {
    for (&entry, &index) in entries.iter().zip(indices) {
        list[usize::from(index)] = entry;
    }
}
