//! Everything that determines the bytes of a file.

mod command;
mod origin;
mod version_1;
mod version_2;

use std::ops::Range;

use fleetgen_core::{Draw, Game, Progress, Rules, Sampler, Seed, Split};
pub(crate) use origin::Origin;
use serde_json::Value;

use crate::{Container, Format, PlacementMethod, Records, Shard};

/// The settings of one file. Equal manifests give equal bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Manifest {
    /// What the records are. Where the other fields speak of boards, they count these.
    pub records: Records,
    /// The rules, and any shots.
    pub game: Game,
    /// How boards are chosen.
    pub draw: Draw,
    /// The split that the boards keep to.
    pub split: Option<Split>,
    /// The seed. It is 0 for [`Draw::Ordered`], which needs none.
    pub seed: Seed,
    /// The boards of the whole dataset, as places in the seed's stream.
    pub whole: Range<u64>,
    /// The part of the dataset that is in this file, if not all.
    pub shard: Option<Shard>,
    /// The record format.
    pub format: Format,
    /// The container.
    pub container: Container,
    /// The compression level, if one was chosen.
    pub level: Option<u32>,
    /// The version of the mapping from seeds to boards by which the file was made.
    pub stream_version: u32,
}

impl Manifest {
    /// The rules.
    pub fn rules(&self) -> &Rules {
        self.game.rules()
    }

    /// The boards in this file, as places in the seed's stream.
    pub fn range(&self) -> Range<u64> {
        self.shard.map_or(self.whole.clone(), |shard| shard.of_range(&self.whole))
    }

    /// The number of boards in this file.
    pub fn boards(&self) -> u64 {
        self.range().end - self.range().start
    }

    /// How ships are placed.
    pub fn placement(&self) -> PlacementMethod {
        if self.draw == Draw::Sequential {
            PlacementMethod::Sequential
        } else {
            PlacementMethod::Uniform
        }
    }

    /// Whether the records of both files come from one stream, so that a place means one record.
    pub(crate) fn shares_stream(&self, other: &Self) -> bool {
        self.records == other.records
            && self.game == other.game
            && self.draw == other.draw
            && self.split == other.split
            && self.seed == other.seed
            && self.stream_version == other.stream_version
    }

    /// The sampler of its boards.
    pub(crate) fn sampler(&self, progress: &Progress) -> Result<Sampler, fleetgen_core::Error> {
        Sampler::new(&self.game, self.draw, progress)?.within(self.split, progress)
    }

    /// Whether a sampler is the one of its boards.
    pub(crate) fn is_made_by(&self, sampler: &Sampler) -> bool {
        *sampler.game() == self.game && sampler.draw() == self.draw && sampler.split() == self.split
    }

    /// The manifest as JSON.
    pub fn to_json(&self) -> Value {
        serde_json::to_value(version_1::Dataset::from(self)).expect("a manifest is plain data")
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        self.to_json().to_string().into_bytes()
    }
}

/// The lines of the shot log of a game. One from a grid has none.
fn shot_lines(game: &Game) -> Vec<String> {
    game.shots().iter().filter(|_| game.is_in_order()).map(ToString::to_string).collect()
}
