//! The manifest: a [`Spec`] as JSON, or the game of a file that no command remakes.
//!
//! Each version adds keys to the one before, so one reader serves them all. We write version 3 if
//! there is a prior or a prompt, which a reader of version 2 would silently drop, and otherwise
//! version 2. `docs/formats.md` lists the keys.

use std::ops::Range;
use std::path::Path;

use fleetgen_core::{Announce, Draw, Game, Prior, PriorError, Rules, Seed, Split};
use fleetgen_import::{ShotLogError, read_stored_game};
use fleetgen_play::PositionKind;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Container, Encoding, PlacementMethod, PuzzleKind, Records, Shard, Spec, Stream};
use crate::error::{Error, SpecError};
use crate::format::Format;

const NEWEST_VERSION: u32 = 3;

fn version_for(game: &Game, positions: Option<PositionKind>) -> u32 {
    let has_prompts = positions.is_some_and(|kind| kind.prompt);
    if game.prior().is_some() || has_prompts { NEWEST_VERSION } else { 2 }
}

/// What a file states about its records.
#[derive(Clone, Debug)]
pub(crate) struct Manifest {
    pub game: Game,
    /// The split that all its boards are in.
    pub split: Option<Split>,
    /// Whether the rules were guessed, from files that stated none.
    pub is_guessed: bool,
    /// The spec that remakes the file. A sample has none.
    pub spec: Option<Spec>,
}

/// Why a manifest cannot be used.
#[derive(Debug, thiserror::Error)]
enum Unusable {
    #[error("it is of another version; a newer fleetgen may read it")]
    OtherVersion,
    #[error("its range of boards is impossible, or is not that of its shard")]
    WrongRange,
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error(transparent)]
    Shots(#[from] ShotLogError),
    #[error(transparent)]
    Prior(#[from] PriorError),
    #[error(transparent)]
    Spec(#[from] SpecError),
    #[error(transparent)]
    Refused(#[from] Error),
}

impl Manifest {
    /// Reads the manifest of the file at a path.
    pub fn parse(bytes: &[u8], path: &Path) -> Result<Self, Error> {
        Self::read(bytes)
            .map_err(|cause| Error::Manifest { path: path.into(), cause: cause.to_string() })
    }

    fn read(bytes: &[u8]) -> Result<Self, Unusable> {
        let json: Value = serde_json::from_slice(bytes)?;
        let version = json["manifest_version"].as_u64().unwrap_or(0);
        if !(1..=NEWEST_VERSION.into()).contains(&version) {
            return Err(Unusable::OtherVersion);
        }
        if json["sample"] != true {
            return Ok(StoredSpec::deserialize(json)?.spec()?.into());
        }
        let StoredSample { game, split, guessed, .. } = StoredSample::deserialize(json)?;
        Ok(Self { game: game.game()?, split, is_guessed: guessed, spec: None })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        if let Some(spec) = &self.spec {
            return spec.to_json().to_string().into_bytes();
        }
        let sample = StoredSample {
            manifest_version: version_for(&self.game, None),
            sample: true,
            guessed: self.is_guessed,
            game: StoredGame::of(&self.game),
            split: self.split,
        };
        serde_json::to_vec(&sample).expect("a manifest is plain data")
    }
}

impl From<Spec> for Manifest {
    fn from(spec: Spec) -> Self {
        let Stream { game, split, .. } = spec.stream().clone();
        Self { game, split, is_guessed: false, spec: Some(spec) }
    }
}

impl Spec {
    /// The spec as the JSON of a manifest.
    pub fn to_json(&self) -> Value {
        serde_json::to_value(StoredSpec::of(self)).expect("a manifest is plain data")
    }
}

/// The lines of a game's shot log. A game from a grid has none.
pub(super) fn shot_lines(game: &Game) -> Vec<String> {
    game.shots().iter().filter(|_| game.is_in_order()).map(ToString::to_string).collect()
}

#[derive(Serialize, Deserialize)]
struct StoredGame {
    rules: Rules,
    shots: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    announce: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    grid: Option<Vec<Vec<String>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    prior: Option<Prior>,
}

impl StoredGame {
    fn of(game: &Game) -> Self {
        let announce = Some(game.announce()).filter(|&announce| announce != Announce::default());
        Self {
            rules: game.rules().clone(),
            shots: shot_lines(game),
            announce: announce.map(|announce| announce.name().into()),
            grid: fleetgen_import::grid_rows(game),
            prior: game.prior().cloned(),
        }
    }

    fn game(&self) -> Result<Game, Unusable> {
        let game = read_stored_game(&self.rules, &self.shots, self.grid.as_deref())?;
        let announce = self.announce.as_deref().map_or(Some(Announce::default()), Announce::named);
        let game = game.announcing(announce.ok_or(Unusable::OtherVersion)?);
        Ok(game.with_prior(self.prior.clone())?)
    }
}

#[derive(Serialize, Deserialize)]
struct StoredSample {
    manifest_version: u32,
    sample: bool,
    guessed: bool,
    #[serde(flatten)]
    game: StoredGame,
    #[serde(skip_serializing_if = "Option::is_none")]
    split: Option<Split>,
}

#[derive(Serialize, Deserialize)]
struct StoredShard {
    number: u32,
    of: u32,
    whole_start: u64,
    whole_boards: u64,
}

#[derive(Serialize, Deserialize)]
struct StoredSpec {
    manifest_version: u32,
    stream_version: u32,
    #[serde(flatten)]
    game: StoredGame,
    placement: PlacementMethod,
    unique: bool,
    ordered: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    split: Option<Split>,
    /// The name of the records, unless they are boards.
    #[serde(skip_serializing_if = "Option::is_none")]
    records: Option<String>,
    #[serde(flatten)]
    positions: Option<PositionKind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    puzzle: Option<PuzzleKind>,
    seed: Seed,
    start: u64,
    boards: u64,
    shard: Option<StoredShard>,
    format: Format,
    container: Container,
    level: Option<u32>,
}

impl StoredSpec {
    fn of(spec: &Spec) -> Self {
        let stream = spec.stream();
        let shard = spec.shard.map(|shard| StoredShard {
            number: shard.number(),
            of: shard.of(),
            whole_start: spec.whole.start,
            whole_boards: spec.whole.end - spec.whole.start,
        });
        Self {
            manifest_version: version_for(&stream.game, stream.records.positions()),
            stream_version: spec.stream_version,
            game: StoredGame::of(&stream.game),
            placement: stream.placement(),
            unique: stream.draw == Draw::Unique,
            ordered: stream.draw == Draw::Ordered,
            split: stream.split,
            records: (stream.records != Records::Boards).then(|| stream.records.name().into()),
            positions: stream.records.positions(),
            puzzle: stream.records.puzzles(),
            seed: stream.seed,
            start: spec.range().start,
            boards: spec.count(),
            shard,
            format: spec.encoding.format(),
            container: spec.encoding.container(),
            level: spec.encoding.level(),
        }
    }

    fn spec(self) -> Result<Spec, Unusable> {
        let records = match self.records.as_deref() {
            None => Some(Records::Boards),
            Some("positions") => self.positions.map(Records::Positions),
            Some("puzzles") => self.puzzle.map(Records::Puzzles),
            Some(_) => None,
        };
        let stream = Stream {
            records: records.ok_or(Unusable::OtherVersion)?,
            game: self.game.game()?,
            draw: self.placement.draw(self.unique, self.ordered)?,
            split: self.split,
            seed: self.seed,
        };
        let own = range(self.start, self.boards)?;
        let encoding = Encoding::new(self.container, self.format, self.level)?;
        let mut spec = Spec::new(stream, own.clone(), encoding)?;
        spec.stream_version = self.stream_version;
        if let Some(shard) = self.shard {
            spec.whole = range(shard.whole_start, shard.whole_boards)?;
            spec.shard = Some(Shard::new(shard.number, shard.of)?);
        }
        if spec.range() == own { Ok(spec) } else { Err(Unusable::WrongRange) }
    }
}

fn range(start: u64, count: u64) -> Result<Range<u64>, Unusable> {
    Ok(start..start.checked_add(count).ok_or(Unusable::WrongRange)?)
}

#[cfg(test)]
mod tests {
    use fleetgen_core::Progress;

    use super::*;

    const VERSION_1: &str = concat!(
        r#"{"manifest_version":1,"stream_version":1,"rules":{"width":3,"height":2,"fleet":"#,
        r#"[{"name":"Tug","length":2}],"spacing":"touch"},"shots":["A1 miss"],"placement":"#,
        r#""uniform","unique":false,"ordered":false,"seed":7,"start":5,"boards":5,"shard":"#,
        r#"{"number":2,"of":2,"whole_start":0,"whole_boards":10},"format":"cells","#,
        r#""container":"tar.gz","level":null}"#
    );

    fn with_version(key: &str, version: u32) -> String {
        VERSION_1.replace(&format!("{key}\":1"), &format!("{key}\":{version}"))
    }

    #[test]
    fn version_1_is_written_back_as_version_2_with_the_same_values() {
        let manifest = Manifest::read(VERSION_1.as_bytes()).unwrap();
        assert_eq!(manifest.to_bytes(), with_version("manifest_version", 2).as_bytes());
        assert!(manifest.spec.unwrap().can_be_remade(&Progress::new()).unwrap());
    }

    #[test]
    fn a_newer_manifest_is_refused_and_a_newer_stream_is_read_but_not_remade() {
        let newer = with_version("manifest_version", 99);
        assert!(matches!(Manifest::read(newer.as_bytes()), Err(Unusable::OtherVersion)));
        let manifest = Manifest::read(with_version("stream_version", 99).as_bytes()).unwrap();
        assert!(!manifest.spec.unwrap().can_be_remade(&Progress::new()).unwrap());
    }
}
