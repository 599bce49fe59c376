//! Version 1 of the manifest's JSON. It is released, so what a later version adds gets a module of
//! its own.

use std::ops::Range;

use fleetgen_core::{Draw, Game, Rules, Seed, Split};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Manifest;
use super::origin::{Origin, Unusable};
use super::version_2::{self, Shots, Stream};
use crate::{Container, Format, PlacementMethod, Shard};

pub(super) const VERSION: u32 = 1;

/// The manifest of a seeded dataset.
#[derive(Serialize, Deserialize)]
pub(super) struct Dataset {
    manifest_version: u32,
    stream_version: u32,
    rules: Rules,
    #[serde(flatten)]
    shots: Shots,
    placement: PlacementMethod,
    unique: bool,
    ordered: bool,
    #[serde(flatten)]
    stream: Stream,
    seed: Seed,
    start: u64,
    boards: u64,
    shard: Option<StoredShard>,
    format: Format,
    container: Container,
    level: Option<u32>,
}

#[derive(Serialize, Deserialize)]
struct StoredShard {
    number: u32,
    of: u32,
    whole_start: u64,
    whole_boards: u64,
}

/// The manifest of a sample, which no command remakes.
#[derive(Serialize, Deserialize)]
pub(super) struct Sample {
    manifest_version: u32,
    sample: bool,
    guessed: bool,
    rules: Rules,
    #[serde(flatten)]
    shots: Shots,
    #[serde(skip_serializing_if = "Option::is_none")]
    split: Option<Split>,
}

impl Sample {
    pub fn new(game: &Game, split: Option<Split>, guessed: bool) -> Self {
        let rules = game.rules().clone();
        let shots = Shots::of(game);
        let manifest_version = if split.is_some() { version_2::VERSION } else { shots.version() };
        Self { manifest_version, sample: true, guessed, rules, shots, split }
    }
}

impl From<&Manifest> for Dataset {
    fn from(manifest: &Manifest) -> Self {
        let shard = manifest.shard.map(|Shard { number, of }| StoredShard {
            number,
            of,
            whole_start: manifest.whole.start,
            whole_boards: manifest.whole.end - manifest.whole.start,
        });
        let shots = Shots::of(&manifest.game);
        let stream = Stream::of(manifest);
        Self {
            manifest_version: shots.version().max(stream.version()),
            stream_version: manifest.stream_version,
            rules: manifest.rules().clone(),
            shots,
            placement: manifest.placement(),
            unique: manifest.draw == Draw::Unique,
            ordered: manifest.draw == Draw::Ordered,
            stream,
            seed: manifest.seed,
            start: manifest.range().start,
            boards: manifest.boards(),
            shard,
            format: manifest.format,
            container: manifest.container,
            level: manifest.level,
        }
    }
}

/// Reads a manifest whose stream is of any version up to `newest_stream`.
pub(super) fn read(json: &Value, newest_stream: u32) -> Result<Origin, Unusable> {
    if json["sample"] == true {
        let Sample { guessed, rules, shots, split, .. } = Sample::deserialize(json)?;
        return Ok(Origin { game: shots.game(&rules)?, manifest: None, split, guessed });
    }
    let stream = json["stream_version"].as_u64().unwrap_or(0);
    if !(1..=newest_stream.into()).contains(&stream) {
        return Err(Unusable::OtherVersion);
    }
    let stored = Dataset::deserialize(json)?;
    let own = range(stored.start, stored.boards)?;
    let mut manifest = Manifest {
        records: stored.stream.records()?,
        game: stored.shots.game(&stored.rules)?,
        draw: stored.placement.draw(stored.unique, stored.ordered)?,
        split: stored.stream.split,
        seed: stored.seed,
        whole: own.clone(),
        shard: None,
        format: stored.format,
        container: stored.container,
        level: stored.level,
        stream_version: stored.stream_version,
    };
    manifest.container.check(manifest.format)?;
    if let Some(shard) = stored.shard {
        manifest.whole = range(shard.whole_start, shard.whole_boards)?;
        manifest.shard = Some(Shard::new(shard.number, shard.of)?);
    }
    if manifest.range() != own {
        return Err(Unusable::WrongRange);
    }
    let game = manifest.game.clone();
    Ok(Origin { game, split: manifest.split, manifest: Some(manifest), guessed: false })
}

fn range(start: u64, boards: u64) -> Result<Range<u64>, Unusable> {
    Ok(start..start.checked_add(boards).ok_or(Unusable::WrongRange)?)
}
