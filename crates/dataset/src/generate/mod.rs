//! Making datasets. A [`Request`] is checked and prepared as a [`Job`], which is then run.

mod array;
mod encoder;
mod estimate;
mod job;
mod output;
mod part;

pub use array::fill_cells;
pub(crate) use encoder::{DEFAULT_LEVEL, Encoding, Piece};
pub use estimate::Forecast;
use fleetgen_core::{Draw, Game, Progress, Sampler, Seed};
pub use job::{Job, Report};
pub use output::Destination;
pub(crate) use output::Output;
pub(crate) use part::MEMBER;

use crate::{Amount, Container, Error, Format, Manifest, SettingsError, Shard, Threads};

/// A fresh seed. It is below 2^53, so that every reader of JSON keeps it exact.
pub fn draw_seed() -> Seed {
    Seed(rand::random::<u64>() >> 11)
}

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
    /// How many files to write, with numbered names after that of the destination.
    pub shards: Option<u32>,
    /// The record format.
    pub format: Format,
    /// The container.
    pub container: Container,
    /// A level for the container's library. Without one, gzip takes the direct encoder.
    pub level: Option<u32>,
    /// The threads, which never change the bytes.
    pub threads: Threads,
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
            shards: None,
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
        match (destination.regular_file(), &destination) {
            (None, _) if self.shards.is_some() => Err(SettingsError::NeedsFile("--shards"))?,
            (None, Destination::File(_, existing)) if existing.resume => {
                Err(SettingsError::NeedsFile("--resume"))?
            }
            _ => self.check()?,
        }
        if self.shards.is_none() {
            destination.check()?;
        }
        let sampler = Sampler::new(&self.game, self.draw, progress)?;
        Ok(Job::new(&self, self.manifest(&sampler)?, sampler, destination))
    }

    /// The checks that need no sampler.
    fn check(&self) -> Result<(), SettingsError> {
        let Self { format, container, level, .. } = *self;
        container.check(format)?;
        let compressed = container.framing() != fleetgen_archive::Container::Plain;
        let compressed = compressed || (container, format) == (Container::Parquet, Format::Cells);
        if level.is_some_and(|level| !compressed || !(1..=9).contains(&level)) {
            return Err(SettingsError::Level);
        }
        match (self.shard, self.shards) {
            (Some(_), Some(_)) => Err(SettingsError::ShardAndShards),
            (None, Some(shards)) => Shard::new(1, shards).map(drop),
            _ => Ok(()),
        }
    }

    /// The manifest of the dataset, given a sampler of its game and draw. A missing seed is drawn.
    #[doc(hidden)]
    pub fn manifest(&self, sampler: &Sampler) -> Result<Manifest, Error> {
        let Self { draw, shard, format, container, level, .. } = *self;
        let whole = self.amount.range(self.start, sampler)?;
        let seed =
            if draw == Draw::Ordered { Seed(0) } else { self.seed.unwrap_or_else(draw_seed) };
        Ok(Manifest { game: self.game.clone(), draw, seed, whole, shard, format, container, level })
    }
}
