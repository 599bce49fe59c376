//! Making datasets. A [`Request`] is checked and prepared as a [`Job`], which is then run.

mod array;
mod encoder;
mod estimate;
mod output;
mod part;

use std::path::{Path, PathBuf};

pub use array::fill_cells;
pub(crate) use encoder::{DEFAULT_LEVEL, Encoding, Piece, paint};
pub use estimate::Forecast;
use fleetgen_archive::{Existing, is_stream, unfinished_manifest};
use fleetgen_core::{Draw, Game, Progress, Sampler, Seed};
pub use output::{Destination, write_whole};
pub(crate) use output::{Output, Target};
pub(crate) use part::MEMBER;
use part::Part;

use crate::read::manifest_of;
use crate::{Amount, Container, Error, Format, Manifest, SettingsError, Shard, Threads};

/// A fresh seed. It is below 2^53, so that every reader of JSON keeps it exact.
pub fn draw_seed() -> Seed {
    Seed(rand::random::<u64>() >> 11)
}

/// Paths, each with the shard that it holds.
type Files = Vec<(PathBuf, Option<Shard>)>;

/// The settings of a dataset, not yet checked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// The rules, and any shots.
    pub game: Game,
    /// How many boards.
    pub amount: Amount,
    /// How boards are chosen.
    pub draw: Draw,
    /// The seed. Without one, it is recovered from a run being resumed, or else drawn.
    pub seed: Option<Seed>,
    /// The place of the first board in the seed's stream.
    pub start: u64,
    /// The one part to write, if not the whole.
    pub shard: Option<Shard>,
    /// The record format.
    pub format: Format,
    /// The container.
    pub container: Container,
    /// A level for the container's library. Without one, gzip takes the direct encoder.
    pub level: Option<u32>,
    /// The threads, which never change the bytes.
    pub threads: Threads,
}

/// A dataset that is ready to be written.
pub struct Job {
    manifest: Manifest,
    sampler: Sampler,
    destination: Destination,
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

impl Request {
    /// Uniform boards as plain `cells` lines.
    pub fn new(game: Game, amount: Amount) -> Self {
        let (draw, format, container) = (Draw::Uniform, Format::Cells, Container::Plain);
        Self {
            game,
            amount,
            draw,
            seed: None,
            start: 0,
            shard: None,
            format,
            container,
            level: None,
            threads: Threads::default(),
        }
    }

    /// Checks the settings and builds the sampler, which for crowded rules can take seconds.
    pub fn prepare(self, destination: Destination, progress: &Progress) -> Result<Job, Error> {
        if self.shard.is_some() && self.seed.is_none() && self.draw != Draw::Ordered {
            return Err(SettingsError::ShardNeedsSeed.into());
        }
        match &destination {
            Destination::Shards(path, ..) if is_stream(path) => {
                Err(SettingsError::NeedsFile("--shards"))?
            }
            Destination::Shards(_, shards, _) => drop(Shard::new(1, *shards)?),
            Destination::File(path, Existing { resume: true, .. }) if is_stream(path) => {
                Err(SettingsError::NeedsFile("--resume"))?
            }
            _ => {}
        }
        let (manifest, sampler) = self.settle(progress)?;
        destination.check()?;
        let mut job = Job { manifest, sampler, destination, threads: self.threads };
        if self.seed.is_none() && self.draw != Draw::Ordered {
            job.manifest.seed = job.earlier_seed().unwrap_or(job.manifest.seed);
        }
        Ok(job)
    }

    /// The manifest of the dataset, and its sampler.
    fn settle(&self, progress: &Progress) -> Result<(Manifest, Sampler), Error> {
        let Self { format, container, level, .. } = *self;
        container.check(format)?;
        let compressed = container.framing() != fleetgen_archive::Container::Plain;
        let compressed = compressed || (container, format) == (Container::Parquet, Format::Cells);
        if level.is_some_and(|level| !compressed || !(1..=9).contains(&level)) {
            return Err(SettingsError::Level.into());
        }
        let sampler = Sampler::new(&self.game, self.draw, progress)?;
        Ok((self.manifest(&sampler)?, sampler))
    }

    /// The manifest of the dataset, given a sampler of its game and draw. A missing seed is drawn.
    pub fn manifest(&self, sampler: &Sampler) -> Result<Manifest, Error> {
        let Self { draw, shard, format, container, level, .. } = *self;
        let whole = self.amount.range(self.start, sampler)?;
        let seed =
            if draw == Draw::Ordered { Seed(0) } else { self.seed.unwrap_or_else(draw_seed) };
        Ok(Manifest { game: self.game.clone(), draw, seed, whole, shard, format, container, level })
    }
}

impl Job {
    /// The settings, with the seed and the number of boards settled.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// The regular files to write, each with its shard, and what to do about existing ones.
    fn files(&self) -> Option<(Files, Existing)> {
        match &self.destination {
            Destination::File(path, existing) if !is_stream(path) => {
                Some((vec![(path.clone(), self.manifest.shard)], *existing))
            }
            Destination::Shards(path, of, existing) => {
                let shards = (1..=*of).filter_map(|number| Shard::new(number, *of).ok());
                Some((shards.map(|shard| (shard.path(path), Some(shard))).collect(), *existing))
            }
            _ => None,
        }
    }

    /// The seed of the run that this one resumes.
    fn earlier_seed(&self) -> Option<Seed> {
        let (files, existing) = self.files().filter(|(_, existing)| existing.resume)?;
        let unfinished = files
            .iter()
            .find_map(|(path, _)| Manifest::parse(&unfinished_manifest(path)?, path).ok());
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
            let part = Part::new(self.manifest, &self.sampler, progress)?;
            report.bytes = part.write(Target::new(self.destination)?, self.threads, progress)?.0;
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
                let part = Part::new(manifest, &self.sampler, progress)?;
                part.write(Target::File(path.clone(), existing), self.threads, progress)?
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
                    && Part::new(manifest.clone(), &self.sampler, progress)?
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
        if !existing.force && path.is_file() {
            return Err(fleetgen_archive::Error::Exists { path: path.into() }.into());
        }
        match unfinished_manifest(path)
            .filter(|_| existing.resume)
            .map(|bytes| Manifest::parse(&bytes, path))
            .transpose()?
        {
            Some(earlier) if earlier != manifest => other(&earlier),
            _ => Ok(false),
        }
    }
}
