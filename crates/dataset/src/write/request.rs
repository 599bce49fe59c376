//! A dataset that has been asked for, and the checks before any of it is made.

use std::path::Path;
use std::sync::Arc;

use fleetgen_core::{Draw, Game, Progress, STREAM_VERSION, Sampler, Seed, Split};

use super::{Destination, Job};
use crate::{
    Amount, Container, Error, Format, Manifest, Records, Setting, SettingsError, Shard, Threads,
    draw_seed,
};

/// The settings of a dataset, not yet checked. [`Dataset`](crate::Dataset) is the shorter way.
///
/// ```
/// use fleetgen_core::{Progress, Rules, Seed};
/// use fleetgen_dataset::{Amount, Container, Destination, Existing, Request};
///
/// let folder = tempfile::tempdir()?;
/// let destination = Destination::File(folder.path().join("b.tar.gz"), Existing::default());
/// let mut request = Request::new(Rules::classic().into(), Amount::Boards(10_000));
/// request.seed = Some(Seed(7));
///
/// let progress = Progress::new();
/// let job = request.prepare(destination, &progress)?;
/// assert_eq!(job.manifest().container, Container::TarGz);
/// assert_eq!(job.run(&progress)?.boards, progress.done());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// What the records are. Where the other fields speak of boards, they count these.
    pub records: Records,
    /// The rules, and any shots.
    pub game: Game,
    /// How many boards.
    pub amount: Amount,
    /// How boards are chosen.
    pub draw: Draw,
    /// The split that the boards keep to.
    pub split: Option<Split>,
    /// The seed. Without one, it is recovered from a run being resumed, or else drawn.
    pub seed: Option<Seed>,
    /// The place of the first board in the seed's stream.
    pub start: u64,
    /// The one part to write, if not the whole.
    pub shard: Option<Shard>,
    /// How many files to write, with numbered names after that of the destination.
    pub shards: Option<u32>,
    /// The record format.
    pub format: Format,
    /// The container. While it is plain text, a file whose name asks for another gets that one.
    pub container: Container,
    /// Whether even plain text was chosen in the knowledge of the file's name.
    pub(crate) is_container_settled: bool,
    /// A level for the container's library. Without one, gzip takes the direct encoder.
    pub level: Option<u32>,
    /// The threads, which never change the bytes.
    pub threads: Threads,
}

impl Request {
    /// Uniform boards as `cells` lines, in the container that the file's name asks for.
    pub fn new(game: Game, amount: Amount) -> Self {
        Self {
            records: Records::Boards,
            game,
            amount,
            draw: Draw::Uniform,
            split: None,
            seed: None,
            start: 0,
            shard: None,
            shards: None,
            format: Format::Cells,
            container: Container::Plain,
            is_container_settled: false,
            level: None,
            threads: Threads::default(),
        }
    }

    /// Checks the settings and builds the sampler, which for crowded rules can take seconds.
    pub fn prepare(self, destination: Destination, progress: &Progress) -> Result<Job, Error> {
        self.prepare_with(destination, |request| match request.records {
            Records::Boards | Records::Positions(_) => Ok(Some(request.sampler(progress)?.into())),
            Records::Puzzles(_) => Ok(None),
        })
    }

    /// The sampler of its game, its draw and its split.
    pub fn sampler(&self, progress: &Progress) -> Result<Sampler, fleetgen_core::Error> {
        Sampler::new(&self.game, self.draw, progress)?.within(self.split, progress)
    }

    /// As [`Request::prepare`]. `sampler` is called only once the quick checks have passed.
    /// Puzzles need none.
    pub(crate) fn prepare_with(
        mut self,
        destination: Destination,
        sampler: impl FnOnce(&Self) -> Result<Option<Arc<Sampler>>, Error>,
    ) -> Result<Job, Error> {
        if self.shard.is_some() && self.seed.is_none() && self.draw != Draw::Ordered {
            return Err(SettingsError::ShardNeedsSeed.into());
        }
        let is_regular = destination.regular_file().is_some();
        if self.shards.is_some() && !is_regular {
            return Err(SettingsError::NeedsFile("sharding").into());
        }
        if let Destination::File(path, existing) = &destination {
            if existing.resume && !is_regular {
                return Err(SettingsError::NeedsFile("resuming").into());
            }
            self.settle_container(path)?;
        }
        self.check()?;
        if self.shards.is_none() {
            destination.check()?;
        }
        Job::new(&self, sampler(&self)?, destination)
    }

    /// Takes the container from the name of the file, unless one has been chosen.
    pub(super) fn settle_container(&mut self, path: &Path) -> Result<(), SettingsError> {
        if self.container == Container::Plain && !self.is_container_settled {
            self.container = Container::named_by(path)?.unwrap_or(Container::Plain);
        }
        Ok(())
    }

    /// The checks that need no sampler.
    pub(super) fn check(&self) -> Result<(), SettingsError> {
        match self.records {
            Records::Boards => {}
            Records::Positions(_) => self.check_positions()?,
            Records::Puzzles(_) if matches!(self.container, Container::TarGz | Container::Npy) => {
                return Err(SettingsError::UnfitForPuzzles(self.container));
            }
            Records::Puzzles(_) => {}
        }
        self.container.check(self.format)?;
        self.container.check_level(self.format, self.level)?;
        match (self.shard, self.shards) {
            (Some(_), Some(_)) => Err(SettingsError::ShardAndShards),
            (None, Some(shards)) => Shard::new(1, shards).map(drop),
            (_, None) => Ok(()),
        }
    }

    /// The odds of a position are the chances of its board only if boards are drawn uniformly.
    pub(crate) fn check_positions(&self) -> Result<(), SettingsError> {
        let clashes = [
            (Setting::Shots, !self.game.shots().is_empty() && self.game.is_in_order()),
            (Setting::Grid, !self.game.shots().is_empty()),
            (Setting::Placement, self.draw == Draw::Sequential),
            (Setting::Unique, self.draw == Draw::Unique),
            (Setting::Ordered, self.draw == Draw::Ordered),
            (Setting::Format, self.format != Format::default()),
        ];
        match clashes.into_iter().find(|&(_, is_given)| is_given) {
            Some((setting, _)) => Err(SettingsError::NotForPositions(setting)),
            None if self.container == Container::Npy => Err(SettingsError::PositionsInArray),
            None if self.amount == Amount::All => Err(SettingsError::Endless("positions")),
            None => Ok(()),
        }
    }

    /// The manifest of the dataset, given its sampler. A missing seed is drawn.
    pub fn manifest(&self, sampler: &Sampler) -> Result<Manifest, Error> {
        self.manifest_within(sampler.limit())
    }

    /// The same, given the length of its stream if that has an end.
    pub(super) fn manifest_within(&self, limit: Option<u128>) -> Result<Manifest, Error> {
        let is_ordered = self.draw == Draw::Ordered;
        Ok(Manifest {
            records: self.records,
            game: self.game.clone(),
            draw: self.draw,
            split: self.split,
            seed: if is_ordered { Seed(0) } else { self.seed.unwrap_or_else(draw_seed) },
            whole: self.amount.range_within(self.start, limit)?,
            shard: self.shard,
            format: self.format,
            container: self.container,
            level: self.level,
            stream_version: STREAM_VERSION,
        })
    }
}
