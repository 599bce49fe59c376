//! The writing of one file, from any source into any container.

use std::ops::Range;
use std::path::Path;

use fleetgen_archive::{Destination, SharedFile};
use fleetgen_core::Progress;
use fleetgen_queue::{Sequence, Workers};

use crate::container::{self, Codec, FileHeader, Piece, Sink, Sizes};
use crate::error::Error;
use crate::form::Forms;
use crate::spec::{Records, Shard};

/// The records of one file. Any thread can ask for any range of them.
pub(crate) trait RecordSource: Sync {
    /// A reusable buffer of records.
    type Batch;

    fn new_batch(&self) -> Self::Batch;

    /// Replaces the contents of a batch. The range counts from the file's first record.
    fn fill(
        &self,
        range: Range<u64>,
        batch: &mut Self::Batch,
        progress: &Progress,
    ) -> Result<(), Error>;

    /// The same as `fill`, for records that will be asked for again. `fill` asks only once for each.
    fn peek(
        &self,
        range: Range<u64>,
        batch: &mut Self::Batch,
        progress: &Progress,
    ) -> Result<(), Error> {
        self.fill(range, batch, progress)
    }
}

/// The name of the file in a tar. Each shard has its own, so that all can be unpacked together.
pub(crate) fn member_name(records: Records, shard: Option<Shard>) -> String {
    let whole = Path::new(records.name()).with_extension("jsonl");
    shard.map_or(whole.clone(), |shard| shard.path(&whole)).display().to_string()
}

/// The result of writing some files.
#[derive(Default)]
pub(crate) struct Written {
    pub bytes: u64,
    /// The records that an earlier run had left.
    pub resumed: u64,
}

/// Makes a piece whose records have been set.
type Make<'a> = dyn FnMut(&mut Piece, &Progress) -> Result<(), Error> + 'a;

/// A source and a container's codec, whatever their records are.
trait Pipeline: Sync {
    fn sizes(&self) -> Sizes;

    fn maker(&self) -> Box<Make<'_>>;

    fn sink(&self, destination: Destination) -> Result<Box<dyn Sink>, Error>;
}

struct Joined<'a, S: RecordSource> {
    source: S,
    codec: Box<dyn Codec<S::Batch> + 'a>,
}

impl<S: RecordSource> Pipeline for Joined<'_, S> {
    fn sizes(&self) -> Sizes {
        self.codec.sizes()
    }

    fn maker(&self) -> Box<Make<'_>> {
        let mut encoder = self.codec.encoder();
        let mut batch = self.source.new_batch();
        Box::new(move |piece, progress| {
            let Range { mut start, end } = piece.records;
            let step = encoder.batch_records();
            while end - start > step {
                self.source.fill(start..start + step, &mut batch, progress)?;
                encoder.add(&batch);
                start += step;
            }
            self.source.fill(start..end, &mut batch, progress)?;
            encoder.encode(&batch, piece);
            Ok(())
        })
    }

    fn sink(&self, destination: Destination) -> Result<Box<dyn Sink>, Error> {
        self.codec.sink(destination)
    }
}

/// A source, joined to a container's codec for its records.
pub(crate) struct FileWriter<'a> {
    records: u64,
    pipeline: Box<dyn Pipeline + 'a>,
}

impl<'a> FileWriter<'a> {
    /// The forms must include the one that the container needs.
    pub fn new<S: RecordSource<Batch: 'a> + 'a>(
        source: S,
        forms: Forms<S::Batch>,
        file: FileHeader,
        progress: &Progress,
    ) -> Result<Self, Error> {
        let records = file.records;
        let sample = |most: u64| {
            let mut batch = source.new_batch();
            source.peek(0..most.min(records), &mut batch, progress)?;
            Ok(batch)
        };
        let codec = container::codec(forms, file, &sample)?;
        Ok(Self { records, pipeline: Box::new(Joined { source, codec }) })
    }

    pub fn sizes(&self) -> Sizes {
        self.pipeline.sizes()
    }

    /// The number of pieces. An empty array has one, for its header.
    pub fn pieces(&self) -> u64 {
        let Sizes { block_records, file_bytes, .. } = self.sizes();
        let has_bytes = file_bytes.is_some_and(|bytes| bytes > 0);
        self.records.div_ceil(block_records).max(has_bytes.into())
    }

    fn records_of(&self, piece: u64) -> Range<u64> {
        let edge = |piece: u64| piece.saturating_mul(self.sizes().block_records).min(self.records);
        edge(piece)..edge(piece + 1)
    }

    pub fn open(&self, destination: Destination) -> Result<Box<dyn Sink>, Error> {
        self.pipeline.sink(destination)
    }

    /// A function for one thread that makes any piece.
    pub fn maker(&self, progress: &Progress) -> impl FnMut(u64, &mut Piece) -> Result<(), Error> {
        let mut make = self.pipeline.maker();
        move |number, piece| {
            progress.check()?;
            piece.records = self.records_of(number);
            make(piece, progress)
        }
    }

    /// Writes the file, or the rest of it.
    pub fn write(
        &self,
        destination: Destination,
        workers: Workers,
        progress: &Progress,
    ) -> Result<Written, Error> {
        Self::write_together(vec![(self, destination)], workers, progress)
    }

    /// Writes some files at the same time. If one fails, none is finished.
    pub fn write_together(
        files: Vec<(&Self, Destination)>,
        workers: Workers,
        progress: &Progress,
    ) -> Result<Written, Error> {
        let (writers, destinations): (Vec<_>, Vec<_>) = files.into_iter().unzip();
        let sinks = writers.iter().zip(destinations).map(|(writer, to)| writer.open(to));
        let mut sinks: Vec<Box<dyn Sink>> = sinks.collect::<Result<_, _>>()?;
        let mut written = Written::default();
        let mut sequences = Vec::new();
        for (writer, sink) in writers.iter().zip(&mut sinks) {
            let pieces = sink.resumed()..writer.pieces();
            let resumed = writer.records_of(pieces.start).start;
            written.resumed += resumed;
            progress.advance(resumed, sink.bytes());
            let take = move |piece: &mut Piece| {
                let before = sink.bytes();
                sink.push(piece)?;
                progress.advance(piece.len(), sink.bytes() - before);
                Ok::<_, Error>(())
            };
            sequences.push(Sequence { pieces, take });
        }
        workers.each_ordered(sequences, |file| writers[file].maker(progress))?;
        progress.check()?;
        for sink in sinks {
            written.bytes += sink.finish()?;
        }
        Ok(written)
    }

    /// Whether a file that is nothing but its pieces is this one, going by its length and its ends.
    pub fn looks_like(&self, path: &Path, progress: &Progress) -> Result<bool, Error> {
        let file = SharedFile::open(path)?;
        if self.sizes().file_bytes.is_some_and(|bytes| bytes != file.bytes()) {
            return Ok(false);
        }
        let mut make = self.maker(progress);
        let mut piece = Piece::default();
        for number in [0, self.pieces().saturating_sub(1)] {
            make(number, &mut piece)?;
            let expected = &piece.block().stored;
            let Some(rest) = file.bytes().checked_sub(expected.len() as u64) else {
                return Ok(false);
            };
            let mut found = vec![0; expected.len()];
            file.read(if number == 0 { 0 } else { rest }, &mut found)?;
            if found != *expected || (self.pieces() <= 1 && rest > 0) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
