//! The one checked description of a run.

mod amount;
mod command;
mod container;
mod manifest;
mod placement;
mod records;
mod shard;

use std::ops::Range;

pub use amount::{Amount, parse_count};
pub use command::shell_word;
pub use container::{Container, Encoding};
use fleetgen_core::{Draw, Game, NEWEST_STREAM_VERSION, Progress, Rules, Sampler, Seed, Split};
pub(crate) use manifest::Manifest;
pub use placement::PlacementMethod;
pub use records::{PuzzleKind, Records};
pub use shard::Shard;

use crate::error::{Error, SpecError};
use crate::format::Format;

/// Everything that decides record `i` of a run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stream {
    /// What the records are.
    pub records: Records,
    /// The rules, and any shots.
    pub game: Game,
    /// How boards are chosen.
    pub draw: Draw,
    /// The split that the boards belong to.
    pub split: Option<Split>,
    /// The seed. A [`Spec`] sets it to 0 for [`Draw::Ordered`], which needs none.
    pub seed: Seed,
}

impl Stream {
    /// Builds the sampler of its boards, which can take seconds for crowded rules.
    pub fn sampler(&self, progress: &Progress) -> Result<Sampler, fleetgen_core::Error> {
        Sampler::new(&self.game, self.draw, progress)?.within(self.split, progress)
    }

    /// How ships are placed.
    pub fn placement(&self) -> PlacementMethod {
        match self.draw {
            Draw::Sequential => PlacementMethod::Sequential,
            _ => PlacementMethod::Uniform,
        }
    }

    /// Fails if the records cannot be drawn in this way.
    fn check(&self, format: Format) -> Result<(), Error> {
        if self.draw.is_exhaustive() && self.split.is_some() {
            return Err(fleetgen_core::Error::SplitNeedsDraws.into());
        }
        // The odds of a position are the chances of its board only if boards are drawn uniformly.
        let has_shots = !self.game.shots().is_empty();
        let clashes = [
            ("shots", has_shots && self.game.is_in_order()),
            ("grid", has_shots),
            ("placement", self.draw == Draw::Sequential),
            ("unique", self.draw == Draw::Unique),
            ("ordered", self.draw == Draw::Ordered),
            ("format", format != Format::default()),
        ];
        let clash = clashes.into_iter().find(|&(_, is_given)| is_given);
        match clash.filter(|_| self.records.positions().is_some()) {
            Some((setting, _)) => Err(SpecError::NotForPositions(setting).into()),
            None => Ok(()),
        }
    }
}

/// The description of one file of a seed's records. Equal specs give equal bytes.
///
/// A spec cannot hold a combination of settings that is refused. The manifest is its stored form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spec {
    stream: Stream,
    stream_version: u32,
    whole: Range<u64>,
    shard: Option<Shard>,
    encoding: Encoding,
}

impl Spec {
    /// Checks that a container can hold a range of a stream's records.
    pub fn new(mut stream: Stream, whole: Range<u64>, encoding: Encoding) -> Result<Self, Error> {
        stream.check(encoding.format())?;
        encoding.container().check_holds(stream.records)?;
        if stream.draw == Draw::Ordered {
            stream.seed = Seed(0);
        }
        Ok(Self { stream, stream_version: 1, whole, shard: None, encoding })
    }

    /// The same run, stored in another way.
    pub fn with_encoding(&self, encoding: Encoding) -> Result<Self, Error> {
        let checked = Self::new(self.stream.clone(), self.whole.clone(), encoding)?;
        Ok(Self { stream_version: self.stream_version, shard: self.shard, ..checked })
    }

    /// One shard of the same run, or the whole of it.
    pub fn with_shard(&self, shard: Option<Shard>) -> Self {
        Self { shard, ..self.clone() }
    }

    /// Another range of the same stream, as one file.
    pub(crate) fn with_range(&self, whole: Range<u64>) -> Self {
        Self { whole, shard: None, ..self.clone() }
    }

    pub(crate) fn with_seed(&self, seed: Seed) -> Self {
        Self { stream: Stream { seed, ..self.stream.clone() }, ..self.clone() }
    }

    pub(crate) fn with_stream_version(self, stream_version: u32) -> Self {
        Self { stream_version, ..self }
    }

    /// What decides each record.
    pub fn stream(&self) -> &Stream {
        &self.stream
    }

    /// The version of the mapping from seeds to boards.
    pub fn stream_version(&self) -> u32 {
        self.stream_version
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        self.stream.game.rules()
    }

    /// The records of all the shards together, as indices in the stream.
    pub fn whole(&self) -> Range<u64> {
        self.whole.clone()
    }

    /// The part of the run that is in this file, unless the file has all of it.
    pub fn shard(&self) -> Option<Shard> {
        self.shard
    }

    /// The records of this file, as indices in the stream.
    pub fn range(&self) -> Range<u64> {
        self.shard.map_or(self.whole(), |shard| shard.of_range(&self.whole))
    }

    /// The number of records in this file.
    pub fn count(&self) -> u64 {
        self.range().end - self.range().start
    }

    /// How the records are stored.
    pub fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// Whether an index means the same record in both specs.
    pub(crate) fn shares_stream(&self, other: &Self) -> bool {
        self.stream == other.stream && self.stream_version == other.stream_version
    }

    /// Whether this build draws the same records from the seed as the build that stored the spec.
    pub fn can_be_remade(&self, progress: &Progress) -> Result<bool, Error> {
        // The versions differ only for games with shots, so other games need no sampler.
        if self.stream.game.shots().is_empty() || self.stream_version > NEWEST_STREAM_VERSION {
            return Ok(self.stream_version == 1);
        }
        Ok(self.stream.sampler(progress)?.stream_version() == self.stream_version)
    }
}
