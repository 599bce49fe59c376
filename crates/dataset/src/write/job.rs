//! A run: its files, which of them an earlier run has made, and the making of the rest.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::PuzzleReadError as ReadError;
use fleetgen_archive::{Error as FileError, Existing, Unfinished};
use fleetgen_core::{Draw, Progress, Sampler, Seed};
use fleetgen_import::Clues;
use fleetgen_puzzle::Series;

use super::file::Written;
use super::seeded::{Journal, Stream};
use super::{Destination, Request};
use crate::manifest::Origin;
use crate::read::Input;
use crate::{Error, Manifest, SettingsError, Shard, Threads, puzzle_source};

/// A regular file of a run.
struct File {
    path: PathBuf,
    shard: Option<Shard>,
    existing: Existing,
}

/// A dataset that is ready to be written.
pub struct Job {
    manifest: Manifest,
    sampler: Option<Arc<Sampler>>,
    destination: Destination,
    shards: Option<u32>,
    threads: Threads,
}

/// What a run did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The files, or nothing for a stream.
    pub files: Vec<PathBuf>,
    /// The boards in them.
    pub boards: u64,
    /// The boards among those that earlier runs had written.
    pub resumed: u64,
    /// Their size.
    pub bytes: u64,
}

impl Job {
    pub(super) fn new(
        request: &Request,
        sampler: Option<Arc<Sampler>>,
        destination: Destination,
    ) -> Result<Self, Error> {
        let Request { shards, threads, seed, draw, .. } = *request;
        let manifest =
            request.manifest_within(sampler.as_ref().and_then(|boards| boards.limit()))?;
        let mut job = Self { manifest, sampler, destination, shards, threads };
        if seed.is_none() && draw != Draw::Ordered {
            job.manifest.seed = job.earlier_seed().unwrap_or(job.manifest.seed);
        }
        Ok(job)
    }

    /// The settings, with the seed and the number of boards settled.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// Whether a later run can go on from this one, if it is stopped. Puzzles keep a journal only
    /// in a run that itself resumes, so that any other can simply be run again.
    pub fn is_resumable(&self) -> bool {
        let is_wanted =
            |existing: Existing| existing.resume || self.manifest.records.puzzles().is_none();
        self.destination.regular_file().is_some_and(|(_, existing)| is_wanted(existing))
    }

    /// The regular files to write. A stream has none.
    fn files(&self) -> Vec<File> {
        let Some((path, existing)) = self.destination.regular_file() else { return Vec::new() };
        let Some(of) = self.shards else {
            return vec![File { path: path.into(), shard: self.manifest.shard, existing }];
        };
        let shards = (1..=of).map(|number| Shard { number, of });
        shards.map(|shard| File { path: shard.path(path), shard: Some(shard), existing }).collect()
    }

    fn manifest_of(&self, file: &File) -> Manifest {
        Manifest { shard: file.shard, ..self.manifest.clone() }
    }

    /// The seed of the run that this one resumes.
    fn earlier_seed(&self) -> Option<Seed> {
        let mut files = self.files();
        files.retain(|file| file.existing.resume);
        let unfinished = |file: &File| Some(unfinished_manifest(&file.path).ok()??.seed);
        let finished = |file: &File| {
            let earlier = Input::open(&file.path, &Clues::default()).ok()?.manifest()?.clone();
            // When forcing, a finished file may be the unrelated one that this run replaces.
            let is_ours = earlier == Manifest { seed: earlier.seed, ..self.manifest_of(file) };
            (is_ours || !file.existing.force).then_some(earlier.seed)
        };
        files.iter().find_map(unfinished).or_else(|| files.iter().find_map(finished))
    }

    /// Writes the dataset.
    pub fn run(self, progress: &Progress) -> Result<Report, Error> {
        let stream = &Stream::new(&self.manifest, self.sampler.clone(), self.threads, progress)?;
        progress.expect(self.manifest.boards());
        let mut report = Report { boards: self.manifest.boards(), ..Report::default() };
        let files = self.files();
        if files.is_empty() {
            let writer = stream.writer(&self.manifest, Journal::None, progress)?;
            report.bytes = writer.write(self.destination, self.threads, progress)?.bytes;
            return Ok(report);
        }
        // Look at every file first, so that a refusal does not come hours in.
        let finished = files.iter().map(|file| self.is_finished(file, stream, progress));
        let finished: Vec<bool> = finished.collect::<Result<_, _>>()?;
        for (file, is_finished) in files.into_iter().zip(finished) {
            let written = if is_finished {
                self.skip(&file, progress)?
            } else {
                self.write(&file, stream, progress)?
            };
            report.bytes += written.bytes;
            report.resumed += written.resumed;
            report.files.push(file.path);
        }
        Ok(report)
    }

    fn skip(&self, file: &File, progress: &Progress) -> Result<Written, Error> {
        let bytes = file.path.metadata().map_err(FileError::reading(&file.path))?.len();
        let resumed = self.manifest_of(file).boards();
        progress.advance(resumed, bytes);
        Ok(Written { bytes, resumed })
    }

    fn write(&self, file: &File, stream: &Stream, progress: &Progress) -> Result<Written, Error> {
        let earlier = Unfinished::find(&file.path).filter(|_| file.existing.resume);
        let journal = match earlier {
            Some(run) => Journal::Earlier { block_records: run.block_lines.into() },
            None if self.is_resumable() => Journal::New,
            None => Journal::None,
        };
        let writer = stream.writer(&self.manifest_of(file), journal, progress)?;
        writer.write(Destination::File(file.path.clone(), file.existing), self.threads, progress)
    }

    /// Whether a resumed run can skip a file. It fails if the file is in the way.
    fn is_finished(
        &self,
        file: &File,
        stream: &Stream,
        progress: &Progress,
    ) -> Result<bool, Error> {
        let File { path, existing, .. } = file;
        if !existing.resume {
            existing.check(path)?;
            return Ok(false);
        }
        let manifest = self.manifest_of(file);
        if path.is_file() {
            match self.check_finished(path, &manifest, stream, progress) {
                Ok(()) => return Ok(true),
                Err(refusal) if !existing.force => return Err(refusal),
                Err(_) => progress.check()?,
            }
        }
        if let Some(earlier) = unfinished_manifest(path)? {
            check_same(path, &manifest, &earlier)?;
        }
        Ok(false)
    }

    /// Fails unless the finished file at a path is the one that a manifest describes.
    fn check_finished(
        &self,
        path: &Path,
        manifest: &Manifest,
        stream: &Stream,
        progress: &Progress,
    ) -> Result<(), Error> {
        let mut input = Input::open(path, &Clues::default())?;
        input.check_index()?;
        if let Some(earlier) = input.manifest() {
            check_same(path, manifest, earlier)?;
            return input.check_seed(&mut self.sampler.clone(), progress);
        }
        let is_same = match stream {
            Stream::Puzzles(series, _) => has_puzzles(path, series, manifest.range(), progress)?,
            _ if manifest.container.has_manifest() => false,
            _ => stream.writer(manifest, Journal::New, progress)?.looks_like(path, progress)?,
        };
        if is_same { Ok(()) } else { Err(SettingsError::OtherBoards(path.into()).into()) }
    }
}

/// Whether a file has some puzzles of a series, going by their number and by the first and the last.
fn has_puzzles(
    path: &Path,
    series: &Series,
    range: Range<u64>,
    progress: &Progress,
) -> Result<bool, Error> {
    let mut ends = Vec::new();
    let mut count = 0;
    let read = puzzle_source(path).each(|puzzle| {
        ends.truncate(1);
        ends.push(puzzle);
        count += 1;
        Ok::<(), ReadError>(())
    });
    if !matches!(read, Ok(()) | Err(ReadError::Empty(_))) || count != range.end - range.start {
        return Ok(false);
    }
    for (found, index) in ends.iter().zip([range.start, range.end.saturating_sub(1)]) {
        if found.to_json() != serde_json::json!(series.record(index, progress)?) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The manifest in the journal of an unfinished run, if there is one.
fn unfinished_manifest(path: &Path) -> Result<Option<Manifest>, Error> {
    match Unfinished::find(path) {
        Some(run) => Ok(Origin::parse(&run.manifest, path)?.manifest),
        None => Ok(None),
    }
}

fn check_same(path: &Path, manifest: &Manifest, earlier: &Manifest) -> Result<(), SettingsError> {
    if earlier == manifest {
        return Ok(());
    }
    let differences = manifest.differences(earlier);
    Err(SettingsError::OtherSettings { path: path.into(), differences })
}
