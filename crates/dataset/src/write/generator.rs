//! A spec together with the sampler of its boards, ready to make records.

use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use fleetgen_archive::Unfinished;
use fleetgen_core::{Batch, Progress, Sampler, Seed};
use fleetgen_play::{PositionBatch, PositionSampler};
use fleetgen_puzzle::Series;
use fleetgen_puzzle::report::Record;
use fleetgen_queue::Workers;

use super::file::{FileWriter, RecordSource, member_name};
use crate::container::{DEFAULT_LEVEL, FileHeader};
use crate::error::{Error, SpecError};
use crate::form::Form;
use crate::format::{positions, puzzles};
use crate::spec::{Amount, Encoding, Manifest, Records, Spec, Stream};

/// The boards in a block, where each board can take milliseconds.
const SLOW_BLOCK_BOARDS: u64 = 64;

/// Makes the records of a [`Spec`], and writes them.
#[derive(Clone)]
pub struct Generator {
    pub(super) spec: Spec,
    /// Puzzles have none, since each draws its own board.
    pub(super) sampler: Option<Arc<Sampler>>,
    pub(super) workers: Workers,
    /// The time that the sampler took to build.
    pub(super) set_up: Duration,
}

impl Generator {
    /// Checks a run of some records from `start` on, and builds the sampler of its boards. That can
    /// take seconds for crowded rules.
    pub fn new(
        stream: Stream,
        start: u64,
        amount: Amount,
        encoding: Encoding,
        workers: Workers,
        progress: &Progress,
    ) -> Result<Self, Error> {
        let records = stream.records;
        if amount == Amount::All && records != Records::Boards {
            return Err(SpecError::Endless(records.name()).into());
        }
        // The quick checks come first, so that no refusal waits for the sampler.
        let empty = Spec::new(stream, start..start, encoding)?;
        let started = Instant::now();
        let sampler = match records {
            Records::Boards | Records::Positions(_) => Some(empty.stream().sampler(progress)?),
            Records::Puzzles(_) => None,
        };
        let whole = amount.range(start, sampler.as_ref().and_then(Sampler::limit))?;
        let version = sampler.as_ref().map_or(1, Sampler::stream_version);
        let spec = empty.with_range(whole).with_stream_version(version);
        Ok(Self { spec, sampler: sampler.map(Arc::new), workers, set_up: started.elapsed() })
    }

    /// What it makes.
    pub fn spec(&self) -> &Spec {
        &self.spec
    }

    /// The sampler of its boards, unless it makes puzzles.
    pub fn sampler(&self) -> Option<&Arc<Sampler>> {
        self.sampler.as_ref()
    }

    /// A generator that shares this one's sampler, for another spec.
    ///
    /// # Panics
    /// If that spec has another game, draw or split.
    pub fn for_spec(&self, spec: Spec) -> Self {
        let [ours, theirs] = [&self.spec, &spec].map(|spec| {
            let Stream { game, draw, split, .. } = spec.stream();
            (game, draw, split)
        });
        assert!(ours == theirs, "the sampler suits the spec");
        Self { spec: spec.with_stream_version(self.spec.stream_version()), ..self.clone() }
    }

    /// Prepares what makes the records of all its files.
    pub(super) fn maker(&self, progress: &Progress) -> Result<Maker, Error> {
        let boards = || self.sampler.clone().expect("boards and positions have a sampler");
        Ok(match self.spec.stream().records {
            Records::Boards => Maker::Boards(boards()),
            Records::Positions(kind) => {
                Maker::Positions(PositionSampler::new(boards(), kind, progress)?)
            }
            Records::Puzzles(kind) => {
                let plan = kind.plan(self.spec.rules());
                let series = Series::new(&plan, self.spec.stream().seed, progress)?;
                series.prepare(self.spec.range().end, self.workers, progress)?;
                Maker::Puzzles { series: Box::new(series), prompt: kind.prompt }
            }
        })
    }
}

/// Whether a file keeps a journal, by which a later run can resume it.
pub(super) enum Journal {
    None,
    New,
    /// It continues this one. Its manifest and its size of block are kept as they are.
    Earlier(Unfinished),
}

/// What makes the records of all the files of a dataset.
pub(super) enum Maker {
    Boards(Arc<Sampler>),
    Positions(PositionSampler),
    Puzzles { series: Box<Series>, prompt: bool },
}

impl Maker {
    /// The writer of the file that a spec describes.
    pub fn writer(
        &self,
        spec: &Spec,
        journal: Journal,
        progress: &Progress,
    ) -> Result<FileWriter<'_>, Error> {
        let Stream { records, draw, .. } = *spec.stream();
        let mut file = FileHeader {
            manifest: Some(Manifest::from(spec.clone()).to_bytes()),
            is_resumable: !matches!(journal, Journal::None),
            most_block_records: self.most_block_records(spec),
            ..FileHeader::new(spec.encoding(), spec.count(), member_name(records, spec.shard()))
        };
        if let Journal::Earlier(run) = journal {
            file.manifest = Some(run.manifest);
            file.earlier_block_records = Some(run.block_lines.into());
        }
        let rules = spec.rules();
        let form = file.container.form();
        if form == Form::Lines && records != Records::Boards {
            // Only boards have a direct encoder. With a level, no records are sampled to train one.
            file.level.get_or_insert(DEFAULT_LEVEL);
        }
        match self {
            Self::Boards(sampler) => {
                let forms = spec.encoding().format().forms(rules, draw.into())?;
                FileWriter::new(Seeded::new(&**sampler, spec), forms, file, progress)
            }
            Self::Positions(sampler) => {
                let forms = positions::forms(rules, sampler.kind(), form);
                FileWriter::new(Seeded::new(sampler, spec), forms, file, progress)
            }
            Self::Puzzles { series, prompt } => {
                // A manifest comes with an index, which needs lines of one length.
                file.manifest.take_if(|_| form == Form::Lines);
                let forms = puzzles::forms(rules, *prompt);
                FileWriter::new(Seeded::new(&**series, spec), forms, file, progress)
            }
        }
    }

    /// Records that are slow to make go in small blocks, so that the threads can share them.
    fn most_block_records(&self, spec: &Spec) -> u64 {
        match self {
            Self::Boards(sampler) if sampler.is_slow() => SLOW_BLOCK_BOARDS,
            Self::Boards(_) => u64::MAX,
            Self::Positions(sampler) => sampler.piece(),
            // A puzzle takes under a millisecond up to 10x10, and can take seconds past 14x14.
            Self::Puzzles { .. } => match spec.rules().size().area() {
                ..=100 => 128,
                101..=196 => 16,
                _ => 1,
            },
        }
    }
}

/// The part of a stream that starts with a file's first record.
struct Seeded<S> {
    sampler: S,
    seed: Seed,
    start: u64,
}

impl<S> Seeded<S> {
    fn new(sampler: S, spec: &Spec) -> Self {
        Self { sampler, seed: spec.stream().seed, start: spec.range().start }
    }

    fn in_stream(&self, records: Range<u64>) -> Range<u64> {
        self.start + records.start..self.start + records.end
    }
}

impl RecordSource for Seeded<&Sampler> {
    type Batch = Batch;

    fn new_batch(&self) -> Batch {
        Batch::new(self.sampler.rules())
    }

    fn fill(&self, range: Range<u64>, batch: &mut Batch, progress: &Progress) -> Result<(), Error> {
        Ok(self.sampler.fill(self.seed, self.in_stream(range), batch, progress)?)
    }
}

impl RecordSource for Seeded<&PositionSampler> {
    type Batch = PositionBatch;

    fn new_batch(&self) -> PositionBatch {
        PositionBatch::default()
    }

    fn fill(
        &self,
        range: Range<u64>,
        batch: &mut PositionBatch,
        progress: &Progress,
    ) -> Result<(), Error> {
        Ok(self.sampler.fill(self.seed, self.in_stream(range), batch, progress)?)
    }
}

impl RecordSource for Seeded<&Series> {
    type Batch = Vec<Record>;

    fn new_batch(&self) -> Vec<Record> {
        Vec::new()
    }

    fn fill(
        &self,
        range: Range<u64>,
        batch: &mut Vec<Record>,
        progress: &Progress,
    ) -> Result<(), Error> {
        batch.clear();
        for index in self.in_stream(range) {
            batch.push(self.sampler.record(index, progress)?);
        }
        Ok(())
    }
}
