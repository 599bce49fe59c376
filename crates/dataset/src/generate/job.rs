//! A run: its files, which of them an earlier run has made, and the making of the rest.

use std::path::{Path, PathBuf};

use fleetgen_archive::{Existing, Unfinished};
use fleetgen_core::{Draw, Progress, Sampler, Seed};

use super::part::Part;
use super::{Destination, Request};
use crate::read::manifest_of;
use crate::{Container, Error, Manifest, SettingsError, Shard, Threads};

/// Paths, each with the shard that it holds.
type Files = Vec<(PathBuf, Option<Shard>)>;

/// A dataset that is ready to be written.
pub struct Job {
    manifest: Manifest,
    sampler: Sampler,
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
        manifest: Manifest,
        sampler: Sampler,
        destination: Destination,
    ) -> Self {
        let Request { shards, threads, seed, draw, .. } = *request;
        let mut job = Self { manifest, sampler, destination, shards, threads };
        if seed.is_none() && draw != Draw::Ordered {
            job.manifest.seed = job.earlier_seed().unwrap_or(job.manifest.seed);
        }
        job
    }

    /// The settings, with the seed and the number of boards settled.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// The regular files to write, each with its shard, and what to do about existing ones.
    fn files(&self) -> Option<(Files, Existing)> {
        let (path, existing) = self.destination.regular_file()?;
        let Some(of) = self.shards else {
            return Some((vec![(path.into(), self.manifest.shard)], existing));
        };
        let shards = (1..=of).filter_map(|number| Shard::new(number, of).ok());
        Some((shards.map(|shard| (shard.path(path), Some(shard))).collect(), existing))
    }

    /// The seed of the run that this one resumes.
    fn earlier_seed(&self) -> Option<Seed> {
        let (files, existing) = self.files().filter(|(_, existing)| existing.resume)?;
        let unfinished = files
            .iter()
            .find_map(|(path, _)| Manifest::parse(&Unfinished::find(path)?.manifest, path).ok());
        let finished = || {
            let mut found =
                files.iter().filter_map(|(path, shard)| Some((manifest_of(path)?, *shard)));
            // With --force, a finished file may be the unrelated one that this run replaces.
            let ours = |(earlier, shard): &(Manifest, _)| {
                !existing.force
                    || *earlier
                        == Manifest { seed: earlier.seed, shard: *shard, ..self.manifest.clone() }
            };
            found.find(ours).map(|(earlier, _)| earlier)
        };
        unfinished.or_else(finished).map(|earlier| earlier.seed)
    }

    /// Writes the dataset.
    pub fn run(self, progress: &Progress) -> Result<Report, Error> {
        progress.expect(self.manifest.boards());
        let mut report = Report { boards: self.manifest.boards(), ..Report::default() };
        let Some((files, existing)) = self.files() else {
            let part = Part::new(self.manifest, &self.sampler, None, progress)?;
            report.bytes = part.write(self.destination, self.threads, progress)?.0;
            return Ok(report);
        };
        // Look at every file first, so that a refusal does not come hours in.
        let mut finished = Vec::new();
        for (path, shard) in &files {
            finished.push(self.is_finished(
                path,
                Manifest { shard: *shard, ..self.manifest.clone() },
                existing,
                progress,
            )?);
        }
        for ((path, shard), finished) in files.into_iter().zip(finished) {
            let manifest = Manifest { shard, ..self.manifest.clone() };
            let (bytes, resumed) = if finished {
                let bytes = path.metadata().map_err(fleetgen_archive::Error::reading(&path))?.len();
                progress.advance(manifest.boards(), bytes);
                (bytes, manifest.boards())
            } else {
                let earlier = Unfinished::find(&path).filter(|_| existing.resume);
                let block_lines = earlier.map(|run| run.block_lines);
                let part = Part::new(manifest, &self.sampler, block_lines, progress)?;
                part.write(Destination::File(path.clone(), existing), self.threads, progress)?
            };
            (report.bytes, report.resumed) = (report.bytes + bytes, report.resumed + resumed);
            report.files.push(path);
        }
        Ok(report)
    }

    /// Whether a resumed run can skip a file. It fails if the file is in the way.
    fn is_finished(
        &self,
        path: &Path,
        manifest: Manifest,
        existing: Existing,
        progress: &Progress,
    ) -> Result<bool, Error> {
        let other = |earlier: &Manifest| {
            Err(SettingsError::OtherSettings {
                path: path.into(),
                differences: manifest.differences(earlier),
            }
            .into())
        };
        if existing.resume && path.is_file() {
            match manifest_of(path) {
                Some(earlier) if earlier == manifest => return Ok(true),
                Some(earlier) if !existing.force => return other(&earlier),
                None if matches!(manifest.container, Container::Plain | Container::Npy)
                    && Part::new(manifest.clone(), &self.sampler, None, progress)?
                        .looks_like(path, progress)? =>
                {
                    return Ok(true);
                }
                None if !existing.force => {
                    return Err(SettingsError::OtherBoards(path.into()).into());
                }
                _ => {}
            }
        }
        existing.check(path)?;
        let unfinished = Unfinished::find(path).filter(|_| existing.resume);
        match unfinished.map(|run| Manifest::parse(&run.manifest, path)).transpose()? {
            Some(earlier) if earlier != manifest => other(&earlier),
            _ => Ok(false),
        }
    }
}
