//! The records of a seed's stream, as sources.

use std::ops::Range;
use std::sync::Arc;

use fleetgen_core::{Batch, Progress, Sampler, Seed};
use fleetgen_play::{PositionBatch, PositionSampler};
use fleetgen_puzzle::Series;
use fleetgen_puzzle::report::Record;

use super::{FileWriter, Source, member_name};
use crate::container::DEFAULT_LEVEL;
use crate::container::FileSpec;
use crate::form::Form;
use crate::format::{positions, puzzles};
use crate::{Error, Manifest, PuzzleKind, Records, Threads};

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

impl Source for Seeded<&PositionSampler> {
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

impl Source for Seeded<&Series> {
    type Batch = Vec<Record>;

    fn new_batch(&self) -> Vec<Record> {
        Vec::new()
    }

    fn fill(
        &self,
        puzzles: Range<u64>,
        batch: &mut Vec<Record>,
        progress: &Progress,
    ) -> Result<(), Error> {
        batch.clear();
        for index in self.in_stream(puzzles) {
            batch.push(self.sampler.record(index, progress)?);
        }
        Ok(())
    }
}

/// What makes the records of all the files of a dataset.
pub(super) enum Stream {
    Boards(Arc<Sampler>),
    Positions(PositionSampler),
    Puzzles(Box<Series>, PuzzleKind),
}

impl Stream {
    /// The stream of a manifest, given the sampler of its boards if that has been built.
    pub fn new(
        manifest: &Manifest,
        sampler: Option<Arc<Sampler>>,
        threads: Threads,
        progress: &Progress,
    ) -> Result<Self, Error> {
        let boards = || sampler.map_or_else(|| manifest.sampler(progress).map(Arc::new), Ok);
        Ok(match manifest.records {
            Records::Boards => Self::Boards(boards()?),
            Records::Positions(kind) => {
                Self::Positions(PositionSampler::new(boards()?, kind, progress)?)
            }
            Records::Puzzles(kind) => {
                let series = Series::new(&kind.plan(manifest.rules()), manifest.seed, progress)?;
                series.prepare(manifest.range().end, threads.workers(), progress)?;
                Self::Puzzles(Box::new(series), kind)
            }
        })
    }

    /// The writer of the file of this stream that a manifest describes.
    pub fn writer(
        &self,
        manifest: &Manifest,
        journal: Journal,
        progress: &Progress,
    ) -> Result<FileWriter<'_>, Error> {
        let mut file = FileSpec {
            records: manifest.boards(),
            level: manifest.level,
            manifest: Some(manifest.to_bytes()),
            member: member_name(manifest.records, manifest.shard),
            is_resumable: journal != Journal::None,
            earlier_block_records: match journal {
                Journal::Earlier { block_records } => Some(block_records),
                Journal::None | Journal::New => None,
            },
            most_block_records: self.most_block_records(manifest),
        };
        let rules = manifest.rules();
        let container = manifest.container;
        let form = container.abilities().form;
        if form == Form::Lines && manifest.records != Records::Boards {
            // Only boards have a direct encoder, so nothing need be sampled for one.
            file.level.get_or_insert(DEFAULT_LEVEL);
        }
        match self {
            Self::Boards(sampler) => {
                let forms = manifest.format.forms(rules, manifest.draw.into())?;
                FileWriter::new(Seeded::new(&**sampler, manifest), forms, container, file, progress)
            }
            Self::Positions(sampler) => {
                let forms = positions::forms(rules, sampler.kind(), form);
                FileWriter::new(Seeded::new(sampler, manifest), forms, container, file, progress)
            }
            Self::Puzzles(series, kind) => {
                // A manifest comes with an index, which needs lines of one length.
                file.manifest.take_if(|_| form == Form::Lines);
                let forms = puzzles::forms(rules, *kind);
                FileWriter::new(Seeded::new(&**series, manifest), forms, container, file, progress)
            }
        }
    }

    /// Records that are slow to make go in small blocks, so that the threads can share them.
    fn most_block_records(&self, manifest: &Manifest) -> u64 {
        match self {
            Self::Boards(sampler) if sampler.is_slow() => SLOW_BLOCK_BOARDS,
            Self::Boards(_) => u64::MAX,
            Self::Positions(sampler) => sampler.piece(),
            // A puzzle takes under a millisecond up to 10x10, and can take seconds past 14x14.
            Self::Puzzles(..) => match manifest.rules().size().area() {
                ..=100 => 128,
                101..=196 => 16,
                _ => 1,
            },
        }
    }
}
