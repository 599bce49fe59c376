//! The boards of a contest: those of a seed, or those of some files.

use std::sync::Arc;

use fleetgen_core::{Batch, Progress, Rules, Sampler, Seed, Split};

use crate::{Error, FileBatch, FileBatches, Files, Inputs};

pub(crate) enum Supply {
    Seeded {
        sampler: Arc<Sampler>,
        /// The place of the next board in the stream.
        next: u64,
    },
    Files {
        batches: FileBatches,
        held: FileBatch,
        /// The boards of that batch that have been taken.
        taken: usize,
    },
}

impl Supply {
    pub fn seeded(sampler: Arc<Sampler>, start: u64) -> Self {
        Self::Seeded { sampler, next: start }
    }

    /// Reads the first boards, which show the rules.
    pub fn of_files(inputs: Inputs) -> Result<Self, Error> {
        let no_boards = inputs.no_boards();
        let mut batches = Files::from(inputs).batches();
        let held = batches.next().ok_or(no_boards)??;
        Ok(Self::Files { batches, held, taken: 0 })
    }

    pub fn rules(&self) -> &Rules {
        match self {
            Self::Seeded { sampler, .. } => sampler.rules(),
            Self::Files { held, .. } => &held.rules,
        }
    }

    pub fn split(&self) -> Option<Split> {
        match self {
            Self::Seeded { sampler, .. } => sampler.split(),
            Self::Files { .. } => None,
        }
    }

    pub fn notes(&self) -> &[String] {
        match self {
            Self::Seeded { .. } => &[],
            Self::Files { batches, .. } => batches.notes(),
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
            Self::Files { batches, held, taken } => {
                while boards.len() < wanted as usize {
                    if *taken == held.boards.len() {
                        let Some(batch) = batches.next() else { break };
                        *held = batch?;
                        *taken = 0;
                    }
                    let end = held.boards.len().min(*taken + wanted as usize - boards.len());
                    boards.extend_from(&held.boards, *taken..end);
                    *taken = end;
                }
            }
        }
        Ok(boards)
    }
}
