//! The boards of a contest: those of a seed, or those of some files.

use std::sync::Arc;

use fleetgen_core::{Batch, Prior, Progress, Rules, Sampler, Seed, Split};
use fleetgen_dataset::Reader;

use crate::error::{Error, SettingsError};
use crate::files::FileBatches;

pub(crate) enum Supply {
    Seeded {
        sampler: Arc<Sampler>,
        /// The index of the next board in the stream.
        next: u64,
    },
    Files {
        batches: FileBatches,
        split: Option<Split>,
        /// The batch that is being used up.
        held: Batch,
        /// The number of its boards that have been taken.
        taken: usize,
    },
}

impl Supply {
    /// Skips to board `start`, so that files without it are refused before any bot is started.
    pub fn of_files(reader: Reader, start: u64, progress: &Progress) -> Result<Self, Error> {
        let no_boards = reader.no_boards();
        let split = reader.split();
        let mut batches = FileBatches::new(reader.into())?;
        let mut held = batches.next().ok_or(no_boards)??;
        let mut skipped = 0;
        while skipped + held.len() as u64 <= start {
            progress.check()?;
            skipped += held.len() as u64;
            held =
                batches.next().ok_or(SettingsError::StartPastEnd { start, boards: skipped })??;
        }
        Ok(Self::Files { batches, split, held, taken: (start - skipped) as usize })
    }

    pub fn rules(&self) -> &Rules {
        match self {
            Self::Seeded { sampler, .. } => sampler.rules(),
            Self::Files { batches, .. } => batches.rules(),
        }
    }

    /// The prior that the boards are drawn by.
    pub fn prior(&self) -> Option<&Prior> {
        match self {
            Self::Seeded { sampler, .. } => sampler.game().prior(),
            Self::Files { batches, .. } => batches.reader().game().prior(),
        }
    }

    pub fn split(&self) -> Option<Split> {
        match self {
            Self::Seeded { sampler, .. } => sampler.split(),
            Self::Files { split, .. } => *split,
        }
    }

    /// The next boards. There are fewer only at the end of the files.
    pub fn take(&mut self, wanted: u64, seed: Seed, progress: &Progress) -> Result<Batch, Error> {
        let mut boards = Batch::new(self.rules());
        match self {
            Self::Seeded { sampler, next } => {
                let end = next.saturating_add(wanted);
                sampler.fill(seed, *next..end, &mut boards, progress)?;
                *next = end;
            }
            Self::Files { batches, held, taken, .. } => {
                while boards.len() < wanted as usize {
                    if *taken == held.len() {
                        let Some(batch) = batches.next() else { break };
                        *held = batch?;
                        *taken = 0;
                    }
                    let end = held.len().min(*taken + wanted as usize - boards.len());
                    boards.extend_from(held, *taken..end);
                    *taken = end;
                }
                batches.take_notes().into_iter().for_each(|note| progress.note(note));
            }
        }
        Ok(boards)
    }
}
