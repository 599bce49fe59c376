//! Writing all the files of a run.

use std::path::PathBuf;

use fleetgen_archive::{Destination, Error as FileError, Existing, Unfinished};
use fleetgen_core::Progress;

use super::file::{FileWriter, Written};
use super::generator::{Generator, Journal, Maker};
use crate::error::{Error, SpecError};
use crate::spec::{Container, Records, Shard, Spec};

/// The most shards that are written at the same time. Each can keep a few threads busy.
const MOST_FILES_AT_ONCE: usize = 16;

/// What a run wrote.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The files, or nothing for a stream.
    pub files: Vec<PathBuf>,
    /// The kind of their records.
    pub records: Records,
    /// The number of records in them.
    pub boards: u64,
    /// The records among those that earlier runs had written.
    pub resumed: u64,
    /// The size of the files.
    pub bytes: u64,
}

/// A regular file of a run.
pub(crate) struct OutputFile {
    pub path: PathBuf,
    pub existing: Existing,
    /// Its part of the run, if the run is split into several files.
    pub shard: Option<Shard>,
}

impl OutputFile {
    pub fn destination(&self) -> Destination {
        Destination::File(self.path.clone(), self.existing)
    }

    /// Its spec, given that of its run.
    pub fn spec(&self, run: &Spec) -> Spec {
        run.with_shard(self.shard.or(run.shard()))
    }
}

/// The regular files that a run writes: the destination, or its shards. A stream has none.
pub(crate) fn output_files(
    destination: &Destination,
    shards: Option<u32>,
) -> Result<Vec<OutputFile>, SpecError> {
    match (destination.regular_file(), shards) {
        (None, None) => Ok(Vec::new()),
        (None, Some(_)) => Err(SpecError::NeedsFile("sharding")),
        (Some((path, existing)), None) => {
            Ok(vec![OutputFile { path: path.into(), existing, shard: None }])
        }
        (Some((path, existing)), Some(shards)) => {
            let file =
                |shard: Shard| OutputFile { path: shard.path(path), existing, shard: Some(shard) };
            Ok(Shard::all(shards)?.map(file).collect())
        }
    }
}

impl Generator {
    /// Whether a later run can continue this one, if it is stopped. Puzzles keep a journal only in
    /// a run that itself resumes, so that any other can simply be run again.
    pub fn is_resumable(&self, destination: &Destination) -> bool {
        let is_puzzles = self.spec.stream().records.puzzles().is_some();
        destination.regular_file().is_some_and(|(_, existing)| existing.resume || !is_puzzles)
    }

    /// Writes the records to one destination, or to some shards with numbered names after it.
    pub fn write(
        &self,
        destination: Destination,
        shards: Option<u32>,
        progress: &Progress,
    ) -> Result<Report, Error> {
        let files = output_files(&destination, shards)?;
        check_way_is_clear(&files)?;
        let maker = &self.maker(progress)?;
        progress.expect(self.spec.count());
        let mut report = Report {
            records: self.spec.stream().records,
            boards: self.spec.count(),
            ..Report::default()
        };
        if files.is_empty() {
            let writer = maker.writer(&self.spec, Journal::None, progress)?;
            report.bytes = writer.write(destination, self.workers, progress)?.bytes;
            return Ok(report);
        }
        // Look at every file first, so that a refusal does not come hours in.
        let mut unfinished = Vec::new();
        for file in &files {
            if self.is_finished(file, maker, progress)? {
                let bytes = file.path.metadata().map_err(FileError::reading(&file.path))?.len();
                report.bytes += bytes;
                report.resumed += file.spec(&self.spec).count();
            } else {
                unfinished.push(file);
            }
        }
        progress.advance(report.resumed, report.bytes);
        for together in unfinished.chunks(self.files_at_once()) {
            let written = self.write_files(together, maker, progress)?;
            report.bytes += written.bytes;
            report.resumed += written.resumed;
        }
        report.files = files.into_iter().map(|file| file.path).collect();
        Ok(report)
    }

    /// Writes to one file take turns, so several files at once let more threads work.
    fn files_at_once(&self) -> usize {
        match self.spec.encoding().container() {
            // Parquet has no journal, so a run that is stopped loses all of each open file.
            Container::Parquet => 1,
            _ => self.workers.get().min(MOST_FILES_AT_ONCE),
        }
    }

    fn write_files(
        &self,
        files: &[&OutputFile],
        maker: &Maker,
        progress: &Progress,
    ) -> Result<Written, Error> {
        let mut writers = Vec::new();
        for file in files {
            let journal = match Unfinished::find(&file.path).filter(|_| file.existing.resume) {
                Some(run) => Journal::Earlier(run),
                None if self.is_resumable(&file.destination()) => Journal::New,
                None => Journal::None,
            };
            writers.push(maker.writer(&file.spec(&self.spec), journal, progress)?);
        }
        let destinations = files.iter().map(|file| file.destination());
        FileWriter::write_together(
            writers.iter().zip(destinations).collect(),
            self.workers,
            progress,
        )
    }
}

/// Fails if a finished file is in the way of a run that does not resume.
fn check_way_is_clear(files: &[OutputFile]) -> Result<(), Error> {
    for file in files.iter().filter(|file| !file.existing.resume) {
        let Err(in_the_way) = file.existing.check(&file.path) else { continue };
        // Where only some shards exist, replacing them would discard the work of an earlier run.
        return Err(match files.iter().find(|other| !other.path.exists()) {
            Some(missing) => Error::UnfinishedShards {
                finished: file.path.clone(),
                missing: missing.path.clone(),
            },
            None => in_the_way.into(),
        });
    }
    Ok(())
}
