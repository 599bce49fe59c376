//! The boards of a seed's stream, as a source.

use std::ops::Range;

use fleetgen_core::{Batch, Progress, Sampler, Seed};

use super::{FileWriter, Source, member_name};
use crate::container::FileSpec;
use crate::{Error, Manifest};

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

pub(super) struct Seeded<'a> {
    sampler: &'a Sampler,
    seed: Seed,
    /// The place of the file's first board in the stream.
    start: u64,
}

impl Source for Seeded<'_> {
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
        let in_stream = self.start + boards.start..self.start + boards.end;
        Ok(self.sampler.fill(self.seed, in_stream, batch, progress)?)
    }
}

/// The writer of the file that a manifest describes, given a sampler of its game and draw.
pub(super) fn writer<'a>(
    manifest: &Manifest,
    sampler: &'a Sampler,
    journal: Journal,
    progress: &Progress,
) -> Result<FileWriter<'a, Seeded<'a>>, Error> {
    let file = FileSpec {
        records: manifest.boards(),
        level: manifest.level,
        manifest: Some(manifest.to_bytes()),
        member: member_name(manifest.shard),
        is_resumable: journal != Journal::None,
        earlier_block_records: match journal {
            Journal::Earlier { block_records } => Some(block_records),
            Journal::None | Journal::New => None,
        },
        most_block_records: if sampler.is_slow() { SLOW_BLOCK_BOARDS } else { u64::MAX },
    };
    let source = Seeded { sampler, seed: manifest.seed, start: manifest.range().start };
    let forms = manifest.format.forms(manifest.rules(), manifest.draw.into())?;
    FileWriter::new(source, forms, manifest.container, file, progress)
}
