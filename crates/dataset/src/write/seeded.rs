//! The records of a seed's stream, as sources.

use std::ops::Range;
use std::sync::Arc;

use fleetgen_core::{Batch, Progress, Sampler, Seed};
use fleetgen_play::{PositionBatch, PositionSampler};

use super::{FileWriter, Source, member_name};
use crate::container::FileSpec;
use crate::format::positions;
use crate::{Error, Manifest, Records};

/// The boards in a block where each can take milliseconds.
const SLOW_BLOCK_BOARDS: u64 = 64;

/// The journal of a file.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Journal {
    /// A stream has none.
    None,
    New,
    /// That of an unfinished run, which another version may have given another size of block.
    Earlier {
        block_records: u64,
    },
}

/// The part of a stream that starts with a file's first record.
struct Seeded<S> {
    sampler: S,
    seed: Seed,
    start: u64,
}

impl<S> Seeded<S> {
    fn new(sampler: S, manifest: &Manifest) -> Self {
        Self { sampler, seed: manifest.seed, start: manifest.range().start }
    }

    fn in_stream(&self, records: Range<u64>) -> Range<u64> {
        self.start + records.start..self.start + records.end
    }
}

impl Source for Seeded<&Sampler> {
    type Batch = Batch;

    fn new_batch(&self) -> Batch {
        Batch::new(self.sampler.rules())
    }

    fn fill(
        &self,
        boards: Range<u64>,
        batch: &mut Batch,
        progress: &Progress,
    ) -> Result<(), Error> {
        Ok(self.sampler.fill(self.seed, self.in_stream(boards), batch, progress)?)
    }
}

impl Source for Seeded<PositionSampler> {
    type Batch = PositionBatch;

    fn new_batch(&self) -> PositionBatch {
        PositionBatch::default()
    }

    fn fill(
        &self,
        positions: Range<u64>,
        batch: &mut PositionBatch,
        progress: &Progress,
    ) -> Result<(), Error> {
        Ok(self.sampler.fill(self.seed, self.in_stream(positions), batch, progress)?)
    }
}

/// The writer of the file that a manifest describes, given the sampler of its boards.
pub(super) fn writer<'a>(
    manifest: &Manifest,
    sampler: &'a Arc<Sampler>,
    journal: Journal,
    progress: &Progress,
) -> Result<FileWriter<'a>, Error> {
    let file = |most_block_records| FileSpec {
        records: manifest.boards(),
        level: manifest.level,
        manifest: Some(manifest.to_bytes()),
        member: member_name(manifest.records, manifest.shard),
        is_resumable: journal != Journal::None,
        earlier_block_records: match journal {
            Journal::Earlier { block_records } => Some(block_records),
            Journal::None | Journal::New => None,
        },
        most_block_records,
    };
    let container = manifest.container;
    match manifest.records {
        Records::Boards => {
            let file = file(if sampler.is_slow() { SLOW_BLOCK_BOARDS } else { u64::MAX });
            let forms = manifest.format.forms(manifest.rules(), manifest.draw.into())?;
            FileWriter::new(Seeded::new(&**sampler, manifest), forms, container, file, progress)
        }
        Records::Positions(kind) => {
            let sampler = PositionSampler::new(Arc::clone(sampler), kind, progress)?;
            let file = file(sampler.piece());
            let forms = positions::forms(manifest.rules(), kind, container.abilities().form);
            FileWriter::new(Seeded::new(sampler, manifest), forms, container, file, progress)
        }
    }
}
