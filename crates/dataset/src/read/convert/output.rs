//! The files of a conversion, with the manifests that they inherit.

use std::ops::Range;

use fleetgen_archive::Destination;
use fleetgen_core::{Batch, Progress, Rules};

use super::Copier;
use crate::container::FileHeader;
use crate::error::Error;
use crate::format::Order;
use crate::read::entry::Entry;
use crate::spec::{Manifest, Shard, Spec};
use crate::write::{FileWriter, RecordSource, Report, member_name, output_files};

/// The boards of a conversion, counted from its first.
pub(super) trait Supply: Sync {
    /// Appends some boards to a batch. Unless `is_peek`, they are never asked for again.
    fn copy(
        &self,
        range: Range<u64>,
        is_peek: bool,
        batch: &mut Batch,
        progress: &Progress,
    ) -> Result<(), Error>;
}

/// The boards of one output file.
struct FileBoards<'a> {
    supply: &'a dyn Supply,
    rules: &'a Rules,
    /// The index of its first board in the supply.
    start: u64,
}

impl RecordSource for FileBoards<'_> {
    type Batch = Batch;

    fn new_batch(&self) -> Batch {
        Batch::new(self.rules)
    }

    fn fill(&self, range: Range<u64>, batch: &mut Batch, progress: &Progress) -> Result<(), Error> {
        batch.clear();
        self.supply.copy(self.start + range.start..self.start + range.end, false, batch, progress)
    }

    fn peek(&self, range: Range<u64>, batch: &mut Batch, progress: &Progress) -> Result<(), Error> {
        batch.clear();
        self.supply.copy(self.start + range.start..self.start + range.end, true, batch, progress)
    }
}

impl Copier<'_> {
    /// Writes the boards of a supply. `range` has their indices among the boards of the inputs.
    pub(super) fn write(
        &self,
        supply: &dyn Supply,
        range: Range<u64>,
        destination: Destination,
        progress: &Progress,
    ) -> Result<Report, Error> {
        self.write_files(range, destination, progress, |own, spec, mut file, destination| {
            let order = spec.as_ref().map_or(Order::Any, |spec| spec.stream().draw.into());
            let manifest = spec.map_or_else(|| self.reader.manifest(), Manifest::from);
            file.manifest = Some(manifest.to_bytes());
            let rules = self.reader.rules();
            let forms = self.encoding.format().forms(rules, order)?;
            let boards = FileBoards { supply, rules, start: own.start };
            let writer = FileWriter::new(boards, forms, file, progress)?;
            Ok(writer.write(destination, self.reader.catalog.inputs.workers, progress)?.bytes)
        })
    }

    /// Calls `write` for each output file, with its records, counted from the first of the
    /// conversion, and with any spec that remakes it. `write` returns the size of the file.
    pub(super) fn write_files(
        &self,
        range: Range<u64>,
        destination: Destination,
        progress: &Progress,
        write: impl Fn(Range<u64>, Option<Spec>, FileHeader, Destination) -> Result<u64, Error>,
    ) -> Result<Report, Error> {
        let mut report = Report {
            records: self.reader.records(),
            boards: range.end - range.start,
            ..Report::default()
        };
        progress.expect(report.boards);
        let spec = self.spec(&range).map(|spec| spec.with_encoding(self.encoding)).transpose()?;
        let write_file = |shard: Option<Shard>, destination| {
            let all = 0..range.end - range.start;
            let own = shard.map_or(all.clone(), |shard| shard.of_range(&all));
            let spec = spec.as_ref().map(|spec| match shard {
                Some(_) => spec.with_range(spec.range()).with_shard(shard),
                None => spec.clone(),
            });
            let member =
                member_name(self.reader.records(), spec.as_ref().map_or(shard, Spec::shard));
            let file = FileHeader::new(self.encoding, own.end - own.start, member);
            write(own, spec, file, destination)
        };
        let files = output_files(&destination, self.conversion.shards)?;
        if files.is_empty() {
            report.bytes = write_file(None, destination)?;
        }
        for file in files {
            report.bytes += write_file(file.shard, file.destination())?;
            report.files.push(file.path);
        }
        Ok(report)
    }

    /// The spec of a range of the inputs' boards, if the files are one unbroken part of a seed's
    /// stream. A shard that is converted whole stays that shard.
    fn spec(&self, range: &Range<u64>) -> Option<Spec> {
        let is_copied_whole = |entry: &&Entry| {
            entry.contents == self.reader.whole_positions.unwrap_or_default()
                && !self.reader.filters(entry)
        };
        let spec_of = |entry| {
            let spec = Some(entry).filter(is_copied_whole)?.spec()?;
            (spec.stream().game == *self.reader.game()).then_some(spec)
        };
        let specs: Vec<&Spec> = self.reader.entries().iter().map(spec_of).collect::<Option<_>>()?;
        let follows = |pair: &[&Spec]| {
            pair[0].shares_stream(pair[1]) && pair[0].range().end == pair[1].range().start
        };
        let first = specs.first().filter(|_| specs.windows(2).all(follows))?;
        let start = first.range().start;
        let whole = start + range.start..start + range.end;
        let is_same_file = specs.len() == 1 && whole == first.range();
        Some(if is_same_file { Spec::clone(first) } else { first.with_range(whole) })
    }
}
