//! What version 2 of the manifest adds: the keys `announce`, `grid` and `split`, and for
//! other records than boards `records`, with `player` and `odds` or with `puzzle`.
//!
//! A manifest that needs none of them is written as version 1, so that the first release reads it.

use fleetgen_core::{Announce, Game, Rules, Split};
use fleetgen_import::{Legend, ShotLog};
use fleetgen_play::PositionKind;
use serde::{Deserialize, Serialize};

use super::origin::Unusable;
use super::{Manifest, shot_lines, version_1};
use crate::{PuzzleKind, Records, parse_announce};

pub(super) const VERSION: u32 = 2;

/// Everything about a game besides its rules.
#[derive(Serialize, Deserialize)]
pub(super) struct Shots {
    shots: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    announce: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    grid: Option<Vec<Vec<String>>>,
}

impl Shots {
    pub fn of(game: &Game) -> Self {
        let announce =
            (game.announce() != Announce::default()).then(|| game.announce().name().into());
        Self { shots: shot_lines(game), announce, grid: fleetgen_import::grid_rows(game) }
    }

    /// The earliest version that can state them.
    pub fn version(&self) -> u32 {
        if self.announce.is_some() || self.grid.is_some() { VERSION } else { version_1::VERSION }
    }

    pub fn game(&self, rules: &Rules) -> Result<Game, Unusable> {
        let game = match &self.grid {
            Some(rows) => fleetgen_import::read_grid_rows(rules, rows, &Legend::default())?,
            None => ShotLog::from_lines(rules, &self.shots)?.game().clone(),
        };
        let announce = self.announce.as_deref().map(parse_announce).transpose()?;
        Ok(game.announcing(announce.unwrap_or_default()))
    }
}

/// What sets a stream apart from the plain boards of its seed.
#[derive(Serialize, Deserialize)]
pub(super) struct Stream {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub split: Option<Split>,
    #[serde(skip_serializing_if = "Option::is_none")]
    records: Option<OtherRecords>,
    #[serde(flatten)]
    positions: Option<PositionKind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    puzzle: Option<PuzzleKind>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum OtherRecords {
    Positions,
    Puzzles,
}

impl Stream {
    pub fn of(manifest: &Manifest) -> Self {
        let records = match manifest.records {
            Records::Boards => None,
            Records::Positions(_) => Some(OtherRecords::Positions),
            Records::Puzzles(_) => Some(OtherRecords::Puzzles),
        };
        let positions = manifest.records.positions();
        Self { split: manifest.split, records, positions, puzzle: manifest.records.puzzles() }
    }

    /// The earliest version that can state it.
    pub fn version(&self) -> u32 {
        if self.split.is_some() || self.records.is_some() { VERSION } else { version_1::VERSION }
    }

    pub fn records(&self) -> Result<Records, Unusable> {
        let records = match self.records {
            None => Some(Records::Boards),
            Some(OtherRecords::Positions) => self.positions.map(Records::Positions),
            Some(OtherRecords::Puzzles) => self.puzzle.map(Records::Puzzles),
        };
        records.ok_or(Unusable::OtherVersion)
    }
}
