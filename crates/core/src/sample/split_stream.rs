//! FROZEN: the stream of the boards of one split.
//!
//! The stream is cut into chunks. Each chunk has a seed of its own, and its boards are the first of
//! that seed's plain stream that are in the split. So any board can be made without the earlier
//! chunks.

use std::ops::Range;

use super::{Method, Sampler};
use crate::frozen::{CHUNK, SLOW_SPLIT_TRIAL, SPLIT_TRIAL};
use crate::random::{Purpose, Rng};
use crate::split::Splitter;
use crate::{Batch, Error, Interrupted, Progress, Seed, Split};

/// The boards of a sampler that are in one split.
pub(super) struct SplitStream {
    pub split: Split,
    splitter: Splitter,
    /// The number of boards in a chunk.
    chunk: u64,
}

impl SplitStream {
    /// Fails unless a fixed trial finds a board in the split.
    pub fn new(sampler: &Sampler, split: Split, progress: &Progress) -> Result<Self, Error> {
        if sampler.draw.is_exhaustive() {
            return Err(Error::SplitNeedsDraws);
        }
        let is_quick = matches!(sampler.method(), Method::Rejection | Method::Tables);
        let splitter = Splitter::new(sampler.rules());
        let trial = if sampler.is_slow() { SLOW_SPLIT_TRIAL } else { SPLIT_TRIAL };
        let mut drawn = Batch::new(sampler.rules());
        for index in 0..trial {
            sampler.fill_from_all(Seed(index), 0..1, &mut drawn, progress)?;
            if splitter.split_of(drawn.placements()) == split {
                return Ok(Self { split, splitter, chunk: if is_quick { CHUNK } else { 1 } });
            }
        }
        Err(Error::EmptySplit(split))
    }

    pub fn fill(
        &self,
        sampler: &Sampler,
        seed: Seed,
        range: Range<u64>,
        batch: &mut Batch,
        progress: &Progress,
    ) -> Result<(), Interrupted> {
        batch.reset(sampler.rules(), 0);
        let mut index = range.start;
        while index < range.end {
            let skipped = index % self.chunk;
            let boards = (self.chunk - skipped).min(range.end - index);
            let own_seed = Seed(Rng::new(seed, Purpose::Split, index / self.chunk).word());
            self.append(sampler, own_seed, skipped..skipped + boards, batch, progress)?;
            index += boards;
        }
        Ok(())
    }

    /// Appends the boards of a seed's plain stream that are in the split. `wanted` counts only
    /// those.
    fn append(
        &self,
        sampler: &Sampler,
        seed: Seed,
        wanted: Range<u64>,
        batch: &mut Batch,
        progress: &Progress,
    ) -> Result<(), Interrupted> {
        let share = self.split.share();
        let mut drawn = Batch::new(sampler.rules());
        let mut next = 0;
        let mut found = 0;
        while found < wanted.end {
            // How many are drawn at once changes only the speed.
            let likely_enough = (1.05 * (wanted.end - found) as f64 / share) as u64;
            let draws = if self.chunk == 1 { 1 } else { likely_enough };
            sampler.fill_from_all(seed, next..next + draws, &mut drawn, progress)?;
            next += draws;
            for board in drawn.iter().filter(|board| self.splitter.split_of(board) == self.split) {
                if wanted.contains(&found) {
                    batch.push(board);
                }
                found += 1;
            }
        }
        Ok(())
    }
}
